//! A SAT solver's work on any formula, step by step. The real solver runs with an observer, which
//! writes its steps down in the file's own numbers, names and lines.
//!
//! | file | its job |
//! |---|---|
//! | `steps` | What a trace holds, and how it displays. |
//! | `log` | Writing down the steps of unit propagation and of `dpll`. |
//! | `cdcl` | The further steps of `cdcl`, and finding which clause it means. |
//! | `analysis` | The steps from a conflict to the learned clause. |
//! | `literals` | Reading the decisions or assumptions that a person types. |

mod analysis;
mod cdcl;
mod literals;
mod log;
mod steps;
#[cfg(test)]
mod tests;

use self::cdcl::CdclWatcher;
pub use self::literals::literals;
use self::log::{Log, MOST_ENTRIES, Stop};
pub use self::steps::{
    Clause, Conclusion, Ending, Literals, Place, Step, StepKind, Trace, WatchMove,
};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, DynObserver, GaveUp, Meter, Observer};
use crate::base::wording::{Setting, Wording, plural, thousands};
use crate::formats::text::Cnf;
use crate::sat::cdcl::{Cdcl, CdclOptions};
use crate::sat::cnf::{Compact, Formula, Lit, Propagator};
use crate::sat::{Branching, ConfiguredBackend, dpll};
use crate::solve::Engine;
use crate::solve::engines::SatEngine;
use crate::solve::formula::check_model;
use crate::teach::trace::frame::DEFAULT_LIMIT;

/// A solver, or unit propagation alone, that is ready to be watched on a formula.
///
/// ```
/// use sudolab::cnf::{Cnf, Ending, Tracer, literals};
///
/// let cnf: Cnf = "c var 2 wet\n-1 2 0\n-1 -2 0\n".parse()?;
/// let first = literals(&cnf, "1")?;
/// let trace = Tracer::propagation(&cnf, &first)?.run()?;
/// assert_eq!(trace.steps[2].text, "wet is forced by line 2: ¬x1 ∨ wet");
/// assert_eq!(trace.conclusion.ending, Ending::Conflict);
///
/// let trace = Tracer::search(&cnf, "cdcl".parse()?, &first)?.run()?;
/// assert_eq!(trace.conclusion.ending, Ending::Satisfiable);
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer<'a> {
    cnf: &'a Cnf,
    engine: Option<Engine>,
    method: Method,
    /// The first decisions of a search, or the assumptions of unit propagation.
    chosen: Vec<Lit>,
    limit: usize,
    budget: Budget,
    wording: Wording,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Propagation,
    Dpll(Branching),
    Cdcl(CdclOptions, Option<u64>),
}

impl<'a> Tracer<'a> {
    /// `cdcl` without the two techniques that shorten a learned clause. So it learns the first-UIP
    /// clause, as one does by hand.
    pub const TEXTBOOK_CDCL: &'static str = "cdcl:shorten=false,minimize=false";

    /// Watches `dpll` or `cdcl` look for a model. Its first decisions are these, in order; one that
    /// has a value at its turn is passed over. They can be taken back like any others, so they never
    /// change whether a model is found.
    pub fn search(cnf: &'a Cnf, engine: Engine, decisions: &[Lit]) -> Result<Self, Error> {
        if engine.method_as::<SatEngine>().is_none() {
            return Err(cannot_be_traced(engine.descriptor.name));
        }
        let method = match *engine.backend_for_formulas()? {
            ConfiguredBackend::Dpll(branching) => Method::Dpll(branching),
            ConfiguredBackend::Cdcl { options, seed } => Method::Cdcl(options, seed),
            ConfiguredBackend::Varisat => return Err(cannot_be_traced("varisat")),
            ConfiguredBackend::External { ref program, .. } => {
                return Err(cannot_be_traced(&program.name));
            }
        };
        Ok(Self {
            engine: Some(engine),
            method,
            limit: DEFAULT_LIMIT,
            ..Self::propagation(cnf, decisions)?
        })
    }

    /// Watches unit propagation: first of the formula's unit clauses, and then of each assumption in
    /// turn, until there is a conflict. It is an error if the formula lacks one of their variables.
    pub fn propagation(cnf: &'a Cnf, assumptions: &[Lit]) -> Result<Self, Error> {
        cnf.check_is_a_formula()?;
        let variables = cnf.variables();
        if let Some(stray) = assumptions
            .iter()
            .find(|lit| !variables.contains(lit.var()))
        {
            return Err(ErrorKind::Invalid.because(format!(
                "{} has no variable {}; it has {}",
                cnf.name,
                stray.var(),
                plural(variables.len(), "variable")
            )));
        }
        Ok(Self {
            cnf,
            engine: None,
            method: Method::Propagation,
            chosen: assumptions.to_vec(),
            limit: usize::MAX,
            budget: Budget::default(),
            wording: Wording::default(),
        })
    }

    /// Cuts the trace after this many steps. By default a search is cut after 2,000, and propagation
    /// goes to its end. Either is cut once it holds 5 million literals and watch moves.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Limits the solver.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// How the conclusion is worded.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Runs the solver. A model is checked against every clause of the file.
    pub fn run(&self) -> Result<Trace<'a>, Error> {
        let meter = &mut Meter::start(&self.budget);
        let compact = Compact::new(self.cnf.formula(), self.chosen.iter().map(|lit| lit.var()));
        let compacted = |&lit: &Lit| compact.renumbering.compact(lit).expect("it has a number");
        let chosen = Vec::from_iter(self.chosen.iter().map(compacted));

