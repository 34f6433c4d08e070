//! What both frontends need to know before they catch a signal.

/// Whether the program was started so as not to get this signal: SIGHUP under `nohup`, or SIGINT
/// in a script's background job. Ask before catching it.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    /// The same on every Unix.
    const SIGHUP: i32 = 1;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Without `/proc`, go by the terminal, which `nohup` takes away.
        None => signal == SIGHUP && !std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}

/// Other systems do not hand an ignored signal down.
#[cfg(not(unix))]
pub fn is_ignored(_signal: i32) -> bool {
    false
}
