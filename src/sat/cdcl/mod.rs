//! CDCL: conflict-driven clause learning (Marques-Silva and Sakallah, "GRASP", 1996; Eén and
//! Sörensson, "An Extensible SAT-solver", 2003).
//!
//! It is the loop of `dpll.rs` with a memory. At a conflict the solver works out which assignments
//! were to blame, learns a clause that forbids them together, and jumps back to the level at which
//! that clause forces a literal. [`Cdcl::search`] is that loop, and each technique is one call in
//! it. Read the files in this order:
//!
//! | file | its idea |
//! |---|---|
//! | `trail` | Which literals are true, since which decision, and for what reason. |
//! | `clauses` | The clause database, and the order in which unit propagation consults it. |
//! | `arena`, `watches` | Where long clauses are kept, and two watched literals. |
//! | `problem`, `sets` | Native at-most-one and exactly-one constraints. |
//! | `analyze` | From a conflict to a learned clause: the first unique implication point. |
//! | `minimize` | Dropping the literals of that clause which the others imply. |
//! | `restarts` | When to take back every decision: the Luby sequence. |
//! | `forget` | Clause deletion, by literal block distance. |
//! | `brancher` | Which literal to decide on. The remaining files serve it alone. |
//! | `activity`, `heap` | Which variable: VSIDS. |
//! | `phases` | Which value: target phases. |
//! | `belief`, `priors` | Belief propagation, and how its estimates weight VSIDS. |

mod activity;
mod analyze;
mod arena;
mod belief;
mod brancher;
mod clauses;
mod forget;
mod heap;
mod minimize;
mod options;
mod phases;
mod priors;
mod problem;
mod restarts;
mod sets;
mod step;
#[cfg(test)]
mod tests;
mod trail;
mod watches;

use self::analyze::{Analyzer, Learned};
use self::brancher::Brancher;
use self::clauses::Clauses;
use self::forget::ClauseDeletion;
use self::minimize::Minimizer;
pub use self::options::CdclOptions;
pub use self::problem::Problem;
use self::restarts::Restarts;
pub use self::step::Step;
use self::trail::{Conflict, Reason, Trail};
use crate::base::search::{Alarm, Counters, GaveUp, Meter, Observer};
use crate::sat::cnf::{Lit, Model};

/// A decision and the propagation after it look at some hundreds of literals.
const WORK_PER_DECISION: usize = 256;

pub struct Cdcl {
    options: CdclOptions,
    trail: Trail,
    clauses: Clauses,
    analyzer: Analyzer,
    minimizer: Minimizer,
    brancher: Brancher,
    restarts: Restarts,
    deletion: ClauseDeletion,
    /// The formula is known to have no model, whatever is assumed.
    is_refuted: bool,
    /// The decisions of the current call of `solve`, not counting assumptions.
    decisions: u64,
    /// The literals that propagation has set in the current call of `solve`.
    propagations: u64,
}

/// What the search does when nothing is left to propagate.
enum Next {
    Decide(Lit),
    /// Every variable has a value, and no clause is false.
    Satisfied,
    /// The formula and the earlier assumptions make the next assumption false.
    AssumptionFails,
}

impl Cdcl {
    /// Loads a problem. If there is a seed, it breaks the ties between variables at random.
    pub fn new(
        problem: Problem,
        options: CdclOptions,
        seed: Option<u64>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        alarm.check()?;
        let var_count = problem.size().vars;
        let brancher = Brancher::new(&problem, var_count, options, seed, alarm)?;
        let mut solver = Self {
            options,
            trail: Trail::new(var_count),
            clauses: Clauses::with_room_for(&problem.formula, problem.sets, var_count),
            analyzer: Analyzer::new(var_count, options),
            minimizer: Minimizer::default(),
            brancher,
            restarts: Restarts::new(),
            deletion: ClauseDeletion::new(),
            is_refuted: false,
            decisions: 0,
            propagations: 0,
        };
        for clause in problem.formula.clauses() {
            alarm.work(clause.len())?;
            if solver
                .clauses
                .add_original(clause, &mut solver.trail)
                .is_err()
            {
                solver.is_refuted = true;
            }
        }
        Ok(solver)
    }

