//! The kinds of clue that can be asked for, and a clue of such a kind.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::base::names::{NameError, look_up};
use crate::puzzle::{Constraint, ConstraintKind, KindName, PuzzleError, Rules};

/// A kind of clue to generate. It parses from `cage`, or from the [name](ConstraintKind::name) of any
/// kind of constraint.
///
/// ```
/// use sudolab::generate::ClueKind;
///
/// let kind: ClueKind = "thermometer".parse()?;
/// assert_eq!(kind.to_string(), "thermometer");
/// assert!("thermostat".parse::<ClueKind>().is_err());
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClueKind(Name);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    /// A killer's cage. It says the same as an overlapping cage, but a puzzle lists it apart.
    Cage,
    Constraint(KindName),
}

impl ClueKind {
    pub(crate) fn all() -> Vec<Self> {
        let constraints = KindName::VARIANTS.iter().copied().map(Self::of);
        [Self(Name::Cage)].into_iter().chain(constraints).collect()
    }

    pub(super) fn of(name: KindName) -> Self {
        Self(Name::Constraint(name))
    }

    /// Whether the rules have a clue of this kind.
    pub(crate) fn is_in(self, rules: &Rules) -> bool {
        let is_of = |name, constraint: &Constraint| KindName::from(constraint.kind()) == name;
        match self.0 {
            Name::Cage => !rules.cages().is_empty(),
            Name::Constraint(name) => rules.constraints().iter().any(|each| is_of(name, each)),
        }
    }

    /// The kind of constraint that says what such a clue says.
    pub(super) fn meaning(self) -> KindName {
        match self.0 {
            Name::Cage => KindName::OverlappingCage,
            Name::Constraint(name) => name,
        }
    }
}

impl fmt::Display for ClueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Name::Cage => f.write_str("cage"),
            Name::Constraint(name) => name.fmt(f),
        }
    }
}

impl FromStr for ClueKind {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        look_up("kind of clue", name, &Self::all())
    }
}

#[derive(Clone)]
pub struct Clue {
    pub kind: ClueKind,
    pub constraint: Constraint,
}

/// Adds clues to the rules.
pub fn with_clues<'a>(
    rules: &Rules,
    clues: impl IntoIterator<Item = &'a Clue>,
) -> Result<Rules, PuzzleError> {
    let mut clues = clues.into_iter().peekable();
    // Building rules takes longer than making a whole classic puzzle.
    if clues.peek().is_none() {
        return Ok(rules.clone());
    }
    let mut builder = rules.to_builder();
    for clue in clues {
        let cells = clue.constraint.cells().iter().copied();
        builder = match (clue.kind.0, clue.constraint.kind()) {
            (Name::Cage, &ConstraintKind::OverlappingCage { sum }) => builder.cage(sum, cells),
            (_, kind) => builder.constraint(kind.clone(), cells),
        };
    }
    builder.build()
}
