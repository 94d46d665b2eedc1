//! The one reader, for every command and format.
//!
//! Every part of a text is *used*, known to be *harmless*, or *reported*; and what may state a rule is
//! never harmless. `choose` names the format of each puzzle, that format's file finds its cells, and
//! `symbol` turns those into digits. All else becomes a `statement`, which `remarks` applies or reports.

// The formats.
mod classic;
mod document;
mod fpuzzles;
mod framed;
mod grid;
mod hodoku;
mod json;
mod link;
mod one_line;
mod pencil_marks;
mod sheet;
mod source;
#[cfg(test)]
mod tests;
mod unit_clauses;
mod unsupported;

// Choosing among them.
mod between;
mod choose;
mod context;
mod upcoming;

// Finding cells.
mod field;
mod labels;
mod literal;
mod lz_string;
mod row;
mod symbol;
mod table;

// What a text says beside its cells.
mod columns;
mod map;
mod remarks;
mod statement;
mod vocabulary;

use std::io::Read;
use std::str::FromStr;

use self::choose::{Choice, choose};
use self::context::Context;
use self::document::{Document, read_variant_file};
#[cfg(feature = "cli")]
pub(crate) use self::link::is_link;
use super::lines::Lines;
use super::{Entry, Layout, Note, ReadError, ReadOptions, Style};
use crate::puzzle::{ClassicCells, Grid, Puzzle};
use crate::wording::{Message, Setting, message};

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
    /// The rest of a table, or of a JSON document, that holds several puzzles.
    ahead: std::vec::IntoIter<Result<Entry, ReadError>>,
    json: Option<json::Puzzles>,
    on_note: Box<dyn FnMut(Note) + Send + 'a>,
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
            lines: Lines::new(source),
            context: Context::new(options),
            ahead: Vec::new().into_iter(),
            json: None,
            on_note: Box::new(drop),
            expects_classic: false,
            allows_classic: None,
            has_read: false,
            has_ended: false,
        }
    }

    /// Hears of what was passed over and might have mattered. What plainly states a rule is never
    /// merely noted: it is applied, or the puzzle is an error.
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
        Self { on_note: Box::new(hear), ..self }
    }

    /// Settles what the next grid leaves open by another text's, as for a solution by its puzzle.
    pub fn expect_like(&mut self, entry: &Entry) {
        self.context.expect_like(entry);
    }

    /// The puzzles, each with its line, title and style.
    pub fn entries(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send + 'a {
        std::iter::from_fn(move || self.next_entry())
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        self.read_only()
    }

    fn read_only(&mut self) -> Result<Entry, ReadError> {
        let entry = self.next_entry().ok_or_else(|| ReadError::new("found no further puzzle"))??;
        match self.next_entry().transpose()? {
            Some(second) => Err(ReadError::at(second.line, 1, "found a second puzzle, expected only one")),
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
        if !self.context.has_solutions_beside
            && let Some((line, cells)) = self.lines.take_exact(classic::parse)
        {
            return Some((line, (cells, None)));
        }
        (!self.context.options.prefers_solutions)
            .then(|| self.lines.take_buffered(classic::parse_with_fields))?
    }

    fn next_in_any_format(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.has_ended {
            return None;
        }
        let (read, title) = (self.read(), self.context.title.take().map(Box::new));
        let mut item = self.settle(read).transpose();
        self.has_read = true;
        self.context.remarks.notes.drain(..).for_each(&mut self.on_note);
        match &mut item {
            Some(Ok(entry)) => {
                let Context { options, last_layout, has_solutions_beside, .. } = &self.context;
                self.expects_classic = *last_layout == Some(Layout::Line)
                    && entry.style == Style::plain(Layout::Line)
                    && entry.puzzle.as_classic().is_some()
                    && *self.allows_classic.get_or_insert_with(|| options.allow_classic())
                    && !self.context.has_rule_columns();
                // A title above a plain list is the list's, and not its first puzzle's.
                entry.title =
                    entry.title.take().or(title.filter(|_| !self.expects_classic || *has_solutions_beside));
            }
            Some(Err(error)) if !error.is_fatal() => {}
            _ => (self.has_ended, self.expects_classic) = (true, false),
        }
        item
    }

    /// Joins what was read with what the text says beside it.
    fn settle(&mut self, read: Result<Option<Entry>, ReadError>) -> Result<Option<Entry>, ReadError> {
        let context = &mut self.context;
        match read {
            Ok(None) if !self.has_read => {
                let format =
                    context.options.format.map(|format| message![" under ", Setting::Format.at(format)]);
                let expected = format.unwrap_or(Message::from("; expected a grid, or a puzzle a line"));
                Err(ReadError::new(message!["found no puzzle", expected]).fatal())
            }
            // The document round the text has the last word on its rules.
            _ if context.is_nested => read,
            Ok(Some(mut entry)) => {
                context.remarks.settle(&mut entry.puzzle)?;
                if !self.has_read && self.json.is_none() && !context.options.prefers_solutions {
                    between::check_below(&mut self.lines, entry.puzzle.rules())?;
                }
                context.remember_rules(entry.puzzle.rules());
                Ok(Some(entry))
            }
            Ok(None) => context.settle_last().map(|()| None).map_err(ReadError::fatal),
            Err(error) => {
                context.remarks.waiting.retain(|remark| !remark.statement.is_binding());
                Err(error)
            }
        }
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let (lines, context) = (&mut self.lines, &mut self.context);
        loop {
            if let Some(item) = self.ahead.next().or_else(|| self.json.as_mut()?.next(context)) {
                context.last_layout = Some(Layout::Grid);
                return item.map(Some);
            }
            let Some(choice) = choose(lines, context)? else { return Ok(None) };
            let layout = if matches!(choice, Choice::OneLine | Choice::HoDoKu | Choice::PencilMarks) {
                Layout::Line
            } else {
                Layout::Grid
            };
            let layout_before = context.last_layout.replace(layout);
            match choice {
                Choice::OneLine => {
                    return lines.next()?.map(|line| one_line::read(&line, context)).transpose();
                }
                Choice::HoDoKu => return lines.next()?.map(|line| hodoku::read(&line, context)).transpose(),
                Choice::PencilMarks => {
                    return lines.next()?.map(|line| pencil_marks::read(&line, context)).transpose();
                }
                Choice::Link => return lines.next()?.map(|line| link::read(&line, context)).transpose(),
                Choice::Grid => match grid::read(lines, context)? {
                    None => {}
                    entry => return Ok(entry),
                },
                Choice::Sheet => self.ahead = sheet::read(lines, context)?.into_iter(),
                Choice::Framed => self.ahead = framed::read(lines, context)?.into_iter(),
                Choice::Source => self.ahead = source::read(lines, context)?.into_iter(),
                Choice::Json => self.json = Some(json::Puzzles::open(lines, context)?),
                Choice::VariantFile => {
                    return read_variant_file(&Document::rest_of(lines)?, context).map(Some);
                }
                Choice::StandIn => {
                    context.last_layout = layout_before;
                    return lines
                        .next()?
                        .map_or(Ok(None), |line| Err(ReadError::stand_in(line.number, line.text.trim())));
                }
                Choice::UnitClauses => {
                    self.has_ended = true;
                    return unit_clauses::read(lines, context).map(Some);
                }
            }
            context.last_layout = layout_before;
        }
    }
}

/// For pipes, and for two texts that are read side by side.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl Reader<'_> {
    /// Says that the source can block. The reader then never waits for more than a puzzle needs.
    pub(crate) fn live(mut self, is_live: bool) -> Self {
        self.lines.is_live = is_live;
        self
    }

    /// Adds up to `most` of the next entries, as far as they are bare classic lines that are at hand.
    #[inline]
    pub(crate) fn take_run<T>(&mut self, most: usize, into: &mut Vec<T>, wrap: impl Fn(Entry) -> T) {
        if self.expects_classic && !self.context.has_solutions_beside {
            let build = |number, line: &_| wrap(classic_entry(number, &classic::cells_of(line), None));
            self.lines.take_run(most, classic::is_puzzle, into, build);
        }
    }

    /// Whether [`Self::next_entry`] is sure not to wait.
    #[inline]
    pub(crate) fn is_ready(&self) -> bool {
        let is_puzzle = |(length, first): (usize, Option<u8>)| {
            length >= 81
                && first.is_some_and(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'"'))
        };
        !self.lines.is_live || (self.expects_classic && self.lines.at_hand(0).is_some_and(is_puzzle))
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

    /// Reads one puzzle in any supported format. To hear of what was passed over, use [`Reader::on_note`].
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
