//! The keys of an f-puzzles puzzle that list clues, and the constraints that each clue states.

use std::collections::HashMap;

use super::keys::{Keys, cell, cell_at, cells, found, list, number, position};
use crate::formats::text::ReadError;
use crate::puzzle::{Cell, ConstraintKind as Kind, RulesBuilder};

/// A clue may state several constraints, or none.
type Stated = Result<Vec<(Kind, Vec<Cell>)>, ReadError>;

type Read = fn(&mut Clue) -> Stated;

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
        clue.value().and_then(|by| {
            clue.on_cells(Kind::Difference {
                by: by.unwrap_or(1),
            })
        })
    }),
    ("ratio", |clue| {
        clue.value().and_then(|by| {
            clue.on_cells(Kind::Ratio {
                by: by.unwrap_or(2),
            })
        })
    }),
    ("xv", |clue| clue.xv()),
    ("quadruple", |clue| {
        clue.keys
            .digits("values", clue.side)
            .and_then(|digits| clue.on_cells(Kind::Quadruple { digits }))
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
        let gap = clue.value()?.unwrap_or(clue.side.div_ceil(2) as u8);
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

/// A clue whose value is no number, such as `?` or `<9`, goes to `leftovers`.
pub fn read(
    puzzle: &mut Keys,
    side: usize,
    mut builder: RulesBuilder,
    leftovers: &mut Vec<String>,
) -> Result<RulesBuilder, ReadError> {
    let mut stated = Vec::new();
    for (key, read) in CLUES {
        for (number, value) in (1..).zip(puzzle.list(key)?) {
            let mut clue = Clue {
                keys: Keys::of(value, format_args!("{key} {number}"))?,
                side,
                has_unread_value: false,
            };
            stated.extend(
                read(&mut clue)?
                    .into_iter()
                    .filter(|(_, cells)| !cells.is_empty()),
            );
            leftovers.extend(clue.has_unread_value.then(|| format!("{key}: [{value}]")));
            clue.keys.finish(&LOOKS)?;
        }
    }
    // A chevron is drawn only where a cell of the same constraint is not.
    stated.dedup_by(|(kind, cells), (earlier, all)| {
        let is_joined = kind == earlier && matches!(kind, Kind::Minimum | Kind::Maximum);
        all.extend(
            cells
                .iter()
                .filter(|cell| is_joined && !all.contains(cell))
                .copied()
                .collect::<Vec<_>>(),
        );
        is_joined
    });

    // A cage that has its cells to itself is an ordinary one.
    let mut sums_over = HashMap::<Cell, usize>::new();
    for (_, cells) in stated
        .iter()
        .filter(|(kind, _)| matches!(kind, Kind::OverlappingCage { .. }))
    {
        cells
            .iter()
            .for_each(|&cell| *sums_over.entry(cell).or_default() += 1);
    }
    for (kind, cells) in stated {
        builder = match kind {
            Kind::OverlappingCage { sum } if cells.iter().all(|cell| sums_over[cell] == 1) => {
                builder.cage(sum, cells)
            }
            kind => builder.constraint(kind, cells),
        };
    }
    Ok(builder)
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

    /// For a clue that says less, or nothing, without its value, so that one which cannot be read may be left out.
    fn optional_value<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.value()
            .inspect_err(|_| self.has_unread_value = true)
            .ok()?
    }

    fn on_cell(&mut self, kind: Kind) -> Stated {
        Ok(vec![(
            kind,
            vec![self.keys.read("cell", |value| cell(value, self.side))?],
        )])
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
            let start = position(value)?;
            let seen = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| ray(start, step, side));
            let seen = seen.into_iter().find(|cells| cells.len() == side);
            seen.ok_or_else(|| {
                found(
                    value,
                    &format!("a place just outside a row or a column of the {side}×{side} grid"),
                )
            })
        })?;
        Ok(Vec::from_iter(
            self.optional_value()
                .and_then(kind)
                .map(|kind| (kind, cells)),
        ))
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
            let diagonal = Some(ray(start, step, side))
                .filter(|cells| !cells.is_empty() && cell_at(start, side).is_none());
            diagonal.ok_or_else(|| {
                found(
                    value,
                    &format!("a place just outside the {side}×{side} grid that looks into it"),
                )
            })
        })?;
        self.keys.read("cells", |value| {
            let listed = if list(value)?.is_empty() {
                return Ok(());
            } else {
                cells(value, side)?
            };
            let is_the_same =
                listed.len() == diagonal.len() && diagonal.iter().all(|cell| listed.contains(cell));
            is_the_same.then_some(()).ok_or_else(|| {
                ReadError::new("these are not the cells that its place and direction give")
            })
        })?;
        let sum = self.optional_value().filter(|&sum| sum > 0);
        Ok(Vec::from_iter(
            sum.map(|sum| (Kind::LittleKiller { sum }, diagonal)),
        ))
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
            let second =
                Some(cells(value, self.side)?).filter(|second| second.len() == first.len());
            second.ok_or_else(|| {
                ReadError::new(format!("expected as many as its {} cells", first.len()))
            })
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

/// The cells after `start`, until the grid ends.
fn ray((row, column): (isize, isize), (down, right): (isize, isize), side: usize) -> Vec<Cell> {
    (1..)
        .map_while(|steps| cell_at((row + steps * down, column + steps * right), side))
        .collect()
}
