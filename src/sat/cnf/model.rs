//! Values for variables, as a solver reports them.

use serde::{Serialize, Serializer};

use super::{Lit, Var};

/// Values for variables. Collect one from the literals that a solver reports as true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// Indexed by variable.
    values: Vec<Option<bool>>,
}

impl Model {
    /// A literal's value, or `None` if the model leaves its variable out.
    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        let var_value = self.values.get(lit.var().index()).copied().flatten()?;
        Some(var_value == lit.is_positive())
    }

    /// Whether a literal is true. Solvers leave out the variables that are in no clause, and those
    /// count as false.
    #[inline]
    pub(crate) fn holds(&self, lit: Lit) -> bool {
        self.value(lit).unwrap_or(!lit.is_positive())
    }

    /// Makes a literal true.
    pub(crate) fn set(&mut self, lit: Lit) {
        let index = lit.var().index();
        if self.values.len() <= index {
            self.values.resize(index + 1, None);
        }
        self.values[index] = Some(lit.is_positive());
    }

    /// The true literals, by rising variable.
    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.values
            .iter()
            .enumerate()
            .filter_map(|(index, value)| value.map(|value| Var::from_index(index).lit(value)))
    }

    pub(crate) fn unset(&mut self, var: Var) {
        self.values[var.index()] = None;
    }

    /// The number of the highest variable that has been given a value.
    pub(crate) fn var_count(&self) -> usize {
        self.values.len()
    }
}

impl FromIterator<Lit> for Model {
    fn from_iter<I: IntoIterator<Item = Lit>>(lits: I) -> Self {
        let mut model = Self::default();
        for lit in lits {
            model.set(lit);
        }
        model
    }
}

impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.lits())
    }
}
