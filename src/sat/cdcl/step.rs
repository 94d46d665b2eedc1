//! What the solver tells an observer, such as a trace or a proof.

use crate::sat::cnf::Lit;

/// Something that the solver did. A clause's first two literals are the ones that it watches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The formula's next clause is kept in this form, which lacks the literals that are false
    /// already. It is `None` if the clause is dropped, as it is sure to be true.
    Load(Option<Vec<Lit>>),
    /// This literal is decided on, or assumed.
    Decide(Lit),
    /// This clause forced its first literal.
    Forced(Vec<Lit>),
    /// This clause now watches its second literal in place of this one, which is false.
    MoveWatch(Vec<Lit>, Lit),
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
