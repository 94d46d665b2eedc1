//! Givens as DIMACS unit clauses, as courses hand them out; and the puzzle in a file of our own.

use super::claim;
use super::context::Context;
use super::document::{Document, read_variant_file};
use super::syntax::{Entries, Read, Syntax};
use super::upcoming::Upcoming;
use crate::base::wording::{Call, Setting, message};
use crate::encode::numbering::Numbering;
use crate::formats::text::lines::Lines;
use crate::formats::text::{CnfHeader, Entry, Format, Layout, ReadError, ReadOptions, Style};
use crate::puzzle::{Grid, Puzzle, Shape};
use crate::sat::cnf::{Lit, dimacs};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Dimacs],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

/// A header, a unit clause that cannot be a row of a 2×2, or comments that lead to either.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if !upcoming.is_at_start()
        || upcoming.is_stated(Format::Dimacs)
        || upcoming.text.starts_with("c sudolab")
    {
        return Ok(upcoming.is_at_start());
    }
    for offset in 0..4096 {
        let Some(line) = upcoming.lines.peek(offset)? else {
            break;
        };
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            ["p", "cnf", ..] => return Ok(true),
            [] | ["c", ..] | ["1" | "2", "0"] => {}
            [number, "0"] => return Ok(number.parse::<i64>().is_ok_and(|number| number > 2)),
            _ => break,
        }
    }
    Ok(false)
}

/// The whole text is one puzzle, so nothing after it is read.
fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let entry = read_puzzle(lines, context);
    lines.close();
    Ok(vec![entry])
}

fn read_puzzle(lines: &mut Lines, context: &mut Context) -> Result<Entry, ReadError> {
    let (mut parser, mut header, mut first_line) =
        (dimacs::Parser::default(), CnfHeader::default(), None);
    while let Some(line) = lines.next()? {
        let first_line = *first_line.get_or_insert(line.number);
        header
            .read_line(&line.text)
            .map_err(|error| error.or_at(line.number, 1))?;
        if header.is_complete() {
            return header.puzzle(first_line, &context.options);
        }
        if let Some(comment) = dimacs::comment(&line.text).filter(|_| !header.is_ours()) {
            context
                .remarks
                .add(line.number, comment, claim::of_comment(comment));
        }
        let before = parser.formula().len();
        parser.read_line(line.number, &line.text)?;
        let formula = parser.formula();
        if (before..formula.len())
            .any(|index| !matches!(formula.clause(index), [lit] if lit.is_positive()))
        {
            let message = "found a clause that is no given, expected positive unit clauses; to mark a formula, use ";
            return Err(ReadError::at(
                line.number,
                1,
                message![message, Call("audit")],
            ));
        } else if formula.len() > Shape::MAX_SIDE.pow(2) {
            return Err(ReadError::at(
                line.number,
                1,
                "found more givens than a grid of side 255, the limit, has cells",
            ));
        }
    }
    let (parsed, line) = (parser.finish()?, first_line.unwrap_or(1));
    if parsed.declared.clauses > parsed.formula.len() as u64 {
        let (promised, found) = (parsed.declared.clauses, parsed.formula.len());
        return Err(ReadError::at(
            line,
            1,
            format!(
                "the header promises {promised} givens, but there are {found}; if the file is whole, mend or remove the header"
            ),
        ));
    }
    let givens: Vec<(Lit, u64)> = parsed
        .formula
        .clauses()
        .map(|clause| clause[0])
        .zip(parsed.lines)
        .collect();
    let grid = settle_numbering(&givens, &context.options).map_err(|error| error.or_at(line, 1))?;
    let puzzle = Puzzle::new(context.options.rules(grid.side(), None)?, grid)?;
    Ok(Entry {
        puzzle,
        line,
        style: Style::plain(Layout::Grid),
        title: None,
    })
}

impl CnfHeader {
    /// The puzzle that the header describes.
    pub fn puzzle(&self, first_line: u64, options: &ReadOptions) -> Result<Entry, ReadError> {
        read_variant_file(
            &Document {
                text: self.puzzle_text().into(),
                first_line,
            },
            &mut Context::new(options.clone()),
        )
    }
}

/// The numbers say neither the side nor the numbering, so each usual pair is tried.
fn settle_numbering(givens: &[(Lit, u64)], options: &ReadOptions) -> Result<Grid, ReadError> {
    let in_range = |side| {
        let is_in_range = move |numbering: &Numbering| {
            givens
                .iter()
                .all(|(lit, _)| numbering.meaning(side, lit.var()).is_some())
        };
        let usual = vec![Numbering::Rcd, Numbering::Dense];
        let unusual = options
            .numbering
            .filter(|numbering| !usual.contains(numbering));
        let numberings = unusual
            .map_or(usual, |numbering| vec![numbering])
            .into_iter();
        let numberings = numberings
            .filter(move |numbering| numbering.check(side).is_ok())
            .filter(is_in_range);
        numberings.map(move |numbering| (side, numbering))
    };
    let mut pairs: Vec<(usize, Numbering)> = options
        .side()
        .map_or(vec![4, 9], |side| vec![side])
        .into_iter()
        .flat_map(in_range)
        .collect();
    if pairs.is_empty() && options.side().is_none() {
        pairs.extend(in_range(16));
    }
    if pairs
        .iter()
        .any(|&(_, numbering)| Some(numbering) == options.numbering)
    {
        pairs.retain(|&(_, numbering)| Some(numbering) == options.numbering);
    }
    let (good, bad): (Vec<_>, Vec<_>) = pairs
        .into_iter()
        .map(|pair| (pair, to_grid(givens, pair)))
        .partition(|(_, grid)| grid.is_ok());
    // Dense numbers all fit rcd only by a rare chance, so a fault under rcd is no vote for dense.
    let is_faulty_rcd = good
        .iter()
        .all(|((_, numbering), _)| *numbering == Numbering::Dense)
        && bad
            .iter()
            .any(|((_, numbering), _)| *numbering == Numbering::Rcd);
    match (&good[..], &bad[..]) {
        ([], [(_, fault), ..]) => fault.clone(),
        (_, [(_, fault), ..]) if is_faulty_rcd => fault.clone(),
        ([(_, grid)], _) => grid.clone(),
        ([], []) => Err(ReadError::new(message![
            "the numbers are out of range for both numberings, dense and rcd; if the side is not 4, 9 or 16, say ",
            Setting::Size
        ])),
        (several, _) => {
            let settings = several.iter().map(|((side, numbering), _)| {
                message![
                    Setting::Size.at(side),
                    " ",
                    Setting::Numbering.at(numbering)
                ]
            });
            Err(ReadError::ambiguous(
                "the numbers could be read in more than one way",
                settings,
            ))
        }
    }
}

fn to_grid(
    givens: &[(Lit, u64)],
    (side, numbering): (usize, Numbering),
) -> Result<Grid, ReadError> {
    let mut grid = Grid::blank(Shape::latin(side)?);
    for (line, (cell, digit)) in givens
        .iter()
        .filter_map(|&(lit, line)| Some((line, numbering.meaning(side, lit.var())?)))
    {
        if let Some(other) = grid.get(cell).filter(|&other| other != digit) {
            return Err(ReadError::at(
                line,
                1,
                format!(
                    "{cell} is given twice, as {other} and as {digit} (in the {numbering} numbering)"
                ),
            ));
        }
        grid.set(cell, Some(digit));
    }
    Ok(grid)
}