    /// Adds a clause between two searches. It may have new variables.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.backtrack_to(0);
        self.make_room_for(clause);
        self.brancher.on_added_clause();
        if self.clauses.add_original(clause, &mut self.trail).is_err() {
            self.is_refuted = true;
        }
    }

    /// Returns a model in which the assumptions hold, or `None` if there is none.
    ///
    /// Each conflict is one step on the meter. A solver that has given up may be asked again, and
    /// keeps all that it has learned.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<Option<Model>, GaveUp> {
        self.backtrack_to(0);
        self.make_room_for(assumptions);
        self.decisions = 0;
        self.propagations = 0;
        let steps_before = meter.steps();
        let answer = self.search(assumptions, meter, observer);
        meter.count(Counters {
            guesses: Some(self.decisions),
            conflicts: Some(meter.steps() - steps_before),
            propagations: Some(self.propagations),
            nodes: None,
        });
        answer
    }

    /// The CDCL loop.
    fn search(
        &mut self,
        assumptions: &[Lit],
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<Option<Model>, GaveUp> {
        if self.is_refuted {
            return Ok(None);
        }
        loop {
            observer.check()?;
            if let Err(conflict) = self.propagate(observer) {
                if self.trail.level() == 0 {
                    // No decision is to blame, so the formula itself is.
                    self.is_refuted = true;
                    return Ok(None);
                }
                meter.step()?;
                let learned = self.analyze(conflict);
                observer.see(|| Step::Learn(self.analyzer.clause.clone(), learned.backjump_level));
                self.backtrack_to(learned.backjump_level);
                self.learn(learned);
                self.restarts.count_conflict();
            } else if self.options.restarts && self.restarts.is_due() {
                observer.see(|| Step::Restart);
                self.restart(meter.alarm())?;
            } else if self.options.forget && self.deletion.is_due(&self.clauses) {
                self.deletion
                    .reduce(&mut self.clauses, &mut self.trail, observer);
            } else {
                let lit = match self.pick_next(assumptions) {
                    Next::Decide(lit) => lit,
                    Next::Satisfied => return Ok(Some(self.trail.model())),
                    Next::AssumptionFails => return Ok(None),
                };
                meter.work(WORK_PER_DECISION)?;
                observer.see(|| Step::Decide(lit));
                self.trail.decide(lit);
            }
        }
    }

    /// Runs unit propagation until nothing more is forced, or a clause is false.
    fn propagate(&mut self, observer: &mut impl Observer<Step>) -> Result<(), Conflict> {
        let first_pending = self.trail.propagated;
        let length_before = self.trail.lits().len();
        let result = self.clauses.propagate(&mut self.trail);
        self.propagations += (self.trail.lits().len() - length_before) as u64;

        if observer.is_watching() {
            for &lit in &self.trail.lits()[first_pending..] {
                // At level 0, a literal without a reason comes from a unit clause.
                if self.trail.reason(lit.var()) != Reason::None || self.trail.level() == 0 {
                    observer.see(|| Step::Forced(self.clauses.reason_clause(lit, &self.trail)));
                }
            }
        }
        if let Err(conflict) = &result {
            observer.see(|| Step::Conflict(self.clauses.conflict_clause(conflict).to_vec()));
        }
        result
    }

    /// Derives a clause from a conflict, and leaves it in `self.analyzer.clause`.
    fn analyze(&mut self, conflict: Conflict) -> Learned {
        self.analyzer
            .find_first_uip(conflict, &self.trail, &self.clauses);
        self.brancher
            .on_conflict(self.analyzer.marks.vars(), &self.trail);
        if self.options.minimize {
            self.minimizer
                .minimize(&mut self.analyzer, &self.trail, &self.clauses);
        }
        self.analyzer.finish(&self.trail)
    }

    /// Stores the derived clause, and sets the literal that it forces after the backjump.
    fn learn(&mut self, learned: Learned) {
        let clause = &self.analyzer.clause;
        let reason = if clause.len() == 1 {
            Reason::None
        } else if self.options.learn {
            self.clauses.add_learned(clause, learned.lbd)
        } else {
            self.clauses.add_as_reason_only(clause)
        };
        self.trail.assign(clause[0], reason);
    }

    fn restart(&mut self, alarm: &Alarm) -> Result<(), GaveUp> {
        self.backtrack_to(0);
        self.restarts.start_next_run();
        self.brancher.on_restart(self.clauses.sets.sets(), alarm)
    }

    /// The assumptions are the first decisions, one to a level. The brancher makes the rest.
    #[inline]
    fn pick_next(&mut self, assumptions: &[Lit]) -> Next {
        if let Some(&assumption) = assumptions.get(self.trail.level()) {
            return if self.trail.is_false(assumption) {
                Next::AssumptionFails
            } else {
                Next::Decide(assumption)
            };
        }
        let Some(lit) = self.brancher.pick(&self.trail, &self.clauses.sets) else {
            return Next::Satisfied;
        };
        self.decisions += 1;
        Next::Decide(lit)
    }

    /// Undoes every level above this one.
    fn backtrack_to(&mut self, level: usize) {
        self.clauses.sets.backtrack_to(level, &self.trail);
        self.trail
            .backtrack_to(level, |var| self.brancher.on_unassign(var));
    }

    /// Extends the tables to any new variables among these literals.
    fn make_room_for(&mut self, lits: &[Lit]) {
        let mut var_count = self.trail.var_count();
        for lit in lits {
            var_count = var_count.max(lit.var().index() + 1);
        }
        self.trail.grow(var_count);
        self.clauses.grow(var_count);
        self.analyzer.grow(var_count);
        self.brancher.grow(var_count);
    }
}
