//! How each rule looks. The shapes and colours are those that setters use.

use super::canvas::{Canvas, INK, Layer, Pen};
use super::geometry::{CELL, Point, arrowhead, outline, through, through_centres};
use crate::puzzle::{Cell, Constraint, ConstraintKind as Kind, GroupName, Rules, Source, Variant};

const GREY: &str = "#c9c9c9";
const DARK_GREY: &str = "#7d7d7d";
const NO_PEN: Pen = Pen::new("none", 0.0);

pub fn draw(rules: &Rules, canvas: &mut Canvas) {
    rules
        .variants()
        .iter()
        .for_each(|&variant| draw_variant(variant, rules, canvas));
    rules
        .cages()
        .iter()
        .for_each(|cage| canvas.cage(cage.cells(), Some(cage.sum())));
    // A little killer's clue must be next to the grid, so it has the first choice of place.
    let mut constraints = Vec::from_iter(rules.constraints());
    constraints.sort_by_key(|constraint| !matches!(constraint.kind(), Kind::LittleKiller { .. }));
    constraints
        .into_iter()
        .for_each(|constraint| draw_constraint(constraint, canvas));
}

/// These are drawn by the board, in the place of candidates.
pub fn is_pencil_marks(rules: &Rules, source: Source) -> bool {
    matches!(source, Source::Constraint(index) if matches!(rules.constraints()[index].kind(), Kind::PencilMarks { .. }))
}

fn draw_variant(variant: Variant, rules: &Rules, canvas: &mut Canvas) {
    let (size, pen) = (rules.side() as f64 * CELL, Pen::new("#34a1d6", 2.0));
    match variant {
        Variant::Diagonal => {
            draw_variant(Variant::FallingDiagonal, rules, canvas);
            draw_variant(Variant::RisingDiagonal, rules, canvas);
        }
        Variant::FallingDiagonal => {
            canvas.path(Layer::ThinLines, &format!("M0 0L{size} {size}"), pen)
        }
        Variant::RisingDiagonal => {
            canvas.path(Layer::ThinLines, &format!("M0 {size}L{size} 0"), pen)
        }
        Variant::Windoku => {
            let windows = rules
                .units()
                .iter()
                .filter(|unit| matches!(unit.name, GroupName::Window(_)));
            canvas.shade(
                windows.flat_map(|window| window.cells.iter().copied()),
                0.0,
                "#cfe0f0",
            );
            canvas.key.add(Some("#cfe0f0"), "windows");
        }
        Variant::AntiKnight
        | Variant::AntiKing
        | Variant::DisjointGroups
        | Variant::NonConsecutive
        | Variant::NegativeXv
        | Variant::NegativeRatio => canvas.key.add(None, variant),
    }
}

