//! Numbers as people type them.

/// Parses `1000`, `1_000`, `2^30` or `10^6`.
pub(super) fn generations<N: TryFrom<u128>>(text: &str) -> Result<N, String> {
    let text = text.replace(['_', ','], "");
    let (base, exponent) = text.split_once('^').unwrap_or((&text, "1"));
    let is_number =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    if !is_number(base) || !is_number(exponent) {
        return Err("expected a number of generations, such as 1000 or 2^30".to_owned());
    }
    let power = base
        .parse::<u128>()
        .ok()
        .zip(exponent.parse().ok())
        .and_then(|(base, exponent)| base.checked_pow(exponent));
    power
        .and_then(|power| power.try_into().ok())
        .ok_or_else(|| format!("it must be less than 2^{}", 8 * size_of::<N>()))
}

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

pub(super) fn folder(text: &str) -> Result<std::path::PathBuf, String> {
    let path = std::path::Path::new(text);
    path.is_dir().then(|| path.to_owned()).ok_or_else(|| "there is no such folder".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_take_powers_and_refuse_overflow() {
        assert_eq!(generations("2^30"), Ok(1_u128 << 30));
        assert_eq!(generations("1_000"), Ok(1000_u64));
        assert_eq!(generations::<u128>("2^128").unwrap_err(), "it must be less than 2^128");
        assert_eq!(generations::<u64>("2^64").unwrap_err(), "it must be less than 2^64");
        assert!(["", "-1", "2^", "1e3"].iter().all(|text| generations::<u64>(text).is_err()));
    }

    #[test]
    fn bytes_take_units() {
        assert_eq!(
            ["4G", "512mb", "1.5KiB", "77"].map(bytes),
            [4 << 30, 512 << 20, 1536, 77].map(Ok)
        );
        assert!(["", "0", "-1G", "4X", "G"].iter().all(|text| bytes(text).is_err()));
    }
}
