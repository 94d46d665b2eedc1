//! How each rule looks. The shapes and colours are those that setters use.
//!
//! Lengths are in the drawing's units, of which a cell has 60.

use super::canvas::{Canvas, INK, Layer, Pen};
use super::geometry::{
    CELL, DOWN, LEFT, Point, RIGHT, UP, arrowhead, outline, through, through_centres,
};
use crate::puzzle::{
    Cell, Constraint, ConstraintKind as Kind, Digit, GroupName, Rules, StatedRule, Variant,
};

const GREY: &str = "#c9c9c9";
const DARK_GREY: &str = "#7d7d7d";
const RED: &str = "#b3261e";
const BLUE: &str = "#0063a6";
/// The colours for shading areas that must be told apart.
const PASTELS: [&str; 8] = [
    "#f6c9c4", "#c5dcf5", "#cdeac0", "#fbe3a8", "#dcc9ee", "#bfe9e4", "#f5cde6", "#ddd5c2",
];
/// The colours for thin lines that must be told apart.
const STRONG_COLOURS: [&str; 6] = [RED, BLUE, "#1b7f3b", "#8a5a00", "#7a3ea6", "#00787a"];
/// A whisper's colour, by its gap. The usual gaps of 4 and 5 have their usual orange and green.
const WHISPER_COLOURS: [&str; 6] = [
    "#c3dd5e", "#c9b37e", "#7fd6c2", "#e8d44d", "#ffb15e", "#67e367",
];
/// The radius of a bulb, a circle or a diamond at the end of a line.
const END_RADIUS: f64 = 23.0;

pub fn draw(rules: &Rules, canvas: &mut Canvas) {
    let mut constraints = Vec::new();
    for source in rules.sources() {
        match rules.rule(source) {
            StatedRule::Variant(variant) => draw_variant(variant, rules, canvas),
            StatedRule::Constraint(constraint) => constraints.push(constraint),
        }
    }
    // A little killer's clue must be next to the grid, so little killers choose their places first.
    constraints.sort_by_key(|constraint| !matches!(constraint.kind(), Kind::LittleKiller { .. }));
    for constraint in constraints {
        draw_constraint(constraint, canvas);
    }
}

fn draw_variant(variant: Variant, rules: &Rules, canvas: &mut Canvas) {
    let size = rules.side() as f64 * CELL;
    let pen = Pen::new("#34a1d6", 2.0);
    match variant {
        Variant::Diagonal => {
            draw_variant(Variant::FallingDiagonal, rules, canvas);
            draw_variant(Variant::RisingDiagonal, rules, canvas);
        }
        Variant::FallingDiagonal => {
            canvas.path(Layer::ThinLines, &format!("M0 0L{size} {size}"), pen);
        }
        Variant::RisingDiagonal => {
            canvas.path(Layer::ThinLines, &format!("M0 {size}L{size} 0"), pen);
        }
        Variant::Windoku => {
            let mut cells = Vec::new();
            for unit in rules.units() {
                if let GroupName::Window(_) = unit.name {
                    cells.extend(&unit.cells);
                }
            }
            shaded(&cells, "#cfe0f0", "windows", canvas);
        }
        Variant::AntiKnight
        | Variant::AntiKing
        | Variant::DisjointGroups
        | Variant::NonConsecutive
        | Variant::NegativeXv
        | Variant::NegativeRatio => canvas.key.add_note(variant.into()),
    }
}

