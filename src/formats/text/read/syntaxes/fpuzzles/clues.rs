//! The keys of an f-puzzles puzzle that list clues, and the constraints that each clue states.
//!
//! ```text
//! "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
//! "sandwichsum": [{"cell": "R0C3", "value": "10"}]              a clue above column 3
//! ```

use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::keys::{
    Keys, cell, cells, found, list, number, position,
};
use crate::formats::text::read::syntaxes::editor::outside::{cell_at, line_seen_from, ray};
use crate::formats::text::ruleset::usual_whisper_gap;
use crate::puzzle::{Cell, ConstraintKind as Kind};

/// A clue may state several constraints, or none.
type Stated = Result<Vec<(Kind, Vec<Cell>)>, ReadError>;

/// A function that reads one clue.
type Read = fn(&mut Clue) -> Stated;

/// Each key, with the function that reads one of its clues.
const CLUES: [(&str, Read); 32] = [
    ("odd", |clue| clue.on_cell(Kind::Odd)),
    ("even", |clue| clue.on_cell(Kind::Even)),
    ("minimum", |clue| clue.on_cell(Kind::Minimum)),
    ("maximum", |clue| clue.on_cell(Kind::Maximum)),
    ("xsum", |clue| {
        clue.beside(|sum| (sum > 0).then_some(Kind::XSum { sum }))
    }),
    ("sandwichsum", |clue| {
        clue.beside(|sum| Some(Kind::Sandwich { sum }))
    }),
    ("skyscraper", |clue| {
        clue.beside(|count| (count > 0).then_some(Kind::Skyscraper { count }))
    }),
    ("littlekillersum", |clue| clue.little_killer()),
    ("killercage", |clue| {
        let sum = clue.optional_value().filter(|&sum| sum > 0);
        clue.on_cells(sum.map_or(Kind::SumlessCage, |sum| Kind::OverlappingCage { sum }))
    }),
    ("extraregion", |clue| clue.on_cells(Kind::ExtraRegion)),
    ("difference", |clue| {
        let by = clue.value()?.unwrap_or(1);
        clue.on_cells(Kind::Difference { by })
    }),
    ("ratio", |clue| {
        let by = clue.value()?.unwrap_or(2);
        clue.on_cells(Kind::Ratio { by })
    }),
    ("xv", |clue| clue.xv()),
    ("quadruple", |clue| {
        let digits = clue.keys.digits("values", clue.side)?;
        clue.on_cells(Kind::Quadruple { digits })
    }),
    ("clone", |clue| clue.clone_pair()),
    ("rowindexer", |clue| clue.on_cells(Kind::RowIndexer)),
    ("columnindexer", |clue| clue.on_cells(Kind::ColumnIndexer)),
    ("boxindexer", |clue| clue.on_cells(Kind::BoxIndexer)),
    ("thermometer", |clue| clue.on_lines(Kind::Thermometer)),
    ("slowthermometer", |clue| {
        clue.on_lines(Kind::SlowThermometer)
    }),
    ("arrow", |clue| clue.arrow()),
    ("whispers", |clue| {
        let gap = clue.value()?.unwrap_or(usual_whisper_gap(clue.side));
        clue.on_lines(Kind::Whisper { gap })
    }),
    ("renban", |clue| clue.on_lines(Kind::Renban)),
    ("nabner", |clue| clue.on_lines(Kind::Nabner)),
    ("palindrome", |clue| clue.on_lines(Kind::Palindrome)),
    ("zipperline", |clue| clue.on_lines(Kind::Zipper)),
    ("betweenline", |clue| clue.on_lines(Kind::Between)),
    ("lockout", |clue| {
        clue.on_lines(Kind::Lockout {
            gap: (clue.side / 2) as u8,
        })
    }),
    ("doublearrow", |clue| clue.on_lines(Kind::DoubleArrow)),
    ("regionsumline", |clue| clue.on_lines(Kind::RegionSum)),
    ("entropicline", |clue| clue.on_lines(Kind::Entropic)),
    ("modularline", |clue| clue.on_lines(Kind::Modular)),
];
/// Keys that only say how a clue is drawn.
const LOOKS: [&str; 9] = [
    "outlineC",
    "baseC",
    "fontC",
    "color",
    "width",
    "height",
    "thickness",
    "fromConstraint",
    "isNewConstraint",
];

/// Adds the constraints of every clue. One whose value is no number, such as `?` or `<9`, is a leftover.
pub fn read(puzzle: &mut Keys, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    for (key, read) in CLUES {
        for (number, value) in (1..).zip(puzzle.list(key)?) {
            let mut clue = Clue {
                keys: Keys::of(value, format!("{key} {number}"))?,
                side,
                has_unread_value: false,
            };
            for (kind, cells) in read(&mut clue)? {
                draft.add(kind, cells);
            }
            if clue.has_unread_value {
                draft.leftovers.push(format!("{key}: [{value}]"));
            }
            clue.keys.finish(&LOOKS)?;
        }
    }
    Ok(())
}

