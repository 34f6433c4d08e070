//! Numbers as people type them.

/// Parses `1000`, `1_000`, `2^30` or `10^6`.
///
/// # Errors
///
/// If it is none of those, or does not fit in an `N`.
pub fn generations<N: TryFrom<u128>>(text: &str) -> Result<N, String> {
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
}
