//! Numbers as people read them.

/// Three significant digits, as in 1.23 and 12.3, or a whole number from 100 on.
fn significant(value: f64) -> String {
    // The bounds allow for rounding: 99.95 is shown as 100, and not as 100.0.
    let decimals = match value {
        99.95.. => 0,
        9.995.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

/// A time in the largest unit in which it rounds to at least 1, as in "12.3 ms".
pub fn duration(seconds: f64) -> String {
    let (seconds_per_unit, unit) = match seconds {
        0.9995.. => (1.0, "s"),
        0.9995e-3.. => (1e-3, "ms"),
        _ => (1e-6, "µs"),
    };
    format!("{} {unit}", significant(seconds / seconds_per_unit))
}

/// A whole number with commas between the thousands.
pub fn thousands(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A ratio of any size, to about three digits.
pub fn ratio(value: f64) -> String {
    match value {
        1000.0.. => thousands(value),
        ..0.1 if value > 0.0 => {
            // This many decimals show two digits after the leading zeros, as in 0.0012.
            let decimals = (1.0 - value.log10().floor()) as usize;
            format!("{value:.decimals$}")
        }
        _ => significant(value),
    }
}

/// Two hexadecimal digits for each byte, as checksums are written.
pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A count with its noun, as in "1 row" and "8 rows".
pub fn plural(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_moves_to_the_next_unit_when_it_would_round_to_1000() {
        let shown = [0.000_012_34, 0.000_999_6, 0.099_96, 0.999_6, 123.4].map(duration);
        assert_eq!(shown, ["12.3 µs", "1.00 ms", "100 ms", "1.00 s", "123 s"]);
    }

    #[test]
    fn a_ratio_keeps_its_leading_digits_at_any_size() {
        let shown = [0.0, 0.001_23, 0.5, 12.34, 1_234_567.0].map(ratio);
        assert_eq!(shown, ["0.00", "0.0012", "0.50", "12.3", "1,234,567"]);
    }
}
