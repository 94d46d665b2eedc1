//! Writing a puzzle, or a series of puzzles and answers, in each form.

use std::fmt;

use super::style::{as_line, write_line, write_rows};
use super::{
    Entry, JsonLine, Layout, Mark, Style, draw, fpuzzles_file, to_variant_file, write_grid,
};
use crate::base::error::{Error, ErrorKind};
use crate::base::names::parse_by_name;
use crate::base::wording::{Setting, message};
use crate::formats::draw::Board;
use crate::puzzle::{Grid, Puzzle, Rules, Shape};

/// A way to write a puzzle or its solution. Each but `Svg` reads back. Only `Jsonl`, `Toml` and `Svg`
/// carry every rule, `Fpuzzles` and `Link` most, and `Pretty` the shape of the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// A character a cell; numbers and spaces above side 35.
    Line,
    /// A row a line, as numbers.
    Grid,
    /// A row a line, a character a cell.
    Rows,
    /// Drawn with its boxes, and the givens in brackets.
    Pretty,
    /// The header `puzzle,solution,status`, then a puzzle a row.
    Csv,
    /// A JSON object on one line.
    Jsonl,
    /// The variant file, which holds one puzzle.
    Toml,
    /// A drawing of one puzzle, with every constraint.
    Svg,
    /// f-puzzles JSON on one line, with the rules in words and the solution, if it is known.
    Fpuzzles,
    /// The same, packed as a link that opens the puzzle in SudokuPad.
    Link,
}

parse_by_name!(Form, "form");

impl Form {
    fn takes_several_lines(self) -> bool {
        matches!(self, Self::Grid | Self::Rows | Self::Pretty | Self::Toml)
    }

    /// Returns an error if a puzzle in this form would lose a rule, or anything [unread](Puzzle::unread).
    pub(crate) fn check_carries(self, puzzle: &Puzzle) -> Result<(), Error> {
        if matches!(self, Self::Toml | Self::Jsonl | Self::Svg) {
            return Ok(());
        }
        let lost = if matches!(self, Self::Fpuzzles | Self::Link) {
            match fpuzzles_file::first_lost(puzzle.rules()) {
                Some(rule) => message![format!("{rule}; jsonl and toml can")],
                None => return Ok(()),
            }
        } else if !self.implies_rules_of(puzzle) {
            message!["this puzzle's rules; jsonl and toml can"]
        } else if let Some(unread) = puzzle.leftovers() {
            let leftover = unread.quoted();
            message![
                format!(
                    "{leftover}, which may state a rule; jsonl and toml can, or leave it out with "
                ),
                Setting::AsRead
            ]
        } else {
            return Ok(());
        };
        Err(ErrorKind::Unsupported
            .because(message![format!("the form {self} cannot carry "), lost]))
    }

    /// Whether a puzzle reads back with its rules from this form, which states none.
    fn implies_rules_of(self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.rules();
        let is_usual = |shape| Rules::new(shape) == *rules;
        if rules.is_classic() || Shape::new(rules.side()).is_ok_and(is_usual) {
            return true;
        }
        // A frame may show unusual boxes.
        let has_the_rules = |read: Puzzle| read.rules() == rules;
        self == Self::Pretty && puzzle.to_text(self).parse().is_ok_and(has_the_rules)
    }

    /// As [`Self::check_carries`], for a solution. It matters only in a form that repeats the puzzle.
    pub(crate) fn check_carries_solution(self, puzzle: &Puzzle) -> Result<(), Error> {
        // A puzzle is solved only if what is unread cannot change its answer.
        if matches!(self, Self::Csv | Self::Fpuzzles | Self::Link) && !puzzle.rules().is_classic() {
            self.check_carries(&puzzle.as_read())
        } else {
            Ok(())
        }
    }

    /// Returns an error if one text in this form can hold only one grid.
    pub(crate) fn check_holds_several(self) -> Result<(), Error> {
        match self {
            Self::Toml | Self::Svg => Err(ErrorKind::Unsupported.because(format!(
                "{self} holds only one puzzle; jsonl holds any number"
            ))),
            _ => Ok(()),
        }
    }
}

impl Puzzle {
    /// The puzzle as text, with a final newline. A form without rules gives only the givens, and f-puzzles only
    /// names a rule that it lacks; [`Writer::convert`] refuses to do either.
    ///
    /// ```
    /// use sudolab::{Form, Puzzle};
    ///
    /// let puzzle: Puzzle = ".413.3..4.31..4.".parse()?;
    /// assert_eq!(puzzle.to_text(Form::Line), ".413.3..4.31..4.\n");
    /// assert!(puzzle.to_text(Form::Grid).starts_with("0 4 1 3\n"));
    /// for form in [Form::Line, Form::Grid, Form::Rows, Form::Pretty, Form::Csv, Form::Jsonl, Form::Toml] {
    ///     assert_eq!(puzzle.to_text(form).parse::<Puzzle>()?, puzzle);
    /// }
    /// # Ok::<(), sudolab::ReadError>(())
    /// ```
    pub fn to_text(&self, form: Form) -> String {
        let mut text = Vec::new();
        Writer::new(form).puzzle(&mut text, &self.into());
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = if self.is_only_givens() {
            Form::Line
        } else {
            Form::Toml
        };
        f.write_str(self.to_text(form).trim_end())
    }
}

