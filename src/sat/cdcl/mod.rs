//! CDCL: conflict-driven clause learning (Marques-Silva and Sakallah, "GRASP", 1996; Eén and Sörensson,
//! "An Extensible SAT-solver", 2003).
//!
//! It is the loop of `dpll.rs` with a memory. At a conflict it works out *why*, keeps that as a new clause,
//! and jumps back to where the clause forces something. Read the files in this order:
//!
//! | file | its idea |
//! |---|---|
//! | `trail` | What is set, when, and why. |
//! | `clauses` | Unit propagation, by watching two literals of each clause. |
//! | `sets` | "At most one" and "exactly one" without clauses. |
//! | `analyze` | From a conflict to a clause: the first unique implication point. |
//! | `minimize` | Dropping the literals that the others imply. |
//! | `activity`, `phases` | Deciding on what was in recent conflicts, and which way. |
//! | `belief` | A guess at which literals are true. |
//! | `restarts`, `forget` | Starting again, and keeping the memory small. |
//!
//! What lost: running belief propagation again at each decision, and locked candidates before the search.

mod activity;
mod analyze;
mod belief;
mod clauses;
mod forget;
mod minimize;
mod options;
mod phases;
mod restarts;
mod sets;
#[cfg(test)]
mod tests;
mod trail;

use self::activity::Activity;
use self::analyze::Analysis;
use self::belief::Rethinking;
use self::clauses::Clauses;
pub use self::options::CdclOptions;
use self::phases::Phases;
use self::restarts::Restarts;
pub use self::sets::Problem;
use self::trail::{Conflict, Reason, Trail};
use crate::base::search::{Alarm, Counters, GaveUp, Meter, Observer};
use crate::sat::cnf::{Lit, Model};

/// Something that the solver did, for an observer. A clause that forced a literal starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Decide(Lit),
    Forced(Vec<Lit>),
    Conflict(Vec<Lit>),
    /// This clause is learned, and only so many decisions are kept.
    Learn(Vec<Lit>, usize),
    Restart,
    Forget(Vec<Lit>),
}

pub struct Cdcl {
    options: CdclOptions,
    trail: Trail,
    clauses: Clauses,
    activity: Activity,
    phases: Phases,
    analysis: Analysis,
    restarts: Restarts,
    rethinking: Option<Rethinking>,
    /// The formula has no model, whatever is assumed.
    is_refuted: bool,
}

impl Cdcl {
    /// A seed breaks the ties between variables at random.
    pub fn new(
        problem: Problem,
        options: CdclOptions,
        seed: Option<u64>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        let (var_count, Problem { formula, sets }) = (problem.size().vars, problem);
        let priors = if options.belief {
            belief::first(&sets, var_count, alarm)?
        } else {
            vec![1.0; var_count]
        };
        // Belief sees only the sets, so it is worth asking again only if they are all that there is.
        let is_all_sets = formula.clauses().all(|clause| clause.len() == 1);
        let mut solver = Self {
            options,
            trail: Trail::new(var_count),
            activity: Activity::new(priors, seed),
            phases: Phases::default(),
            clauses: Clauses::new(&formula, sets, var_count),
            analysis: Analysis::new(var_count),
            restarts: Restarts::default(),
            rethinking: (options.belief && is_all_sets).then(|| Rethinking::new(seed)),
            is_refuted: false,
        };
        for (index, clause) in formula.clauses().enumerate() {
            if index % 65_536 == 0 {
                alarm.check()?;
            }
            solver.is_refuted |= solver.clauses.add_given(clause, &mut solver.trail).is_err();
        }
        Ok(solver)
    }

