//! The public reader. It joins each puzzle with its remarks, and takes a short cut through plain lists.

use std::io::Read;
use std::str::FromStr;

use super::context::Context;
use super::scanner::Scanner;
use super::syntax::Syntax;
use super::{
    below, classic, document, framed, grid, hodoku, json, link, one_line, pencil_marks, sheet,
    source, unit_clauses,
};
use crate::base::wording::{Setting, message, quote_phrase};
use crate::formats::text::lines::Lines;
use crate::formats::text::{Entry, Layout, Note, ReadError, ReadOptions, Style};
use crate::puzzle::{ClassicCells, Grid, Puzzle, Rules};

/// Every format, in the order in which they are tried.
const SYNTAXES: &[Syntax] = &[
    pencil_marks::SYNTAX,
    document::SYNTAX,
    source::SYNTAX,
    json::SYNTAX,
    link::SYNTAX,
    unit_clauses::SYNTAX,
    hodoku::SYNTAX,
    framed::SYNTAX,
    one_line::SYNTAX,
    sheet::SYNTAX,
    grid::SYNTAX,
];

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
    scanner: Scanner<'a>,
    on_note: Box<dyn FnMut(Note) + Send + 'a>,
    /// The notes on the last puzzle, so that a heading is not noted again for each puzzle below it.
    last_notes: Vec<Note>,
    /// The rules of the last puzzle, with all that its text added to them.
    last_rules: Option<Rules>,
    /// The remarks up to this line have been joined with every puzzle that they could be about.
    settled_line: u64,
    /// The last line was a classic one-line puzzle, so the next is tried as one first.
    expects_classic: bool,
    /// Whether the options allow that. It is worked out at the first puzzle, after any rule above it.
    allows_classic: Option<bool>,
    has_read: bool,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. The source need not be buffered.
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self {
            scanner: Scanner::new(Lines::new(source), Context::new(options), SYNTAXES),
            on_note: Box::new(drop),
            last_notes: Vec::new(),
            last_rules: None,
            settled_line: 0,
            expects_classic: false,
            allows_classic: None,
            has_read: false,
            has_ended: false,
        }
    }

    /// Hears of each leftover that may be a rule, with its line. The puzzle carries it too, as
    /// [`Puzzle::unread`].
    ///
    /// ```
    /// use sudolab::{ReadOptions, Reader};
    ///
    /// let mut notes = Vec::new();
    /// let text = "Diagonal Sudoku\n.413.3..4.31..4.";
    /// Reader::new(text.as_bytes(), ReadOptions::default()).on_note(|note| notes.push(note)).only()?;
    /// assert!(notes[0].to_string().ends_with("to apply it, say `variant=diagonal`"));
    /// # Ok::<(), sudolab::ReadError>(())
    /// ```
    #[must_use]
    pub fn on_note(self, hear: impl FnMut(Note) + Send + 'a) -> Self {
        Self {
            on_note: Box::new(hear),
            ..self
        }
    }

    /// Settles what the next grid leaves open by another text's, as for a solution by its puzzle.
    pub fn expect_like(&mut self, entry: &Entry) {
        self.scanner.context.expect_like(entry);
    }

    /// The puzzles, each with its line, title and style.
    pub fn entries(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send + 'a {
        std::iter::from_fn(move || self.next_entry())
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let entry = self
            .next_entry()
            .ok_or_else(|| ReadError::new("found no further puzzle"))??;
        match self.next_entry().transpose()? {
            Some(second) => Err(ReadError::second_puzzle(second.line)),
            None => Ok(entry),
        }
    }

    /// The next puzzle with its line, title and style.
    #[inline]
    pub fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.expects_classic
            && let Some((line, (cells, title))) = self.next_classic()
        {
            return Some(Ok(classic_entry(line, &cells, title)));
        }
        self.next_in_any_format()
    }

    #[inline]
    fn next_classic(&mut self) -> Option<(u64, (ClassicCells, Option<String>))> {
        let Scanner { lines, context, .. } = &mut self.scanner;
        if !context.has_solutions_beside
            && let Some((line, cells)) = lines.take_exact(classic::parse)
        {
            return Some((line, (cells, None)));
        }
        (!context.options.prefers_solutions)
            .then(|| lines.take_buffered(classic::parse_with_fields))?
    }

    fn next_in_any_format(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.has_ended {
            return None;
        }
        let scanned = self.scanner.next();
        let title = self.scanner.context.title.take().map(Box::new);
        let mut item = match scanned {
            Ok(Some(entry)) => Some(self.with_remarks(entry)),
            Ok(None) if !self.has_read => Some(Err(self.scanner.found_none())),
            Ok(None) => self.late_remark().map(Err),
            Err(error) => Some(Err(error)),
        };
        self.has_read = true;
        match &mut item {
            Some(Ok(entry)) => {
                let context = &self.scanner.context;
                self.expects_classic = context.last_layout == Some(Layout::Line)
                    && entry.style == Style::plain(Layout::Line)
                    && entry.puzzle.as_classic().is_some()
                    && *self
                        .allows_classic
                        .get_or_insert_with(|| context.options.allow_classic())
                    && !context.has_rule_columns()
                    && !context.remarks.has_heading();
                // A title above a plain list is the list's, and not its first puzzle's.
                let is_plain_list = self.expects_classic && !context.has_solutions_beside;
                entry.title = entry.title.take().or(title.filter(|_| !is_plain_list));
            }
            // A line that is no puzzle may be a heading for those below it.
            Some(Err(error)) if !error.is_fatal() => self.expects_classic = false,
            _ => {
                self.has_ended = true;
                self.expects_classic = false;
            }
        }
        item
    }

    /// Joins a puzzle with what the text says beside it.
    fn with_remarks(&mut self, mut entry: Entry) -> Result<Entry, ReadError> {
        let Scanner { lines, context, .. } = &mut self.scanner;
        let (remarks, side) = (&mut context.remarks, entry.puzzle.rules().side());
        // Only the digits of a solution count.
        if context.options.prefers_solutions {
            return Ok(entry);
        }
        remarks.last_puzzle_line = entry.line;
        self.settled_line = entry.line;
        // Within a list, the next line is simply the next puzzle. Peeking at it would take it out of the buffer, where
        // `next_classic` reads it much faster.
        let is_listed = context.last_layout == Some(Layout::Line) || context.has_json_lines;
        if !self.has_read || !is_listed {
            remarks.add_below(below::remarks(lines, side));
        }
        if !self.has_read {
            self.settled_line = remarks
                .own
                .iter()
                .map(|remark| remark.line)
                .fold(entry.line, u64::max);
            below::refuse_map(lines, side)?;
        }
        remarks.apply_to(&mut entry.puzzle)?;
        self.last_rules = Some(entry.puzzle.rules().clone());

        let notes = if context.options.is_as_read {
            Vec::new()
        } else {
            remarks.notes(entry.puzzle.rules())
        };
        if !notes.is_empty() {
            entry.puzzle = entry.puzzle.with_unread(remarks.unread(&notes));
        }
        for note in notes.iter().filter(|note| {
            self.last_notes
                .iter()
                .all(|last| last.leftover != note.leftover)
        }) {
            (self.on_note)(note.clone());
        }
        self.last_notes = notes;
        Ok(entry)
    }

    /// The error for a remark below the last of several puzzles. It may be meant for them all, and the earlier
    /// ones have been handed over without it.
    fn late_remark(&self) -> Option<ReadError> {
        let context = &self.scanner.context;
        let remark = context
            .remarks
            .first_after(self.settled_line, self.last_rules.as_ref()?)?;
        if context.options.is_as_read && remark.claim.is_leftover() {
            return None;
        }
        let found = quote_phrase(&remark.text);
        let error = ReadError::new(message![
            format!(
                "found {found} on line {}, which may state a rule for the puzzles above it, ",
                remark.line
            ),
            "and they were read without it; move it above them, or say ",
            Setting::Variant,
            " or ",
            Setting::AsRead
        ]);
        Some(error.fatal())
    }
}