/// Appends a series of puzzles or solutions to a buffer, set apart as their form needs. The default
/// writes each in the layout and alphabet of its input, or as `Jsonl` if it is a puzzle whose rules need that.
///
/// ```
/// use sudolab::{Outcome, ReadOptions, Reader, Solver, Writer};
///
/// let options = ReadOptions::default().alphabet("0-3")?;
/// let entry = Reader::new(".302.2..3.20..3.".as_bytes(), options).only()?;
/// let mut out = Vec::new();
/// if let Outcome::Solved(grid) = Solver::default().solve(entry.puzzle())? {
///     Writer::default().solution(&mut out, &entry, &grid);
/// }
/// assert_eq!(out, b"1302021331202031\n");
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Writer {
    form: Option<Form>,
    /// The form of the last thing written.
    last: Option<Form>,
    has_colour: bool,
}

impl Writer {
    /// A writer for one form.
    pub fn new(form: Form) -> Self {
        Self {
            form: Some(form),
            ..Self::default()
        }
    }

    /// Whether [`Form::Pretty`] uses a terminal's colours.
    #[must_use]
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// Writes a puzzle itself.
    pub fn puzzle(&mut self, out: &mut Vec<u8>, entry: &Entry) {
        self.write(out, self.form_for_puzzle(entry), entry, None);
    }

    /// As [`Self::puzzle`], but it is an error if the text would read back as another puzzle.
    ///
    /// ```
    /// use sudolab::{Form, Puzzle, Writer};
    ///
    /// let puzzle: Puzzle = "rules = diagonal\n1...............".parse()?;
    /// assert!(Writer::new(Form::Line).convert(&mut Vec::new(), &(&puzzle).into()).is_err());
    /// Writer::new(Form::Jsonl).convert(&mut Vec::new(), &puzzle.into())?;
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn convert(&mut self, out: &mut Vec<u8>, entry: &Entry) -> Result<(), Error> {
        self.check_has_room()?;
        self.check_carries(entry)?;
        self.puzzle(out, entry);
        Ok(())
    }

    /// Returns an error if this writer's form would lose one of the puzzle's rules.
    pub(crate) fn check_carries(&self, entry: &Entry) -> Result<(), Error> {
        self.form_for_puzzle(entry).check_carries(&entry.puzzle)
    }

    /// As [`Self::solution`], but it is an error if the text would not read back, or would lose a rule of the
    /// puzzle that it repeats.
    pub fn answer(
        &mut self,
        out: &mut Vec<u8>,
        entry: &Entry,
        solution: &Grid,
    ) -> Result<(), Error> {
        self.check_has_room()?;
        self.form_for(Some(entry))
            .check_carries_solution(&entry.puzzle)?;
        self.solution(out, entry, solution);
        Ok(())
    }

    /// Writes a solution.
    ///
    /// # Panics
    ///
    /// If it is not of the puzzle's size.
    #[inline]
    pub fn solution(&mut self, out: &mut Vec<u8>, entry: &Entry, solution: &Grid) {
        assert!(
            solution.side() == entry.puzzle.givens().side(),
            "the solution is of another size"
        );
        self.write(out, self.form_for(Some(entry)), entry, Some(solution));
    }

    /// Writes a puzzle for a data set. `Csv` and `Jsonl` have room for its solution, and for its
    /// rating; the header is then `puzzle,solution,grade,effort,unique`.
    #[cfg(feature = "cli")]
    pub(crate) fn labelled(
        &mut self,
        out: &mut Vec<u8>,
        entry: &Entry,
        solution: &Grid,
        rating: super::Rating,
    ) {
        match self.form_for(Some(entry)) {
            Form::Csv => {
                if self.last.replace(Form::Csv).is_none() {
                    out.extend(b"puzzle,solution,grade,effort,unique\n");
                }
                let puzzle = as_line(entry.puzzle.givens(), entry.style);
                let solution = as_line(solution, entry.style);
                let grade = rating.grade.unwrap_or_default();
                let effort = rating.effort.map(|effort| format!("{effort:.1}"));
                let effort = effort.unwrap_or_default();
                let unique = rating.unique.map(|unique| unique.to_string());
                let unique = unique.unwrap_or_default();
                write_line(
                    out,
                    &format!("{puzzle},{solution},{grade},{effort},{unique}"),
                );
            }
            Form::Jsonl => JsonLine::new(entry, Some(solution))
                .rated(rating)
                .write(out),
            Form::Fpuzzles | Form::Link => self.solution(out, entry, solution),
            _ => self.puzzle(out, entry),
        }
    }