fn draw_constraint(constraint: &Constraint, canvas: &mut Canvas) {
    let cells = constraint.cells();
    let name = &constraint.kind().to_string();
    match *constraint.kind() {
        // Marks in single cells.
        Kind::Odd => {
            for &cell in cells {
                let centre = Point::centre(cell);
                canvas.disc(Layer::Shading, centre, 24.0, "#d9d9d9", Pen::NONE);
            }
        }
        Kind::Even => canvas.shade(cells, 7.0, GREY),
        Kind::PencilMarks { ref digits } if digits.is_empty() => {
            canvas.key.add_note(&format!("{constraint} is empty"));
        }
        // `Board::svg` writes these, as they show only in the cells that are still blank.
        Kind::PencilMarks { .. } => {}
        Kind::Minimum => fortress(cells, Chevrons::Inward, canvas),
        Kind::Maximum => fortress(cells, Chevrons::Outward, canvas),
        Kind::RowIndexer => shaded(cells, "#b5d3f7", name, canvas),
        Kind::ColumnIndexer => shaded(cells, "#f7bcbc", name, canvas),
        Kind::BoxIndexer => shaded(cells, "#b9e5b9", name, canvas),

        // Areas.
        Kind::SumlessCage => canvas.cage(cells, None),
        Kind::OverlappingCage { sum } => canvas.cage(cells, Some(&sum.to_string())),
        Kind::Product { product } => canvas.cage(cells, Some(&format!("{product}×"))),
        Kind::ExtraRegion | Kind::AllDifferent => {
            let colour = canvas.next_colour(&PASTELS);
            shaded(cells, colour, name, canvas);
        }
        Kind::Region => canvas.path(Layer::Borders, &outline(cells, 0.0), Pen::new(INK, 3.0)),

        // Marks between cells. A dot shows its number only if that is not the usual one.
        Kind::Difference { by } => dot(cells, "white", INK, (by != 1).then_some(by), canvas),
        Kind::Ratio { by } => dot(cells, INK, "white", (by != 2).then_some(by), canvas),
        Kind::X | Kind::V => {
            tie_if_apart(cells, canvas);
            let centre = canvas.place_for_mark(cells[0], cells[1]);
            canvas.disc(Layer::Marks, centre, 9.0, "white", Pen::NONE);
            canvas.text(centre, 19.0, INK, name);
        }
        Kind::LessThan => less_than_signs(cells, canvas),
        Kind::Quadruple { ref digits } => quadruple(cells, digits, canvas),
        Kind::Clone => {
            let meaning = "clones: the same letter, the same digit";
            shaded(cells, "#e3dcc8", meaning, canvas);
            let (original, copy) = cells.split_at(cells.len() / 2);
            for (&a, &b) in original.iter().zip(copy) {
                canvas.tag([a, b]);
            }
        }

        // Clues outside the grid.
        Kind::Sandwich { sum } => outside_clue(cells, sum, INK, "sandwich sums", canvas),
        Kind::XSum { sum } => outside_clue(cells, sum, RED, "X-sums", canvas),
        Kind::Skyscraper { count } => {
            outside_clue(cells, count.into(), BLUE, "skyscrapers", canvas)
        }
        Kind::LittleKiller { sum } => little_killer(cells, sum, canvas),

        // Lines.
        Kind::Thermometer => thermometer(cells, GREY, canvas),
        Kind::SlowThermometer => {
            let colour = "#f3d3ab";
            thermometer(cells, colour, canvas);
            canvas.key.add_colour(colour, name);
        }
        Kind::Arrow { bulb } => {
            let (bulb, shaft) = cells.split_at(bulb.into());
            arrow(bulb, shaft, canvas);
        }
        Kind::DoubleArrow => between_circles(cells, "#c54b8b", name, canvas),
        Kind::Whisper { gap } => {
            let colour = WHISPER_COLOURS[usize::from(gap) % WHISPER_COLOURS.len()];
            canvas.line(cells, colour, name);
        }
        Kind::Renban => canvas.line(cells, "#ee93ee", name),
        Kind::Nabner => canvas.line(cells, "#e6c84f", name),
        Kind::Palindrome => canvas.line(cells, "#bdbdbd", name),
        Kind::Zipper => {
            let colour = "#c2b0ee";
            canvas.line(cells, colour, name);
            // A line of even length has two middle cells.
            let middle = Point::amid(&cells[(cells.len() - 1) / 2..=cells.len() / 2]);
            canvas.disc(Layer::ThickLines, middle, 12.0, colour, Pen::NONE);
        }
        Kind::Between => between_circles(cells, DARK_GREY, name, canvas),
        Kind::Lockout { .. } => between_diamonds(cells, name, canvas),
        Kind::RegionSum => canvas.line(cells, "#6fcdf7", name),
        Kind::Entropic => canvas.line(cells, "#ffc2a0", name),
        Kind::Modular => canvas.line(cells, "#5fc4b8", name),

        // Rules of the user's own.
        Kind::Pairs { ref allowed } => table_of_pairs(cells, allowed, canvas),
        Kind::Table { ref allowed } => table(cells, allowed, canvas),
        Kind::Linear { ref weights, sum } => linear_sum(cells, weights, sum, canvas),
    }
}

