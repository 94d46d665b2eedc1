//! What a solver found out about a formula, and how the SAT Competition asks it to say so:
//!
//! ```text
//! c conflicts: 3        a comment
//! s SATISFIABLE         or UNSATISFIABLE, or UNKNOWN
//! v 1 -2 3 0            the model's literals, on as many lines as they need, and then 0
//! ```

use std::fmt;

use serde::Serialize;

use crate::base::search::{Counters, GaveUp};
use crate::sat::cnf::Lit;

/// An outcome, with the work that it took. It displays as a SAT solver's whole output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// What was found.
    pub outcome: Outcome,
    /// Those that the solver keeps. varisat keeps none, unless it is held to a number of steps.
    pub counters: Counters,
}

/// The result of looking for a model. It displays as a SAT solver's `s` and `v` lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// A checked model: the true literals, by rising variable. A variable that is in no clause is
    /// false. If there are over a million of those, they are left out.
    Satisfiable(Vec<Lit>),
    /// There is none.
    Unsatisfiable,
    /// Not known.
    GaveUp(GaveUp),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, counter) in [
            ("decisions", self.counters.guesses),
            ("conflicts", self.counters.conflicts),
            ("propagations", self.counters.propagations),
        ] {
            if let Some(count) = counter {
                writeln!(f, "c {name}: {count}")?;
            }
        }
        self.outcome.fmt(f)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Satisfiable(lits) => {
                writeln!(f, "s SATISFIABLE")?;
                write_values(f, lits)
            }
            Self::Unsatisfiable => write!(f, "s UNSATISFIABLE"),
            Self::GaveUp(reason) => write!(f, "c gave up: {reason}\ns UNKNOWN"),
        }
    }
}

/// Writes the `v` lines, each short enough for a terminal.
fn write_values(f: &mut fmt::Formatter<'_>, lits: &[Lit]) -> fmt::Result {
    const WIDTH: usize = 78;
    let mut buffer = itoa::Buffer::new();
    let mut line = String::from("v");
    for number in lits.iter().map(|lit| lit.to_dimacs()).chain([0]) {
        let word = buffer.format(number);
        if line.len() + 1 + word.len() > WIDTH {
            writeln!(f, "{line}")?;
            line.truncate(1);
        }
        line += " ";
        line += word;
    }
    f.write_str(&line)
}
