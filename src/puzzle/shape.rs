//! The size of a grid and of its boxes.

use std::fmt;
use std::str::FromStr;

use super::PuzzleError;
use crate::base::names::serde_as_text;

/// The side of a grid, from 2 to 255, and its boxes if it has any.
///
/// As text it is a box's height and width, `2x3`. A Latin square's "boxes" are its rows, `1x7`.
///
/// ```
/// use sudolab::Shape;
///
/// assert_eq!(Shape::new(12)?.boxes(), Some((3, 4)));
/// assert_eq!(Shape::new(7)?, Shape::latin(7)?);
/// # Ok::<(), sudolab::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    side: u8,
    /// This is 1 for a Latin square: a box one cell high would only repeat a row.
    box_height: u8,
}

impl Shape {
    pub(crate) const CLASSIC: Self = Self {
        side: 9,
        box_height: 3,
    };
    pub(crate) const MAX_SIDE: usize = 255;

    /// A side with its usual boxes, whose height is the side's largest divisor up to its square
    /// root. A prime side has none.
    pub fn new(side: usize) -> Result<Self, PuzzleError> {
        check_side(side)?;
        let height = (2..=side.isqrt())
            .rfind(|&height| side.is_multiple_of(height))
            .unwrap_or(1);
        Self::with_boxes(height, side / height)
    }

    /// The grid whose boxes have this height and width.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, PuzzleError> {
        let side = check_side(height.saturating_mul(width))?;
        // A box one cell wide would only repeat a column.
        let box_height = if width == 1 { 1 } else { height as u8 };
        Ok(Self { side, box_height })
    }

    /// A grid without boxes: a Latin square.
    pub fn latin(side: usize) -> Result<Self, PuzzleError> {
        Self::with_boxes(1, side)
    }

    /// The number of rows, of columns and of digits.
    pub const fn side(self) -> usize {
        self.side as usize
    }

    /// The height and width of a box, or `None` for a Latin square.
    pub fn boxes(self) -> Option<(usize, usize)> {
        let height = usize::from(self.box_height);
        (height > 1).then(|| (height, self.side() / height))
    }
}

fn check_side(side: usize) -> Result<u8, PuzzleError> {
    if !(2..=Shape::MAX_SIDE).contains(&side) {
        return Err(PuzzleError(format!(
            "side {side} is outside the limits, 2 to {}",
            Shape::MAX_SIDE
        )));
    }
    Ok(side as u8)
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.side / self.box_height)
    }
}

impl FromStr for Shape {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let (height, width) = parse_box(text).ok_or_else(|| {
            PuzzleError(format!(
                "found {text:?}, expected a box's height and width, such as 2x3"
            ))
        })?;
        Self::with_boxes(height, width)
    }
}

serde_as_text!(Shape);

/// Reads the height and width from a text such as `2x3`.
pub(crate) fn parse_box(text: &str) -> Option<(usize, usize)> {
    let (height, width) = text.split_once(['x', 'X', '×'])?;
    let height = height.trim().parse().ok()?;
    let width = width.trim().parse().ok()?;
    Some((height, width))
}
