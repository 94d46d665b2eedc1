//! Tables, plots and pages. They are made from records alone, so a merged run gets the same report
//! as one made in one go.

mod analysis;
mod chart;
mod csv_file;
mod findings;
mod grid_picture;
mod page;
mod player;
mod plots;
mod statistics;
mod tables;
#[cfg(test)]
mod tests;
mod units;

pub use self::analysis::Analysis;
pub use self::csv_file::write_csv;
pub use self::findings::findings;
pub use self::page::page;
pub use self::player::player;
pub use self::plots::Plots;
pub use self::tables::{plain_table, terminal_tables};
pub use self::units::duration;