/// Shades whole cells, in a colour that the key explains.
fn shaded(cells: &[Cell], colour: &'static str, meaning: &str, canvas: &mut Canvas) {
    canvas.shade(cells, 0.0, colour);
    canvas.key.add_colour(colour, meaning);
}

/// Which way the marks on a fortress's edges point. Like `<`, they point at the smaller digit.
#[derive(Clone, Copy)]
enum Chevrons {
    Inward,
    Outward,
}

/// Draws a minimum or a maximum as a *fortress*: grey cells with a chevron at each outer edge.
fn fortress(cells: &[Cell], chevrons: Chevrons, canvas: &mut Canvas) {
    canvas.shade(cells, 0.0, "#d6d6d6");
    for &cell in cells {
        for neighbour in cell.neighbours(canvas.side) {
            if cells.contains(&neighbour) {
                continue;
            }
            let centre = Point::centre(cell);
            let outward = Point::step(cell, neighbour);
            let chevron = match chevrons {
                Chevrons::Inward => arrowhead(centre + outward * 21.5, -outward, 5.0),
                Chevrons::Outward => arrowhead(centre + outward * 26.5, outward, 5.0),
            };
            canvas.path(Layer::Marks, &chevron, Pen::new(INK, 1.5));
        }
    }
}

/// A mark goes amid its cells. If they do not touch, dotted lines show which they are.
fn tie_if_apart(cells: &[Cell], canvas: &mut Canvas) {
    let middle = Point::amid(cells);
    // The centres of two neighbours are 30 from their middle, and those of a square of four are 42.
    let reach = 0.6 * CELL + 2.0 * cells.len() as f64;
    let is_near = |&cell: &Cell| (Point::centre(cell) - middle).length() <= reach;
    if cells.iter().all(is_near) {
        return;
    }
    let mut ties = String::new();
    for &cell in cells {
        ties += &through(&[middle, Point::centre(cell)]);
    }
    let pen = Pen::new(DARK_GREY, 1.5).dashed("2 4");
    canvas.path(Layer::ThinLines, &ties, pen);
}

fn dot(cells: &[Cell], fill: &str, ink: &str, number: Option<u8>, canvas: &mut Canvas) {
    tie_if_apart(cells, canvas);
    let centre = canvas.place_for_mark(cells[0], cells[1]);
    let radius = if number.is_some() { 9.5 } else { 7.0 };
    canvas.group("dot", |canvas| {
        canvas.disc(Layer::Marks, centre, radius, fill, Pen::new(INK, 1.5));
        if let Some(number) = number {
            canvas.text(centre, 13.0, ink, &number.to_string());
        }
    });
}

/// Draws a `<` between each cell and the next. It points at the smaller digit.
fn less_than_signs(cells: &[Cell], canvas: &mut Canvas) {
    for pair in cells.windows(2) {
        let towards_smaller = Point::centre(pair[0]) - Point::centre(pair[1]);
        tie_if_apart(pair, canvas);
        let centre = canvas.place_for_mark(pair[0], pair[1]);
        canvas.disc(Layer::Marks, centre, 9.0, "white", Pen::NONE);
        let tip = centre + towards_smaller.scaled_to(4.0);
        let sign = arrowhead(tip, towards_smaller, 8.0);
        canvas.path(Layer::Marks, &sign, Pen::new(INK, 2.0));
    }
}

