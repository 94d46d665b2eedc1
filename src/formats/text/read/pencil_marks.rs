//! A 9×9 as 729 characters: nine for each cell, each its own digit if that is a candidate, or a blank.

use super::context::Context;
use super::row::{Word, characters, separates_cells, uncommented, words};
use super::symbol::{Known, to_grid};
use super::syntax::{Read, Syntax};
use super::upcoming::Upcoming;
use crate::formats::text::lines::Line;
use crate::formats::text::{Entry, Format, Layout, ReadError, Style};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

const LENGTH: usize = 729;

fn marks_in(text: &str) -> Option<&str> {
    let is_marks = |word: &&str| {
        word.len() == LENGTH
            && word.contains(|character| ('1'..='9').contains(&character))
            && word
                .bytes()
                .zip((b'1'..=b'9').cycle())
                .all(|(found, own)| [own, b'.', b'0'].contains(&found))
    };
    (text.len() >= LENGTH).then(|| {
        words(text, separates_cells)
            .into_iter()
            .map(|word| word.text)
            .find(is_marks)
    })?
}

/// The same line could be a 27×27 only by a freak of chance, or if its side is stated.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    Ok(upcoming.context.options.side() != Some(27) && marks_in(upcoming.text).is_some())
}

/// A cell with one candidate is a given.
fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let (text, locate) = (uncommented(&line.text), |error: ReadError| {
        error.or_at(line.number, 1)
    });
    let marks = marks_in(text).unwrap_or_default();
    let beside = text.replacen(marks, "", 1);
    let beside = words(&beside, separates_cells);
    if beside.iter().any(|word| word.text.len() == LENGTH) {
        return Err(locate(ReadError::new(
            "found a second puzzle on the line, expected one a line",
        )));
    }
    let (solutions, title): (Vec<Word>, Vec<Word>) =
        beside.iter().partition(|word| word.text.len() == 81);
    let title = Vec::from_iter(title.iter().map(|word| word.text)).join(" ");
    context.read_beside(line, &title);

    let plain = context.options.rules(9, None).map_err(locate)?;
    let (mut builder, mut givens) = (plain.to_builder(), Grid::blank(plain.shape()));
    for (cell, marks) in Cell::all(9).zip(marks.as_bytes().chunks(9)) {
        let digits = Vec::from_iter(
            marks
                .iter()
                .filter_map(|mark| Digit::new(mark.saturating_sub(b'0'))),
        );
        match digits[..] {
            [only] => givens.set(cell, Some(only)),
            _ if digits.len() < 9 => {
                builder = builder.constraint(ConstraintKind::PencilMarks { digits }, [cell])
            }
            _ => {}
        }
    }
    if let Some(solution) = solutions
        .first()
        .filter(|_| context.options.prefers_solutions)
    {
        let cells = Vec::from_iter(characters(*solution, line.number));
        (givens, _) = to_grid(&cells, 9, Known::default(), Layout::Line)?;
    }
    let (puzzle, title) = (
        Puzzle::new(builder.build()?, givens)?,
        (!title.is_empty()).then(|| Box::new(title)),
    );
    Ok(Entry {
        puzzle,
        line: line.number,
        style: Style::plain(Layout::Line),
        title,
    })
}
