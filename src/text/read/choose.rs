//! The one table that decides which format the next lines are in.
//!
//! Each format has a positive test, in its own file, and the first to pass wins. A line that starts
//! none must be one of the things that stand `between` puzzles. Nothing is read as a format merely
//! because the others failed.

use strum::VariantArray;

use super::context::Context;
use super::upcoming::Upcoming;
use super::{
    between, document, framed, grid, hodoku, json, link, one_line, pencil_marks, sheet, source, unit_clauses,
    unsupported,
};
use crate::text::lines::Lines;
use crate::text::{Format, ReadError, StandIn};

/// Which reader takes the next lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Link,
    PencilMarks,
    VariantFile,
    Source,
    Json,
    UnitClauses,
    HoDoKu,
    Framed,
    OneLine,
    Sheet,
    Grid,
    /// The word that `solve` prints where it has no grid.
    StandIn,
}

type Test = fn(&mut Upcoming) -> Result<bool, ReadError>;

/// Each reader, the stated formats under which it still applies, and its test.
const TABLE: [(Choice, &[Format], Test); 11] = [
    (Choice::PencilMarks, &[Format::Lines], pencil_marks::starts),
    (Choice::VariantFile, &[Format::Toml], document::starts_variant_file),
    (Choice::Source, &[Format::Source, Format::Dzn], source::starts),
    (Choice::Json, &[Format::Json, Format::Fpuzzles], json::starts),
    (Choice::Link, &[Format::Fpuzzles], link::starts),
    (Choice::UnitClauses, &[Format::Dimacs], unit_clauses::starts),
    (Choice::HoDoKu, &[Format::Lines], hodoku::starts),
    (Choice::Framed, &[Format::Grid, Format::Sheet], framed::starts),
    (Choice::OneLine, &[Format::Lines], one_line::starts),
    (Choice::Sheet, &[Format::Sheet], sheet::starts),
    (Choice::Grid, &[Format::Grid], grid::starts),
];

/// Passes over what stands before the next puzzle, and names its reader. `None` is the end of the text.
pub fn choose(lines: &mut Lines, context: &mut Context) -> Result<Option<Choice>, ReadError> {
    while let Some(line) = lines.peek(0)?.cloned() {
        if context.has_json_lines && line.text.starts_with('{') {
            return Ok(Some(Choice::Json));
        }
        let mut upcoming = Upcoming::new(&line, lines, context);
        if let Some(choice) = recognise(&mut upcoming)? {
            return Ok(Some(choice));
        }
        let passage = between::recognise(&mut upcoming)?;
        lines.next()?;
        between::pass(passage, &line, lines, context)?;
    }
    Ok(None)
}

fn recognise(upcoming: &mut Upcoming) -> Result<Option<Choice>, ReadError> {
    // A line of tabs alone is a row of a sheet.
    if upcoming.text.is_empty() && !upcoming.line.text.contains('\t') {
        return Ok(None);
    } else if StandIn::VARIANTS.iter().any(|&word| upcoming.text == <&str>::from(word)) {
        return Ok(Some(Choice::StandIn));
    }
    let stated = upcoming.context.options.format;
    if stated.is_none() {
        unsupported::refuse(upcoming)?;
    }
    for (choice, formats, test) in TABLE {
        if stated.is_none_or(|stated| formats.contains(&stated)) && test(upcoming)? {
            return Ok(Some(choice));
        }
    }
    Ok(None)
}
