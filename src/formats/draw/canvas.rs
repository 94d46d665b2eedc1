//! The shapes in which rules are drawn.
//!
//! Shapes are kept in layers, so that a bulb lies on top of a line whichever was drawn first. The
//! canvas also remembers what is where, so that a second cage, line or clue in the same place moves
//! aside and does not hide the first.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};

use super::geometry::{CELL, Point, outline, through_centres};
use super::key::Key;
use crate::puzzle::Cell;

pub const INK: &str = "#1a1a1a";
/// The room for a clue outside the grid.
const CLUE_DEPTH: f64 = 44.0;
/// The colour of a cage's outline at each depth, from the outermost.
const CAGE_COLOURS: [&str; 4] = [INK, "#b3261e", "#0063a6", "#1b7f3b"];

/// The layers, from the bottom to the top.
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

const LAYER_COUNT: usize = Layer::Marks as usize + 1;

/// How a line or an edge is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    colour: &'static str,
    width: f64,
    /// The lengths of a dash and a gap, as SVG writes them: `4 4`.
    dashes: Option<&'static str>,
}

impl Pen {
    /// The pen for a shape that has no edge.
    pub const NONE: Self = Self::new("none", 0.0);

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

/// The room that the clues take on each side of the grid.
#[derive(Default)]
pub struct Margins {
    pub top: f64,
    pub left: f64,
    pub bottom: f64,
    pub right: f64,
}

/// A square just outside the grid, so its row or its column is −1 or the side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CluePlace {
    row: i32,
    column: i32,
}

