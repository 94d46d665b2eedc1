//! Numbers as people read them.

/// Three significant digits, or a whole number from 100 on.
fn significant(value: f64) -> String {
    let decimals = [(99.95, 0), (9.995, 1)]
        .into_iter()
        .find(|&(least, _)| value >= least)
        .map_or(2, |(_, decimals)| decimals);
    format!("{value:.decimals$}")
}

pub fn duration(seconds: f64) -> String {
    let units = [(0.9995, 1.0, "s"), (0.9995e-3, 1e-3, "ms")];
    let (_, size, name) = units
        .into_iter()
        .find(|&(least, ..)| seconds >= least)
        .unwrap_or((0.0, 1e-6, "µs"));
    format!("{} {name}", significant(seconds / size))
}

/// A whole number with commas between the thousands.
pub fn thousands(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

/// A ratio of any size, to about three digits.
pub fn ratio(value: f64) -> String {
    match value {
        1000.0.. => thousands(value),
        ..0.1 if value > 0.0 => format!("{value:.*}", (1.0 - value.log10().floor()) as usize),
        _ => significant(value),
    }
}

/// "1 row", "8 rows".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
