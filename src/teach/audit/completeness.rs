//! Does the formula accept every valid grid?
//!
//! Our own encoding is the reference. A clause over cell variables must follow from it. A clause
//! with auxiliaries is harder, as they may take different values for each grid:
//!
//! 1. An auxiliary that is *defined* as an OR or an AND has one value in each grid. Its definition
//!    joins the reference, and it is then as good as a cell variable.
//! 2. The remaining clauses fall into clusters that share auxiliaries. For each, take a valid grid,
//!    find values that suit it, and set aside every grid that those values suit; repeat until no
//!    grid is left. An at-most-one of n takes n rounds. A tangled cluster may never finish.

use std::collections::{BTreeMap, HashSet};

use super::cluster::Cluster;
use super::findings::Finding;
use super::submission::Submission;
use crate::cnf::{ClauseSink, Formula, FreshVars, Lit, Model, Propagator, Var};
use crate::encode::{EncodeError, EncodeOptions, Encoder};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Oracle;
use crate::search::{Alarm, GaveUp, Meter};

const MOST_ROUNDS: usize = 300;

struct Prover<'a> {
    submission: &'a Submission<'a>,
    /// By variable: a valid grid fixes its value.
    is_fixed: Vec<bool>,
    reference: Oracle,
    /// `None` if the reference has no model at all.
    propagator: Option<Propagator>,
    fresh: FreshVars,
    grids_tried: usize,
}

enum Stop {
    Rejected(Model, Vec<usize>),
    GaveUp,
}

impl From<GaveUp> for Stop {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}

/// A refutation is a valid grid, and the positions of clauses that together reject it. With `narrowed_by`, only
/// the grids that it accepts are valid.
pub fn check(
    submission: &Submission,
    target: &Puzzle,
    narrowed_by: Option<&Submission>,
    meter: &mut Meter,
) -> Result<Finding<(Grid, Vec<usize>)>, EncodeError> {
    let encoder = Encoder::new(target, EncodeOptions::default())?;
    let mut prover = match Prover::new(submission, &encoder, narrowed_by, meter.alarm()) {
        Ok(prover) => prover,
        Err(reason) => return Ok(Finding::Open(format!("{reason} before the rules were loaded"))),
    };
    let clusters = prover.clusters();
    let mut open = 0;
    for cluster in &clusters {
        match prover.prove(cluster, meter) {
            Ok(()) => {}
            Err(Stop::GaveUp) => open += 1,
            Err(Stop::Rejected(model, mut blamed)) => {
                let grid = encoder.decode(&model).expect("a model of the reference is a valid grid");
                blamed.extend(
                    (0..submission.formula.len()).filter(|&index| prover.rejects_outright(index, &model)),
                );
                blamed.sort_unstable();
                blamed.dedup();
                return Ok(Finding::Refuted((grid, blamed)));
            }
        }
    }
    Ok(match open {
        0 => Finding::Proved,
        _ => Finding::Open(format!(
            "{open} of {} clauses or clusters of clauses are not proved to hold in every valid grid, though they hold in the {} tried",
            clusters.len(),
            prover.grids_tried
        )),
    })
}

impl<'a> Prover<'a> {
    fn new(
        submission: &'a Submission,
        encoder: &Encoder,
        narrowed_by: Option<&Submission>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        // The reference's own auxiliaries move past the submission's.
        let (cell_vars, mut reference) = (submission.side.pow(3), Formula::default());
        let mut used = submission.var_count;
        let ours = (&encoder.to_formula_before(alarm)?, encoder.var_count());
        for (formula, var_count) in
            [ours].into_iter().chain(narrowed_by.map(|other| (&other.formula, other.var_count)))
        {
            let moved = |lit: &Lit| match lit.var().index().checked_sub(cell_vars) {
                Some(auxiliary) => Var::from_index(used + auxiliary).lit(lit.is_positive()),
                None => *lit,
            };
            for (position, clause) in formula.clauses().enumerate() {
                if position % 65_536 == 0 {
                    alarm.check()?;
                }
                reference.add_clause(&Vec::from_iter(clause.iter().map(moved)));
            }
            used += var_count.saturating_sub(cell_vars);
        }

        let mut is_fixed: Vec<bool> = (0..submission.var_count).map(|index| index < cell_vars).collect();
        add_definitions(&submission.formula, &mut is_fixed, &mut reference);
        let (propagator, fresh) = (Propagator::before(alarm, &reference)?, FreshVars::after(used));
        Ok(Self {
            submission,
            is_fixed,
            reference: Oracle::new(reference),
            propagator,
            fresh,
            grids_tried: 0,
        })
    }

    fn is_fixed(&self, lit: Lit) -> bool {
        self.is_fixed[lit.var().index()]
    }

    fn rejects_outright(&self, index: usize, grid: &Model) -> bool {
        self.submission.formula.clause(index).iter().all(|&lit| self.is_fixed(lit) && !grid.holds(lit))
    }