#[derive(Default)]
pub struct Canvas {
    pub side: usize,
    pub key: Key,
    /// The SVG of each layer.
    layers: [String; LAYER_COUNT],
    /// For each cell, whether a cage goes round it at each depth.
    cage_depths: HashMap<Cell, [bool; CAGE_COLOURS.len()]>,
    /// How much of each cell's top edge is taken by labels.
    label_widths: HashMap<Cell, f64>,
    /// How many clues stand one behind another at each place.
    clues: HashMap<CluePlace, u8>,
    /// How many broad lines join each two cells.
    lines: HashMap<[Cell; 2], usize>,
    /// How many marks, such as dots, lie between each two cells.
    marks: HashMap<[Cell; 2], usize>,
    /// How many tags each cell has.
    tags: HashMap<Cell, usize>,
    /// How many different tags there are.
    tag_count: usize,
    colours_taken: usize,
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        Self {
            side,
            ..Self::default()
        }
    }

    /// All that has been drawn, layer upon layer.
    pub fn markup(&self) -> Markup {
        html! {
            g stroke-linecap="round" stroke-linejoin="round" { (PreEscaped(self.layers.concat())) }
        }
    }

    pub fn has_corner_labels(&self) -> bool {
        !self.label_widths.is_empty()
    }

    pub fn margins(&self) -> Margins {
        let side = self.side as i32;
        let mut margins = Margins::default();
        for (place, &count) in &self.clues {
            let depth = f64::from(count) * CLUE_DEPTH;
            if place.row < 0 {
                margins.top = margins.top.max(depth);
            }
            if place.column < 0 {
                margins.left = margins.left.max(depth);
            }
            if place.row >= side {
                margins.bottom = margins.bottom.max(depth);
            }
            if place.column >= side {
                margins.right = margins.right.max(depth);
            }
        }
        margins
    }

    fn add(&mut self, layer: Layer, markup: Markup) {
        self.layers[layer as usize] += &markup.0;
    }

    /// Draws along a path.
    pub fn path(&mut self, layer: Layer, path: &str, pen: Pen) {
        let markup = html! {
            path d=(path) fill="none" stroke=(pen.colour) stroke-width=(pen.width)
                stroke-dasharray=[pen.dashes] {}
        };
        self.add(layer, markup);
    }

    /// Closes a path, and fills it.
    pub fn shape(&mut self, layer: Layer, path: &str, fill: &str, pen: Pen) {
        let markup = html! {
            path d={ (path) "Z" } fill=(fill) stroke=(pen.colour) stroke-width=(pen.width) {}
        };
        self.add(layer, markup);
    }

    pub fn disc(&mut self, layer: Layer, centre: Point, radius: f64, fill: &str, pen: Pen) {
        let Point { x, y } = centre.rounded();
        let markup = html! {
            circle cx=(x) cy=(y) r=(radius) fill=(fill) stroke=(pen.colour)
                stroke-width=(pen.width) {}
        };
        self.add(layer, markup);
    }

    pub fn text(&mut self, centre: Point, size: f64, colour: &str, text: &str) {
        let Point { x, y } = centre.baseline(size).rounded();
        let markup = html! { text x=(x) y=(y) font-size=(size) fill=(colour) { (text) } };
        self.add(Layer::Marks, markup);
    }

    /// Fills cells, up to `inset` from their edges. Shades that overlap show through each other.
    pub fn shade(&mut self, cells: &[Cell], inset: f64, colour: &str) {
        let size = CELL - 2.0 * inset;
        let mut path = String::new();
        for &cell in cells {
            let corner = Point::corner(cell) + Point::new(inset, inset);
            path += &format!("M{corner}h{size}v{size}h-{size}Z");
        }
        let markup = html! { path d=(path) fill=(colour) fill-opacity="0.7" {} };
        self.add(Layer::Shading, markup);
    }

    /// Draws a broad line through the cells, whose colour the key explains. A line on top of
    /// another is narrower, so that both show.
    pub fn line(&mut self, cells: &[Cell], colour: &'static str, meaning: &str) {
        const WIDTHS: [u8; 3] = [13, 7, 3];
        let mut lines_below = 0;
        for step in cells.windows(2) {
            let count = self.lines.entry(unordered(step[0], step[1])).or_default();
            lines_below = lines_below.max(*count);
            *count += 1;
        }
        let markup = html! {
            path d=(through_centres(cells)) fill="none" stroke=(colour)
                stroke-width=(WIDTHS[lines_below % WIDTHS.len()]) stroke-opacity="0.85" {}
        };
        self.add(Layer::ThickLines, markup);
        self.key.add_colour(colour, meaning);
    }

    /// Draws a dashed outline, with the label in its first cell if there is one. A cage that overlaps
    /// others lies inside them, in another colour.
    pub fn cage(&mut self, cells: &[Cell], label: Option<&str>) {
        let depth = self.free_cage_depth(cells);
        for &cell in cells {
            self.cage_depths.entry(cell).or_default()[depth] = true;
        }
        let colour = CAGE_COLOURS[depth];
        let path = outline(cells, 4.5 + 3.0 * depth as f64);
        self.path(Layer::Borders, &path, Pen::new(colour, 1.2).dashed("4 4"));
        if let Some(label) = label
            && let Some(&first) = cells.iter().min()
        {
            self.corner_label(first, colour, label);
        }
    }

    /// The outermost depth at which no cage goes round any of these cells, or 0 if all are taken.
    fn free_cage_depth(&self, cells: &[Cell]) -> usize {
        let is_taken = |depth: usize| {
            let mut caged = cells.iter().filter_map(|cell| self.cage_depths.get(cell));
            caged.any(|depths| depths[depth])
        };
        let free = (0..CAGE_COLOURS.len()).find(|&depth| !is_taken(depth));
        free.unwrap_or(0)
    }

    /// Writes on a white ground in a cell's top left corner, after any label that is there.
    fn corner_label(&mut self, cell: Cell, colour: &str, label: &str) {
        const FONT_SIZE: f64 = 14.0;
        const FIGURE_WIDTH: f64 = 8.4;
        let width = FIGURE_WIDTH * label.chars().count() as f64 + 2.0;
        let taken = self.label_widths.entry(cell).or_default();
        let corner = (Point::corner(cell) + Point::new(2.5 + *taken, 2.5)).rounded();
        *taken += width + 2.0;
        self.group("corner", |canvas| {
            let ground = html! {
                rect x=(corner.x) y=(corner.y) width=(width.round()) height=(FONT_SIZE)
                    fill="white" {}
            };
            canvas.add(Layer::Marks, ground);
            let centre = corner + Point::new(width, FONT_SIZE) * 0.5;
            canvas.text(centre, FONT_SIZE, colour, label);
        });
    }

    /// Gathers the marks that `draw` makes under one class, for a page's styles to treat as one.
    pub fn group(&mut self, class: &'static str, draw: impl FnOnce(&mut Self)) {
        self.layers[Layer::Marks as usize] += &format!(r#"<g class="{class}">"#);
        draw(self);
        self.layers[Layer::Marks as usize] += "</g>";
    }

    /// Writes a clue outside the grid, one `step` back from the first cell that it is about.
    ///
    /// The clues of two diagonals can share a place, each on its own side of it. The clue of a row
    /// or a column goes beyond those that came before it.
    pub fn clue(&mut self, first: Cell, step: Point, colour: &str, clue: u32) {
        const MOST_IN_ONE_PLACE: u8 = 8;
        let place = CluePlace {
            row: first.row() as i32 - step.y as i32,
            column: first.column() as i32 - step.x as i32,
        };
        let centre = Point::centre(first) - step * CELL;
        let last_line = self.side as i32 - 1;
        let beyond_grid = |line: i32| f64::from(line - line.clamp(0, last_line));
        let outward = Point::new(beyond_grid(place.column), beyond_grid(place.row));

        let count = self.clues.entry(place).or_default();
        let is_diagonal = step.x != 0.0 && step.y != 0.0;
        let is_long = clue >= 100;
        if is_diagonal {
            *count = (*count).max(1);
            let size = if is_long { 15.0 } else { 19.0 };
            self.text(
                centre + (step + outward) * 16.0,
                size,
                colour,
                &clue.to_string(),
            );
        } else {
            // A clue takes less room than a cell, so the first is nearer than the square's centre.
            let depth = f64::from(*count) * CLUE_DEPTH - (CELL - CLUE_DEPTH) / 2.0;
            *count = (*count + 1).min(MOST_IN_ONE_PLACE);
            let size = if is_long { 20.0 } else { 25.0 };
            self.text(centre + outward * depth, size, colour, &clue.to_string());
        }
    }

    /// Finds the place for a mark between two cells: on the middle of their edge, or beside the
    /// marks that are there.
    pub fn place_for_mark(&mut self, a: Cell, b: Cell) -> Point {
        const OFFSETS: [f64; 3] = [0.0, 18.0, -18.0];
        let [first, second] = unordered(a, b);
        let count = self.marks.entry([first, second]).or_default();
        let offset = OFFSETS[*count % OFFSETS.len()];
        *count += 1;
        let along_edge = Point::step(first, second).turned();
        Point::amid(&[a, b]) + along_edge.scaled_to(offset)
    }

    /// Writes the same new tag at the foot of two cells. The tags are a to z, then a1 to z1, and so
    /// on. A cell has room for four rows of four, from its bottom right corner.
    pub fn tag(&mut self, cells: [Cell; 2]) {
        let letter = char::from(b'a' + (self.tag_count % 26) as u8);
        let tag = match self.tag_count / 26 {
            0 => letter.to_string(),
            round => format!("{letter}{round}"),
        };
        self.tag_count += 1;
        for cell in cells {
            let count = self.tags.entry(cell).or_default();
            let x = CELL - 10.0 - 14.0 * (*count % 4) as f64;
            let y = CELL - 9.0 - 12.0 * (*count / 4 % 4) as f64;
            *count += 1;
            self.text(Point::corner(cell) + Point::new(x, y), 12.0, INK, &tag);
        }
    }

    /// Takes the colours of a palette in turn, so that rules of one kind can be told apart.
    pub fn next_colour(&mut self, palette: &[&'static str]) -> &'static str {
        let colour = palette[self.colours_taken % palette.len()];
        self.colours_taken += 1;
        colour
    }
}

/// The same key for two cells, whichever comes first.
fn unordered(a: Cell, b: Cell) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}
