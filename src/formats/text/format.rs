//! The formats that a reader can be told to expect.

use crate::base::names::parse_by_name;

/// A format of puzzles. A [`Reader`](crate::Reader) recognises it, unless
/// [told](crate::ReadOptions::format).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// A puzzle a line, perhaps with other fields beside it, as in a CSV list.
    Lines,
    /// A row a line, bare or framed.
    Grid,
    /// A field for each cell, which may be empty: from a spreadsheet, or a Markdown table.
    Sheet,
    /// JSON, or JSON on each line.
    Json,
    /// The variant file.
    Toml,
    /// Givens as unit clauses, or a formula that sudolab wrote.
    Dimacs,
    /// MiniZinc data.
    Dzn,
    /// An array pasted from a program in any language.
    Source,
    /// f-puzzles JSON, or a link that holds it.
    Fpuzzles,
    /// A string of Interactive Sudoku Solver, or a link that holds one.
    Iss,
    /// SudokuMaker's JSON, or a link that holds it.
    Sudokumaker,
}

parse_by_name!(Format, "format");
