//! Stating rules from code.

use super::cell::sorted;
use super::stated::Stated;
use super::validate::validate;
use super::{Cage, Cell, Constraint, ConstraintKind, PuzzleError, Rules, Shape, Variant};

/// Collects variants, regions, cages and constraints. Start with [`Rules::builder`].
///
/// ```
/// use sudolab::{Cell, Rules, Shape};
///
/// let overlapping = Rules::builder(Shape::new(4)?)
///     .cage(3, [Cell::new(0, 0), Cell::new(0, 1)])
///     .cage(5, [Cell::new(0, 1), Cell::new(0, 2)])
///     .build();
/// assert_eq!(overlapping.unwrap_err().to_string(), "cages 1 and 2 overlap at r1c2");
/// # Ok::<(), sudolab::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder(Stated);

impl Rules {
    /// Starts from the rules of [`Rules::new`], to add variants, regions, cages or constraints.
    pub fn builder(shape: Shape) -> RulesBuilder {
        RulesBuilder(Stated::plain(shape))
    }

    /// Starts from these rules, to add more.
    pub(crate) fn to_builder(&self) -> RulesBuilder {
        RulesBuilder(self.stated().clone())
    }
}

impl RulesBuilder {
    /// Adds a named rule.
    pub fn variant(mut self, variant: Variant) -> Self {
        use Variant::{Diagonal, FallingDiagonal, RisingDiagonal};
        let variants = &mut self.0.variants;
        variants.push(variant);
        // The two diagonals together have one name, so that equal rules compare equal.
        let has_both = variants.contains(&FallingDiagonal) && variants.contains(&RisingDiagonal);
        if has_both || variants.contains(&Diagonal) {
            variants.retain(|variant| !matches!(variant, FallingDiagonal | RisingDiagonal));
            variants.push(Diagonal);
        }
        variants.sort_unstable();
        variants.dedup();
        self
    }

    /// Adds a jigsaw region. The regions replace the boxes, and must cover the grid.
    pub fn region(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.0.regions.push(sorted(cells));
        self
    }

    /// Adds a killer cage. Cages need not cover the grid, but may not overlap.
    pub fn cage(mut self, sum: u32, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.0.cages.push(Cage::new(sum, cells));
        self
    }

    /// Adds a constraint on some cells, in the order that its kind describes.
    ///
    /// ```
    /// use sudolab::{Cell, ConstraintKind, Count, Puzzle, Rules, Shape, Solver};
    ///
    /// let rules = Rules::builder(Shape::new(4)?)
    ///     .constraint(ConstraintKind::Thermometer, Cell::parse_list("r1c1-r1c4")?)
    ///     .constraint(ConstraintKind::Arrow { bulb: 1 }, Cell::parse_list("r2c1 r3c1 r3c2")?)
    ///     .constraint(ConstraintKind::Even, [Cell::new(3, 3)])
    ///     .build()?;
    /// assert_eq!(rules.constraints()[1].to_string(), "the arrow from r2c1 to r3c2");
    /// assert_eq!(Solver::default().count(&Puzzle::empty(rules), 10)?, Count::Exactly(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn constraint(
        mut self,
        kind: ConstraintKind,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        self.0.constraints.push(Constraint {
            kind,
            cells: cells.into_iter().collect(),
        });
        self
    }

    /// Checks the rules and finishes them.
    pub fn build(self) -> Result<Rules, PuzzleError> {
        let mut stated = self.0;
        validate(&stated)?;
        if !stated.regions.is_empty() {
            // The regions are numbered by their first cells, and replace the boxes.
            stated.regions.sort();
            stated.shape = Shape::latin(stated.shape.side())?;
        }
        Rules::lower(stated)
    }
}
