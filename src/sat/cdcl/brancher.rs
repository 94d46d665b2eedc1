//! The *branching heuristic*: which literal to decide on next.
//!
//! This is all that the search knows of it. The search asks [`Brancher::pick`] for a literal, and
//! reports conflicts, backtracking and restarts. Behind that, four techniques work together:
//!
//! - VSIDS chooses the variable (`activity.rs`). It favours those of recent conflicts.
//! - Target phases choose its value (`phases.rs`).
//! - On a large problem, belief propagation tilts VSIDS towards the variables that are likely to be
//!   true (`priors.rs`).
//! - On a small one, a variable counts for less if it has many *alternatives* in an
//!   exactly-one set (`sets.rs`). Backtracking does the same when it guesses in a cell with few
//!   candidates. That is a rougher estimate than belief propagation's, but it is always up to date.
//!
//! **Invariant.** `pick` returns a free literal whenever there is one. Nothing else here bears on
//! whether the answer is right, only on how soon it comes.

use std::collections::VecDeque;

use super::activity::Activity;
use super::options::CdclOptions;
use super::phases::TargetPhases;
use super::priors::{PriorRenewal, initial_priors};
use super::problem::{Problem, Sets};
use super::sets::SetPropagator;
use super::shorten::cause_of;
use super::trail::Trail;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Lit, Var};

/// With no more sets than this, belief propagation costs more time than it saves. An empty 16×16 has
/// 1,024, and a hard 25×25 has some 1,200 to 1,500.
const MOST_SETS_WITHOUT_BELIEF: usize = 1024;

/// The bumps for a variable of the conflict's own level, and for one of an earlier level.
const BUMPS_IF_RECENT: f32 = 2.0;
const BUMPS_IF_EARLIER: f32 = 1.0;
/// The bumps for the *cause* of an earlier variable (see `shorten.rs`). So a placed digit gets some of
/// the credit for each candidate that it removed.
const BUMPS_FOR_A_CAUSE: f32 = 0.5;

pub struct Brancher {
    /// The decisions that the caller has chosen, which come before any of our own.
    pub wanted: VecDeque<Lit>,
    pub activity: Activity,
    /// If this is off, the order of the variables never changes with conflicts.
    bumps_activity: bool,
    divides_by_alternatives: bool,
    phases: TargetPhases,
    /// If this is off, the target stays at "every variable is false".
    updates_phases: bool,
    /// It is `None` if belief propagation is not to run again.
    renewal: Option<PriorRenewal>,
}

impl Brancher {
    pub fn new(
        problem: &Problem,
        var_count: usize,
        options: CdclOptions,
        seed: Option<u64>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        let believes = options.belief && problem.sets.len() > MOST_SETS_WITHOUT_BELIEF;
        let priors = if believes {
            initial_priors(&problem.sets, var_count, alarm)?
        } else {
            vec![1.0; var_count]
        };
        // Belief propagation sees only the sets, so it is worth running again only if they are the
        // whole problem.
        let has_only_sets = problem.formula.clauses().all(|clause| clause.len() == 1);
        let renews_priors = believes && has_only_sets;
        Ok(Self {
            wanted: VecDeque::new(),
            activity: Activity::new(priors, seed),
            bumps_activity: options.activity,
            divides_by_alternatives: options.places && !believes && problem.sets.len() > 0,
            phases: TargetPhases::default(),
            updates_phases: options.phases,
            renewal: renews_priors.then(|| PriorRenewal::new(seed)),
        })
    }

    pub fn grow(&mut self, var_count: usize) {
        self.activity.grow(var_count);
    }

    /// Returns the literal to decide on, or `None` if every variable has a value.
    #[inline]
    pub fn pick(&mut self, trail: &Trail, sets: &SetPropagator) -> Option<Lit> {
        while let Some(lit) = self.wanted.pop_front() {
            if trail.is_free(lit) {
                return Some(lit);
            }
        }
        let var = if self.divides_by_alternatives {
            self.activity
                .best_free(trail, |var| sets.alternatives(var.lit(true)))?
        } else {
            self.activity.most_active_free(trail)?
        };
        Some(self.phases.choose(var, trail, sets))
    }

    /// Takes note of a conflict, before the backjump. `involved` is what its analysis has seen.
    pub fn on_conflict(&mut self, involved: &[Var], trail: &Trail) {
        if self.bumps_activity {
            for &var in involved {
                self.bump(var, trail);
            }
            self.activity.decay();
        }
        if self.updates_phases {
            self.phases.update(trail);
        }
        if let Some(renewal) = &mut self.renewal {
            renewal.count_conflict();
        }
    }

    #[inline]
    fn bump(&mut self, var: Var, trail: &Trail) {
        if trail.level_of(var) == trail.level() {
            return self.activity.bump(var, BUMPS_IF_RECENT);
        }
        self.activity.bump(var, BUMPS_IF_EARLIER);
        if let Some(cause) = cause_of(var, trail) {
            self.activity.bump(cause, BUMPS_FOR_A_CAUSE);
        }
    }

    /// Takes note that backtracking has made a variable free.
    #[inline]
    pub fn on_unassign(&mut self, var: Var) {
        self.activity.enqueue(var);
    }

    /// Forgets the target or runs belief propagation again, if the search has gone on long enough
    /// without an answer.
    pub fn on_restart(&mut self, sets: &Sets, alarm: &Alarm) -> Result<(), GaveUp> {
        self.phases.rephase_if_due();
        let var_count = self.activity.var_count();
        if let Some(renewal) = &mut self.renewal
            && renewal.is_due(var_count)
        {
            let priors = renewal.next_priors(sets, var_count, alarm)?;
            self.activity.replace_priors(priors);
        }
        Ok(())
    }

    /// Takes note that the sets are no longer the whole problem.
    pub fn on_added_clause(&mut self) {
        self.renewal = None;
    }
}
