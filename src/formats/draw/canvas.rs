//! The shapes in which rules are drawn, kept in layers so that a rule's order does not matter.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};

use super::geometry::{CELL, Point, outline, through_centres};
use super::key::Key;
use crate::puzzle::Cell;

pub const INK: &str = "#1a1a1a";
/// The room for a clue outside the grid.
const CLUE_DEPTH: f64 = 44.0;

/// From the bottom to the top.
#[derive(Clone, Copy)]
pub enum Layer {
    Shading,
    Grid,
    ThickLines,
    ThinLines,
    Bulbs,
    Diamonds,
    Borders,
    Marks,
}

#[derive(Clone, Copy)]
pub struct Pen {
    colour: &'static str,
    width: f64,
    dashes: Option<&'static str>,
}

impl Pen {
    pub const fn new(colour: &'static str, width: f64) -> Self {
        Self {
            colour,
            width,
            dashes: None,
        }
    }

    pub const fn dashed(self, dashes: &'static str) -> Self {
        Self {
            dashes: Some(dashes),
            ..self
        }
    }
}

pub struct Canvas {
    pub side: usize,
    pub key: Key,
    layers: [String; 8],
    /// The depths at which cages go round each cell, as bits, and how much of its top edge labels take.
    cages: HashMap<Cell, u8>,
    label_widths: HashMap<Cell, f64>,
    /// How many clues stand at each place outside the grid, by column and row from -1.
    clues: HashMap<(i32, i32), u8>,
    colours_taken: usize,
    /// How many broad lines, and how many marks, join each two cells.
    lines: HashMap<[Cell; 2], u8>,
    marks: HashMap<[Cell; 2], u8>,
    /// How many tags each cell has, and how many different ones there are.
    tags: HashMap<Cell, u8>,
    tag_count: usize,
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        let (cages, label_widths, clues, lines, marks, tags) = Default::default();
        Self {
            side,
            key: Key::default(),
            layers: Default::default(),
            cages,
            label_widths,
            clues,
            colours_taken: 0,
            lines,
            marks,
            tags,
            tag_count: 0,
        }
    }

    pub fn markup(&self) -> Markup {
        html! { g stroke-linecap="round" stroke-linejoin="round" { (PreEscaped(self.layers.concat())) } }
    }

    pub fn has_corner_labels(&self) -> bool {
        !self.label_widths.is_empty()
    }

    /// The room that the clues take above, to the left, below and to the right.
    pub fn margins(&self) -> [f64; 4] {
        let (side, mut depths) = (self.side as i32, [0; 4]);
        for (&(column, row), &count) in &self.clues {
            for (depth, is_there) in
                depths
                    .iter_mut()
                    .zip([row < 0, column < 0, row >= side, column >= side])
            {
                *depth = (count * u8::from(is_there)).max(*depth);
            }
        }
        depths.map(|depth| f64::from(depth) * CLUE_DEPTH)
    }

    fn add(&mut self, layer: Layer, markup: Markup) {
        self.layers[layer as usize] += &markup.0;
    }

    pub fn path(&mut self, layer: Layer, path: &str, pen: Pen) {
        self.add(layer, html! {
            path d=(path) fill="none" stroke=(pen.colour) stroke-width=(pen.width) stroke-dasharray=[pen.dashes] {}
        });
    }

    pub fn shape(&mut self, layer: Layer, path: &str, fill: &str, pen: Pen) {
        self.add(
            layer,
            html! { path d={ (path) "Z" } fill=(fill) stroke=(pen.colour) stroke-width=(pen.width) {} },
        );
    }

    pub fn disc(&mut self, layer: Layer, centre: Point, radius: f64, fill: &str, pen: Pen) {
        let Point(x, y) = centre.rounded();
        self.add(layer, html! { circle cx=(x) cy=(y) r=(radius) fill=(fill) stroke=(pen.colour) stroke-width=(pen.width) {} });
    }

    pub fn text(&mut self, centre: Point, size: f64, colour: &str, text: impl ToString) {
        let Point(x, y) = centre.baseline(size).rounded();
        self.add(
            Layer::Marks,
            html! { text x=(x) y=(y) font-size=(size) fill=(colour) { (text.to_string()) } },
        );
    }

    /// Fills cells, up to `inset` from their edges. Shades that overlap show through each other.
    pub fn shade(&mut self, cells: impl IntoIterator<Item = Cell>, inset: f64, colour: &str) {
        let size = CELL - 2.0 * inset;
        let square = |cell| {
            format!(
                "M{}h{size}v{size}h-{size}Z",
                Point::corner(cell) + Point(inset, inset)
            )
        };
        let path = String::from_iter(cells.into_iter().map(square));
        self.add(
            Layer::Shading,
            html! { path d=(path) fill=(colour) fill-opacity="0.7" {} },
        );
    }

    /// A broad line through the cells, whose colour the key explains. One on top of another is narrower.
    pub fn line(&mut self, cells: &[Cell], colour: &'static str, meaning: impl ToString) {
        let below = cells
            .windows(2)
            .map(|step| count_in(&mut self.lines, step))
            .max()
            .unwrap_or(0);
        self.add(Layer::ThickLines, html! {
            path d=(through_centres(cells)) fill="none" stroke=(colour) stroke-width=([13, 7, 3][usize::from(below) % 3]) stroke-opacity="0.85" {}
        });
        self.key.add(Some(colour), meaning);
    }

    /// A dashed outline, with a label in its first cell. One that overlaps others lies inside them, in
    /// another colour.
    pub fn cage(&mut self, cells: &[Cell], label: Option<impl ToString>) {
        const COLOURS: [&str; 4] = [INK, "#b3261e", "#0063a6", "#1b7f3b"];
        let taken = cells
            .iter()
            .fold(0, |taken, cell| taken | self.cages.get(cell).unwrap_or(&0));
        let depth = taken.trailing_ones() as usize % COLOURS.len();
        cells
            .iter()
            .for_each(|&cell| *self.cages.entry(cell).or_default() |= 1 << depth);
        let pen = Pen::new(COLOURS[depth], 1.2).dashed("4 4");
        self.path(
            Layer::Borders,
            &outline(cells, 4.5 + 3.0 * depth as f64),
            pen,
        );
        if let (Some(label), Some(&first)) = (label, cells.iter().min()) {
            self.corner_label(first, COLOURS[depth], &label.to_string());
        }
    }

    pub fn corner_label(&mut self, cell: Cell, colour: &str, label: &str) {
        let (width, taken) = (
            8.4 * label.chars().count() as f64 + 2.0,
            self.label_widths.entry(cell).or_default(),
        );
        let corner = (Point::corner(cell) + Point(2.5 + *taken, 2.5)).rounded();
        *taken += width + 2.0;
        self.group("corner", |canvas| {
            let backing =
                html! { rect x=(corner.0) y=(corner.1) width=(width.round()) height="14" fill="white" {} };
            canvas.add(Layer::Marks, backing);
            canvas.text(corner + Point(width / 2.0, 7.0), 14.0, colour, label);
        });
    }

    /// Marks that a page's styles treat as one.
    pub fn group(&mut self, class: &'static str, draw: impl FnOnce(&mut Self)) {
        self.layers[Layer::Marks as usize] += &format!(r#"<g class="{class}">"#);
        draw(self);
        self.layers[Layer::Marks as usize] += "</g>";
    }

    /// Writes a clue outside the grid, a `step` back from the cell. Two for diagonals share a place, each
    /// on its own side. Any other goes beyond those that came before it.
    pub fn clue(&mut self, cell: Cell, step: Point, colour: &str, text: impl ToString) {
        const MOST_IN_ONE_PLACE: u8 = 8;
        let (column, row) = (
            cell.column() as i32 - step.0 as i32,
            cell.row() as i32 - step.1 as i32,
        );
        let outward = |line: i32| f64::from(line - line.clamp(0, self.side as i32 - 1));
        let (outward, text) = (Point(outward(column), outward(row)), text.to_string());
        let (count, place) = (
            self.clues.entry((column, row)).or_default(),
            Point::centre(cell) - step * CELL,
        );
        if step.0 != 0.0 && step.1 != 0.0 {
            *count = 1.max(*count);
            self.text(
                place + (step + outward) * 16.0,
                if text.len() > 2 { 15.0 } else { 19.0 },
                colour,
                text,
            );
        } else {
            let depth = f64::from(*count) * CLUE_DEPTH - (CELL - CLUE_DEPTH) / 2.0;
            *count = (*count + 1).min(MOST_IN_ONE_PLACE);
            self.text(
                place + outward * depth,
                if text.len() > 2 { 20.0 } else { 25.0 },
                colour,
                text,
            );
        }
    }

    /// Where a mark between two cells goes: on the middle of their edge, or beside those already there.
    pub fn place_for_mark(&mut self, cells: &[Cell]) -> Point {
        let offset = [0.0, 18.0, -18.0][usize::from(count_in(&mut self.marks, cells)) % 3];
        Point::amid(cells)
            + (Point::centre(cells[0].max(cells[1])) - Point::centre(cells[0].min(cells[1])))
                .turned()
                .scaled_to(offset)
    }

    /// Writes a new small letter at the foot of each of these cells.
    pub fn tag(&mut self, cells: [Cell; 2]) {
        let (letter, round) = (
            char::from(b'a' + (self.tag_count % 26) as u8),
            self.tag_count / 26,
        );
        self.tag_count += 1;
        for cell in cells {
            let count = self.tags.entry(cell).or_default();
            let at = Point::corner(cell)
                + Point(
                    CELL - 10.0 - 14.0 * f64::from(*count % 4),
                    CELL - 9.0 - 12.0 * f64::from(*count / 4 % 4),
                );
            *count = count.wrapping_add(1);
            self.text(
                at,
                12.0,
                INK,
                if round == 0 {
                    letter.to_string()
                } else {
                    format!("{letter}{round}")
                },
            );
        }
    }

    /// One of these colours, and not the last that was taken.
    pub fn next_of(&mut self, colours: &[&'static str]) -> &'static str {
        self.colours_taken += 1;
        colours[(self.colours_taken - 1) % colours.len()]
    }
}

/// Counts two cells, in either order, and gives how often they had come before.
fn count_in(counts: &mut HashMap<[Cell; 2], u8>, two: &[Cell]) -> u8 {
    let count = counts
        .entry([two[0].min(two[1]), two[0].max(two[1])])
        .or_default();
    std::mem::replace(count, count.wrapping_add(1))
}
