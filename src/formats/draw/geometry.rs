//! Points and paths. The origin is the grid's top left corner, and y grows downwards.
//!
//! A path is written in SVG's own language, where `M5 5L55 5` moves to one point and draws a line
//! to another.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::{Serialize, Serializer};

use crate::puzzle::{Cell, Shape};

/// The width and height of a cell.
pub const CELL: f64 = 60.0;

pub const UP: Point = Point::new(0.0, -1.0);
pub const RIGHT: Point = Point::new(1.0, 0.0);
pub const DOWN: Point = Point::new(0.0, 1.0);
pub const LEFT: Point = Point::new(-1.0, 0.0);

/// A position, or the vector from one position to another.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A cell's top left corner.
    pub fn corner(cell: Cell) -> Self {
        Self::new(cell.column() as f64, cell.row() as f64) * CELL
    }

    pub fn centre(cell: Cell) -> Self {
        Self::corner(cell) + Self::new(0.5, 0.5) * CELL
    }

    /// The mean of the cells' centres.
    pub fn amid(cells: &[Cell]) -> Self {
        let mut sum = Self::new(0.0, 0.0);
        for &cell in cells {
            sum = sum + Self::centre(cell);
        }
        sum * (1.0 / cells.len() as f64)
    }

    /// The vector from one cell to another, measured in cells.
    pub fn step(from: Cell, to: Cell) -> Self {
        let x = to.column() as f64 - from.column() as f64;
        let y = to.row() as f64 - from.row() as f64;
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The vector with the same direction and this length. The zero vector has no direction, and is
    /// returned as it is.
    pub fn scaled_to(self, length: f64) -> Self {
        if self.length() == 0.0 {
            return self;
        }
        self * (length / self.length())
    }

    /// The vector after a quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// SVG places a text by its baseline. This is the baseline that centres digits of this size on
    /// the point.
    pub fn baseline(self, size: f64) -> Self {
        Self::new(self.x, self.y + 0.36 * size)
    }

    /// Rounds to one decimal place, which keeps the SVG short.
    pub fn rounded(self) -> Self {
        // Adding 0 turns -0 into 0.
        let round = |value: f64| (10.0 * value).round() / 10.0 + 0.0;
        Self::new(round(self.x), round(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y } = self.rounded();
        write!(f, "{x} {y}")
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// The path through some points, of which there is at least one. It draws a line to the first too,
/// so that one point alone makes a dot.
pub fn through(points: &[Point]) -> String {
    let mut path = format!("M{}", points[0]);
    for point in points {
        path += &format!("L{point}");
    }
    path
}

pub fn through_centres(cells: &[Cell]) -> String {
    let centres: Vec<Point> = cells.iter().map(|&cell| Point::centre(cell)).collect();
    through(&centres)
}

/// The two barbs of an arrow that points in this direction.
pub fn arrowhead(tip: Point, direction: Point, size: f64) -> String {
    let back = direction.scaled_to(-size);
    let sideways = back.turned() * 0.8;
    through(&[tip + back + sideways, tip, tip + back - sideways])
}

/// The path round some cells, `inset` inside their edges. The cells need not touch.
///
/// It has a line along each edge that lies between one of the cells and the outside.
pub fn outline(cells: &[Cell], inset: f64) -> String {
    let members: HashSet<Cell> = cells.iter().copied().collect();
    let mut path = String::new();
    for &cell in cells {
        let has_member_at = |step: Point| {
            let other = cell.shifted(step.y as isize, step.x as isize, Shape::MAX_SIDE);
            other.is_some_and(|other| members.contains(&other))
        };
        for outward in [UP, RIGHT, DOWN, LEFT] {
            if has_member_at(outward) {
                continue;
            }
            let middle = Point::centre(cell) + outward * (CELL / 2.0 - inset);
            let end_towards = |along: Point| {
                let overshoot = if !has_member_at(along) {
                    // The line stops short of an outer corner.
                    -inset
                } else if has_member_at(along + outward) {
                    // It runs past an inner corner, to meet the next line there.
                    inset
                } else {
                    // It goes straight on in the next cell.
                    0.0
                };
                middle + along * (CELL / 2.0 + overshoot)
            };
            let clockwise = outward.turned();
            path += &format!("M{}L{}", end_towards(-clockwise), end_towards(clockwise));
        }
    }
    path
}
