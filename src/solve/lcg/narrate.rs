//! Tells an observer what happened, in cells and digits. It reads the trail afterwards, and asks for
//! the explanation of every removal, so the propagators need to know nothing of observers.

pub use super::model::Obstacle;
use super::model::Propagator;
use super::network::Network;
use super::store::{Conflict, Inquiry, Literal, Reason, Store, Variable};
use crate::backtrack::cp::Domain;
use crate::base::search::{DynObserver, GaveUp, Observer};
use crate::puzzle::{Cell, Digit, DigitSet, GroupId, Source};

/// Something that `lcg` did.
#[derive(Clone, Debug)]
pub enum Step {
    /// This is guessed, and opens a level.
    Guess(Statement),
    /// The opposite of a guess that is finished with is taken, and opens a level.
    Flip(Statement),
    /// There is plainly no solution, so the search does not start.
    Obstacle(Obstacle),
    /// Values are removed, so that just `left` remain.
    Removal {
        left: Statement,
        explanation: Explanation,
    },
    /// The explanation allows none of the values that its variable has left.
    Conflict(Explanation),
    /// This clause is learned: at least one of the statements holds.
    Learned(Vec<Statement>),
    /// The search goes back, until so many guesses are in force.
    WentBack(usize),
}

/// A clause that follows from one rule: `conclusion` holds, or one of the `alternatives` does. They
/// are all false at the time.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub rule: Rule,
    pub conclusion: Statement,
    pub alternatives: Vec<Statement>,
}

/// What a removal follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A filled cell's peers cannot have its digit.
    Peer,
    /// The unit has a place for the digit.
    Unit(GroupId, Digit),
    /// The first unit needs the digit in cells that it shares with the second.
    Locked(GroupId, GroupId),
    Learned,
    /// A rule of the puzzle, or with `None` a sum that its rules imply.
    Stated(Option<Source>),
}

/// A literal: a variable has one of the values `among`, and so none of its `others`. Values that it
/// could never have are in neither.
#[derive(Clone, Debug)]
pub enum Statement {
    Cell {
        cell: Cell,
        among: DigitSet,
        others: DigitSet,
    },
    /// The digits of these cells are one of some sets.
    Set {
        cells: Vec<Cell>,
        among: Vec<DigitSet>,
        others: Vec<DigitSet>,
    },
}

impl Statement {
    /// Whether it allows no value at all.
    pub fn is_impossible(&self) -> bool {
        match self {
            Self::Cell { among, .. } => among.is_empty(),
            Self::Set { among, .. } => among.is_empty(),
        }
    }

    pub fn negated(&self) -> Self {
        match self.clone() {
            Self::Cell {
                cell,
                among,
                others,
            } => Self::Cell {
                cell,
                among: others,
                others: among,
            },
            Self::Set {
                cells,
                among,
                others,
            } => Self::Set {
                cells,
                among: others,
                others: among,
            },
        }
    }
}

/// Speaks to an observer, if there is one. A search that nobody watches pays only for testing that.
pub struct Narrator<'a> {
    side: usize,
    observer: Option<DynObserver<'a, Step>>,
    /// How many removals of the trail have been reported.
    reported: usize,
}

impl<'a> Narrator<'a> {
    pub fn new(side: usize, observer: Option<DynObserver<'a, Step>>) -> Self {
        Self {
            side,
            observer,
            reported: 0,
        }
    }

    /// Tells of the removals since the last call. Gives up if the observer has seen enough.
    pub fn removals<D: Domain>(
        &mut self,
        network: &mut Network<D>,
        store: &Store<D>,
    ) -> Result<(), GaveUp> {
        let Some(observer) = &mut self.observer else {
            return Ok(());
        };
        // An explanation needs the domains as they were, so we rewind a copy and play it forwards.
        let new_removals = &store.trail[self.reported..];
        self.reported = store.trail.len();
        let mut domains = store.domains.clone();
        for removal in new_removals.iter().rev() {
            domains[removal.variable.index()] = removal.left | removal.removed;
        }
        let words = Words {
            side: self.side,
            root: &store.root,
        };
        for removal in new_removals {
            observer.check()?;
            let variable = removal.variable;
            let left = words.statement(variable, removal.left, network);
            let step = match removal.reason {
                Reason::Guess => Step::Guess(left),
                reason => Step::Removal {
                    left,
                    explanation: words.explain(
                        variable,
                        removal.removed,
                        reason,
                        &domains,
                        network,
                    ),
                },
            };
            observer.see(|| step);
            domains[variable.index()] = removal.left;
        }
        observer.check()
    }

