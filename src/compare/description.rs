//! What a run's header says of a contender, beyond its name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::solve::engines::Approach;

/// Where a contender's code comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// It is all part of sudolab.
    BuiltIn,
    /// Our formula goes to an outside SAT solver.
    OutsideSolver,
    /// It is an [`OwnEngine`](super::OwnEngine).
    Own,
    /// It is an outside program that takes the grid.
    Program,
}

/// What stood behind a contender's name when a run began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// What its label stands for, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_name: Option<String>,
    /// Its side.
    pub approach: Approach,
    /// Whose code it is.
    pub origin: Origin,
    /// The SHA-256 of each formula, program and script that it is made of, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fingerprints: BTreeMap<String, String>,
}

impl Description {
    /// Says how the contender of this name differs from one run to another, if it does. The header
    /// of an earlier release has no description.
    pub(super) fn difference(
        name: &str,
        ours: Option<&Self>,
        theirs: Option<&Self>,
    ) -> Option<String> {
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            let known = ours.or(theirs)?;
            let part = known
                .full_name
                .as_ref()
                .or(known.fingerprints.keys().next())?;
            return Some(format!(
                "an earlier release did not record whether {name} had the same {part}, so start afresh"
            ));
        };
        if ours.full_name != theirs.full_name || ours.origin != theirs.origin {
            let [ours, theirs] =
                [ours, theirs].map(|description| description.full_name.as_deref().unwrap_or(name));
            return Some(format!(
                "{name} names two different engines: {ours} and {theirs}"
            ));
        }
        // A file that only one of the runs found is the program's output, such as a log.
        for (part, our_fingerprint) in &ours.fingerprints {
            if let Some(their_fingerprint) = theirs.fingerprints.get(part)
                && their_fingerprint != our_fingerprint
            {
                return Some(format!(
                    "{name} is no longer the same engine, as {part} has changed"
                ));
            }
        }
        None
    }
}
