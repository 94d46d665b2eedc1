//! A 9×9 as 729 characters: nine for each cell, each its own digit if that is a candidate, or a blank.
//! This line starts with a 5, then a cell that is 1, 3 or 9, and then one that may be anything:
//!
//! ```text
//! ....5....1.3.....9123456789
//! ```

use super::one_line::SECOND_PUZZLE;
use crate::formats::text::lines::Line;
use crate::formats::text::read::cells::digits::{KnownAlphabet, to_grid};
use crate::formats::text::read::cells::split::{
    Word, characters, separates_cells, uncommented, words,
};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Entry, Format, Layout, ReadError, Style};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

const LENGTH: usize = 729;

/// The word of a line that holds the marks.
fn marks_in(text: &str) -> Option<&str> {
    if text.len() < LENGTH {
        return None;
    }
    let word = words(text, separates_cells)
        .into_iter()
        .find(|word| are_marks(word.text))?;
    Some(word.text)
}

fn are_marks(word: &str) -> bool {
    let mut with_own_digits = word.bytes().zip((b'1'..=b'9').cycle());
    word.len() == LENGTH
        && word.contains(|character| ('1'..='9').contains(&character))
        && with_own_digits.all(|(found, own)| [own, b'.', b'0'].contains(&found))
}

/// The same line could be a 27×27 only by a freak of chance, or if its side is stated.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    Ok(upcoming.options.side() != Some(27) && marks_in(upcoming.text).is_some())
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let text = uncommented(&line.text);
    let marks = marks_in(text).unwrap_or_default();
    let rest = text.replacen(marks, "", 1);
    let beside = words(&rest, separates_cells);
    if beside.iter().any(|word| word.text.len() == LENGTH) {
        return Err(ReadError::at(line.number, 1, SECOND_PUZZLE));
    }
    let (solutions, others): (Vec<Word>, Vec<Word>) =
        beside.iter().partition(|word| word.text.len() == 81);
    let title = Vec::from_iter(others.iter().map(|word| word.text)).join(" ");
    let columns = context.seen.columns.as_ref();
    context.remarks.add_beside(line, &title, columns);

    let options = context.assembler.options();
    let plain = options
        .rules(9, None)
        .map_err(|error| error.or_at(line.number, 1))?;
    let mut builder = plain.to_builder();
    let mut givens = Grid::blank(plain.shape());
    for (cell, marks) in Cell::all(9).zip(marks.as_bytes().chunks(9)) {
        let to_digit = |mark: &u8| Digit::new(mark.saturating_sub(b'0'));
        let digits: Vec<Digit> = marks.iter().filter_map(to_digit).collect();
        // A cell with one candidate is a given, and one with all nine says nothing.
        match digits.len() {
            1 => givens.set(cell, Some(digits[0])),
            9 => {}
            _ => builder = builder.constraint(ConstraintKind::PencilMarks { digits }, [cell]),
        }
    }
    if options.prefers_solutions
        && let Some(&solution) = solutions.first()
    {
        let cells = Vec::from_iter(characters(solution, line.number));
        givens = to_grid(&cells, 9, KnownAlphabet::default(), Layout::Line)?.0;
    }
    Ok(Entry {
        puzzle: Puzzle::new(builder.build()?, givens)?,
        line: line.number,
        style: Style::plain(Layout::Line),
        title: (!title.is_empty()).then(|| Box::new(title)),
    })
}
