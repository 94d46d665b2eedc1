//! The *branching heuristic*: which literal to decide on next.
//!
//! This is all that the search knows of it. The search asks [`Brancher::pick`] for a literal, and
//! reports conflicts, backtracking and restarts. Behind that, three techniques work together:
//!
//! - VSIDS chooses the variable (`activity.rs`).
//! - Target phases choose its value (`phases.rs`).
//! - Belief propagation tilts VSIDS towards the variables that are likely to be true (`priors.rs`).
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
use super::trail::Trail;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Lit, Var};

pub struct Brancher {
    /// The decisions that the caller has chosen, which come before any of our own.
    pub wanted: VecDeque<Lit>,
    activity: Activity,
    /// If this is off, the order of the variables never changes with conflicts.
    bumps_activity: bool,
    phases: TargetPhases,
    /// If this is off, the target stays at "every variable is false".
    pub updates_phases: bool,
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
        let priors = if options.belief {
            initial_priors(&problem.sets, var_count, alarm)?
        } else {
            vec![1.0; var_count]
        };
        // Belief propagation sees only the sets, so it is worth running again only if they are the
        // whole problem.
        let has_only_sets = problem.formula.clauses().all(|clause| clause.len() == 1);
        let renews_priors = options.belief && has_only_sets;
        Ok(Self {
            wanted: VecDeque::new(),
            activity: Activity::new(priors, seed),
            bumps_activity: options.activity,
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
        let var = self.activity.most_active_free(trail)?;
        Some(self.phases.choose(var, trail, sets))
    }

    /// Takes note of a conflict, before the backjump. `involved` is what its analysis has seen.
    pub fn on_conflict(&mut self, involved: &[Var], trail: &Trail) {
        if self.bumps_activity {
            self.activity.bump(involved);
            self.activity.decay();
        }
        if self.updates_phases {
            self.phases.update(trail);
        }
        if let Some(renewal) = &mut self.renewal {
            renewal.count_conflict();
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
            // A target would pull the search back to where the old priors had led it.
            self.phases = TargetPhases::default();
            self.updates_phases = false;
        }
        Ok(())
    }

    /// Takes note that the sets are no longer the whole problem.
    pub fn on_added_clause(&mut self) {
        self.renewal = None;
    }
}