    /// The clauses by position, in clusters that share free auxiliaries, smallest first.
    fn clusters(&self) -> Vec<Vec<usize>> {
        let formula = &self.submission.formula;
        let mut leader: Vec<usize> = (0..self.is_fixed.len()).collect();
        let find = |leader: &mut Vec<usize>, mut var: usize| {
            while leader[var] != var {
                (leader[var], var) = (leader[leader[var]], leader[var]);
            }
            var
        };
        let free = |index| {
            formula.clause(index).iter().filter(|&&lit| !self.is_fixed(lit)).map(|lit| lit.var().index())
        };
        for index in 0..formula.len() {
            for (a, b) in free(index).zip(free(index).skip(1)) {
                let (a, b) = (find(&mut leader, a), find(&mut leader, b));
                leader[a] = b;
            }
        }
        let (mut by_leader, mut alone) = (BTreeMap::<usize, Vec<usize>>::new(), Vec::new());
        for index in 0..formula.len() {
            match free(index).next() {
                Some(var) => by_leader.entry(find(&mut leader, var)).or_default().push(index),
                None => alone.push(vec![index]),
            }
        }
        let mut clusters: Vec<Vec<usize>> = by_leader.into_values().chain(alone).collect();
        clusters.sort_by_key(Vec::len);
        clusters
    }

    fn is_impossible(&mut self, assumptions: impl IntoIterator<Item = Lit>) -> bool {
        self.propagator.as_mut().is_none_or(|propagator| propagator.refutes(assumptions))
    }

    fn prove(&mut self, cluster: &[usize], meter: &mut Meter) -> Result<(), Stop> {
        let formula = &self.submission.formula;
        if let [index] = *cluster
            && formula.clause(index).iter().all(|&lit| self.is_fixed(lit))
        {
            let broken: Vec<Lit> = formula.clause(index).iter().map(|&lit| !lit).collect();
            if self.is_impossible(broken.iter().copied()) {
                return Ok(());
            }
            return self
                .reference
                .ask(&broken, meter)?
                .map_or(Ok(()), |grid| Err(Stop::Rejected(grid, vec![index])));
        }
        let mut part = Cluster::new(formula, cluster, &self.is_fixed);
        if self.suits_each_single(&mut part, meter)? {
            return Ok(());
        }
        let is_unsuited = self.fresh.lit();
        for _ in 0..MOST_ROUNDS {
            let Some(grid) = self.reference.ask(&[is_unsuited], meter)? else { return Ok(()) };
            self.grids_tried += 1;
            let Some(values) = part.suit(|lit| grid.holds(lit), meter)? else {
                return Err(Stop::Rejected(grid.clone(), part.blame(|lit| grid.holds(lit), meter)?));
            };
            // From now on, a grid must break one of the clauses that these values leave to it.
            let mut breaks_one = vec![!is_unsuited];
            for clause in cluster.iter().map(|&index| formula.clause(index)) {
                if !clause
                    .iter()
                    .any(|&lit| !self.is_fixed[lit.var().index()] && values.holds(part.local(lit)))
                {
                    let is_broken = self.fresh.lit();
                    clause
                        .iter()
                        .filter(|lit| self.is_fixed[lit.var().index()])
                        .for_each(|&lit| self.reference.add_clause(&[!is_broken, !lit]));
                    breaks_one.push(is_broken);
                }
            }
            self.reference.add_clause(&breaks_one);
        }
        self.reference.add_clause(&[!is_unsuited]);
        Err(Stop::GaveUp)
    }

    /// The short cut for an at-most-one: if no two of a cluster's inputs can be true together, there
    /// are only a few cases, and no grid need be found.
    fn suits_each_single(&mut self, part: &mut Cluster, meter: &mut Meter) -> Result<bool, GaveUp> {
        let inputs = part.inputs.clone();
        if !inputs.iter().enumerate().all(|(i, &a)| inputs[..i].iter().all(|&b| self.is_impossible([a, b]))) {
            return Ok(false);
        }
        let none_is_possible = !self.is_impossible(inputs.iter().map(|&lit| !lit));
        for chosen in inputs.iter().copied().map(Some).chain(none_is_possible.then_some(None)) {
            if part.suit(|lit| Some(lit) == chosen, meter)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Finds each auxiliary that is the OR of literals already fixed, or whose negation is, and moves a
/// copy of that definition into the reference.
fn add_definitions(formula: &Formula, is_fixed: &mut [bool], reference: &mut Formula) {
    let pairs: HashSet<&[Lit]> = formula.clauses().filter(|clause| clause.len() == 2).collect();
    let has_pair = |a: Lit, b: Lit| pairs.contains(&[a.min(b), a.max(b)][..]);
    loop {
        let before = reference.len();
        for clause in formula.clauses().filter(|clause| clause.len() > 1) {
            let mut free = clause.iter().filter(|lit| !is_fixed[lit.var().index()]);
            let (Some(&gate), None) = (free.next(), free.next()) else { continue };
            let inputs = clause.iter().filter(|&&lit| lit != gate);
            if inputs.clone().all(|&input| has_pair(!input, !gate)) {
                reference.add_clause(clause);
                inputs.for_each(|&input| reference.add_clause(&[!input, !gate]));
                is_fixed[gate.var().index()] = true;
            }
        }
        if reference.len() == before {
            return;
        }
    }
}