fn draw_constraint(constraint: &Constraint, canvas: &mut Canvas) {
    const PASTELS: [&str; 8] = [
        "#f6c9c4", "#c5dcf5", "#cdeac0", "#fbe3a8", "#dcc9ee", "#bfe9e4", "#f5cde6", "#ddd5c2",
    ];
    const STRONG: [&str; 6] = [
        "#b3261e", "#0063a6", "#1b7f3b", "#8a5a00", "#7a3ea6", "#00787a",
    ];
    let (kind, cells) = (constraint.kind(), constraint.cells());
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let shaded = |canvas: &mut Canvas, colour| {
        canvas.shade(cells.iter().copied(), 0.0, colour);
        canvas.key.add(Some(colour), kind);
    };
    let told_apart = |canvas: &mut Canvas| {
        let colour = canvas.next_of(&PASTELS);
        shaded(canvas, colour);
    };
    match *kind {
        Kind::Odd => cells.iter().for_each(|&cell| {
            canvas.disc(Layer::Shading, Point::centre(cell), 24.0, "#d9d9d9", NO_PEN)
        }),
        Kind::Even => canvas.shade(cells.iter().copied(), 7.0, GREY),
        Kind::PencilMarks { ref digits } if digits.is_empty() => {
            canvas.key.add(None, format!("{constraint} is empty"))
        }
        Kind::PencilMarks { .. } => {}
        Kind::Minimum => fortress(cells, -1.0, canvas),
        Kind::Maximum => fortress(cells, 1.0, canvas),
        Kind::RowIndexer => shaded(canvas, "#b5d3f7"),
        Kind::ColumnIndexer => shaded(canvas, "#f7bcbc"),
        Kind::BoxIndexer => shaded(canvas, "#b9e5b9"),

        Kind::SumlessCage => canvas.cage(cells, None::<u32>),
        Kind::OverlappingCage { sum } => canvas.cage(cells, Some(sum)),
        Kind::ExtraRegion => told_apart(canvas),
        Kind::Region => canvas.path(Layer::Borders, &outline(cells, 0.0), Pen::new(INK, 3.0)),

        Kind::Difference { by } => dot(cells, ["white", INK], (by != 1).then_some(by), canvas),
        Kind::Ratio { by } => dot(cells, [INK, "white"], (by != 2).then_some(by), canvas),
        Kind::X | Kind::V => {
            join(cells, canvas);
            let at = canvas.place_for_mark(cells);
            canvas.disc(Layer::Marks, at, 9.0, "white", NO_PEN);
            canvas.text(at, 19.0, INK, kind);
        }
        Kind::Quadruple { ref digits } => {
            join(cells, canvas);
            canvas.disc(
                Layer::Marks,
                Point::amid(cells),
                16.0,
                "white",
                Pen::new(INK, 1.5),
            );
            let rows = Vec::from_iter(
                digits
                    .chunks(2)
                    .map(|row| Vec::from_iter(row.iter().map(ToString::to_string)).join(" ")),
            );
            let size = if canvas.side > 9 { 9.5 } else { 13.0 };
            for (position, row) in rows.iter().enumerate() {
                let offset = size * (position as f64 - (rows.len() - 1) as f64 / 2.0);
                canvas.text(Point::amid(cells) + Point(0.0, offset), size, INK, row);
            }
        }
        Kind::Clone => {
            canvas.shade(cells.iter().copied(), 0.0, "#e3dcc8");
            canvas
                .key
                .add(Some("#e3dcc8"), "clones: the same letter, the same digit");
            cells
                .iter()
                .zip(&cells[cells.len() / 2..])
                .for_each(|(&a, &b)| canvas.tag([a, b]));
        }

        Kind::Sandwich { sum } => beside(cells, INK, sum, "sandwich sums", canvas),
        Kind::XSum { sum } => beside(cells, STRONG[0], sum, "X-sums", canvas),
        Kind::Skyscraper { count } => beside(cells, STRONG[1], count, "skyscrapers", canvas),
        Kind::LittleKiller { sum } => little_killer(cells, sum, canvas),

        Kind::Thermometer => thermometer(cells, GREY, canvas),
        Kind::SlowThermometer => {
            thermometer(cells, "#f3d3ab", canvas);
            canvas.key.add(Some("#f3d3ab"), kind);
        }
        Kind::Arrow { bulb } => arrow(cells.split_at(bulb.into()), canvas),
        Kind::DoubleArrow => {
            between_circles(cells, "#c54b8b", canvas);
            canvas.key.add(Some("#c54b8b"), kind);
        }
        Kind::Whisper { gap } => {
            const BY_GAP: [&str; 6] = [
                "#c3dd5e", "#c9b37e", "#7fd6c2", "#e8d44d", "#ffb15e", "#67e367",
            ];
            canvas.line(cells, BY_GAP[usize::from(gap) % BY_GAP.len()], kind);
        }
        Kind::Renban => canvas.line(cells, "#ee93ee", kind),
        Kind::Nabner => canvas.line(cells, "#e6c84f", kind),
        Kind::Palindrome => canvas.line(cells, "#bdbdbd", kind),
        Kind::Zipper => {
            canvas.line(cells, "#c2b0ee", kind);
            let middle = Point::amid(&cells[(cells.len() - 1) / 2..=cells.len() / 2]);
            canvas.disc(Layer::ThickLines, middle, 12.0, "#c2b0ee", NO_PEN);
        }
        Kind::Between => {
            between_circles(cells, DARK_GREY, canvas);
            canvas.key.add(Some(DARK_GREY), kind);
        }
        Kind::Lockout { .. } => {
            let pen = Pen::new("#4a6fe0", 2.5);
            // Wider than a thin line and within a circle, so that it shows where it shares their cells.
            canvas.path(
                Layer::ThickLines,
                &through_centres(cells),
                Pen::new("#9db2f2", 7.0),
            );
            for end in [first, last].map(Point::centre) {
                let corners = [
                    Point(0.0, -23.0),
                    Point(23.0, 0.0),
                    Point(0.0, 23.0),
                    Point(-23.0, 0.0),
                ];
                canvas.shape(
                    Layer::Diamonds,
                    &through(corners.map(|corner| end + corner)),
                    "#e7ecff",
                    pen,
                );
            }
            canvas.key.add(Some("#9db2f2"), kind);
        }
        Kind::RegionSum => canvas.line(cells, "#6fcdf7", kind),
        Kind::Entropic => canvas.line(cells, "#ffc2a0", kind),
        Kind::Modular => canvas.line(cells, "#5fc4b8", kind),

        Kind::Pairs { ref allowed } => {
            let strong = canvas.next_of(&STRONG);
            canvas.path(
                Layer::ThinLines,
                &through_centres(cells),
                Pen::new(strong, 2.5).dashed("1 6"),
            );
            let (before, tip) = (Point::centre(cells[cells.len() - 2]), Point::centre(last));
            canvas.path(
                Layer::ThinLines,
                &arrowhead(tip - (tip - before).scaled_to(16.0), tip - before, 8.0),
                Pen::new(strong, 2.5),
            );
            canvas.key.add(
                Some(strong),
                abridged(
                    "pairs ",
                    allowed.iter().map(|[a, b]| format!("{a}→{b} ")),
                    "",
                ),
            );
        }
        Kind::Linear { ref weights, sum } => {
            let strong = canvas.next_of(&STRONG);
            canvas.path(Layer::Borders, &outline(cells, 8.0), Pen::new(strong, 1.8));
            let term = |(position, cell): (usize, &Cell)| {
                let weight = weights.get(position).copied().unwrap_or(1);
                let sign = if weight < 0 {
                    "− "
                } else if position > 0 {
                    "+ "
                } else {
                    ""
                };
                if weight.abs() == 1 {
                    format!("{sign}{cell} ")
                } else {
                    format!("{sign}{}·{cell} ", weight.abs())
                }
            };
            canvas.key.add(
                Some(strong),
                abridged("", cells.iter().enumerate().map(term), &format!("= {sum}")),
            );
        }
        Kind::AllDifferent => told_apart(canvas),
    }
}

