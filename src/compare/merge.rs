//! Joining the shards of a run.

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
        let invalid = |message: String| ErrorKind::Invalid.because(message);
        let mut parts = parts.into_iter().peekable();
        let (first_name, first) = parts
            .peek()
            .map(|(name, part)| (name.clone(), part.header.clone()))
            .ok_or_else(|| invalid("there are no results to merge".into()))?;
        let (mut merged, mut names_by_shard, mut missing) =
            (None::<Self>, HashMap::new(), Vec::new());
        for (name, mut part) in parts {
            let header = &part.header;
            let splits = (header.shard.of != first.shard.of)
                .then(|| format!("they are shards {} and {}", first.shard, header.shard));
            if let Some(difference) = first.difference(header).or(splits) {
                return Err(invalid(format!(
                    "{first_name} and {name} are not parts of one run: {difference}"
                )));
            }
            if let Some(other) = names_by_shard.insert(header.shard.index, name.clone()) {
                return Err(invalid(format!(
                    "shard {} is doubled: it is in both {other} and {name}",
                    header.shard
                )));
            }
            if !part.is_complete() {
                let counts = format!("{} of {} records", part.len(), header.expected_records());
                missing.push(message![
                    format!("{name} is unfinished, with {counts} ("),
                    Setting::Resume,
                    " finishes it)"
                ]);
            }
            match &mut merged {
                Some(merged) => merged.absorb(part)?,
                None => {
                    part.header = Header {
                        shard: Shard::WHOLE,
                        ..part.header
                    };
                    merged = Some(part);
                }
            }
        }
        let absent = (1..=first.shard.of).filter(|index| !names_by_shard.contains_key(index));
        missing.extend(
            absent
                .take(10)
                .map(|index| format!("shard {index}/{} is missing", first.shard.of).into()),
        );
        if !missing.is_empty() && gaps == Gaps::Refuse {
            let advice = message!["; to report on what there is, say ", Setting::Partial];
            return Err(ErrorKind::Invalid.because(Message::join(missing, "; ").then(advice)));
        }
        Ok(merged.expect("there was a first part"))
    }

    fn absorb(&mut self, part: Self) -> Result<(), Error> {
        for machine in part
            .header
            .other_machines
            .iter()
            .chain([&part.header.machine])
        {
            if *machine != self.header.machine && !self.header.other_machines.contains(machine) {
                self.header.other_machines.push(machine.clone());
            }
        }
        part.records().try_for_each(|record| self.push(&record))
    }
}