        let mut log = Log::new(self.cnf, &compact, self.limit, meter.alarm().clone());
        let watched = self.watch(&compact.formula, &chosen, &mut log, meter);
        let ending = match (log.stop, watched) {
            (Some(Stop::TooManySteps | Stop::TooManyEntries), _) => Ending::Cut,
            (Some(Stop::GaveUp(reason)), _) | (None, Err(reason)) => Ending::GaveUp(reason),
            (None, Ok(ending)) => ending,
        };

        let mut true_lits = log.history.trail().to_vec();
        true_lits.sort_unstable();
        let true_literals = log.named(&true_lits);
        if ending == Ending::Satisfiable {
            check_model(self.cnf.formula(), &true_literals.literals)?;
        }
        let text = self.describe(ending, &log, &compact.formula);
        log.push(log.step(StepKind::End, text.clone(), None));
        Ok(Trace {
            engine: self.engine.clone(),
            steps: log.steps,
            conclusion: Conclusion {
                ending,
                text,
                true_literals,
            },
            cnf: self.cnf,
            first_watches: log.first_watches,
        })
    }

    fn watch(
        &self,
        formula: &Formula,
        chosen: &[Lit],
        log: &mut Log,
        meter: &mut Meter,
    ) -> Result<Ending, GaveUp> {
        log.wanted.extend(chosen);
        let model = match self.method {
            Method::Propagation => return propagate(formula, chosen, log, meter),
            Method::Dpll(branching) => {
                let observer = &mut DynObserver::new(log);
                dpll::solve_guessing_first(chosen, formula, branching, meter, observer)?
            }
            Method::Cdcl(options, seed) => {
                let mut watcher = CdclWatcher::new(log, options);
                let observer = &mut DynObserver::new(&mut watcher);
                let problem = formula.clone().into();
                let mut solver =
                    Cdcl::new_observed(problem, options, seed, meter.alarm(), observer)?;
                solver.decide_first(chosen);
                solver.solve(&[], meter, observer)?
            }
        };
        Ok(match model {
            Some(_) => Ending::Satisfiable,
            None => Ending::Unsatisfiable,
        })
    }

    fn describe(&self, ending: Ending, log: &Log, formula: &Formula) -> String {
        let steps = plural(log.steps.len() - 1, "step");
        match ending {
            Ending::Satisfiable => format!("satisfiable, after {steps}; the model is checked"),
            Ending::Unsatisfiable => format!("unsatisfiable, after {steps}"),
            Ending::Fixpoint => describe_fixpoint(log, formula),
            Ending::Conflict => format!("conflict, after {steps}: {}", meaning_of_conflict(log)),
            Ending::Cut if log.stop == Some(Stop::TooManyEntries) => format!(
                "cut after {steps}, which hold {} literals and watch moves, the limit",
                thousands(MOST_ENTRIES as f64)
            ),
            Ending::Cut => format!(
                "cut after {steps}; {} shows more",
                self.wording.spell(Setting::Limit)
            ),
            Ending::GaveUp(reason) => format!("gave up after {steps}: {reason}"),
        }
    }
}

fn cannot_be_traced(name: &str) -> Error {
    ErrorKind::Unsupported.because(format!(
        "{name} cannot be traced on a formula; try cdcl or dpll"
    ))
}

/// Runs the propagator of `dpll` without a search.
fn propagate(
    formula: &Formula,
    assumptions: &[Lit],
    log: &mut Log,
    meter: &Meter,
) -> Result<Ending, GaveUp> {
    let (mut propagator, mut propagated) =
        Propagator::start_observed(formula, meter.alarm(), &mut dpll::Relay(log))?;
    for &lit in assumptions {
        if propagated.is_err() || log.has_seen_enough() {
            break;
        }
        log.assume(lit);
        propagated = propagator.assume_observed(lit, &mut dpll::Relay(log));
    }
    let Err(conflict) = propagated else {
        return Ok(Ending::Fixpoint);
    };
    log.see(|| dpll::Step::Conflict(conflict));
    Ok(Ending::Conflict)
}

fn meaning_of_conflict(log: &Log) -> &'static str {
    let has_false_clause = log.steps.last().is_some_and(|step| step.clause.is_some());
    if has_false_clause && log.history.level() == 0 {
        "the formula has no model"
    } else {
        "no model has all the assumptions"
    }
}

fn describe_fixpoint(log: &Log, formula: &Formula) -> String {
    let forced = log
        .steps
        .iter()
        .filter(|step| step.kind == StepKind::Forced);
    let is_true = |&lit: &Lit| log.history.value(lit) == Some(true);
    let open = formula
        .clauses()
        .filter(|clause| !clause.iter().any(is_true));
    let rest = match open.count() {
        0 => "every clause is true".into(),
        1 => "1 clause is not yet true".into(),
        count => format!("{count} clauses are not yet true"),
    };
    format!(
        "no conflict: {} forced, and {rest}",
        plural(forced.count(), "literal")
    )
}