fn abridged(start: &str, mut parts: impl Iterator<Item = String>, end: &str) -> String {
    const MOST_PARTS: usize = 12;
    let shown = String::from_iter(parts.by_ref().take(MOST_PARTS));
    format!(
        "{start}{shown}{}{end}",
        if parts.next().is_some() { "… " } else { "" }
    )
}

/// Grey cells with a chevron at each edge, pointing out from a maximum and in to a minimum.
fn fortress(cells: &[Cell], outward: f64, canvas: &mut Canvas) {
    canvas.shade(cells.iter().copied(), 0.0, "#d6d6d6");
    for &cell in cells {
        for other in cell
            .neighbours(canvas.side)
            .filter(|other| !cells.contains(other))
        {
            let step = Point::centre(other) - Point::centre(cell);
            let tip = Point::centre(cell) + step.scaled_to(24.0 + 2.5 * outward);
            canvas.path(
                Layer::Marks,
                &arrowhead(tip, step * outward, 5.0),
                Pen::new(INK, 1.5),
            );
        }
    }
}

/// A mark amid cells that do not touch is tied to each.
fn join(cells: &[Cell], canvas: &mut Canvas) {
    let middle = Point::amid(cells);
    if cells.iter().any(|&cell| {
        (Point::centre(cell) - middle).length() > 0.6 * CELL + 2.0 * cells.len() as f64
    }) {
        let ties = String::from_iter(
            cells
                .iter()
                .map(|&cell| through([middle, Point::centre(cell)])),
        );
        canvas.path(
            Layer::ThinLines,
            &ties,
            Pen::new(DARK_GREY, 1.5).dashed("2 4"),
        );
    }
}

