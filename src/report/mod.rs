//! Tables from records.

mod units;

use crate::compare::{Record, Status};
pub use units::duration;

pub fn table(records: &[Record]) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(["engine", "solved", "gave up", "median", "95%", "worst", "encode", "load", "solve"]);
    let mut engines: Vec<&str> = Vec::new();
    for record in records {
        if !engines.contains(&record.engine.as_str()) {
            engines.push(&record.engine);
        }
    }
    for engine in engines {
        let own: Vec<&Record> = records.iter().filter(|record| record.engine == engine).collect();
        let count = |status| own.iter().filter(|record| record.status == status).count().to_string();
        let quantile = |share: f64, value: fn(&Record) -> Option<f64>| {
            let mut values: Vec<f64> = own.iter().filter_map(|record| value(record)).collect();
            values.sort_by(f64::total_cmp);
            let rank = (share * values.len() as f64).ceil() as usize;
            values
                .get(rank.saturating_sub(1))
                .map(|&value| if value.is_finite() { duration(value) } else { "gave up".into() })
                .unwrap_or_default()
        };
        let total = |record: &Record| {
            record.seconds.map(|seconds| if record.status.is_finished() { seconds } else { f64::INFINITY })
        };
        table.add_row([
            engine.to_string(),
            count(Status::Solved),
            count(Status::GaveUp),
            quantile(0.5, total),
            quantile(0.95, total),
            quantile(1.0, total),
            quantile(0.5, |record| record.encode_seconds),
            quantile(0.5, |record| record.load_seconds),
            quantile(0.5, |record| record.solve_seconds),
        ]);
    }
    table.trim_fmt()
}

/// Rows under a header: the first column to the left, and the rest, being numbers, to the right.
pub fn plain_table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (position, column) in table.column_iter_mut().enumerate() {
        if position == 0 {
            column.set_padding((0, 1));
        } else {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
