//! Joining the shards of a run.
//!
//! A shard is a share of the puzzles, run by itself and perhaps on another machine. Shards are
//! joined only if their headers show the same options, inputs and engines.

use std::collections::HashMap;

use super::header::{Header, Shard};
use super::results::Results;
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Message, Setting, message};

/// What [`Results::merge`] does if a shard is missing or unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gaps {
    /// It is an error.
    Refuse,
    /// The merged results are partial.
    Allow,
}

impl Results {
    /// Joins the shards of one run. Each part comes with its name, for messages.
    pub fn merge(
        parts: impl IntoIterator<Item = (String, Self)>,
        gaps: Gaps,
    ) -> Result<Self, Error> {
        let mut parts = parts.into_iter();
        let Some((first_name, mut merged)) = parts.next() else {
            return Err(ErrorKind::Invalid.because("there are no results to merge"));
        };
        let mut roll = Roll::new(&first_name, &merged.header);
        roll.admit(&first_name, &merged)?;
        merged.header.shard = Shard::WHOLE;
        for (name, part) in parts {
            roll.admit(&name, &part)?;
            merged.absorb(&part)?;
        }
        if gaps == Gaps::Refuse {
            roll.check_complete()?;
        }
        Ok(merged)
    }

    fn absorb(&mut self, part: &Self) -> Result<(), Error> {
        let header = &mut self.header;
        for machine in part
            .header
            .other_machines
            .iter()
            .chain([&part.header.machine])
        {
            if *machine != header.machine && !header.other_machines.contains(machine) {
                header.other_machines.push(machine.clone());
            }
        }
        for record in part.records() {
            self.push(&record)?;
        }
        Ok(())
    }
}

/// The list of the shards that have been seen so far.
struct Roll {
    first_name: String,
    first_header: Header,
    names_by_shard: HashMap<u64, String>,
    /// A sentence for each shard that lacks records.
    unfinished: Vec<Message>,
}

impl Roll {
    fn new(first_name: &str, first_header: &Header) -> Self {
        Self {
            first_name: first_name.into(),
            first_header: first_header.clone(),
            names_by_shard: HashMap::new(),
            unfinished: Vec::new(),
        }
    }

    /// Fails if the part is of another run than the first, or is a shard that has been seen
    /// already.
    fn admit(&mut self, name: &str, part: &Results) -> Result<(), Error> {
        let shard = part.header.shard;
        let first_shard = self.first_header.shard;
        let mut difference = self.first_header.difference(&part.header);
        if difference.is_none() && shard.of != first_shard.of {
            difference = Some(format!("they are shards {first_shard} and {shard}"));
        }
        if let Some(difference) = difference {
            let first_name = &self.first_name;
            return Err(ErrorKind::Invalid.because(format!(
                "{first_name} and {name} are not parts of one run: {difference}"
            )));
        }
        if let Some(other) = self.names_by_shard.insert(shard.index, name.into()) {
            return Err(ErrorKind::Invalid.because(format!(
                "shard {shard} is doubled: it is in both {other} and {name}"
            )));
        }
        if !part.is_complete() {
            let counts = format!(
                "{} of {} records",
                part.len(),
                part.header.expected_records()
            );
            self.unfinished.push(message![
                format!("{name} is unfinished, with {counts} ("),
                Setting::Resume,
                " finishes it)"
            ]);
        }
        Ok(())
    }

    /// Fails if a shard is unfinished or missing.
    fn check_complete(self) -> Result<(), Error> {
        const MOST_NAMED: usize = 10;
        let count = self.first_header.shard.of;
        let missing = (1..=count).filter(|index| !self.names_by_shard.contains_key(index));
        let mut faults = self.unfinished;
        for index in missing.take(MOST_NAMED) {
            faults.push(format!("shard {index}/{count} is missing").into());
        }
        if faults.is_empty() {
            return Ok(());
        }
        let advice = message!["; to report on what there is, say ", Setting::Partial];
        Err(ErrorKind::Invalid.because(Message::join(faults, "; ").then(advice)))
    }
}
