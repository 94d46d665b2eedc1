//! The *reference*: the formula that is known to be right, and the variables that it shows.

use std::sync::Arc;

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Setting, message};
use crate::formats::text::Cnf;
use crate::sat::cnf::Variables;

/// What formulas are marked against. One serves a whole class.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reference {
    /// Each audit keeps the file, for the names of its variables.
    file: Arc<Cnf>,
    shown: Variables,
    says_what_is_shown: bool,
    pub(super) is_strict: bool,
}

impl Reference {
    /// Formulas will be compared on the variables that this one [shows](Cnf::shown), or else on
    /// [all of its variables](Cnf::variables). [`Cnf::showing`] chooses others.
    pub fn new(file: Cnf) -> Result<Self, Error> {
        let subject = format!("{} ", file.name);
        if file.counted_from_zero().is_some() {
            return Err(ErrorKind::Invalid
                .because(subject + "has a variable 0, so it cannot be a reference"));
        }
        file.check_is_a_formula()?;
        let stated = file.shown()?;
        let says_what_is_shown = stated.is_some();
        let shown = stated.unwrap_or_else(|| file.variables());
        if shown.is_empty() {
            return Err(ErrorKind::Invalid.because(message![
                subject,
                "shows no variable, so there is nothing to compare; see ",
                Setting::Show
            ]));
        }
        let used = file.formula().vars();
        if !file.formula().is_empty() && !used.iter().any(|&var| shown.contains(var)) {
            return Err(ErrorKind::Invalid.because(message![
                subject,
                "has no shown variable in any clause, so there is nothing to compare; see ",
                Setting::Show
            ]));
        }
        Ok(Self {
            file: Arc::new(file),
            shown,
            says_what_is_shown,
            is_strict: false,
        })
    }

    /// If the reference has no model, any formula without one is equivalent to it. Being strict
    /// leaves the mark undecided for one that seems to [state other rules](crate::cnf::audit::Unsatisfiable).
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// The formula.
    pub fn file(&self) -> &Cnf {
        &self.file
    }

    /// The variables on which formulas are compared.
    pub fn shown(&self) -> &Variables {
        &self.shown
    }

    pub(super) fn says_what_is_shown(&self) -> bool {
        self.says_what_is_shown
    }
}
