//! Rules as their author states them, before anything is worked out.

use super::{Cage, Cell, Constraint, Shape, Variant};

/// Everything that an author can say about a puzzle, apart from its givens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stated {
    pub shape: Shape,
    /// These are kept sorted, so that equal rules compare equal.
    pub variants: Vec<Variant>,
    pub regions: Vec<Vec<Cell>>,
    pub cages: Vec<Cage>,
    pub constraints: Vec<Constraint>,
    /// The rules that are set aside while a conflict is narrowed down, sorted. They are not simply
    /// removed, because removing a dot would tighten the puzzle: a variant such as
    /// `non-consecutive` would then apply to the dot's two cells.
    pub waived: Vec<Source>,
}

/// Identifies one stated rule, beyond the rows, columns and boxes or regions. A primitive, a clause
/// or a violation carries one to say which rule it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Variant(Variant),
    /// A position in the list of cages.
    Cage(usize),
    /// A position in the list of constraints.
    Constraint(usize),
}

/// The rule that a [`Source`] identifies. A cage is a constraint like any other here.
#[derive(Clone, Copy)]
pub(crate) enum StatedRule<'a> {
    Variant(Variant),
    Constraint(&'a Constraint),
}

impl Stated {
    /// Rows, columns and the shape's boxes, with no further rule.
    pub const fn plain(shape: Shape) -> Self {
        Self {
            shape,
            variants: Vec::new(),
            regions: Vec::new(),
            cages: Vec::new(),
            constraints: Vec::new(),
            waived: Vec::new(),
        }
    }

    /// The rules that are in force, in ascending order.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        let variants = self.variants.iter().copied().map(Source::Variant);
        let cages = (0..self.cages.len()).map(Source::Cage);
        let constraints = (0..self.constraints.len()).map(Source::Constraint);
        let all = variants.chain(cages).chain(constraints);
        all.filter(|source| self.waived.binary_search(source).is_err())
    }

    pub fn rule(&self, source: Source) -> StatedRule<'_> {
        match source {
            Source::Variant(variant) => StatedRule::Variant(variant),
            Source::Cage(index) => StatedRule::Constraint(self.cages[index].as_constraint()),
            Source::Constraint(index) => StatedRule::Constraint(&self.constraints[index]),
        }
    }

    /// What messages call a rule: "the diagonal rule", or "the thermometer from r1c1 to r1c4".
    pub fn name_of(&self, source: Source) -> String {
        match self.rule(source) {
            StatedRule::Variant(variant) => format!("the {variant} rule"),
            StatedRule::Constraint(constraint) => constraint.to_string(),
        }
    }
}
