//! The implication graph of one conflict, from the conflict back to the cut that gives the learned clause.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ImplicationGraph {
    /// In the order that they were set, and then the conflict.
    pub nodes: Vec<Node>,
    /// Each guess in force at the conflict.
    pub guesses: Vec<String>,
    /// How many of those the backjump keeps.
    pub kept: usize,
    pub learned: String,
    /// What the learned clause forces after the backjump.
    pub asserted: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Node {
    pub label: String,
    pub words: String,
    pub level: usize,
    pub role: Role,
    /// The positions of the nodes that forced it. Those before the cut have none.
    pub causes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// The one literal before the cut that was set under the last guess.
    Uip,
    /// Any other before the cut. The learned clause says that these and the UIP are not all true.
    Blamed,
    Implied,
    Conflict,
}
