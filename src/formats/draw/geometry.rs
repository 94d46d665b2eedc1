//! Points and paths. The origin is the grid's top left corner.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::puzzle::Cell;

pub const CELL: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn corner(cell: Cell) -> Self {
        Self(cell.column() as f64, cell.row() as f64) * CELL
    }

    pub fn centre(cell: Cell) -> Self {
        Self::corner(cell) + Self(0.5, 0.5) * CELL
    }

    pub fn amid(cells: &[Cell]) -> Self {
        cells
            .iter()
            .fold(Self(0.0, 0.0), |sum, &cell| sum + Self::centre(cell))
            * (1.0 / cells.len() as f64)
    }

    pub fn length(self) -> f64 {
        self.0.hypot(self.1)
    }

    /// The same direction, at this length.
    pub fn scaled_to(self, length: f64) -> Self {
        self * (length / self.length().max(f64::MIN_POSITIVE))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    /// Where digits of this size must stand for this to be their middle.
    pub fn baseline(self, size: f64) -> Self {
        Self(self.0, self.1 + 0.36 * size)
    }

    pub fn rounded(self) -> Self {
        // Adding 0 turns -0 into 0.
        Self(
            (10.0 * self.0).round() / 10.0 + 0.0,
            (10.0 * self.1).round() / 10.0 + 0.0,
        )
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(x, y) = self.rounded();
        write!(f, "{x} {y}")
    }
}

/// The path through some points. One alone makes a dot.
pub fn through(points: impl IntoIterator<Item = Point>) -> String {
    let mut points = points.into_iter().peekable();
    let start = points
        .peek()
        .map(|first| format!("M{first}"))
        .unwrap_or_default();
    start + &String::from_iter(points.map(|point| format!("L{point}")))
}

pub fn through_centres(cells: &[Cell]) -> String {
    through(cells.iter().copied().map(Point::centre))
}

/// The two barbs of an arrow that points this way.
pub fn arrowhead(tip: Point, direction: Point, size: f64) -> String {
    let back = direction.scaled_to(-size);
    through([
        tip + back + back.turned() * 0.8,
        tip,
        tip + back - back.turned() * 0.8,
    ])
}

/// The path round some cells, `inset` inside their edges. They need not touch.
pub fn outline(cells: &[Cell], inset: f64) -> String {
    let members: HashSet<&Cell> = cells.iter().collect();
    let mut path = String::new();
    for &cell in cells {
        let has = |step: Point| {
            cell.shifted(step.1 as isize, step.0 as isize, 255)
                .is_some_and(|other| members.contains(&other))
        };
        for out in [
            Point(0.0, -1.0),
            Point(1.0, 0.0),
            Point(0.0, 1.0),
            Point(-1.0, 0.0),
        ] {
            // An edge stops short of an outer corner, runs on into the next cell, or overshoots an inner corner.
            let end = |along: Point| {
                let beyond = match (has(along), has(along + out)) {
                    (false, _) => -inset,
                    (true, false) => 0.0,
                    (true, true) => inset,
                };
                Point::centre(cell) + out * (CELL / 2.0 - inset) + along * (CELL / 2.0 + beyond)
            };
            if !has(out) {
                path += &format!("M{}L{}", end(out.turned() * -1.0), end(out.turned()));
            }
        }
    }
    path
}
