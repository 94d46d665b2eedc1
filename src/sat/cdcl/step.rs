//! What the solver tells an observer, such as a trace or a proof.

use crate::sat::cnf::Lit;

/// Something that the solver did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// This literal is decided on, or assumed.
    Decide(Lit),
    /// This clause forced its first literal.
    Forced(Vec<Lit>),
    /// This clause is false.
    Conflict(Vec<Lit>),
    /// This clause is learned, and the solver jumps back to this level, where the clause forces its
    /// first literal.
    Learn(Vec<Lit>, usize),
    /// Every decision is taken back.
    Restart,
    /// This learned clause is deleted.
    Forget(Vec<Lit>),
}