/// For pipes, and for two texts that are read side by side.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl Reader<'_> {
    /// Says that the source can block. The reader then never waits for more than a puzzle needs.
    pub(crate) fn live(mut self, is_live: bool) -> Self {
        self.scanner.lines.is_live = is_live;
        self
    }

    /// Adds up to `most` of the next entries, as far as they are bare classic lines that are at hand.
    #[inline]
    pub(crate) fn take_run<T>(
        &mut self,
        most: usize,
        into: &mut Vec<T>,
        wrap: impl Fn(Entry) -> T,
    ) {
        if self.expects_classic && !self.scanner.context.has_solutions_beside {
            let build =
                |number, line: &_| wrap(classic_entry(number, &classic::cells_of(line), None));
            self.scanner
                .lines
                .take_run(most, classic::is_puzzle, into, build);
        }
    }

    /// Whether [`Self::next_entry`] is sure not to wait.
    #[inline]
    pub(crate) fn is_ready(&self) -> bool {
        let is_puzzle = |(length, first): (usize, Option<u8>)| {
            length >= 81
                && first
                    .is_some_and(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'"'))
        };
        let lines = &self.scanner.lines;
        !lines.is_live || (self.expects_classic && lines.at_hand(0).is_some_and(is_puzzle))
    }
}

#[inline(always)]
fn classic_entry(line: u64, cells: &ClassicCells, title: Option<String>) -> Entry {
    Entry {
        puzzle: Puzzle::classic(cells),
        line,
        style: Style::plain(Layout::Line),
        title: title.map(Box::new),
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
        match text
            .trim_end()
            .as_bytes()
            .try_into()
            .ok()
            .and_then(classic::parse)
        {
            Some(cells) => Ok(Self::classic(&cells)),
            None => Reader::new(text.as_bytes(), ReadOptions::default())
                .only()
                .map(|entry| entry.puzzle),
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