fn dot(cells: &[Cell], [fill, ink]: [&str; 2], number: Option<u8>, canvas: &mut Canvas) {
    join(cells, canvas);
    let at = canvas.place_for_mark(cells);
    canvas.group("dot", |canvas| {
        canvas.disc(
            Layer::Marks,
            at,
            if number.is_some() { 9.5 } else { 7.0 },
            fill,
            Pen::new(INK, 1.5),
        );
        number
            .into_iter()
            .for_each(|number| canvas.text(at, 13.0, ink, number));
    });
}

/// A clue for a row or a column.
fn beside(
    cells: &[Cell],
    colour: &'static str,
    clue: impl ToString,
    meaning: &str,
    canvas: &mut Canvas,
) {
    canvas.clue(
        cells[0],
        (Point::corner(cells[1]) - Point::corner(cells[0])) * (1.0 / CELL),
        colour,
        clue,
    );
    canvas.key.add(Some(colour), meaning);
}

fn little_killer(cells: &[Cell], sum: u32, canvas: &mut Canvas) {
    let step = match *cells {
        [first, second, ..] => Point::corner(second) - Point::corner(first),
        // A corner alone: the arrow cuts across it.
        _ => Point(
            if cells[0].column() == 0 { -1.0 } else { 1.0 },
            if cells[0].row() == 0 { 1.0 } else { -1.0 },
        ),
    };
    let step = Point(step.0.signum(), step.1.signum());
    canvas.clue(cells[0], step, INK, sum);
    let tip = Point::centre(cells[0]) - step * (CELL / 2.0 + 4.0);
    canvas.path(
        Layer::Marks,
        &(through([tip - step * 10.0, tip]) + &arrowhead(tip, step, 5.0)),
        Pen::new(INK, 1.6),
    );
}

fn thermometer(cells: &[Cell], colour: &'static str, canvas: &mut Canvas) {
    canvas.path(
        Layer::ThickLines,
        &through_centres(cells),
        Pen::new(colour, 17.0),
    );
    canvas.disc(
        Layer::ThickLines,
        Point::centre(cells[0]),
        23.0,
        colour,
        NO_PEN,
    );
}

fn arrow((bulb, shaft): (&[Cell], &[Cell]), canvas: &mut Canvas) {
    let distance = |cell: &&Cell| (Point::centre(**cell) - Point::centre(shaft[0])).length() as u32;
    let mut points = Vec::from_iter(
        bulb.iter()
            .min_by_key(distance)
            .into_iter()
            .chain(shaft)
            .copied()
            .map(Point::centre),
    );
    let (end, pen) = (points.len() - 1, Pen::new(DARK_GREY, 2.5));
    let direction = points[end] - points[end - 1];
    // It stops short, so that two that meet in a cell keep their heads apart.
    points[end] = points[end] - direction.scaled_to(8.0);
    canvas.path(
        Layer::ThinLines,
        &(through(points.iter().copied()) + &arrowhead(points[end], direction, 10.0)),
        pen,
    );
    canvas.path(
        Layer::Bulbs,
        &through_centres(bulb),
        Pen::new(DARK_GREY, 49.0),
    );
    canvas.path(
        Layer::Bulbs,
        &through_centres(bulb),
        Pen::new("white", 44.0),
    );
}

fn between_circles(cells: &[Cell], colour: &'static str, canvas: &mut Canvas) {
    canvas.path(
        Layer::ThinLines,
        &through_centres(cells),
        Pen::new(colour, 2.5),
    );
    for end in [cells[0], cells[cells.len() - 1]] {
        canvas.disc(
            Layer::Bulbs,
            Point::centre(end),
            23.0,
            "#efefef",
            Pen::new(colour, 2.5),
        );
    }
}
