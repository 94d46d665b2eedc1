//! Making a puzzle of the cells that a format has found.
//!
//! Every format needs the same steps: check the side against the options, refuse a map of regions, turn
//! the symbols into digits, and choose the rules. So a format only finds its cells, and hands them over
//! as a `Square`.

use super::cells::digits::{KnownAlphabet, to_grid};
use super::cells::map::{self, is_map};
use super::cells::symbol::{Placed, Symbol};
use super::cells::table::Grids;
use crate::base::wording::Setting;
use crate::formats::text::{Alphabet, Entry, Layout, ReadError, ReadOptions};
use crate::puzzle::{Grid, Puzzle, Rules, Shape, Variant};

/// What messages call a samurai.
pub const SAMURAI: &str = "a samurai, five grids that overlap";

/// The cells of one puzzle, as its text has them.
pub struct Square<'a> {
    /// There are `side`² of them, in reading order.
    pub cells: &'a [Placed],
    pub side: usize,
    /// The boxes, if the text draws them.
    pub drawn: Option<Shape>,
    pub layout: Layout,
}

pub struct Assembler {
    /// What the caller has said, and the variants that keys above the first puzzle have added.
    options: ReadOptions,
    /// The numbers of the last header, such as `3 2`.
    header: Vec<usize>,
    last: Option<LastPuzzle>,
}

/// The last good puzzle. The next one shares its rules if it can, which saves lowering them again,
/// and takes its alphabet where its own is in doubt.
struct LastPuzzle {
    drawn: Option<Shape>,
    rules: Rules,
    alphabet: Alphabet,
}

impl Assembler {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            header: Vec::new(),
            last: None,
        }
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn last_side(&self) -> Option<usize> {
        self.last.as_ref().map(|last| last.rules.side())
    }

    /// Goes on as if this had been the last puzzle.
    pub fn expect_like(&mut self, entry: &Entry) {
        self.last = Some(LastPuzzle {
            drawn: None,
            rules: entry.puzzle.rules().clone(),
            alphabet: entry.style.alphabet,
        });
    }

    /// Gives these rules to every later puzzle.
    pub fn add_variants(&mut self, variants: &[Variant]) {
        self.options.variants.extend(variants);
        // The last puzzle's rules lack them, and so can no longer be shared.
        self.last = None;
    }

    pub fn set_header(&mut self, numbers: Vec<usize>) {
        self.header = numbers;
    }

    /// Makes a puzzle of each grid of a table. `drawn` is the boxes, if its frame shows them.
    pub fn entries(&mut self, table: Grids, drawn: Option<Shape>) -> Vec<Result<Entry, ReadError>> {
        let mut entries = Vec::new();
        for cells in &table.grids {
            entries.push(self.entry(Square {
                cells,
                side: table.side,
                drawn,
                layout: Layout::Grid,
            }));
        }
        entries
    }

    pub fn entry(&mut self, square: Square) -> Result<Entry, ReadError> {
        let Square {
            cells,
            side,
            drawn,
            layout,
        } = square;
        let first = &cells[0];
        let locate = |error: ReadError| error.or_at(first.line, first.column);

        let options = &self.options;
        options.check_side(side).map_err(locate)?;
        if drawn.is_none() && !options.has_boxes() {
            self.check_header(side).map_err(locate)?;
        }
        if !options.prefers_solutions {
            let symbols: Vec<&Symbol> = cells.iter().map(|cell| &cell.symbol).collect();
            if is_map(&symbols, side) {
                return Err(locate(map::refusal()).fatal());
            }
        }

        let last = self.last.as_ref().filter(|last| last.rules.side() == side);
        let known = KnownAlphabet {
            stated: options.alphabet.map(|range| range.alphabet),
            earlier: last.map(|last| last.alphabet),
        };
        let (givens, style) = to_grid(cells, side, known, layout)?;
        if options.side().is_none() && is_samurai(&givens) {
            let message = format!("found {SAMURAI}, a form that is not supported");
            return Err(locate(ReadError::new(message)));
        }

        let rules = match last {
            Some(last) if last.drawn == drawn => last.rules.clone(),
            _ => options.rules(side, drawn).map_err(locate)?,
        };
        self.last = Some(LastPuzzle {
            drawn,
            rules: rules.clone(),
            alphabet: style.alphabet,
        });
        Ok(Entry {
            puzzle: Puzzle::new(rules, givens)?,
            line: first.line,
            style,
            title: None,
        })
    }

    /// A header such as `3 2` gives a box's sizes, but files differ on which is the height. So it is
    /// accepted only if it gives the usual boxes.
    fn check_header(&self, side: usize) -> Result<(), ReadError> {
        let [.., a, b] = self.header[..] else {
            return Ok(());
        };
        let gives_boxes = a * b == side && a.min(b) > 1;
        if gives_boxes && Shape::with_boxes(a, b)? != Shape::new(side)? {
            let doubt = format!("the header's boxes could be {a} high or {a} wide");
            let names = [format!("{a}x{b}"), format!("{b}x{a}")];
            return Err(ReadError::ambiguous(
                doubt,
                names.map(|name| Setting::Boxes.at(name)),
            ));
        }
        Ok(())
    }
}

/// A samurai is five 9×9 grids in a 21×21: one in each corner, and one in the middle. That leaves a
/// gap, 3 cells by 6, in the middle of each edge.
fn is_samurai(givens: &Grid) -> bool {
    const SIDE: usize = 21;
    // A 21×21 with fewer givens could miss the gaps by chance.
    const FEWEST_GIVENS: usize = 41;
    let is_gap =
        |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    givens.side() == SIDE
        && givens.filled().count() >= FEWEST_GIVENS
        && givens.filled().all(|(cell, digit)| {
            let is_in_a_gap =
                is_gap(cell.row(), cell.column()) || is_gap(cell.column(), cell.row());
            digit.get() <= 9 && !is_in_a_gap
        })
}
