//! CDCL: conflict-driven clause learning (Marques-Silva and Sakallah, "GRASP", 1996; Eén and
//! Sörensson, "An Extensible SAT-solver", 2003).
//!
//! The solver looks for a *model*: a value for each variable that makes every clause true. It
//! repeats three steps.
//!
//! 1. *Unit propagation.* If all the literals of a clause but one are false, the clause *forces*
//!    that one to be true, and is its *reason*. This goes on until nothing more is forced.
//! 2. *Decision.* The solver picks a literal that has no value, and makes it true. The nth decision
//!    and all that it forces make up *level* n. Level 0 holds what is forced before any decision.
//! 3. *Learning.* If propagation makes a whole clause false, that is a *conflict*. The solver
//!    follows the reasons back to the literals that are to blame, and learns a clause that forbids
//!    them together. It then *backjumps*: it undoes levels, down to the lowest at which the new
//!    clause forces a literal. The simpler solver in `dpll.rs` only reverses a decision.
//!
//! It ends when every variable has a value, or at a conflict at level 0, which shows that there is
//! no model. The caller may give *assumptions*, which are literals that must be true for one
//! search.
//!
//! **Example.** The clauses are ¬a ∨ ¬c ∨ d and ¬a ∨ ¬c ∨ ¬d, and the solver decides a, b and c, at
//! levels 1, 2 and 3. The first clause forces d, so the second is false. Only a and c are to blame.
//! The solver learns ¬a ∨ ¬c, and backjumps to level 1, where that clause forces ¬c.
//!
//! [`Cdcl::search`] is the loop, and each technique is one call in it. Read the files in this
//! order. The techniques named in brackets are defined there.
//!
//! | file | its idea |
//! |---|---|
//! | `trail` | Which literals are true, at which level, and for what reason. |
//! | `clauses` | All the clauses, and the order in which unit propagation consults them. |
//! | `arena` | One array that holds the long clauses. |
//! | `watches` | Finding the clauses that force a literal (two watched literals). |
//! | `problem`, `sets` | Keeping "at most one of these" or "exactly one" as a set, not clauses. |
//! | `analyze` | Which clause to learn (the first unique implication point, or UIP). |
//! | `minimize` | Dropping the literals of that clause which the others make needless. |
//! | `shorten` | Naming one cause in that clause, in place of several of its effects. |
//! | `restarts` | When to take back every decision (the Luby sequence). |
//! | `forget` | Which learned clauses to delete: the long and the seldom used. |
//! | `brancher` | Which literal to decide on. The remaining files serve it alone. |
//! | `activity`, `heap` | Which variable: one that took part in recent conflicts (VSIDS). |
//! | `phases` | Which value: the one it had when the search got furthest (target phases). |
//! | `belief`, `priors` | Favouring variables that are likely to be true (belief propagation). |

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
mod shorten;
mod step;
#[cfg(test)]
mod tests;
mod trail;
mod watches;

use self::analyze::Analyzer;
use self::brancher::Brancher;
use self::clauses::Clauses;
use self::forget::ClauseDeletion;
use self::minimize::Minimizer;
pub use self::options::CdclOptions;
pub use self::problem::Problem;
use self::restarts::Restarts;
use self::shorten::Shortener;
pub use self::step::Step;
use self::trail::{Conflict, Reason, Trail};
use crate::base::search::{Alarm, Counters, GaveUp, Meter, Observer, Silent};
use crate::sat::cnf::{Lit, Model};

/// About how many literals a decision and the propagation after it look at. The meter adds up such
/// estimates, and reads the clock only when enough work has been done.
const WORK_PER_DECISION: usize = 256;

/// A solver for one formula. It keeps its learned clauses from one search to the next.
pub struct Cdcl {
    options: CdclOptions,
    trail: Trail,
    clauses: Clauses,
    analyzer: Analyzer,
    minimizer: Minimizer,
    shortener: Shortener,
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
    ///
    /// It gives up if the alarm says that time has run out, or that the search was cancelled.
    pub fn new(
        problem: Problem,
        options: CdclOptions,
        seed: Option<u64>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        Self::new_observed(problem, options, seed, alarm, &mut Silent)
    }

