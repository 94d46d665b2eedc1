//! The few statements from which every encoding is built.

use std::ops::Not;

use smallvec::SmallVec;

use super::{Helper, Origin, OriginSink};
use crate::sat::cnf::{Amo, FreshVars, Lit};

/// A literal, or what stands in its place when its value is known before the formula is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Open(Lit),
    Known(bool),
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Open(lit) => Self::Open(!lit),
            Self::Known(value) => Self::Known(!value),
        }
    }
}

impl Truth {
    /// A true literal makes a whole clause needless, which is `None`, and a false one drops out of it.
    pub fn clause(parts: impl IntoIterator<Item = Self>) -> Option<SmallVec<[Lit; 8]>> {
        let mut open = SmallVec::new();
        for part in parts {
            match part {
                Self::Open(lit) => open.push(lit),
                Self::Known(true) => return None,
                Self::Known(false) => {}
            }
        }
        Some(open)
    }
}

pub struct Clauses<'a, S> {
    pub sink: &'a mut S,
    pub fresh: FreshVars,
    pub amo: Amo,
}

impl<'a, S: OriginSink> Clauses<'a, S> {
    /// Auxiliary variables are numbered after the `cell_vars`.
    pub fn new(sink: &'a mut S, cell_vars: usize, amo: Amo) -> Self {
        Self {
            sink,
            fresh: FreshVars::after(cell_vars),
            amo,
        }
    }

    /// One clause: at least one of these literals is true.
    #[inline]
    pub fn state(&mut self, origin: Origin, clause: &[Lit]) -> Result<(), S::Stop> {
        self.sink.begin(origin)?;
        self.sink.add_clause(clause);
        Ok(())
    }

    /// As [`Self::state`], for literals of which some may be known.
    #[inline]
    pub fn any(
        &mut self,
        origin: Origin,
        parts: impl IntoIterator<Item = Truth>,
    ) -> Result<(), S::Stop> {
        Truth::clause(parts).map_or(Ok(()), |clause| self.state(origin, &clause))
    }

    /// A new auxiliary variable.
    pub fn helper(&mut self, meaning: Helper) -> Lit {
        let lit = self.fresh.lit();
        self.sink.introduce(lit.var(), meaning);
        lit
    }

    /// `whole` is true exactly when one of the `parts` is.
    pub fn define_as_any(
        &mut self,
        origin: Origin,
        whole: Lit,
        parts: &[Lit],
    ) -> Result<(), S::Stop> {
        self.state(origin, &[&[!whole], parts].concat())?;
        parts
            .iter()
            .for_each(|&part| self.sink.add_clause(&[!part, whole]));
        Ok(())
    }

    #[inline]
    pub fn at_most_one(&mut self, origin: Origin, lits: &[Lit]) -> Result<(), S::Stop> {
        self.sink.begin(origin)?;
        if S::TAKES_SETS {
            self.sink.add_set(lits);
        } else {
            self.amo.encode(lits, &mut self.fresh, self.sink);
        }
        Ok(())
    }
}