    pub fn conflict<D: Domain>(
        &mut self,
        conflict: Conflict,
        network: &mut Network<D>,
        store: &Store<D>,
    ) {
        if let Some(observer) = &mut self.observer {
            let words = Words {
                side: self.side,
                root: &store.root,
            };
            let Conflict { variable, reason } = conflict;
            let explanation = words.explain(
                variable,
                store.domain(variable),
                reason,
                &store.domains,
                network,
            );
            observer.see(|| Step::Conflict(explanation));
        }
    }

    pub fn learned<D: Domain>(
        &mut self,
        clause: &[Literal<D>],
        network: &Network<D>,
        store: &Store<D>,
    ) {
        if let Some(observer) = &mut self.observer {
            let words = Words {
                side: self.side,
                root: &store.root,
            };
            observer.see(|| Step::Learned(words.statements(clause, network)));
        }
    }

    /// Tells of the guess that has just been made, which is a flipped one.
    pub fn flipped<D: Domain>(
        &mut self,
        guess: Literal<D>,
        network: &Network<D>,
        store: &Store<D>,
    ) {
        if let Some(observer) = &mut self.observer {
            self.reported = store.trail.len();
            let words = Words {
                side: self.side,
                root: &store.root,
            };
            observer.see(|| Step::Flip(words.statement(guess.variable, guess.values, network)));
        }
    }

    pub fn obstacle(&mut self, obstacle: Obstacle) {
        if let Some(observer) = &mut self.observer {
            observer.see(|| Step::Obstacle(obstacle));
        }
    }

    pub fn went_back<D: Domain>(&mut self, store: &Store<D>) {
        if let Some(observer) = &mut self.observer {
            self.reported = store.trail.len();
            observer.see(|| Step::WentBack(store.level()));
        }
    }
}

/// Translates variables and values into cells and digits.
struct Words<'a, D> {
    side: usize,
    root: &'a [D],
}

impl<D: Domain> Words<'_, D> {
    fn explain(
        &self,
        variable: Variable,
        removed: D,
        reason: Reason,
        domains: &[D],
        network: &mut Network<D>,
    ) -> Explanation {
        let mut blamed = Vec::new();
        let inquiry = &mut Inquiry {
            variable,
            removed,
            domains,
            root: self.root,
            blamed: &mut blamed,
        };
        let allowed = network.explain(reason, inquiry);
        blamed.retain(|literal| !literal.values.is_empty());
        let group = |unit: u32| GroupId::from_index(unit as usize);
        let rule = match reason {
            Reason::Guess => unreachable!("a guess has no explanation"),
            Reason::Peer(_) => Rule::Peer,
            Reason::HiddenSingle { unit, value } => {
                Rule::Unit(group(unit), Digit::from_index(value.into()))
            }
            Reason::Locked { unit, other } => Rule::Locked(group(unit), group(other)),
            Reason::Clause(_) => Rule::Learned,
            Reason::Pair(id) => Rule::Stated(network.arcs[id as usize].source),
            Reason::Sum(id, _) | Reason::Sets(id, _) | Reason::Diagram { id, .. } => {
                Rule::Stated(network.propagators[id as usize].source)
            }
        };
        Explanation {
            rule,
            conclusion: self.statement(variable, allowed, network),
            alternatives: self.statements(&blamed, network),
        }
    }

    fn statements(&self, literals: &[Literal<D>], network: &Network<D>) -> Vec<Statement> {
        let statement =
            |literal: &Literal<D>| self.statement(literal.variable, literal.values, network);
        literals.iter().map(statement).collect()
    }

    fn statement(&self, variable: Variable, values: D, network: &Network<D>) -> Statement {
        let digits = |values: D| values.values().map(Digit::from_index).collect();
        let cell_of = |variable: &Variable| {
            Cell::new(variable.index() / self.side, variable.index() % self.side)
        };
        let among = values & self.root[variable.index()];
        let others = self.root[variable.index()].without(values);
        if variable.index() < self.side * self.side {
            return Statement::Cell {
                cell: cell_of(&variable),
                among: digits(among),
                others: digits(others),
            };
        }
        let sets = network
            .propagators
            .iter()
            .find_map(|posted| match &posted.propagator {
                Propagator::Sets(sets) if sets.variable == variable => Some(sets),
                _ => None,
            });
        let sets = sets.expect("a variable that is no cell is a set variable");
        let digits_of = |set: usize| digits(sets.values_in.by_value()[set]);
        Statement::Set {
            cells: sets.cells.iter().map(cell_of).collect(),
            among: among.values().map(digits_of).collect(),
            others: others.values().map(digits_of).collect(),
        }
    }
}
