//! The one drawing of a puzzle, as SVG, for a file, the report and the pages.
//!
//! `constraints` says how each rule looks, in the shapes that `canvas` gives it. What has no picture,
//! such as a chess move, is named in a key below the grid.

mod canvas;
mod constraints;
mod geometry;
mod key;
#[cfg(test)]
mod tests;

use maud::{Markup, html};
use serde::Serialize;

use self::canvas::{Canvas, INK, Layer, Pen};
use self::geometry::{CELL, Point, outline};
use self::key::Key;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, PerCell, Predicate, Puzzle};

const SOLVED: &str = "#0063a6";
const FAINT: &str = "#595959";
/// The height of a cage's sum, which candidates keep clear of.
const LABEL_BAND: f64 = 18.0;

/// A puzzle's rules and givens, drawn.
pub struct Board<'a> {
    puzzle: &'a Puzzle,
    canvas: Canvas,
}

/// A drawing for `browser/board.js` to write in.
#[derive(Serialize)]
pub struct Picture {
    /// With an empty group of the class `live`, and without the key.
    svg: String,
    side: usize,
    givens: Vec<u8>,
    lettering: Lettering,
    /// Each text, with the colours that it explains.
    key: Vec<(String, Vec<&'static str>)>,
}

/// Where digits go within a cell, from its top left corner.
#[derive(Serialize)]
struct Lettering {
    cell: f64,
    /// How much of a cell's top is kept for labels.
    top: f64,
    digit_size: f64,
    digit_at: Point,
    candidate_size: f64,
    /// For each digit.
    candidate_at: Vec<Point>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (rules, mut canvas) = (puzzle.rules(), Canvas::new(puzzle.rules().side()));
        let (side, size) = (rules.side(), rules.side() as f64 * CELL);
        let thin: String = (1..side)
            .map(|line| format!("M0 {0}H{size}M{0} 0V{size}", line as f64 * CELL))
            .collect();
        canvas.path(Layer::Grid, &thin, Pen::new("#9a9a9a", 1.0));
        let blocks = rules
            .blocks()
            .iter()
            .filter(|_| !rules.tilings()[2].is_empty());
        let thick = String::from_iter(blocks.map(|block| outline(block, 0.0)));
        canvas.path(
            Layer::Borders,
            &format!("{thick}M0 0H{size}V{size}H0Z"),
            Pen::new(INK, 3.0),
        );
        constraints::draw(rules, &mut canvas);
        if let Some(unread) = puzzle.leftovers() {
            canvas.key.add(
                None,
                format!("not read, and may be a rule: {}", unread.quoted()),
            );
        }
        Self { puzzle, canvas }
    }

    fn lettering(&self) -> Lettering {
        let side = self.puzzle.rules().side();
        let (places, across) = (f64::from(side.ilog10() + 1), (side - 1).isqrt() + 1);
        let top = if self.canvas.has_corner_labels() {
            LABEL_BAND
        } else {
            5.0
        };
        let (width, height) = (
            (CELL - 14.0) / across as f64,
            (CELL - 6.0 - top) / side.div_ceil(across) as f64,
        );
        let candidate_size = (0.98 * height).min(1.6 * width / places).min(16.0);
        let at = |index: usize| {
            let (column, row) = ((index % across) as f64, (index / across) as f64);
            Point(7.0 + (column + 0.5) * width, top + (row + 0.5) * height)
                .baseline(candidate_size)
                .rounded()
        };
        let digit_size = 41.0 - 5.0 * places;
        Lettering {
            cell: CELL,
            top,
            digit_size,
            digit_at: Point(CELL / 2.0, CELL / 2.0 + 1.0)
                .baseline(digit_size)
                .rounded(),
            candidate_size: (10.0 * candidate_size).round() / 10.0,
            candidate_at: (0..side).map(at).collect(),
        }
    }

    /// With these digits in its blanks, and with its pencil marks in those that are left.
    pub fn svg(&self, filled: &Grid) -> Markup {
        let (rules, lettering) = (self.puzzle.rules(), self.lettering());
        let mut marks = PerCell::from_fn(rules.side(), |_| None::<DigitSet>);
        for primitive in rules
            .primitives()
            .iter()
            .filter(|primitive| constraints::is_pencil_marks(rules, primitive.source))
        {
            if let Predicate::Domain(cell, digits) = primitive.predicate {
                marks[cell] = Some(marks[cell].unwrap_or(digits) & digits);
            }
        }
        let solved = filled
            .filled()
            .filter(|&(cell, _)| self.puzzle.givens().get(cell).is_none());
        self.svg_with(
            &self.canvas.key,
            &html! {
                g fill=(SOLVED) font-size=(lettering.digit_size) {
                    @for (cell, digit) in solved { (letter(cell, digit, lettering.digit_at)) }
                }
                g fill=(FAINT) font-size=(lettering.candidate_size) {
                    @for cell in filled.blanks() {
                        @for digit in marks[cell].unwrap_or_default().iter() {
                            (letter(cell, digit, lettering.candidate_at[digit.index()]))
                        }
                    }
                }
            },
        )
    }

    pub fn picture(&self) -> Picture {
        Picture {
            svg: self.svg_with(&Key::default(), &html! { g.live {} }).0,
            side: self.puzzle.rules().side(),
            givens: self.puzzle.givens().values().to_vec(),
            lettering: self.lettering(),
            key: self.canvas.key.entries().collect(),
        }
    }

    fn svg_with(&self, key: &Key, contents: &Markup) -> Markup {
        let (side, lettering) = (self.puzzle.rules().side(), self.lettering());
        // The labels of the rows and columns stand beyond the clues.
        let [top, left, bottom, right] = self.canvas.margins();
        let (label, size) = (16.0 + 6.0 * f64::from(side.ilog10()), side as f64 * CELL);
        let (corner, width) = (
            Point(-left - 2.0 * label, -top - 30.0),
            left + size + right + 2.0 * label + 8.0,
        );
        let (key, key_height) = key.draw(Point(corner.0 + 8.0, size + bottom + 12.0), width - 16.0);
        let height = top + size + bottom + key_height + 42.0;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ (corner) " " (width) " " (height) } width=(width) height=(height)
                role="img" aria-label={ "a " (side) "×" (side) " puzzle" } font-family="sans-serif" text-anchor="middle" {
                rect x=(corner.0) y=(corner.1) width=(width) height=(height) fill="white" {}
                g.labels fill=(FAINT) font-size="14" {
                    @for line in 0..side {
                        @let middle = (line as f64 + 0.5) * CELL;
                        text x=(middle) y=(-top - 10.0) { "c" (line + 1) }
                        text x=(-left - label) y=(middle + 5.0) { "r" (line + 1) }
                    }
                }
                (self.canvas.markup())
                // A pale edge keeps a digit apart from a line that runs through it.
                g stroke="white" stroke-opacity="0.7" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke" {
                    (contents)
                    g fill=(INK) font-size=(lettering.digit_size) {
                        @for (cell, digit) in self.puzzle.givens().filled() { (letter(cell, digit, lettering.digit_at)) }
                    }
                }
                (key)
            }
        }
    }
}

fn letter(cell: Cell, digit: Digit, offset: Point) -> Markup {
    let Point(x, y) = (Point::corner(cell) + offset).rounded();
    html! { text x=(x) y=(y) { (digit) } }
}
