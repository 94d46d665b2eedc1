//! A line of HoDoKu's library format: `:technique:digits:cells:deleted candidates:...`.
//!
//! ```text
//! :0000:x:53+4.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79:::
//! ```
//!
//! A `+` marks a digit that the player placed, and it is read as a given.

use crate::base::wording::plural;
use crate::formats::text::lines::Line;
use crate::formats::text::read::assembler::Square;
use crate::formats::text::read::cells::split::{Word, characters};
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    // A line that has lost a few cells is recognised too, so that its fault is reported.
    const FEWEST_CELLS: usize = 65;
    let Some(rest) = upcoming.text.strip_prefix(':') else {
        return Ok(false);
    };
    let [technique, _digits, cells, ..] = Vec::from_iter(rest.split(':'))[..] else {
        return Ok(false);
    };
    Ok(technique.starts_with(char::is_numeric) && cells.len() >= FEWEST_CELLS)
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    // `starts` has seen these four fields. The first is whatever stands before the first colon.
    let fields: Vec<&str> = line.text.split(':').collect();
    let before_cells = &fields[..3];
    let after_cells = &fields[4..];
    let column = before_cells.join(":").chars().count() + 2;
    let word = Word {
        text: fields[3].trim_end(),
        column,
    };
    let cells: Vec<Placed> = characters(word, line.number)
        .filter(|cell| cell.symbol != Symbol::of_char('+'))
        .collect();

    if after_cells
        .first()
        .is_some_and(|deleted| !deleted.trim().is_empty())
    {
        let message = "found a HoDoKu line with deleted candidates; pencil marks are not supported, only givens";
        return Err(ReadError::at(line.number, column, message));
    }
    if cells.len() != 81 {
        let message = format!(
            "found a HoDoKu line with {}, expected 81",
            plural(cells.len(), "cell")
        );
        return Err(ReadError::at(line.number, column, message));
    }
    let columns = context.seen.columns.as_ref();
    context
        .remarks
        .add_beside(line, &after_cells.join(" "), columns);
    let mut entry = context.assembler.entry(Square {
        cells: &cells,
        side: 9,
        drawn: None,
        layout: Layout::Line,
    })?;
    entry.title = Some(Box::new(before_cells[1..].join(" ")));
    Ok(entry)
}
