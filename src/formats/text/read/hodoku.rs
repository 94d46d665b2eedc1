//! A line of HoDoKu's library format: `:technique:digits:cells:deleted candidates:...`. A `+` marks a
//! digit that the player placed, and it is read as a given.

use super::context::Context;
use super::row::{Word, characters};
use super::symbol::{Placed, Symbol};
use super::syntax::{Read, Syntax};
use super::upcoming::Upcoming;
use crate::base::wording::plural;
use crate::formats::text::lines::Line;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let fields = Vec::from_iter(
        upcoming
            .text
            .strip_prefix(':')
            .into_iter()
            .flat_map(|rest| rest.split(':').take(3)),
    );
    Ok(
        matches!(fields[..], [technique, _, cells] if technique.starts_with(char::is_numeric) && cells.len() > 64),
    )
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let fields: Vec<&str> = line.text.split(':').collect();
    let word = Word {
        text: fields[3].trim_end(),
        column: fields[..3].concat().chars().count() + 4,
    };
    let cells: Vec<Placed> = characters(word, line.number)
        .filter(|cell| cell.symbol != Symbol::of_char('+'))
        .collect();
    let fault = if fields
        .get(4)
        .is_some_and(|deleted| !deleted.trim().is_empty())
    {
        "found a HoDoKu line with deleted candidates; pencil marks are not supported, only givens"
            .into()
    } else if cells.len() != 81 {
        format!(
            "found a HoDoKu line with {}, expected 81",
            plural(cells.len(), "cell")
        )
    } else {
        context.read_beside(line, &fields[4..].join(" "));
        let entry = context.entry(&cells, 9, None, Layout::Line)?;
        return Ok(Entry {
            title: Some(Box::new(fields[1..3].join(" "))),
            ..entry
        });
    };
    Err(ReadError::at(line.number, word.column, fault))
}
