//! The model: which variables and propagators a puzzle gets.
//!
//! | a primitive | becomes |
//! |---|---|
//! | a group | a part of `groups` |
//! | a domain | the cell's first domain |
//! | a pair | two arcs of `pair` |
//! | peers that only a few sets of digits suit, as in a cage or on a renban line | a set variable, with `sets` |
//! | any other sum of two cells, on a small grid | two arcs |
//! | any other sum | `sum` |
//! | a diagram | `diagram` |

use std::sync::Arc;

use super::options::LcgOptions;
use super::propagators::diagram::Diagram;
use super::propagators::pair::PairArc;
use super::propagators::sets::Sets;
use super::propagators::sum::Sum;
use super::propagators::supports::Supports;
use super::store::Variable;
use crate::backtrack::candidates::{combinations, left_by_givens};
use crate::backtrack::cp::{Clique, Domain, implied_sums};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{
    Cell, Digit, DigitSet, Linear, Pair, Predicate, Primitive, Puzzle, Rules, Source,
};

/// A set variable has at most this many values. It fits the smallest type of domain.
const MOST_SETS: usize = 31;

/// On a larger grid, few cages have so few sets that looking for them is worth the time, and a table
/// for each sum of two cells would take too much memory.
const LARGEST_SMALL_SIDE: usize = 16;

pub struct Model<D> {
    /// The first domain of each variable.
    pub domains: Vec<D>,
    /// Why there is no solution, if that is plain without any propagation.
    pub obstacle: Option<Obstacle>,
    pub arcs: Vec<Posted<PairArc<D>>>,
    pub propagators: Vec<Posted<Propagator<D>>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    NoCandidate(Cell),
    /// No digits keep this rule. With `None`, it is a sum that the stated rules imply.
    FalseRule(Option<Source>),
}

/// Something that propagates, with the variables that it watches and the rule that it stands for.
#[derive(Clone)]
pub struct Posted<T> {
    pub propagator: T,
    pub scope: Vec<Variable>,
    /// It is `None` for a sum that the stated rules only imply.
    pub source: Option<Source>,
}

/// The propagators that take too long to be run after every removal.
#[derive(Clone)]
pub enum Propagator<D> {
    Sets(Sets<D>),
    Sum(Sum),
    Diagram(Diagram),
}

impl<D: Domain> Model<D> {
    pub fn of(puzzle: &Puzzle, options: LcgOptions, alarm: &Alarm) -> Result<Self, GaveUp> {
        let rules = puzzle.rules();
        let candidates = left_by_givens(puzzle);
        let first_domain = |cell| D::from_digits(candidates[cell]);
        let mut builder = Builder {
            rules,
            has_set_variables: options.sets && rules.side() <= LARGEST_SMALL_SIDE,
            last_table: None,
            model: Self {
                domains: Cell::all(rules.side()).map(first_domain).collect(),
                obstacle: Cell::all(rules.side())
                    .find(|&cell| candidates[cell].is_empty())
                    .map(Obstacle::NoCandidate),
                arcs: Vec::new(),
                propagators: Vec::new(),
            },
        };
        for primitives in rules.primitives().chunk_by(|a, b| a.source == b.source) {
            alarm.check()?;
            builder.post_stated_rule(primitives);
        }
        if options.implied {
            for linear in implied_sums(rules, alarm)? {
                builder.post_sum(&linear, None);
            }
        }
        Ok(builder.model)
    }
}

/// The supports of a pair, from its first cell and from its second.
type Table<D> = [Arc<Supports<D>>; 2];

struct Builder<'a, D> {
    rules: &'a Rules,
    has_set_variables: bool,
    /// The pairs of one rule come one after another, and share a table.
    last_table: Option<(&'a Pair, Table<D>)>,
    model: Model<D>,
}

impl<'a, D: Domain> Builder<'a, D> {
    fn variable_of(&self, cell: Cell) -> Variable {
        Variable::from_index(cell.index(self.rules.side()))
    }

    fn post(&mut self, propagator: Propagator<D>, cells: &[Cell], source: Option<Source>) {
        let mut scope: Vec<Variable> = cells.iter().map(|&cell| self.variable_of(cell)).collect();
        if let Propagator::Sets(sets) = &propagator {
            scope.push(sets.variable);
        }
        self.model.propagators.push(Posted {
            propagator,
            scope,
            source,
        });
    }

