//! Writing a formula for a problem of your own. `sat/families/` has three worked examples.

use std::fmt;
use std::io::{self, Write};

use super::dimacs::{Legend, Parsed, Writer};
use super::{Amo, ClauseSink, Formula, FreshVars, Lit, Size, Variables};
use crate::base::error::{Error, ErrorKind};

const MOST_NAMED_VARIABLES: usize = 1_000_000;
const MOST_CLAUSES: usize = 20_000_000;

/// A formula that is being written, with a name for each variable that means something. Those are
/// its *shown* variables; the rest are *auxiliaries*. It displays as DIMACS, and converts into a
/// [`Cnf`](crate::cnf::Cnf).
///
/// It may have a million named variables and 20 million clauses. A call that would pass either
/// limit is an error.
///
/// ```
/// use sudolab::Amo;
/// use sudolab::cnf::NamedFormula;
///
/// let mut lunch = NamedFormula::new("What to have for lunch");
/// let soup = lunch.variable("soup")?;
/// let salad = lunch.variable("salad")?;
/// lunch.rule("there is one starter");
/// lunch.exactly_one(&[soup, salad], Amo::Pairwise)?;
/// assert_eq!(
///     lunch.to_string(),
///     "c What to have for lunch\nc clauses 1-2: there is one starter\n\
///      c var 1 soup\nc var 2 salad\nc p show 1 2 0\np cnf 2 2\n1 2 0\n-1 -2 0\n"
/// );
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedFormula {
    title: String,
    formula: Formula,
    fresh: FreshVars,
    /// The named variables, as their positive literals.
    names: Vec<(Lit, String)>,
    rules: Vec<Rule>,
}

/// What a run of clauses says. The run ends where the next one starts.
#[derive(Clone, Debug)]
struct Rule {
    text: String,
    first_clause: usize,
}

impl NamedFormula {
    /// A formula with no variables and no clauses. The title becomes its first comment.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.into(),
            formula: Formula::default(),
            fresh: FreshVars::after(0),
            names: Vec::new(),
            rules: Vec::new(),
        }
    }

    /// A new shown variable, as its positive literal. Variables are numbered in the order in which
    /// they are made.
    pub fn variable(&mut self, name: &str) -> Result<Lit, Error> {
        self.check_room_for_names(1)?;
        let lit = self.fresh.lit();
        self.names.push((lit, name.into()));
        Ok(lit)
    }

    /// A table of new shown variables, numbered row by row. The one at `[0][2]` is called
    /// `name(1,3)`.
    pub fn table(
        &mut self,
        name: &str,
        rows: usize,
        columns: usize,
    ) -> Result<Vec<Vec<Lit>>, Error> {
        self.check_room_for_names(rows.saturating_mul(columns.max(1)))?;
        let mut table = Vec::new();
        for row in 1..=rows {
            let variable = |column| self.variable(&format!("{name}({row},{column})"));
            table.push((1..=columns).map(variable).collect::<Result<_, _>>()?);
        }
        Ok(table)
    }

    /// A new variable that has no name and is not shown, as its positive literal.
    pub fn auxiliary(&mut self) -> Lit {
        self.fresh.lit()
    }

    /// Says in words what the next clauses state. It becomes a comment.
    pub fn rule(&mut self, text: &str) {
        self.rules.push(Rule {
            text: text.into(),
            first_clause: self.formula.len(),
        });
    }

    /// States that at least one of these literals is true.
    pub fn clause(&mut self, lits: &[Lit]) -> Result<(), Error> {
        self.check_room_for_clauses(1)?;
        self.formula.add_clause(lits);
        Ok(())
    }

    /// States that at most one of these literals is true. Most schemes bring in auxiliaries.
    pub fn at_most_one(&mut self, lits: &[Lit], scheme: Amo) -> Result<(), Error> {
        // Only the pairwise scheme grows so fast that it must be measured before it is written.
        if scheme == Amo::Pairwise {
            let pairs = lits.len().saturating_mul(lits.len().saturating_sub(1)) / 2;
            self.check_room_for_clauses(pairs)?;
        }
        scheme.encode(lits, &mut self.fresh, &mut self.formula);
        self.check_room_for_clauses(0)
    }

    /// States that exactly one of these literals is true.
    pub fn exactly_one(&mut self, lits: &[Lit], scheme: Amo) -> Result<(), Error> {
        self.clause(lits)?;
        self.at_most_one(lits, scheme)
    }

    /// The clauses so far.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// Writes it as DIMACS. Every comment stands before the header, where any solver takes it.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(out);
        writer.comment(&self.title);
        for (position, rule) in self.rules.iter().enumerate() {
            let next_rule = self.rules.get(position + 1);
            let end = next_rule.map_or(self.formula.len(), |next| next.first_clause);
            match end - rule.first_clause {
                0 => {}
                1 => writer.comment(&format!("clause {end}: {}", rule.text)),
                _ => {
                    let first = rule.first_clause + 1;
                    writer.comment(&format!("clauses {first}-{end}: {}", rule.text));
                }
            }
        }
        writer.legend(&self.legend());
        writer.whole_formula(&self.formula, self.size().vars)
    }

    /// The formula as if it had been read from a file with a clause on each line.
    pub(crate) fn into_parsed(self) -> Parsed {
        Parsed {
            legend: self.legend(),
            declared: self.size(),
            ..Parsed::from(self.formula)
        }
    }

    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        for (lit, name) in &self.names {
            legend.set_name(lit.var(), name);
        }
        let named = self.names.iter().map(|(lit, _)| lit.var());
        legend.show(Variables::from_iter(named));
        legend
    }

    /// A variable counts even if it is in no clause.
    fn size(&self) -> Size {
        let mut size = self.formula.size();
        size.vars = size.vars.max(self.fresh.used());
        size
    }

    fn check_room_for_names(&self, count: usize) -> Result<(), Error> {
        if count > MOST_NAMED_VARIABLES - self.names.len() {
            let fault = "the formula would have over a million named variables, the limit";
            return Err(ErrorKind::Unsupported.because(fault));
        }
        Ok(())
    }

    fn check_room_for_clauses(&self, count: usize) -> Result<(), Error> {
        if self.formula.len().saturating_add(count) > MOST_CLAUSES {
            return Err(ErrorKind::Unsupported.because(format!(
                "the formula would have over {} million clauses, the limit; \
                 the at-most-one schemes with the fewest are product and sequential",
                MOST_CLAUSES / 1_000_000
            )));
        }
        Ok(())
    }
}

impl fmt::Display for NamedFormula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
