//! The puzzles of an experiment.

use serde::Serialize;

use super::spool::Spool;
use crate::base::wording::printable;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::generate::{random_source, shuffle};

/// One puzzle of an experiment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// The set under which it is reported.
    pub set: String,
    /// What messages call it.
    pub name: String,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The percentage of cells given, for a puzzle of a sweep.
    pub fill: Option<f64>,
}

impl Case {
    /// A named puzzle of a set.
    pub fn new(set: &str, name: &str, puzzle: Puzzle) -> Self {
        Self {
            set: printable(set),
            name: printable(name),
            puzzle,
            fill: None,
        }
    }
}

/// A list of [`Case`]s that takes a few bytes of memory for each, however long it is.
#[derive(Debug, Default)]
pub struct Cases {
    stretches: Vec<Stretch>,
    /// Each case's cells, then its name.
    spool: Spool,
}

/// What neighbouring cases have in common.
#[derive(Debug)]
struct Stretch {
    first: usize,
    set: String,
    rules: Rules,
    fill: Option<f64>,
}

impl Cases {
    /// Puzzles as one set, named `set:1`, `set:2` and so on.
    pub fn of_set(set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        (1_u64..)
            .zip(puzzles)
            .map(|(number, puzzle)| Case::new(set, &format!("{set}:{number}"), puzzle))
            .collect()
    }

    /// Adds a case at the end.
    pub fn push(
        &mut self,
        Case {
            set,
            name,
            puzzle,
            fill,
        }: Case,
    ) {
        let rules = puzzle.rules();
        if self
            .stretches
            .last()
            .is_none_or(|last| (&last.set, &last.rules, last.fill) != (&set, rules, fill))
        {
            // Sharing the rules of the stretch before saves keeping their tables twice.
            let rules = self
                .stretches
                .last()
                .map(|last| &last.rules)
                .filter(|&last| last == rules)
                .unwrap_or(rules);
            self.stretches.push(Stretch {
                first: self.len(),
                set,
                rules: rules.clone(),
                fill,
            });
        }
        self.spool
            .push(&[puzzle.givens().values(), name.as_bytes()].concat());
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.spool.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The case at a position, which is what a record calls its `index`.
    pub fn get(&self, index: usize) -> Option<Case> {
        (index < self.len()).then_some(())?;
        let Stretch {
            set, rules, fill, ..
        } = &self.stretches[self
            .stretches
            .partition_point(|stretch| stretch.first <= index)
            - 1];
        let item = self.spool.get(index);
        let (cells, name) = item.split_at(rules.side().pow(2));
        let givens = Grid::from_rows(&Vec::from_iter(cells.chunks(rules.side()))).ok()?;
        let puzzle = Puzzle::new(rules.clone(), givens).ok()?;
        Some(Case {
            set: set.clone(),
            name: String::from_utf8_lossy(name).into(),
            puzzle,
            fill: *fill,
        })
    }

    /// The cases, in order.
    pub fn iter(&self) -> impl Iterator<Item = Case> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Gives each set another name. Sets that get the same one are joined.
    pub fn rename_sets(&mut self, mut new_name: impl FnMut(&str) -> String) {
        self.stretches
            .iter_mut()
            .for_each(|stretch| stretch.set = printable(&new_name(&stretch.set)));
    }
}

impl Extend<Case> for Cases {
    fn extend<I: IntoIterator<Item = Case>>(&mut self, cases: I) {
        cases.into_iter().for_each(|case| self.push(case));
    }
}

impl FromIterator<Case> for Cases {
    fn from_iter<I: IntoIterator<Item = Case>>(cases: I) -> Self {
        let mut all = Self::default();
        all.extend(cases);
        all
    }
}

/// What all the engines run together: a case or a shuffled copy of it, under one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instance {
    pub index: u64,
    /// 0 for the case itself.
    pub shuffle: u32,
    /// The engines' seed, or 0 if they run as they are named.
    pub trial: u16,
}

impl Instance {
    pub fn puzzle(self, case: &Case, seed: u64) -> Puzzle {
        match self.shuffle {
            0 => case.puzzle.clone(),
            copy => shuffle(
                &case.puzzle,
                &mut random_source(seed, self.index << 20 | u64::from(copy)),
            ),
        }
    }
}
