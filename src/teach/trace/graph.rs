//! The *implication graph* of one conflict, in the form that the player draws.
//!
//! A node is a true literal, and an edge runs to it from each literal that forced it. A learned
//! clause is a *cut* through this graph: every path from a guess to the conflict passes one of the
//! literals that the clause negates. Only those literals, and what lies between them and the
//! conflict, are kept here. A literal's *level*, written after an @, is the number of guesses that
//! were in force when it was set.
//!
//! ```text
//!   a@1 (blamed) ───→ f@3 (implied) ──┐
//!                  ↗                  ↓
//!   e@3 (UIP) ────                 conflict        learned: ¬e ∨ ¬a ∨ ¬b
//!                  ↘                  ↑
//!   b@1 (blamed) ───→ g@3 (implied) ──┘
//! ```

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ImplicationGraph {
    /// The literals in the order that they were set, and then the conflict.
    pub nodes: Vec<Node>,
    /// The label of each guess that was in force at the conflict.
    pub guesses: Vec<String>,
    /// How many of those guesses the backjump keeps.
    pub kept: usize,
    /// The learned clause, in words.
    pub learned: String,
    /// What the learned clause forces after the backjump, in words.
    pub asserted: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Node {
    /// The short form that is drawn, such as "r1c7=5".
    pub label: String,
    /// The long form, such as "r1c7 is 5".
    pub words: String,
    pub level: usize,
    pub role: Role,
    /// The positions in `nodes` of the literals that forced this one. A literal of the cut has
    /// none, as the graph goes back no further.
    pub causes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// The *first unique implication point*: the cut's one literal of the conflict's level.
    Uip,
    /// Another literal of the cut. The learned clause says that these and the UIP are not all true.
    Blamed,
    /// A literal between the cut and the conflict.
    Implied,
    Conflict,
}