/// Draws a circle amid the cells, with the digits in rows of two.
fn quadruple(cells: &[Cell], digits: &[Digit], canvas: &mut Canvas) {
    tie_if_apart(cells, canvas);
    let centre = Point::amid(cells);
    canvas.disc(Layer::Marks, centre, 16.0, "white", Pen::new(INK, 1.5));
    let size = if canvas.side > 9 { 9.5 } else { 13.0 };
    let row_count = digits.len().div_ceil(2);
    for (index, row) in digits.chunks(2).enumerate() {
        let rows_below_centre = index as f64 - (row_count - 1) as f64 / 2.0;
        let row: Vec<String> = row.iter().map(Digit::to_string).collect();
        let at = centre + DOWN * (size * rows_below_centre);
        canvas.text(at, size, INK, &row.join(" "));
    }
}

/// Writes the clue of a row or a column before its first cell.
fn outside_clue(
    cells: &[Cell],
    clue: u32,
    colour: &'static str,
    meaning: &str,
    canvas: &mut Canvas,
) {
    canvas.clue(cells[0], Point::step(cells[0], cells[1]), colour, clue);
    canvas.key.add_colour(colour, meaning);
}

/// Writes the sum outside the grid, with a small arrow that points along the diagonal.
fn little_killer(cells: &[Cell], sum: u32, canvas: &mut Canvas) {
    let first = cells[0];
    let step = if let Some(&second) = cells.get(1) {
        Point::step(first, second)
    } else {
        // A diagonal of one cell is a corner of the grid, and the arrow cuts across it.
        let sideways = if first.column() == 0 { LEFT } else { RIGHT };
        let up_or_down = if first.row() == 0 { DOWN } else { UP };
        sideways + up_or_down
    };
    canvas.clue(first, step, INK, sum);
    let tip = Point::centre(first) - step * (CELL / 2.0 + 4.0);
    let path = through(&[tip - step * 10.0, tip]) + &arrowhead(tip, step, 5.0);
    canvas.path(Layer::Marks, &path, Pen::new(INK, 1.6));
}

fn thermometer(cells: &[Cell], colour: &'static str, canvas: &mut Canvas) {
    let tube = through_centres(cells);
    canvas.path(Layer::ThickLines, &tube, Pen::new(colour, 17.0));
    let bulb = Point::centre(cells[0]);
    canvas.disc(Layer::ThickLines, bulb, END_RADIUS, colour, Pen::NONE);
}

fn arrow(bulb: &[Cell], shaft: &[Cell], canvas: &mut Canvas) {
    // The shaft starts from the nearest cell of the bulb.
    let distance = |&cell: &Cell| (Point::centre(cell) - Point::centre(shaft[0])).length() as u32;
    let nearest = bulb.iter().copied().min_by_key(distance);
    let mut points = vec![Point::centre(nearest.expect("a bulb has a cell"))];
    points.extend(shaft.iter().map(|&cell| Point::centre(cell)));

    // It stops short, so that two arrows that end in one cell keep their heads apart.
    let last = points.len() - 1;
    let direction = points[last] - points[last - 1];
    points[last] = points[last] - direction.scaled_to(8.0);
    let path = through(&points) + &arrowhead(points[last], direction, 10.0);
    canvas.path(Layer::ThinLines, &path, Pen::new(DARK_GREY, 2.5));

    // A broad white line on a broader grey one makes a circle, or a pill round several cells.
    let bulb = through_centres(bulb);
    canvas.path(Layer::Bulbs, &bulb, Pen::new(DARK_GREY, 49.0));
    canvas.path(Layer::Bulbs, &bulb, Pen::new("white", 44.0));
}

fn centres_of_ends(line: &[Cell]) -> [Point; 2] {
    [line[0], line[line.len() - 1]].map(Point::centre)
}

