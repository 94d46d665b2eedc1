//! The flags that several commands share, and their conversion to the library's options.

use std::time::Duration;

use anyhow::{Context, Result};
use humantime::DurationError;

use super::engines;
use super::wording::has_colour;
use crate::cnf::Variables;
use crate::dimacs::Numbering;
use crate::{
    Amo, Budget, EncodeOptions, Encoding, Form, Format, PairEncoding, ReadOptions, Reduce, Rules,
    Shape, SumEncoding, Variant, Writer,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum To {
    /// A character a cell
    Line,
    /// A row a line, as numbers
    Grid,
    /// A row a line, unspaced
    Rows,
    /// Drawn with its boxes, and the givens in brackets
    Pretty,
    /// A JSON object a line, with the puzzle's rules
    Jsonl,
    /// A header, then a puzzle a row, with its solution
    Csv,
    /// The variant file, which holds one puzzle with its rules
    Toml,
    /// A drawing of one puzzle, with every constraint
    Svg,
    /// f-puzzles JSON, a puzzle a line
    Fpuzzles,
    /// A link that opens the puzzle in SudokuPad
    Link,
}

impl From<To> for Form {
    fn from(to: To) -> Self {
        match to {
            To::Line => Self::Line,
            To::Grid => Self::Grid,
            To::Rows => Self::Rows,
            To::Pretty => Self::Pretty,
            To::Jsonl => Self::Jsonl,
            To::Csv => Self::Csv,
            To::Toml => Self::Toml,
            To::Svg => Self::Svg,
            To::Fpuzzles => Self::Fpuzzles,
            To::Link => Self::Link,
        }
    }
}

/// The writer for `--to`. Without that flag, each answer takes the form of its puzzle.
pub fn writer(to: Option<To>) -> Writer {
    match to {
        None => Writer::default(),
        Some(To::Pretty) => Writer::new(Form::Pretty).colour(has_colour()),
        Some(to) => Writer::new(to.into()),
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "The grid, where the file leaves it open")]
pub struct GridFlags {
    /// The format, so that it need not be recognised: lines, grid, sheet, json, toml, dimacs, dzn, source, fpuzzles, sudokumaker or iss
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
    /// The side of the grid, from 2 to 255
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// A box's height and width, as in 2x3, or none for a Latin square
    #[arg(long = "box", value_name = "HxW")]
    pub boxes: Option<String>,
    /// The characters for the digits: 1-9A-G, 0-F, A-P and the like
    #[arg(long, value_name = "RANGE")]
    pub alphabet: Option<String>,
    /// Extra rules: diagonal, windoku, anti-knight, anti-king, falling-diagonal, rising-diagonal,
    /// disjoint-groups, non-consecutive, negative-xv, negative-ratio
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    pub rules: Vec<Variant>,
    /// Go on with the puzzle as it was read, though its file may state a further rule
    #[arg(long)]
    pub as_read: bool,
    /// DIMACS variable numbers: dense (1 to 729) or rcd (111 to 999); for reading, also column-major,
    /// digit-major, or a sum such as 81r0+9c0+d, where r0 is the row from 0 and r the row from 1
    #[arg(long, value_name = "NAME")]
    pub numbering: Option<Numbering>,
}

impl GridFlags {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        for &variant in &self.rules {
            options = options.variant(variant);
        }
        if let Some(numbering) = self.numbering {
            options = options.numbering(numbering);
        }
        if let Some(format) = self.from {
            options = options.format(format);
        }
        if self.as_read {
            options = options.as_read();
        }
        if let Some(side) = self.size {
            Shape::latin(side).context("--size")?;
            options = options.size(side);
        }
        if let Some(name) = &self.boxes {
            options = options.box_named(name).context("--box")?;
        }
        if let Some(range) = &self.alphabet {
            options = options.alphabet(range).context("--alphabet")?;
        }
        // Flags that contradict each other are refused before any input is awaited.
        if let Some(side) = options.side() {
            options.rules(side, None)?;
        }
        Ok(options)
    }

    /// The rules when there is no file to say more: 9×9 unless a flag says otherwise.
    pub fn rules(&self) -> Result<Rules> {
        Ok(self.options()?.to_rules()?)
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Limits on each puzzle")]
pub struct LimitFlags {
    /// Give up after this long, as in 10s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub timeout: Option<Duration>,
    #[arg(long, value_name = "N", help = engines::steps())]
    pub max_steps: Option<u64>,
    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = EncodeOptions::DEFAULT_MAX_CLAUSES)]
    pub max_clauses: u64,
}

