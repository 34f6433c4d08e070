//! Numbers as people type them.

pub(super) use gridlab_support::generations;

/// Parses `4G`, `512MB`, `1.5GiB` or plain bytes. The units are powers of 1024.
pub(super) fn bytes(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_uppercase();
    let power = ["", "K", "M", "G", "T"].into_iter().position(|prefix| {
        unit.strip_prefix(prefix).is_some_and(|rest| ["", "B", "IB"].contains(&rest))
    });
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(number, power)| number * 1024_f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected an amount of memory, such as 512M or 4G".to_owned())
}

pub(crate) fn folder(text: &str) -> Result<std::path::PathBuf, String> {
    let path = std::path::Path::new(text);
    path.is_dir().then(|| path.to_owned()).ok_or_else(|| "there is no such folder".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_take_units() {
        assert_eq!(
            ["4G", "512mb", "1.5KiB", "77"].map(bytes),
            [4 << 30, 512 << 20, 1536, 77].map(Ok)
        );
        assert!(["", "0", "-1G", "4X", "G"].iter().all(|text| bytes(text).is_err()));
    }
}
