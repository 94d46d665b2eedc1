//! Dots, X's and V's, and their negative constraints.
//!
//! ```text
//! {"type": 200, "clues": [{"edge": 1, "value": 1}], "negative": [1], "overrideNegativeRatios": true}
//! ```
//!
//! An element bans the values in `negative` wherever it has no clue of its own. Its dots may also
//! *override* the bans of the other colour, and a difference of 1 lifts every ban on differences at its edge.

use std::collections::BTreeSet;

use super::ids;
use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::keys::{Keys, found, list, number};
use crate::formats::text::read::syntaxes::editor::negative::{Bans, Edge, Relation};
use crate::puzzle::ConstraintKind as Kind;

#[derive(Clone, Copy)]
pub enum Mark {
    WhiteDot,
    BlackDot,
    XOrV,
}

/// The bans of all the elements. They are settled last, as a later element may lift one.
#[derive(Default)]
pub struct Negatives {
    /// What each element bans, and the edges of its own clues.
    elements: Vec<(BTreeSet<Relation>, BTreeSet<Edge>)>,
    free_of_differences: BTreeSet<Edge>,
    free_of_ratios: BTreeSet<Edge>,
}

impl Negatives {
    pub fn ban_consecutive(&mut self) {
        self.elements
            .push(([Relation::Difference(1)].into(), BTreeSet::new()));
    }

    /// Adds an element's clues to the draft, and keeps its bans.
    pub fn read(
        &mut self,
        mark: Mark,
        keys: &mut Keys,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        let mut own = BTreeSet::new();
        keys.each("clues", |clue| {
            let edge = clue.read("edge", |id| ids::edge(id, draft.side()))?;
            let kind = clue.read("value", |value| match (mark, number(value)?) {
                (Mark::WhiteDot, by) => Ok(Kind::Difference {
                    by: by.unwrap_or(1),
                }),
                (Mark::BlackDot, by) => Ok(Kind::Ratio {
                    by: by.unwrap_or(2),
                }),
                (Mark::XOrV, Some(10)) => Ok(Kind::X),
                (Mark::XOrV, Some(5)) => Ok(Kind::V),
                (Mark::XOrV, _) => Err(found(value, "5 or 10")),
            })?;
            if kind == (Kind::Difference { by: 1 }) {
                self.free_of_differences.insert(edge);
            }
            own.insert(edge);
            draft.add(kind, edge.to_vec());
            Ok(())
        })?;

        let relation = match mark {
            Mark::WhiteDot => {
                if keys.flag("overrideNegativeRatios")? {
                    self.free_of_ratios.extend(&own);
                }
                Relation::Difference
            }
            Mark::BlackDot => {
                if keys.flag("overrideNegativeDifferences")? {
                    self.free_of_differences.extend(&own);
                }
                Relation::Ratio
            }
            Mark::XOrV => Relation::Sum,
        };
        let mut banned = BTreeSet::new();
        for value in keys.read("negative", list)? {
            banned.extend(number(value)?.map(relation));
        }
        self.elements.push((banned, own));
        Ok(())
    }

    pub fn add_to(self, draft: &mut Draft) {
        let mut bans = Bans::default();
        for (banned, own) in &self.elements {
            for &relation in banned {
                let exempt = match relation {
                    Relation::Difference(_) => own | &self.free_of_differences,
                    Relation::Ratio(_) => own | &self.free_of_ratios,
                    Relation::Sum(_) => own.clone(),
                };
                bans.add(relation, &exempt);
            }
        }
        bans.add_to(draft);
    }
}
