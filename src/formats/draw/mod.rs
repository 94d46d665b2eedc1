//! The one drawing of a puzzle, as SVG, for a file, the report and the pages.
//!
//! `constraints.rs` says how each rule looks, in the shapes that `canvas.rs` offers. A rule that
//! has no picture, such as a chess move, is named in a key below the grid. `lettering.rs` says
//! where the digits go. This file puts those together.

mod canvas;
mod constraints;
mod geometry;
mod key;
mod lettering;
#[cfg(test)]
mod tests;

use maud::{Markup, html};
use serde::Serialize;

use self::canvas::{Canvas, INK, Layer, Pen};
use self::geometry::{CELL, Point, outline};
use self::key::Key;
use self::lettering::Lettering;
use crate::puzzle::{ConstraintKind, DigitSet, Grid, PerCell, Puzzle, Rules};

/// The colour of digits that are not givens.
const SOLVED: &str = "#0063a6";
const FAINT: &str = "#595959";

/// A puzzle's rules and givens, drawn.
pub struct Board<'a> {
    puzzle: &'a Puzzle,
    canvas: Canvas,
}

/// A drawing for `browser/board.js` to write in.
#[derive(Serialize)]
pub struct Picture {
    /// The drawing without its key, and with an empty group of the class `live` to write in.
    svg: String,
    side: usize,
    givens: Vec<u8>,
    lettering: Lettering,
    /// Each text of the key, with the colours that it explains.
    key: Vec<(String, Vec<&'static str>)>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut canvas = Canvas::new(puzzle.rules().side());
        draw_grid(puzzle.rules(), &mut canvas);
        constraints::draw(puzzle.rules(), &mut canvas);
        if let Some(unread) = puzzle.leftovers() {
            let note = format!("not read, and may be a rule: {}", unread.quoted());
            canvas.key.add_note(&note);
        }
        Self { puzzle, canvas }
    }

    /// Draws the puzzle with the digits of `filled` in its blanks, and with its pencil marks in
    /// the cells that are still blank.
    pub fn svg(&self, filled: &Grid) -> Markup {
        let lettering = self.lettering();
        let marks = pencil_marks(self.puzzle.rules());
        let givens = self.puzzle.givens();
        let contents = html! {
            g fill=(SOLVED) font-size=(lettering.digit_size) {
                @for (cell, digit) in filled.filled() {
                    @if givens.get(cell).is_none() { (lettering.digit(cell, digit)) }
                }
            }
            g fill=(FAINT) font-size=(lettering.candidate_size) {
                @for cell in filled.blanks() {
                    @for digit in marks[cell].unwrap_or_default().iter() {
                        (lettering.candidate(cell, digit))
                    }
                }
            }
        };
        self.svg_with(&self.canvas.key, &contents)
    }

    pub fn picture(&self) -> Picture {
        let entries = self.canvas.key.entries().into_iter();
        Picture {
            svg: self.svg_with(&Key::default(), &html! { g.live {} }).0,
            side: self.puzzle.rules().side(),
            givens: self.puzzle.givens().values().to_vec(),
            lettering: self.lettering(),
            key: entries.map(|entry| (entry.text, entry.colours)).collect(),
        }
    }

    fn lettering(&self) -> Lettering {
        let side = self.puzzle.rules().side();
        if self.canvas.has_corner_labels() {
            Lettering::below_labels(side)
        } else {
            Lettering::in_whole_cell(side)
        }
    }

    /// The whole SVG document, with `contents` written in the cells. From the grid outwards come
    /// the clues, then the names of the rows and columns, and at the bottom the key.
    fn svg_with(&self, key: &Key, contents: &Markup) -> Markup {
        const PADDING: f64 = 8.0;
        const ROOM_FOR_COLUMN_NAMES: f64 = 30.0;
        const GAP_ABOVE_KEY: f64 = 12.0;

        let side = self.puzzle.rules().side();
        let size = side as f64 * CELL;
        let clues = self.canvas.margins();
        // "r100" needs more room than "r1".
        let room_for_row_names = 32.0 + 12.0 * f64::from(side.ilog10());
        let corner = Point::new(
            -clues.left - room_for_row_names,
            -clues.top - ROOM_FOR_COLUMN_NAMES,
        );
        let width = size + clues.right + PADDING - corner.x;
        let key_corner = Point::new(corner.x + PADDING, size + clues.bottom + GAP_ABOVE_KEY);
        let (key, key_height) = key.draw(key_corner, width - 2.0 * PADDING);
        let height = key_corner.y + key_height - corner.y;

        let lettering = self.lettering();
        html! {
            svg xmlns="http://www.w3.org/2000/svg"
                viewBox={ (corner) " " (width) " " (height) } width=(width) height=(height)
                role="img" aria-label={ "a " (side) "×" (side) " puzzle" }
                font-family="sans-serif" text-anchor="middle"
            {
                rect x=(corner.x) y=(corner.y) width=(width) height=(height) fill="white" {}
                g.labels fill=(FAINT) font-size="14" {
                    @for line in 0..side {
                        @let middle = (line as f64 + 0.5) * CELL;
                        text x=(middle) y=(-clues.top - 10.0) { "c" (line + 1) }
                        text x=(corner.x + room_for_row_names / 2.0) y=(middle + 5.0) {
                            "r" (line + 1)
                        }
                    }
                }
                (self.canvas.markup())
                // A pale edge keeps a digit apart from a line that runs through it.
                g stroke="white" stroke-opacity="0.7" stroke-width="2.5" stroke-linejoin="round"
                    paint-order="stroke"
                {
                    (contents)
                    g fill=(INK) font-size=(lettering.digit_size) {
                        @for (cell, digit) in self.puzzle.givens().filled() {
                            (lettering.digit(cell, digit))
                        }
                    }
                }
                (key)
            }
        }
    }
}

/// Draws thin lines between the cells, and thick ones round the boxes or regions and the grid.
fn draw_grid(rules: &Rules, canvas: &mut Canvas) {
    let size = rules.side() as f64 * CELL;
    let mut thin = String::new();
    for line in 1..rules.side() {
        let at = line as f64 * CELL;
        thin += &format!("M0 {at}H{size}M{at} 0V{size}");
    }
    canvas.path(Layer::Grid, &thin, Pen::new("#9a9a9a", 1.0));

    let mut thick = String::new();
    if rules.shape().boxes().is_some() || !rules.regions().is_empty() {
        for block in rules.blocks() {
            thick += &outline(block, 0.0);
        }
    }
    thick += &format!("M0 0H{size}V{size}H0Z");
    canvas.path(Layer::Borders, &thick, Pen::new(INK, 3.0));
}

/// The digits that each cell's pencil marks allow, or `None` for a cell that has no marks.
fn pencil_marks(rules: &Rules) -> PerCell<Option<DigitSet>> {
    let mut marks = PerCell::from_fn(rules.side(), |_| None);
    for constraint in rules.constraints() {
        if let ConstraintKind::PencilMarks { digits } = constraint.kind() {
            let digits: DigitSet = digits.iter().copied().collect();
            for &cell in constraint.cells() {
                marks[cell] = match marks[cell] {
                    Some(earlier) => Some(digits & earlier),
                    None => Some(digits),
                };
            }
        }
    }
    marks
}