    /// Takes all the primitives to which one rule was lowered.
    fn post_stated_rule(&mut self, primitives: &'a [Primitive]) {
        let source = Some(primitives[0].source);
        if self.has_set_variables
            && let Some(Clique { cells, sets }) = Clique::find(primitives, self.rules.side())
            && cells.len() > 2
            && sets.len() <= MOST_SETS
            && self.all_differ(&cells)
        {
            // The sets say all that the pairs do.
            self.post_sets(&cells, sets.into_iter().map(D::from_bits).collect(), source);
            return;
        }
        for primitive in primitives {
            match &primitive.predicate {
                // The first domains lack the digits that this forbids.
                Predicate::Domain(..) => {}
                Predicate::Pair(pair) => {
                    let table = self.table_of(pair);
                    self.post_pair(pair.cells, table, source);
                }
                Predicate::Linear(linear) => self.post_sum(linear, source),
                Predicate::Diagram(diagram) => {
                    let propagator = Diagram::new(diagram, self.rules.side());
                    self.post(Propagator::Diagram(propagator), &diagram.cells, source);
                }
            }
        }
    }

    fn table_of(&mut self, pair: &'a Pair) -> Table<D> {
        if let Some((last, table)) = &self.last_table
            && last.shares_table_with(pair)
        {
            return table.clone();
        }
        let table = self.table(|digit| D::from_digits(pair.partners(0, digit)));
        self.last_table = Some((pair, table.clone()));
        table
    }

    /// Makes a table from what each digit of the first cell allows in the second.
    fn table(&self, allowed_by: impl Fn(Digit) -> D) -> Table<D> {
        let side = self.rules.side();
        let forwards = Supports::new(Digit::all(side).map(allowed_by).collect());
        let backwards = forwards.reversed(side);
        [Arc::new(forwards), Arc::new(backwards)]
    }

    fn post_pair(&mut self, cells: [Cell; 2], table: Table<D>, source: Option<Source>) {
        let variables = cells.map(|cell| self.variable_of(cell));
        for (from, to) in [(0, 1), (1, 0)] {
            let propagator = PairArc {
                from: variables[from],
                to: variables[to],
                forwards: Arc::clone(&table[from]),
                backwards: Arc::clone(&table[to]),
            };
            self.model.arcs.push(Posted {
                propagator,
                scope: vec![variables[from]],
                source,
            });
        }
    }

    fn post_sum(&mut self, linear: &Linear, source: Option<Source>) {
        let cells = Vec::from_iter(linear.cells());
        if let Some(sets) = self.sets_of(linear, &cells) {
            self.post_sets(&cells, sets, source);
            return;
        }
        match linear.terms[..] {
            [] if linear.total == 0 => {}
            [] => self.note_false_rule(source),
            [(first, first_weight), (second, second_weight)]
                if self.rules.side() <= LARGEST_SMALL_SIDE =>
            {
                let must_differ = self.rules.are_peers(first, second);
                let allowed_by = |digit: Digit| {
                    let rest = linear.total - first_weight * digit.value();
                    let partner = rest / second_weight;
                    let is_allowed =
                        rest % second_weight == 0 && !(must_differ && partner == digit.value());
                    D::exactly(partner - 1).only_if(is_allowed) & D::below(self.rules.side())
                };
                self.post_pair([first, second], self.table(allowed_by), source);
            }
            _ => self.post(
                Propagator::Sum(Sum::new(linear, self.rules)),
                &cells,
                source,
            ),
        }
    }

    /// The sets of values that make a sum, if it is to have a set variable.
    fn sets_of(&self, linear: &Linear, cells: &[Cell]) -> Option<Vec<D>> {
        let suits = self.has_set_variables
            && cells.len() >= 2
            && linear.is_unweighted()
            && self.all_differ(cells);
        if !suits {
            return None;
        }
        let sets = combinations(cells.len(), linear.total, DigitSet::all(self.rules.side()))?;
        (sets.len() <= MOST_SETS).then(|| sets.into_iter().map(D::from_digits).collect())
    }

    fn post_sets(&mut self, cells: &[Cell], sets: Vec<D>, source: Option<Source>) {
        if sets.is_empty() {
            return self.note_false_rule(source);
        }
        let variable = Variable::from_index(self.model.domains.len());
        self.model.domains.push(D::below(sets.len()));
        let propagator = Sets::new(variable, cells, sets, self.rules);
        self.post(Propagator::Sets(propagator), cells, source);
    }

    fn note_false_rule(&mut self, source: Option<Source>) {
        self.model
            .obstacle
            .get_or_insert(Obstacle::FalseRule(source));
    }

    fn all_differ(&self, cells: &[Cell]) -> bool {
        let differs_from_earlier = |(position, &cell): (usize, &Cell)| {
            let mut earlier = cells[..position].iter();
            earlier.all(|&other| self.rules.are_peers(cell, other))
        };
        cells.len() <= self.rules.side() && cells.iter().enumerate().all(differs_from_earlier)
    }
}
