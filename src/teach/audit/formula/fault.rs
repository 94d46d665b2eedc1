//! A fault as its author is told of it: what is wrong, and what to do next. The faults that any
//! file can have are worded here.

use super::verdict::why_unfinished;
use crate::base::search::GaveUp;
use crate::base::wording::{Message, Setting, message, printable};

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

    /// Says why a proof did not end.
    pub fn of_limit(limit: GaveUp) -> Self {
        let why = why_unfinished(limit);
        Self {
            what: format!("It was neither proved nor refuted: {why}.").into(),
            next_step: match limit {
                GaveUp::Time => message!["try a longer ", Setting::Timeout],
                GaveUp::Steps => message!["try a higher ", Setting::MaxSteps],
                GaveUp::Interrupted => "run it again".into(),
                GaveUp::Stuck => "try a puzzle with smaller sums".into(),
            },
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