    /// As [`Self::new`], and shows an observer what is kept of each clause.
    pub fn new_observed(
        problem: Problem,
        options: CdclOptions,
        seed: Option<u64>,
        alarm: &Alarm,
        observer: &mut impl Observer<Step>,
    ) -> Result<Self, GaveUp> {
        alarm.check()?;
        let var_count = problem.size().vars;
        let brancher = Brancher::new(&problem, var_count, options, seed, alarm)?;
        let mut solver = Self {
            options,
            trail: Trail::new(var_count),
            clauses: Clauses::with_room_for(&problem.formula, problem.sets, var_count),
            analyzer: Analyzer::new(var_count),
            minimizer: Minimizer::default(),
            shortener: Shortener::default(),
            brancher,
            restarts: Restarts::new(),
            deletion: ClauseDeletion::default(),
            is_refuted: false,
            decisions: 0,
            propagations: 0,
        };
        for clause in problem.formula.clauses() {
            alarm.work(clause.len())?;
            // Adding a clause fails if all its literals are false already.
            if solver
                .clauses
                .add_original(clause, &mut solver.trail, observer)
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
        if self
            .clauses
            .add_original(clause, &mut self.trail, &mut Silent)
            .is_err()
        {
            self.is_refuted = true;
        }
    }

    /// Chooses the next decisions. Unlike assumptions, they are made once, and may be taken back
    /// like any others. One that has a value at its turn is passed over.
    pub fn decide_first(&mut self, decisions: &[Lit]) {
        self.make_room_for(decisions);
        self.brancher.wanted = decisions.iter().copied().collect();
    }

    /// Returns a model in which the assumptions hold, or `None` if there is none.
    ///
    /// The meter limits the time and the number of steps, and each conflict is one step. The
    /// observer is told of each event, and may stop the search. A solver that has given up may be
    /// asked again, and keeps all that it has learned.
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
            // The literals of level 0 leave nothing of some clause.
            self.clauses
                .show_forced(self.trail.propagated, &self.trail, observer);
            observer.see(|| Step::Conflict(Vec::new()));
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
                let backjump_level = self.analyze(conflict);
                observer.see(|| Step::Learn(self.analyzer.clause.clone(), backjump_level));
                self.backtrack_to(backjump_level);
                self.learn();
                self.restarts.count_conflict();
                self.deletion.count_conflict();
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
        // Loading and learning set literals too, which the observer has not seen yet.
        self.clauses
            .show_forced(self.trail.propagated, &self.trail, observer);
        let length_before = self.trail.lits().len();
        // An observer that wants no details, such as a proof, should not slow propagation down.
        let result = if observer.is_watching() {
            self.clauses.propagate(&mut self.trail, observer)
        } else {
            self.clauses.propagate(&mut self.trail, &mut Silent)
        };
        self.propagations += (self.trail.lits().len() - length_before) as u64;

        if let Err(conflict) = &result {
            observer.see(|| Step::Conflict(self.clauses.conflict_clause(conflict).to_vec()));
        }
        result
    }

    /// Derives a clause from a conflict, and leaves it in `self.analyzer.clause`. Returns the level to
    /// jump back to.
    fn analyze(&mut self, conflict: Conflict) -> usize {
        self.analyzer
            .find_first_uip(conflict, &self.trail, &mut self.clauses);
        // The marked variables are those that the analysis met. The brancher will favour them.
        self.brancher
            .on_conflict(self.analyzer.marks.vars(), &self.trail);
        if self.options.minimize {
            self.minimizer
                .minimize(&mut self.analyzer, &self.trail, &self.clauses);
        }
        if self.options.shorten {
            self.shortener
                .shorten(&mut self.analyzer.clause, &self.trail);
        }
        self.analyzer.finish(&self.trail)
    }

    /// Stores the derived clause, and sets its first literal, which it forces after the backjump.
    ///
    /// A unit clause need not be stored, as its literal is set at level 0 and is never undone. If
    /// learning is off, the clause is kept only as that literal's reason, and forces nothing again.
    fn learn(&mut self) {
        let clause = &self.analyzer.clause;
        let reason = if clause.len() == 1 {
            Reason::None
        } else if self.options.learn {
            self.clauses.add_learned(clause)
        } else {
            self.clauses.add_as_reason_only(clause)
        };
        self.trail.assign(clause[0], reason);
    }

    /// Takes back every decision, and keeps the learned clauses. The brancher may use the occasion
    /// to estimate afresh, from the sets, which variables are likely to be true.
    fn restart(&mut self, alarm: &Alarm) -> Result<(), GaveUp> {
        self.backtrack_to(0);
        self.restarts.start_next_run();
        self.brancher.on_restart(self.clauses.sets.sets(), alarm)
    }

    /// The assumptions are the first decisions, one to a level. The brancher makes the rest.
    ///
    /// An assumption that is true already gets an empty level. So the current level is always the
    /// position of the next assumption.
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