    /// Adds a clause between two searches. It may have new variables.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        self.go_back_to(0);
        self.make_room_for(clause);
        self.rethinking = None;
        self.is_refuted |= self.clauses.add_given(clause, &mut self.trail).is_err();
    }

    fn make_room_for(&mut self, lits: &[Lit]) {
        let var_count = lits
            .iter()
            .map(|lit| lit.var().index() + 1)
            .fold(self.trail.var_count(), usize::max);
        self.trail.grow(var_count);
        self.clauses.grow(var_count);
        self.activity.grow(var_count);
        self.analysis.grow(var_count);
    }

    /// A model in which the assumptions hold, if there is one. A step is a conflict. After giving up, it
    /// may be asked again, and has lost nothing.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<Option<Model>, GaveUp> {
        self.go_back_to(0);
        self.make_room_for(assumptions);
        let (steps, propagations, mut decisions) = (meter.steps(), self.clauses.propagations, 0);
        let end = self.search(assumptions, &mut decisions, meter, observer);
        meter.count(Counters {
            guesses: Some(decisions),
            conflicts: Some(meter.steps() - steps),
            propagations: Some(self.clauses.propagations - propagations),
            nodes: None,
        });
        Ok(end?.then(|| self.trail.lits().iter().copied().collect()))
    }

    fn search(
        &mut self,
        assumptions: &[Lit],
        decisions: &mut u64,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<bool, GaveUp> {
        while !self.is_refuted {
            observer.check()?;
            if let Err(conflict) = self.propagate(observer) {
                self.is_refuted = self.trail.level() == 0;
                if !self.is_refuted {
                    meter.step()?;
                    self.learn(conflict, observer);
                }
            } else if self.options.restarts && self.restarts.is_due() {
                observer.see(|| Step::Restart);
                self.restart(meter.alarm())?;
            } else if self.options.forget && self.clauses.is_crowded() {
                forget::forget(&mut self.clauses, &mut self.trail, observer);
            } else {
                // The assumptions are the first decisions, a level each.
                let lit = match assumptions.get(self.trail.level()) {
                    Some(&lit) if self.trail.is_false(lit) => return Ok(false),
                    Some(&lit) => lit,
                    None => {
                        let Some(var) = self.activity.most_active(&self.trail) else {
                            return Ok(true);
                        };
                        *decisions += 1;
                        // An easy formula can take many decisions without a conflict.
                        if decisions.is_multiple_of(256) {
                            meter.alarm().check()?;
                        }
                        self.phases.choose(var, &self.trail, &self.clauses.sets)
                    }
                };
                observer.see(|| Step::Decide(lit));
                self.trail.decide(lit);
            }
        }
        Ok(false)
    }

    fn propagate(&mut self, observer: &mut impl Observer<Step>) -> Result<(), Conflict> {
        let start = self.trail.propagated;
        let end = self.clauses.propagate(&mut self.trail);
        let news = if observer.is_watching() {
            &self.trail.lits()[start..]
        } else {
            &[]
        };
        for &lit in news {
            if self.trail.reason(lit.var()) != Reason::Decision || self.trail.level() == 0 {
                observer.see(|| Step::Forced(self.clauses.reason_for(lit, &self.trail)));
            }
        }
        end.inspect_err(|conflict| {
            observer.see(|| Step::Conflict(self.clauses.lits_of(conflict).to_vec()))
        })
    }

    fn learn(&mut self, conflict: Conflict, observer: &mut impl Observer<Step>) {
        let Self {
            options,
            trail,
            clauses,
            activity,
            analysis,
            ..
        } = self;
        analysis.analyze(conflict, options.shorten, trail, clauses);
        if options.activity {
            activity.bump(&analysis.involved);
        }
        if options.minimize {
            minimize::minimize(analysis, trail, clauses);
        }
        let (level, glue) = analysis.finish(trail);
        observer.see(|| Step::Learn(analysis.clause.clone(), level));
        self.restarts.count_conflict();
        self.rethinking
            .iter_mut()
            .for_each(Rethinking::count_conflict);
        if self.options.phases {
            self.phases.note_conflict(&self.trail);
        }
        self.go_back_to(level);
        self.clauses.add_learned(
            &self.analysis.clause,
            glue,
            self.options.learn,
            &mut self.trail,
        );
    }

    fn restart(&mut self, alarm: &Alarm) -> Result<(), GaveUp> {
        self.go_back_to(0);
        if let Some(rethinking) = &mut self.rethinking
            && let Some(priors) =
                rethinking.if_due(&self.clauses.sets.sets, self.trail.var_count(), alarm)?
        {
            self.activity.lean(priors);
            // A target would pull the search back to the old belief.
            (self.phases, self.options.phases) = (Phases::default(), false);
        }
        Ok(())
    }

    fn go_back_to(&mut self, level: usize) {
        self.clauses
            .sets
            .go_back_to(self.trail.length_at(level), &self.trail);
        self.trail
            .go_back_to(level, |lit| self.activity.insert(lit.var()));
    }
}