    /// Writes the word that keeps the place of a missing solution. Only `Jsonl` has room for the reason.
    pub fn stand_in(
        &mut self,
        out: &mut Vec<u8>,
        entry: Option<&Entry>,
        word: StandIn,
        reason: &str,
    ) {
        let form = self.form_for(entry);
        // One more word would spoil a file that holds its one puzzle already.
        if self.last.is_some() && form.check_holds_several().is_err() {
            return;
        }
        self.begin(out, form);
        match form {
            Form::Jsonl => {
                let line = match entry {
                    Some(entry) => JsonLine::new(entry, None),
                    None => JsonLine::default(),
                };
                line.failed(word.into(), reason).write(out);
            }
            Form::Csv => {
                let carried = entry.filter(|entry| form.check_carries(&entry.puzzle).is_ok());
                let puzzle = carried.map(|entry| as_line(entry.puzzle.givens(), entry.style));
                write_line(out, &format!("{},,{word}", puzzle.unwrap_or_default()));
            }
            _ => write_line(out, word.into()),
        }
    }

    /// Returns an error if the text holds its one puzzle already.
    #[inline]
    fn check_has_room(&self) -> Result<(), Error> {
        match self.last {
            Some(form) => form.check_holds_several(),
            None => Ok(()),
        }
    }

    /// The form that was asked for, or else that of the input, or else the last one used.
    #[inline]
    fn form_for(&self, entry: Option<&Entry>) -> Form {
        let of_input = entry.map(|entry| match entry.style.layout {
            Layout::Line => Form::Line,
            Layout::Grid => Form::Grid,
        });
        self.form.or(of_input).or(self.last).unwrap_or(Form::Line)
    }

    /// Unless a form was asked for, a puzzle whose input's form would lose its rules is written as `Jsonl`.
    fn form_for_puzzle(&self, entry: &Entry) -> Form {
        let form = self.form_for(Some(entry));
        if self.form.is_some() || form.check_carries(&entry.puzzle).is_ok() {
            form
        } else {
            Form::Jsonl
        }
    }

    /// Writes what must come before the next item.
    #[inline]
    fn begin(&mut self, out: &mut Vec<u8>, form: Form) {
        match self.last.replace(form) {
            None if form == Form::Csv => out.extend(b"puzzle,solution,status\n"),
            Some(last) if last.takes_several_lines() || form.takes_several_lines() => {
                out.push(b'\n')
            }
            _ => {}
        }
    }

    #[inline]
    fn write(&mut self, out: &mut Vec<u8>, form: Form, entry: &Entry, solution: Option<&Grid>) {
        self.begin(out, form);
        // Only the commonest form is worth inlining.
        if form == Form::Line {
            let grid = solution.unwrap_or(entry.puzzle.givens());
            write_grid(out, grid, entry.style.in_layout(Layout::Line));
        } else {
            self.write_in_any_form(out, form, entry, solution);
        }
    }

    fn write_in_any_form(
        &self,
        out: &mut Vec<u8>,
        form: Form,
        entry: &Entry,
        solution: Option<&Grid>,
    ) {
        let puzzle = &entry.puzzle;
        let style = entry.style;
        let grid = solution.unwrap_or(puzzle.givens());
        match form {
            Form::Line => write_grid(out, grid, style.in_layout(Layout::Line)),
            // Asked for by name, a grid is numbers from 1; by default it follows its input.
            Form::Grid if self.form.is_some() => write_grid(out, grid, Style::plain(Layout::Grid)),
            Form::Grid => write_grid(out, grid, style.in_layout(Layout::Grid)),
            Form::Rows => write_rows(out, grid, style),
            Form::Pretty => {
                let mark = |cell| Mark::of(cell, puzzle.givens());
                let drawing = draw(grid, puzzle.rules().shape(), style, self.has_colour, &mark);
                out.extend(drawing.bytes());
            }
            Form::Csv => {
                let givens = as_line(puzzle.givens(), style);
                let row = match solution {
                    Some(solution) => format!("{givens},{},solved", as_line(solution, style)),
                    None => format!("{givens},,"),
                };
                write_line(out, &row);
            }
            Form::Jsonl => JsonLine::new(entry, solution).write(out),
            Form::Fpuzzles => write_line(out, &fpuzzles_file::to_json(entry, solution)),
            Form::Link => write_line(out, &fpuzzles_file::to_link(entry, solution)),
            Form::Svg => write_line(out, &Board::new(puzzle).svg(grid).0),
            Form::Toml => {
                let file = match solution {
                    Some(solution) => to_variant_file(&puzzle.with_givens(solution.clone())),
                    None => to_variant_file(puzzle),
                };
                out.extend(file.bytes());
            }
        }
    }
}

/// The word that stands in a list of answers where there is no solution to show.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum StandIn {
    /// The puzzle has no solution.
    Unsolvable,
    /// The engine gave up.
    GaveUp,
    /// The puzzle could not be read, or the engine failed on it.
    Invalid,
}

parse_by_name!(StandIn, "word");
