//! Variables and literals.
//!
//! A literal is packed into one number, its *code*: the variable's index, and then one bit that is 1
//! for a negation. So negating flips the lowest bit, and a code can index a table of literals.
//!
//! ```text
//!  31                  1   0             DIMACS    1   -1    2   -2    3
//! ┌──────────────────────┬─────────┐     index     0    0    1    1    2
//! │ the variable's index │ negated │     code      0    1    2    3    4
//! └──────────────────────┴─────────┘
//! ```

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A Boolean variable. DIMACS numbers them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// The zero-based position: one less than the DIMACS number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that is true when this variable has this value.
    #[inline]
    pub fn lit(self, value: bool) -> Lit {
        Lit((self.0 << 1) | u32::from(!value))
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lit(true).fmt(f)
    }
}

/// A variable or its negation. It displays and serializes as in DIMACS, and `!` negates it.
///
/// ```
/// let lit = sudolab::Lit::from_dimacs(7).unwrap();
/// assert_eq!((!lit).to_dimacs(), -7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// The literal with this DIMACS number. There is none for 0, which ends a clause, nor for
    /// `i32::MIN`.
    pub fn from_dimacs(number: i32) -> Option<Self> {
        let index = number.checked_abs()?.cast_unsigned().checked_sub(1)?;
        Some(Var(index).lit(number > 0))
    }

    /// The variable's number, negative for a negation.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        let number = (self.var().0 + 1).cast_signed();
        if self.is_positive() { number } else { -number }
    }

    /// The variable.
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether this is the variable itself, and not its negation.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// A position in a table with two entries for each variable, the positive literal first.
    #[inline]
    pub(crate) fn code(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

impl Serialize for Lit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.to_dimacs())
    }
}

impl<'de> Deserialize<'de> for Lit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i32::deserialize(deserializer)?;
        Self::from_dimacs(number)
            .ok_or_else(|| serde::de::Error::custom(format!("{number} is no literal")))
    }
}

/// Hands out variables that nothing uses yet.
#[derive(Clone, Debug)]
pub(crate) struct FreshVars {
    used: usize,
}

impl FreshVars {
    /// Starts after the first `used` variables.
    pub fn after(used: usize) -> Self {
        Self { used }
    }

    /// A new variable, as its positive literal.
    pub fn lit(&mut self) -> Lit {
        let var = Var::from_index(self.used);
        self.used += 1;
        var.lit(true)
    }

    pub fn lits(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.lit()).collect()
    }

    pub fn used(&self) -> usize {
        self.used
    }
}

/// How many bits it takes to tell this many things apart: ⌈log₂ count⌉.
pub(crate) fn bits_for(count: usize) -> usize {
    count.next_power_of_two().ilog2() as usize
}
