//! Reasons for refusing a puzzle that several engines share.

use crate::puzzle::{Predicate, Primitive, Puzzle, Rules};

/// The refusal of an engine that knows only groups, in which no digit repeats.
pub fn unless_only_groups(puzzle: &Puzzle) -> Option<String> {
    let rules = puzzle.rules();
    let primitive = rules.primitives().first()?;
    Some(cannot_take(rules, primitive))
}

/// The refusal of an engine that knows groups and domains. It keeps a domain by never trying a
/// digit outside it.
pub fn unless_only_groups_and_domains(puzzle: &Puzzle) -> Option<String> {
    let rules = puzzle.rules();
    let is_domain = |primitive: &Primitive| matches!(primitive.predicate, Predicate::Domain(..));
    let mut primitives = rules.primitives().iter();
    let primitive = primitives.find(|primitive| !is_domain(primitive))?;
    Some(cannot_take(rules, primitive))
}

fn cannot_take(rules: &Rules, primitive: &Primitive) -> String {
    format!("cannot take {}", rules.name_of(primitive.source))
}
