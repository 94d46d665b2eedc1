//! The trace of a formula, as its reader gets it: in the file's own numbers, names and lines.

use std::fmt;

use serde::Serialize;

use crate::base::search::GaveUp;
use crate::formats::text::Cnf;
use crate::sat::cnf::Lit;
use crate::solve::Engine;
use crate::teach::trace::frame::write_step;

/// A whole trace. It displays as the engine's name, a line for each step, and the conclusion. The
/// alternate form, `{:#}`, also has a line for each watch that moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace<'a> {
    /// The solver that was watched, or `None` for unit propagation alone.
    pub engine: Option<Engine>,
    /// The first is the start, and the last says how the trace ended.
    pub steps: Vec<Step>,
    /// How it ended.
    pub conclusion: Conclusion,
    #[serde(skip)]
    pub(crate) cnf: &'a Cnf,
    /// The two literals that each clause watched at first, if any. Clause 1 comes first.
    #[serde(skip)]
    pub(crate) first_watches: Vec<Option<[Lit; 2]>>,
}

/// One step. It displays as a numbered line, indented for each decision in force.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its position, from 0 for the start.
    pub step: usize,
    /// What it does.
    pub kind: StepKind,
    /// What it does, in words.
    pub text: String,
    /// How many decisions or assumptions are in force after it.
    pub level: usize,
    /// The literal that it sets, or is about.
    pub literal: Option<Lit>,
    /// That literal, as [`Cnf::word`] gives it.
    pub name: Option<String>,
    /// The clause that forces, is false, is resolved with, is learned or is forgotten.
    pub clause: Option<Clause>,
    /// While a conflict is analysed, the clause that has been derived so far.
    pub derived: Option<Literals>,
    /// The watches that move after this step, and before the next.
    pub watches: Vec<WatchMove>,
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    /// Nothing has happened yet.
    Start,
    /// The literal is assumed. That opens a level, unless it is true already.
    Assume,
    /// The literal is decided on, which opens a level.
    Decide,
    /// The clause forces the literal.
    Forced,
    /// The clause is false. Without a clause, the literal is an assumption that is false already.
    Conflict,
    /// `dpll` takes back its last decision, and sets the literal, which is the opposite.
    Flip,
    /// The derived clause is resolved with the clause that forced the literal.
    Resolve,
    /// The literal is the first unique implication point, and the derived clause the textbook's.
    FirstUip,
    /// The literal leaves the derived clause, as the other literals of the new one make it false.
    Shorten,
    /// The clause is learned.
    Learn,
    /// The levels above this step's are undone.
    Backjump,
    /// Every decision is taken back.
    Restart,
    /// The learned clause is deleted.
    Forget,
    /// The search is over, or the trace is.
    End,
}

/// A clause of the file, or a learned one. It displays as its place and its literals.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clause {
    /// Which clause it is.
    #[serde(flatten)]
    pub place: Place,
    /// Its literals, each once, in the file's order.
    #[serde(flatten)]
    pub literals: Literals,
}

/// Where a clause is. It displays as "line 7" or "learned clause 2".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file's clauses are numbered from 1, and the learned ones follow them.
    pub number: usize,
    /// For a clause of the file, the line on which it ends.
    pub line: Option<u64>,
    /// For a learned clause, its number among those, from 1.
    pub learned: Option<usize>,
    /// Another clause ends on the same line, so the line does not tell which this is.
    #[serde(skip)]
    shares_its_line: bool,
}

/// Literals, with their names beside them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Literals {
    /// In the file's numbers.
    pub literals: Vec<Lit>,
    /// Each as [`Cnf::word`] gives it.
    pub names: Vec<String>,
}

/// A clause stops watching a literal that has become false, and watches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WatchMove {
    /// The clause's [number](Place::number).
    pub clause: usize,
    /// The false literal.
    pub from: Lit,
    /// The literal that is watched in its place.
    pub to: Lit,
    /// The clause's other watched literal.
    pub other: Lit,
}

/// The end of a trace. It displays as a sentence, and the model if there is one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conclusion {
    /// Why it ended.
    #[serde(flatten)]
    pub ending: Ending,
    /// The same, in words.
    pub text: String,
    /// The literals that are true at the end, by rising variable. After [`Ending::Satisfiable`] they
    /// are a checked model, which leaves out the variables that are in no clause.
    #[serde(flatten)]
    pub true_literals: Literals,
}

/// Why the trace of a formula ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "ending", content = "reason")]
#[non_exhaustive]
pub enum Ending {
    /// The solver found a model.
    Satisfiable,
    /// It found that there is none.
    Unsatisfiable,
    /// Unit propagation forces nothing more, and has met no conflict.
    Fixpoint,
    /// Unit propagation met a conflict, so no model has all the assumptions.
    Conflict,
    /// The trace reached its limit.
    Cut,
    /// The budget ran out.
    GaveUp(GaveUp),
}

impl Place {
    pub(crate) fn new(cnf: &Cnf, number: usize) -> Self {
        let in_the_file = cnf.formula().len();
        let line_of = |number: usize| cnf.parsed.lines.get(number.checked_sub(1)?).copied();
        let line = line_of(number);
        Self {
            number,
            line,
            shares_its_line: line_of(number - 1) == line || line_of(number + 1) == line,
            learned: (number > in_the_file).then(|| number - in_the_file),
        }
    }
}

impl Literals {
    pub(super) fn new(cnf: &Cnf, literals: Vec<Lit>) -> Self {
        let names = literals.iter().map(|&lit| cnf.word(lit)).collect();
        Self { literals, names }
    }

    /// Joins the names for a sentence, which has no room for very many.
    pub(super) fn joined(&self, separator: &str) -> String {
        const MOST_NAMED: usize = 40;
        if self.names.len() <= MOST_NAMED {
            return self.names.join(separator);
        }
        let first = self.names[..MOST_NAMED].join(separator);
        format!(
            "{first}{separator}… ({} more)",
            self.names.len() - MOST_NAMED
        )
    }

    pub(super) fn as_clause(&self) -> String {
        if self.names.is_empty() {
            return "the empty clause".into();
        }
        self.joined(" ∨ ")
    }
}

impl Trace<'_> {
    fn write_watches(&self, f: &mut fmt::Formatter<'_>, step: &Step) -> fmt::Result {
        for watch in &step.watches {
            let place = Place::new(self.cnf, watch.clause);
            let [from, to, other] =
                [watch.from, watch.to, watch.other].map(|lit| self.cnf.word(lit));
            let text = format!("({place} moves a watch from {from} to {to}, and keeps {other})");
            write_step(f, "", step.level, &text)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(engine) = &self.engine {
            writeln!(f, "{engine}")?;
        }
        for step in &self.steps {
            if !matches!(step.kind, StepKind::Start | StepKind::End) {
                writeln!(f, "{step}")?;
            }
            if f.alternate() {
                self.write_watches(f, step)?;
            }
        }
        self.conclusion.fmt(f)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A decision stands further left than what it forces.
        let depth = match self.kind {
            StepKind::Assume | StepKind::Decide => self.level.saturating_sub(1),
            _ => self.level,
        };
        write_step(f, self.step, depth, &self.text)
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.literals.as_clause())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.learned) {
            (_, Some(learned)) => write!(f, "learned clause {learned}"),
            (Some(line), _) if !self.shares_its_line => write!(f, "line {line}"),
            _ => write!(f, "clause {}", self.number),
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = &self.true_literals.names;
        if self.ending == Ending::Satisfiable && !names.is_empty() {
            writeln!(f, "model: {}", names.join(", "))?;
        }
        f.write_str(&self.text)
    }
}