impl LimitFlags {
    pub fn budget(&self) -> Budget {
        budget(self.timeout, self.max_steps).max_clauses(self.max_clauses)
    }
}

pub fn budget(timeout: Option<Duration>, max_steps: Option<u64>) -> Budget {
    Budget::default().with_limits(timeout, max_steps)
}

/// A bare number is seconds. Anything longer than a century is cut to that, so that it can be
/// multiplied and added to the clock.
pub fn parse_duration(text: &str) -> Result<Duration, DurationError> {
    let century = Duration::from_hours(24 * 36_525);
    let mut text = text.to_string();
    if text.ends_with(|character: char| character.is_ascii_digit()) {
        text.push('s');
    }
    // humantime panics on some sums that overflow, so "1h30m" is parsed as "1h" and then "30m".
    let in_one_term =
        |before: &u8, after: &u8| !before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
    let mut sum: Option<Duration> = None;
    for term in text.as_bytes().chunk_by(in_one_term) {
        let term = String::from_utf8_lossy(term);
        if term.trim().is_empty() {
            continue;
        }
        let term = humantime::parse_duration(term.trim())?;
        let total = sum.unwrap_or_default().checked_add(term);
        sum = Some(total.ok_or(DurationError::NumberOverflow)?);
    }
    Ok(sum.ok_or(DurationError::Empty)?.min(century))
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The formula")]
pub struct EncodingFlags {
    /// minimal, efficient, extended, triad or binary
    #[arg(long, value_name = "NAME", default_value_t)]
    pub encoding: Encoding,
    /// How to say "at most one": pairwise, sequential, ladder, binary, commander, product or
    /// bimander
    #[arg(long, value_name = "SCHEME", default_value_t, value_parser = parse_amo)]
    pub amo: Amo,
    /// What to work out first: none, givens or singles
    #[arg(long, value_name = "LEVEL", default_value_t)]
    pub reduce: Reduce,
    /// How to relate two cells, as on a thermometer: direct, support or order
    #[arg(long, value_name = "NAME", default_value_t)]
    pub pair: PairEncoding,
    /// How to add cells up: combinations, running-total, diagram, totalizer or adder
    #[arg(long, value_name = "NAME", default_value_t)]
    pub sum: SumEncoding,
    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = EncodeOptions::DEFAULT_MAX_CLAUSES)]
    pub max_clauses: u64,
}

pub fn parse_amo(name: &str) -> Result<Amo, String> {
    match name.parse::<Amo>() {
        Err(_) if name.eq_ignore_ascii_case("native") => Err(
            "native is no clauses, so no formula has it; only the engine cdcl:amo=native does"
                .into(),
        ),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

impl EncodingFlags {
    pub fn options(&self) -> EncodeOptions {
        EncodeOptions::default()
            .encoding(self.encoding)
            .amo(self.amo)
            .reduce(self.reduce)
            .pair(self.pair)
            .sum(self.sum)
            .max_clauses(self.max_clauses)
    }
}

pub fn parse_percent(text: &str) -> Result<f64, String> {
    match text.trim().trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err(format!(
            "found {text:?}, expected a percentage from 0 to 100"
        )),
    }
}

/// An empty list is more likely a shell variable that is not set than a wish to show nothing.
pub fn parse_shown(text: &str) -> Result<Variables, String> {
    match text.parse::<Variables>() {
        Ok(shown) if shown.is_empty() => Err("expected some variables, as in 1-64,70".into()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}
