//! Projected model counting: in how many ways can the *shown* variables be set, so that the formula
//! has a model? Models that differ only in the other variables count once.
//!
//! The method is to find a model, add a *blocking clause* that forbids its shown values, and ask
//! again until there is no model left. If a and b are shown, the model a, ¬b, t is blocked by ¬a ∨ b.
//!
//! Two things keep that quick.
//!
//! - A shown variable that is in no clause may have either value in every model. So it is left out
//!   of the search, and doubles the count.
//! - Blocking clauses slow a solver down as they pile up. So after a few thousand, the search is
//!   split in two: the models in which some variable is true, and those in which it is false. Each
//!   half gets a fresh solver, with only the blocking clauses that belong to it.

use super::checker::broken_clause;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::sat::cnf::{ClauseSink, Compact, Formula, Lit, Var, Variables};
use crate::sat::{Calls, ConfiguredBackend};

/// A part is split when it has this many blocking clauses. The tests split much sooner, so that small
/// formulas take that path too.
const MOST_BLOCKING_CLAUSES: usize = if cfg!(test) { 16 } else { 2000 };

/// The models in which some literals are true.
#[derive(Default)]
struct Part {
    fixed: Vec<Lit>,
    /// A clause for each of its models that has been counted. Each has a literal for every shown
    /// variable, in the same order.
    blocking_clauses: Vec<Vec<Lit>>,
}

/// Returns the count if that is less than `limit`, and otherwise a number that is at least `limit`.
pub fn count(
    original: &Formula,
    shown: &Variables,
    limit: u64,
    backend: &ConfiguredBackend,
    meter: &mut Meter,
) -> Result<u64, Error> {
    let Compact {
        formula,
        renumbering,
    } = Compact::new(original, []);
    let is_shown = |var: &Var| shown.contains(renumbering.original(var.lit(true)).var());
    let used = (0..renumbering.len()).map(Var::from_index);
    let searched: Vec<Var> = used.filter(is_shown).collect();
    let unused = u32::try_from(shown.len() - searched.len()).unwrap_or(u32::MAX);
    let count_for_each_model = 2_u64.saturating_pow(unused);

    let mut count: u64 = 0;
    let mut parts = vec![Part::default()];
    while let Some(mut part) = parts.pop() {
        let problem = part.added_to(&formula).into();
        let mut solver = backend.start(problem, Calls::Many, meter)?;
        while count < limit
            && let Some(model) = solver.solve(&[], meter)?
        {
            meter.work(formula.len() + searched.len())?;
            if let Some(position) = formula.first_broken(&model) {
                return Err(broken_clause(position));
            }
            count = count.saturating_add(count_for_each_model);

            let opposite = |var: &Var| var.lit(!model.holds(var.lit(true)));
            let blocking_clause: Vec<Lit> = searched.iter().map(opposite).collect();
            solver.add_clause(&blocking_clause);
            part.blocking_clauses.push(blocking_clause);
            if part.blocking_clauses.len() >= MOST_BLOCKING_CLAUSES {
                parts.extend(part.split());
                break;
            }
        }
        if count >= limit {
            break;
        }
    }
    Ok(count)
}

impl Part {
    /// A formula for those of the part's models that have not been counted yet.
    fn added_to(&self, formula: &Formula) -> Formula {
        let mut formula = formula.clone();
        for &lit in &self.fixed {
            formula.add_clause(&[lit]);
        }
        for clause in &self.blocking_clauses {
            formula.add_clause(clause);
        }
        formula
    }

    /// Splits on the shown variable that divides the counted models most evenly. They all differ,
    /// so each half gets fewer blocking clauses than the whole has.
    fn split(self) -> [Self; 2] {
        let clauses = self.blocking_clauses;
        let imbalance = |&place: &usize| {
            let positive = clauses.iter().filter(|clause| clause[place].is_positive());
            (2 * positive.count()).abs_diff(clauses.len())
        };
        let place = (0..clauses[0].len()).min_by_key(imbalance);
        let place = place.expect("two models differ in some variable");
        let var = clauses[0][place].var();

        [var.lit(true), var.lit(false)].map(|lit| {
            // A model in which `lit` is true is blocked by a clause that has its negation.
            let own_clauses = clauses.iter().filter(|clause| clause[place] == !lit);
            Self {
                fixed: [&self.fixed[..], &[lit]].concat(),
                blocking_clauses: own_clauses.cloned().collect(),
            }
        })
    }
}
