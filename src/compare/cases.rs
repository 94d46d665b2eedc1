//! The cases of an experiment, which are puzzles or formulas.
//!
//! There may be millions, so they are not kept as values. Each one's name and its cells or clauses
//! go to a spool, which overflows into a temporary file, and neighbours share their set and rules.

use std::borrow::Cow;

use serde::Serialize;

use super::formulas::ladder::ladder;
use super::formulas::question::Question;
use super::problem::Problem;
use super::spool::Spool;
use crate::base::error::Error;
use crate::base::wording::printable;
use crate::formats::text::Cnf;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::generate::random_source;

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

/// A case of either kind, as the comparison itself takes it.
pub(super) struct Task {
    pub set: String,
    pub name: String,
    pub problem: Problem,
    pub fill: Option<f64>,
}

/// A list of puzzles and formulas that takes a few bytes of memory for each, however long it is.
#[derive(Debug, Default)]
pub struct Cases {
    stretches: Vec<Stretch>,
    /// Each case's name, a zero byte, and then its cells or clauses.
    spool: Spool,
    formula_count: usize,
}

/// What neighbouring cases have in common.
#[derive(Debug)]
struct Stretch {
    /// The index of the first of them. The stretch ends where the next begins.
    first: usize,
    set: String,
    /// Formulas have none.
    rules: Option<Rules>,
    fill: Option<f64>,
}

impl Cases {
    /// The name of the built-in set of formulas.
    pub const JUDGE_FORMULAS: &str = "judge-cnf";

    /// Puzzles as one set, named `set:1`, `set:2` and so on.
    pub fn of_set(set: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        let mut cases = Self::default();
        for puzzle in puzzles {
            let name = format!("{set}:{}", cases.len() + 1);
            cases.push(Case::new(set, &name, puzzle));
        }
        cases
    }

    /// Adds a puzzle at the end.
    pub fn push(&mut self, case: Case) {
        self.go_on_with(case.set, Some(case.puzzle.rules()), case.fill);
        self.store(&case.name, case.puzzle.givens().values());
    }

    /// Adds a formula at the end, for the engines that are a SAT solver alone. Under
    /// [`Mode::Unique`](super::Mode::Unique), its models count as different if they differ on the
    /// [shown](Cnf::shown) variables.
    ///
    /// ```
    /// use sudolab::Amo;
    /// use sudolab::cnf::pigeonhole;
    /// use sudolab::compare::{Cases, Comparison, Status};
    ///
    /// let mut cases = Cases::default();
    /// cases.push_formula("pigeons", "4 holes", &pigeonhole(4, Amo::Pairwise)?.into())?;
    /// let results = Comparison::new(cases.default_engines()).run(&cases)?;
    /// assert!(results.records().all(|record| record.status == Status::Unsolvable));
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn push_formula(&mut self, set: &str, name: &str, cnf: &Cnf) -> Result<(), Error> {
        cnf.check_is_a_formula()?;
        let question = Question::new(cnf)?;
        self.go_on_with(printable(set), None, None);
        self.store(name, &question.to_bytes());
        self.formula_count += 1;
        Ok(())
    }

    /// Adds the built-in formulas for testing a SAT solver, from one unit clause to small queens,
    /// pigeonholes and random 3-SAT.
    pub fn push_judge_formulas(&mut self) -> Result<(), Error> {
        let set = Self::JUDGE_FORMULAS;
        for (number, (name, cnf)) in (1..).zip(ladder()?) {
            self.push_formula(set, &format!("{set}:{number} ({name})"), &cnf)?;
        }
        Ok(())
    }

    /// Starts a new stretch, unless the last one is of this kind.
    fn go_on_with(&mut self, set: String, rules: Option<&Rules>, fill: Option<f64>) {
        let last = self.stretches.last();
        let alike = last.filter(|last| last.rules.as_ref() == rules);
        if alike.is_some_and(|last| last.set == set && last.fill == fill) {
            return;
        }
        // Sharing the rules of the stretch before saves keeping their tables twice.
        let rules = alike.map_or_else(|| rules.cloned(), |last| last.rules.clone());
        self.stretches.push(Stretch {
            first: self.len(),
            set,
            rules,
            fill,
        });
    }

    fn store(&mut self, name: &str, content: &[u8]) {
        // A printable name has no zero byte.
        let name = printable(name);
        self.spool.push(&[name.as_bytes(), &[0], content].concat());
    }

    /// How many of the cases are formulas.
    pub fn formula_count(&self) -> usize {
        self.formula_count
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.spool.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The puzzle at a position, which is what a record calls its `index`. Returns `None` for a
    /// formula.
    pub fn get(&self, index: usize) -> Option<Case> {
        let task = self.task(index)?;
        let Problem::Puzzle(puzzle) = task.problem else {
            return None;
        };
        Some(Case {
            set: task.set,
            name: task.name,
            puzzle,
            fill: task.fill,
        })
    }

    pub(super) fn task(&self, index: usize) -> Option<Task> {
        if index >= self.len() {
            return None;
        }
        let next_stretch = self
            .stretches
            .partition_point(|stretch| stretch.first <= index);
        let stretch = &self.stretches[next_stretch - 1];
        let item = self.spool.get(index);
        let name_length = item.iter().position(|&byte| byte == 0)?;
        let content = &item[name_length + 1..];
        let problem = match &stretch.rules {
            Some(rules) => {
                let rows: Vec<&[u8]> = content.chunks(rules.side()).collect();
                let givens = Grid::from_rows(&rows).ok()?;
                Problem::Puzzle(Puzzle::new(rules.clone(), givens).ok()?)
            }
            None => Problem::Formula(Question::from_bytes(content)),
        };
        Some(Task {
            set: stretch.set.clone(),
            name: String::from_utf8_lossy(&item[..name_length]).into(),
            problem,
            fill: stretch.fill,
        })
    }

    /// The puzzles, in order.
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
    /// The case's own problem, or the shuffled copy that this instance stands for.
    pub(super) fn problem(self, original: &Problem, seed: u64) -> Cow<'_, Problem> {
        if self.shuffle == 0 {
            return Cow::Borrowed(original);
        }
        // Each copy has a random stream of its own, so it is the same in every shard and after a
        // resume.
        let stream = self.index << 20 | u64::from(self.shuffle);
        Cow::Owned(original.shuffled(&mut random_source(seed, stream)))
    }

    /// The puzzle that this instance stands for, unless its case is a formula.
    pub(super) fn puzzle(self, cases: &Cases, seed: u64) -> Option<Puzzle> {
        let task = cases.task(self.index as usize)?;
        self.problem(&task.problem, seed).as_puzzle().cloned()
    }
}
