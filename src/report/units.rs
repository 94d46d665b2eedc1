//! Numbers as people read them.

/// Three significant digits, or a whole number from 100 on.
pub fn significant(value: f64) -> String {
    let decimals = [(99.95, 0), (9.995, 1)]
        .into_iter()
        .find(|&(least, _)| value >= least)
        .map_or(2, |(_, decimals)| decimals);
    format!("{value:.decimals$}")
}

pub fn duration(seconds: f64) -> String {
    let units = [(0.9995, 1.0, "s"), (0.9995e-3, 1e-3, "ms")];
    let (_, size, name) =
        units.into_iter().find(|&(least, ..)| seconds >= least).unwrap_or((0.0, 1e-6, "µs"));
    format!("{} {name}", significant(seconds / size))
}
