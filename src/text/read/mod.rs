//! The one reader, for every command and format. `choose` names the format of each puzzle, the
//! format's module finds its cells, and `symbol` turns those into digits.

mod choose;
mod classic;
mod context;
mod document;
mod grid;
mod json;
mod labels;
mod one_line;
mod row;
mod sheet;
mod symbol;
mod unit_clauses;
mod unsupported;

use std::io::Read;
use std::str::FromStr;

use self::choose::{Format, choose};
use self::context::Context;
use self::document::{Document, read_variant_file};
use super::lines::Lines;
use super::{Entry, Layout, ReadError, ReadOptions, Style};
use crate::puzzle::{Grid, Puzzle};

/// The puzzles of a text in any supported format, read as a stream.
///
/// A bad puzzle gives an error in its place, and reading goes on. A text without any puzzle gives
/// one error. To read a single puzzle from a string, use [`str::parse`].
///
/// ```
/// use sudolab::{ReadOptions, Reader};
///
/// let text = "...3..4114..3...\n1..4..1..3..4.!3\n3....21..34....1 # easy\n";
/// let read: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::default().size(4)).collect();
/// assert!(read[0].is_ok() && read[2].is_ok());
/// assert_eq!(read[1].as_ref().unwrap_err().line(), Some(2));
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    context: Context,
    /// The rest of a sheet or a JSON document that holds several puzzles.
    sheet: std::vec::IntoIter<Result<Entry, ReadError>>,
    json: Option<json::Puzzles>,
    allows_classic: bool,
    /// The last line was a classic one-line puzzle, so the next is tried as one first.
    expects_classic: bool,
    has_read: bool,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. The source need not be buffered.
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(source),
            allows_classic: options.allow_classic(),
            context: Context::new(options),
            sheet: Vec::new().into_iter(),
            json: None,
            expects_classic: false,
            has_read: false,
            has_ended: false,
        }
    }

    /// The puzzles, each with its line, title and style.
    pub fn entries(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send + 'a {
        std::iter::from_fn(move || self.next_entry())
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let entry = self.next_entry().ok_or_else(|| ReadError::new("found no further puzzle"))??;
        match self.next_entry().transpose()? {
            Some(second) => Err(ReadError::at(second.line, 1, "found a second puzzle, expected only one")),
            None => Ok(entry),
        }
    }

    /// Says that the source can block. The reader then never waits for more than a puzzle needs.
    pub(crate) fn live(mut self, is_live: bool) -> Self {
        self.lines.is_live = is_live;
        self
    }

    /// Settles what the next grid leaves open by another text's, as for a solution by its puzzle.
    pub(crate) fn expect_like(&mut self, entry: &Entry) {
        self.context.expect_like(entry);
    }

    /// Whether [`Self::next_entry`] is sure not to wait.
    #[inline]
    pub(crate) fn is_ready(&self) -> bool {
        let is_puzzle = |(length, first): (usize, Option<u8>)| {
            length >= 81 && first.is_some_and(|byte| byte == b'.' || byte.is_ascii_digit())
        };
        !self.lines.is_live || (self.expects_classic && self.lines.at_hand(0).is_some_and(is_puzzle))
    }

    #[inline]
    pub(crate) fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.expects_classic
            && let Some((line, cells)) = self.lines.take_exact(classic::parse)
        {
            return Some(Ok(Entry {
                puzzle: Puzzle::classic(&cells),
                line,
                style: Style::plain(Layout::Line),
                title: None,
            }));
        }
        self.next_in_any_format()
    }

    fn next_in_any_format(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.has_ended {
            return None;
        }
        let mut item = self.read().transpose();
        let title = self.context.title.take().map(Box::new);
        if item.is_none() && !self.has_read {
            item = Some(Err(ReadError::new("found no puzzle; expected a grid, or a puzzle a line").fatal()));
        }
        self.has_read = true;
        match &mut item {
            Some(Ok(entry)) => {
                self.expects_classic = self.allows_classic
                    && !self.context.has_solutions_beside
                    && self.context.last_layout == Some(Layout::Line)
                    && entry.style == Style::plain(Layout::Line)
                    && entry.puzzle.as_classic().is_some();
                entry.title = entry.title.take().or(title.filter(|_| !self.expects_classic));
            }
            Some(Err(error)) if !error.is_fatal() => {}
            _ => (self.has_ended, self.expects_classic) = (true, false),
        }
        item
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let (lines, context) = (&mut self.lines, &mut self.context);
        loop {
            if let Some(item) = self.sheet.next().or_else(|| self.json.as_mut()?.next(context)) {
                context.last_layout = Some(Layout::Grid);
                return item.map(Some);
            }
            let Some(format) = choose(lines, context)? else { return Ok(None) };
            let layout_before = context.last_layout.replace(if format == Format::OneLine {
                Layout::Line
            } else {
                Layout::Grid
            });
            match format {
                Format::OneLine => {
                    return lines.next()?.map(|line| one_line::read(&line, context)).transpose();
                }
                Format::Grid => match grid::read(lines, context)? {
                    None => {}
                    entry => return Ok(entry),
                },
                Format::Sheet(separator) => self.sheet = sheet::read(lines, separator, context)?.into_iter(),
                Format::Json => self.json = Some(json::Puzzles::open(lines, context)?),
                Format::VariantFile => {
                    return read_variant_file(&Document::rest_of(lines)?, &context.options).map(Some);
                }
                Format::StandIn => {
                    context.last_layout = layout_before;
                    return lines
                        .next()?
                        .map_or(Ok(None), |line| Err(ReadError::stand_in(line.number, line.text.trim())));
                }
                Format::UnitClauses => {
                    self.has_ended = true;
                    return unit_clauses::read(lines, context).map(Some);
                }
            }
            context.last_layout = layout_before;
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().map(|item| item.map(|entry| entry.puzzle))
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads one puzzle in any supported format.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.trim_end().as_bytes().try_into().ok().and_then(classic::parse) {
            Some(cells) => Ok(Self::classic(&cells)),
            None => Reader::new(text.as_bytes(), ReadOptions::default()).only().map(|entry| entry.puzzle),
        }
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads the digits of one puzzle in any supported format.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse::<Puzzle>().map(|puzzle| puzzle.givens().clone())
    }
}