struct Clue<'a> {
    keys: Keys<'a>,
    side: usize,
    has_unread_value: bool,
}

impl Clue<'_> {
    fn value<T: TryFrom<u64>>(&mut self) -> Result<Option<T>, ReadError> {
        self.keys.read("value", number)
    }

    /// The value of a clue that says less, or nothing, without one. If it cannot be read, it is left out,
    /// and the clue becomes a leftover.
    fn optional_value<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let value = self.value();
        self.has_unread_value |= value.is_err();
        value.unwrap_or(None)
    }

    fn on_cell(&mut self, kind: Kind) -> Stated {
        let cell = self.keys.read("cell", |value| cell(value, self.side))?;
        Ok(vec![(kind, vec![cell])])
    }

    fn on_cells(&mut self, kind: Kind) -> Stated {
        Ok(vec![(kind, self.keys.cells("cells", self.side)?)])
    }

    fn lines(&mut self) -> Result<Vec<Vec<Cell>>, ReadError> {
        self.keys.read("lines", |value| {
            let lines = value
                .as_array()
                .ok_or_else(|| found(value, "a list of lines"))?;
            lines.iter().map(|line| cells(line, self.side)).collect()
        })
    }

    fn on_lines(&mut self, kind: Kind) -> Stated {
        Ok(self
            .lines()?
            .into_iter()
            .map(|line| (kind.clone(), line))
            .collect())
    }

    /// A clue outside the grid, which looks along a row or a column. Without a value it says nothing, and an
    /// editor may save an empty one as 0, which only a sandwich can be.
    fn beside<T: TryFrom<u64>>(&mut self, kind: fn(T) -> Option<Kind>) -> Stated {
        let side = self.side;
        let cells = self.keys.read("cell", |value| {
            let expected =
                format!("a place just outside a row or a column of the {side}×{side} grid");
            line_seen_from(position(value)?, side).ok_or_else(|| found(value, &expected))
        })?;
        match self.optional_value().and_then(kind) {
            Some(kind) => Ok(vec![(kind, cells)]),
            None => Ok(Vec::new()),
        }
    }

    fn little_killer(&mut self) -> Stated {
        let side = self.side;
        let step = self.keys.read("direction", |value| match value.as_str() {
            Some("UL") => Ok((-1, -1)),
            Some("UR") => Ok((-1, 1)),
            Some("DL") => Ok((1, -1)),
            Some("DR") => Ok((1, 1)),
            _ => Err(found(value, "UL, UR, DL or DR")),
        })?;
        let diagonal = self.keys.read("cell", |value| {
            let start = position(value)?;
            let diagonal = ray(start, step, side);
            if diagonal.is_empty() || cell_at(start, side).is_some() {
                let expected =
                    format!("a place just outside the {side}×{side} grid that looks into it");
                return Err(found(value, &expected));
            }
            Ok(diagonal)
        })?;
        // The clue may list its cells too, and then the two must agree.
        self.keys.read("cells", |value| {
            if list(value)?.is_empty() {
                return Ok(());
            }
            let listed = cells(value, side)?;
            if listed.len() != diagonal.len() || !diagonal.iter().all(|cell| listed.contains(cell))
            {
                return Err(ReadError::new(
                    "these are not the cells that its place and direction give",
                ));
            }
            Ok(())
        })?;
        match self.optional_value() {
            None | Some(0) => Ok(Vec::new()),
            Some(sum) => Ok(vec![(Kind::LittleKiller { sum }, diagonal)]),
        }
    }

    fn xv(&mut self) -> Stated {
        let kind = self.keys.read("value", |value| match value.as_str() {
            Some("X" | "x") => Ok(Kind::X),
            Some("V" | "v") => Ok(Kind::V),
            _ => Err(found(value, "X or V")),
        })?;
        self.on_cells(kind)
    }

    fn clone_pair(&mut self) -> Stated {
        let first = self.keys.cells("cells", self.side)?;
        let second = self.keys.read("cloneCells", |value| {
            let second = cells(value, self.side)?;
            if second.len() != first.len() {
                return Err(ReadError::new(format!(
                    "expected as many as its {} cells",
                    first.len()
                )));
            }
            Ok(second)
        })?;
        Ok(vec![(Kind::Clone, [first, second].concat())])
    }

    /// Each line starts in the bulb. One that never leaves it says nothing.
    fn arrow(&mut self) -> Stated {
        let bulb = self.keys.cells("cells", self.side)?;
        let kind = Kind::Arrow {
            bulb: bulb.len().min(u8::MAX.into()) as u8,
        };
        let shafts = self.lines()?.into_iter().filter(|line| line.len() > 1);
        Ok(shafts
            .map(|line| (kind.clone(), [&bulb, &line[1..]].concat()))
            .collect())
    }
}