/// Draws a thin line with a circle at each end.
fn between_circles(cells: &[Cell], colour: &'static str, meaning: &str, canvas: &mut Canvas) {
    let pen = Pen::new(colour, 2.5);
    canvas.path(Layer::ThinLines, &through_centres(cells), pen);
    for end in centres_of_ends(cells) {
        canvas.disc(Layer::Bulbs, end, END_RADIUS, "#efefef", pen);
    }
    canvas.key.add_colour(colour, meaning);
}

/// Draws a line with a diamond at each end. The line is wider than that between circles, and a
/// diamond fits within a circle, so that both kinds show where they share cells.
fn between_diamonds(cells: &[Cell], meaning: &str, canvas: &mut Canvas) {
    let colour = "#9db2f2";
    let line = through_centres(cells);
    canvas.path(Layer::ThickLines, &line, Pen::new(colour, 7.0));
    for end in centres_of_ends(cells) {
        let corners = [UP, RIGHT, DOWN, LEFT].map(|direction| end + direction * END_RADIUS);
        let pen = Pen::new("#4a6fe0", 2.5);
        canvas.shape(Layer::Diamonds, &through(&corners), "#e7ecff", pen);
    }
    canvas.key.add_colour(colour, meaning);
}

/// Draws a dotted arrow, and lists the pairs in the key.
fn table_of_pairs(cells: &[Cell], allowed: &[[Digit; 2]], canvas: &mut Canvas) {
    let colour = canvas.next_colour(&STRONG_COLOURS);
    let pen = Pen::new(colour, 2.5);
    canvas.path(Layer::ThinLines, &through_centres(cells), pen.dashed("1 6"));
    let end = Point::centre(cells[cells.len() - 1]);
    let direction = end - Point::centre(cells[cells.len() - 2]);
    let head = arrowhead(end - direction.scaled_to(16.0), direction, 8.0);
    canvas.path(Layer::ThinLines, &head, pen);

    let pairs = abridged(allowed.iter().map(|[a, b]| format!("{a}→{b} ")));
    canvas.key.add_colour(colour, &format!("pairs {pairs}"));
}

/// Outlines the cells, and lists them and their tuples in the key: `r1c1 r1c2 = (1 4) (2 3)`.
fn table(cells: &[Cell], allowed: &[Vec<Digit>], canvas: &mut Canvas) {
    let colour = canvas.next_colour(&STRONG_COLOURS);
    canvas.path(Layer::Borders, &outline(cells, 8.0), Pen::new(colour, 1.8));

    let in_brackets = |tuple: &Vec<Digit>| {
        let digits = abridged(tuple.iter().map(|digit| format!("{digit} ")));
        format!("({}) ", digits.trim_end())
    };
    let names = abridged(cells.iter().map(|cell| format!("{cell} ")));
    let tuples = abridged(allowed.iter().map(in_brackets));
    canvas.key.add_colour(colour, &format!("{names}= {tuples}"));
}

/// Outlines the cells, and writes the equation in the key: `2·r2c1 − r3c2 = 3`.
fn linear_sum(cells: &[Cell], weights: &[i32], sum: i32, canvas: &mut Canvas) {
    let colour = canvas.next_colour(&STRONG_COLOURS);
    canvas.path(Layer::Borders, &outline(cells, 8.0), Pen::new(colour, 1.8));

    let term = |(position, cell): (usize, &Cell)| {
        let weight = weights.get(position).copied().unwrap_or(1);
        let sign = if weight < 0 {
            "− "
        } else if position > 0 {
            "+ "
        } else {
            ""
        };
        match weight.abs() {
            1 => format!("{sign}{cell} "),
            size => format!("{sign}{size}·{cell} "),
        }
    };
    let terms = abridged(cells.iter().enumerate().map(term));
    canvas.key.add_colour(colour, &format!("{terms}= {sum}"));
}

/// Joins the first few parts, and marks it if there are more.
fn abridged(mut parts: impl Iterator<Item = String>) -> String {
    const MOST_PARTS: usize = 12;
    let mut text: String = parts.by_ref().take(MOST_PARTS).collect();
    if parts.next().is_some() {
        text += "… ";
    }
    text
}
