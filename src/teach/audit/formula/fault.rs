//! A fault as its author is told of it: what is wrong, and what to do next. The faults that any
//! file can have are worded here.

use super::quoting;
use super::verdict::Blamed;
use crate::base::search::GaveUp;
use crate::base::wording::{Message, Setting, message, printable};
use crate::sat::cnf::Lit;

/// Something that keeps a formula from passing.
pub struct Fault {
    /// What is wrong, in one or more sentences.
    pub what: Message,
    /// What to do about it, in words that follow "Next: ".
    pub next_step: Message,
}

impl Fault {
    /// Says why a file is malformed. Returns `None` if it has no flaw.
    pub fn of_flaws(flaws: &[String], is_zero_based: bool) -> Option<Self> {
        if flaws.is_empty() {
            return None;
        }
        let flaws = printable(&flaws.join("; "));
        let next_step = if is_zero_based {
            "add 1 to every variable, as was done to mark the rest"
        } else {
            "write one true header, and then only clauses, each with a 0 and a line break after it"
        };
        Some(Self {
            what: format!("A solver would refuse the file, or read it otherwise: {flaws}.").into(),
            next_step: next_step.into(),
        })
    }

    /// Says which clauses reject something right. The `rejection` is a sentence without its stop.
    ///
    /// A false clause without auxiliaries is surely wrong. Of clauses that reject it only together,
    /// any one may be right.
    pub fn of_rejection(
        rejection: &str,
        blamed: &[Blamed],
        is_shown: &dyn Fn(Lit) -> bool,
        word: &dyn Fn(Lit) -> String,
    ) -> Self {
        let is_plain = |clause: &&Blamed| clause.literals.iter().all(|&lit| is_shown(lit));
        match blamed.first().filter(is_plain) {
            Some(plain) => Self {
                what: format!("{rejection}, by {}.", quoting::clause(plain, word)).into(),
                next_step: "find the loop that writes that clause, as it states no rule".into(),
            },
            None => Self {
                what: format!("{rejection}, by {} together.", quoting::lines(blamed)).into(),
                next_step:
                    "check those clauses: one is wrong, or two constraints share an auxiliary"
                        .into(),
            },
        }
    }

    /// Says that a proof ended at a limit.
    pub fn of_limit(limit: GaveUp) -> Self {
        let next_step = match limit {
            GaveUp::Time => message!["try a longer ", Setting::Timeout],
            GaveUp::Steps => message!["try a higher ", Setting::MaxSteps],
            GaveUp::Interrupted => "run it again".into(),
            GaveUp::Stuck => "try a smaller case".into(),
        };
        Self::of_unfinished_proof(&limit.to_string(), next_step)
    }

    pub fn of_unfinished_proof(why: &str, next_step: Message) -> Self {
        Self {
            what: format!("It was neither proved nor refuted: {why}.").into(),
            next_step,
        }
    }

    /// The next step, as a sentence.
    pub fn advice(&self) -> Message {
        message!["Next: ", self.next_step.clone(), "."]
    }
}

/// Gives each fault, and what to do about it.
pub fn in_one_line(faults: Vec<Fault>) -> Message {
    let sentences = |fault: Fault| message![fault.what.clone(), " ", fault.advice()];
    Message::join(faults.into_iter().map(sentences), " ")
}
