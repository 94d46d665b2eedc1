//! The puzzles of an experiment.
//!
//! There may be millions, so they are not kept as values. Each one's cells and name go to a spool,
//! which overflows into a temporary file, and neighbours share their set and rules.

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
    /// The index of the first of them. The stretch ends where the next begins.
    first: usize,
    set: String,
    rules: Rules,
    fill: Option<f64>,
}

impl Cases {
    /// Puzzles as one set, named `set:1`, `set:2` and so on.
    pub fn of_set(set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        let mut cases = Self::default();
        for puzzle in puzzles {
            let name = format!("{set}:{}", cases.len() + 1);
            cases.push(Case::new(set, &name, puzzle));
        }
        cases
    }

    /// Adds a case at the end.
    pub fn push(&mut self, case: Case) {
        let rules = case.puzzle.rules();
        let last = self.stretches.last();
        let continues_last = last.is_some_and(|last| {
            last.set == case.set && last.rules == *rules && last.fill == case.fill
        });
        if !continues_last {
            // Sharing the rules of the stretch before saves keeping their tables twice.
            let rules = match last {
                Some(last) if last.rules == *rules => last.rules.clone(),
                _ => rules.clone(),
            };
            self.stretches.push(Stretch {
                first: self.len(),
                set: case.set,
                rules,
                fill: case.fill,
            });
        }
        let cells = case.puzzle.givens().values();
        self.spool.push(&[cells, case.name.as_bytes()].concat());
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
        if index >= self.len() {
            return None;
        }
        let next_stretch = self
            .stretches
            .partition_point(|stretch| stretch.first <= index);
        let stretch = &self.stretches[next_stretch - 1];
        let side = stretch.rules.side();
        let item = self.spool.get(index);
        let (cells, name) = item.split_at(side * side);
        let rows: Vec<&[u8]> = cells.chunks(side).collect();
        let givens = Grid::from_rows(&rows).ok()?;
        Some(Case {
            set: stretch.set.clone(),
            name: String::from_utf8_lossy(name).into(),
            puzzle: Puzzle::new(stretch.rules.clone(), givens).ok()?,
            fill: stretch.fill,
        })
    }

    /// The cases, in order.
    pub fn iter(&self) -> impl Iterator<Item = Case> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Gives each set another name. Sets that get the same one are joined.
    pub fn rename_sets(&mut self, mut new_name: impl FnMut(&str) -> String) {
        for stretch in &mut self.stretches {
            stretch.set = printable(&new_name(&stretch.set));
        }
    }
}

impl Extend<Case> for Cases {
    fn extend<I: IntoIterator<Item = Case>>(&mut self, cases: I) {
        for case in cases {
            self.push(case);
        }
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
    /// The case's puzzle, or the shuffled copy that this instance stands for.
    pub fn puzzle(self, case: &Case, seed: u64) -> Puzzle {
        if self.shuffle == 0 {
            return case.puzzle.clone();
        }
        // Each copy has a random stream of its own, so it is the same in every shard and after a
        // resume.
        let stream = self.index << 20 | u64::from(self.shuffle);
        shuffle(&case.puzzle, &mut random_source(seed, stream))
    }
}
