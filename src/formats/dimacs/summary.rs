//! A formula's variables and clauses, counted by the kind of rule that they state.

use std::fmt;

use serde::Serialize;

use crate::base::wording::plain_table;
use crate::encode::{Encoder, Origin, OriginSink, Stopped};
use crate::puzzle::Rules;
use crate::sat::cnf::{Amo, ClauseSink, FreshVars, Lit, Size};

/// A formula's size, taken apart. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The first family has the variables of the cells, and no clause.
    pub families: Vec<Family>,
}

/// The clauses that state one kind of rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Family {
    /// The rule, in words.
    pub name: &'static str,
    /// The variables that these clauses are the first to use.
    pub variables: usize,
    /// The number of these clauses.
    pub clauses: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = Family {
            name: "total",
            variables: self.families.iter().map(|family| family.variables).sum(),
            clauses: self.families.iter().map(|family| family.clauses).sum(),
        };
        let row = |family: &Family| {
            vec![
                family.name.into(),
                family.variables.to_string(),
                family.clauses.to_string(),
            ]
        };
        f.write_str(&plain_table(
            &["family", "variables", "clauses"],
            self.families.iter().chain([&total]).map(row),
        ))
    }
}

/// A sink that counts, and makes a [`Summary`].
pub(super) struct FamilyCounter<'a> {
    rules: &'a Rules,
    families: Vec<Family>,
    /// The position of the family whose clauses are being written.
    current: usize,
    /// The size of the formula so far.
    size: Size,
    /// The part of that size which has been credited to families.
    credited: Size,
}

impl<'a> FamilyCounter<'a> {
    pub fn new(encoder: &'a Encoder) -> Self {
        let cells = Family {
            name: "the cells' own variables",
            variables: encoder.cell_var_count(),
            clauses: 0,
        };
        let size = Size {
            vars: cells.variables,
            clauses: 0,
        };
        Self {
            rules: encoder.puzzle().rules(),
            families: vec![cells],
            current: 0,
            size,
            credited: size,
        }
    }

    pub fn finish(mut self) -> Summary {
        self.credit_current_family();
        // A rule that the reduction has settled is begun, but then has no clause.
        let has_something = |family: &Family| family.clauses > 0 || family.variables > 0;
        let rules = self.families.split_off(1);
        self.families
            .extend(rules.into_iter().filter(has_something));
        Summary {
            families: self.families,
        }
    }

    fn credit_current_family(&mut self) {
        let family = &mut self.families[self.current];
        family.variables += self.size.vars - self.credited.vars;
        family.clauses += self.size.clauses - self.credited.clauses;
        self.credited = self.size;
    }
}

impl OriginSink for FamilyCounter<'_> {
    fn begin(&mut self, origin: Origin) {
        self.credit_current_family();
        let name = origin.family(self.rules);
        let known = self.families.iter().position(|family| family.name == name);
        self.current = known.unwrap_or(self.families.len());
        if known.is_none() {
            self.families.push(Family {
                name,
                variables: 0,
                clauses: 0,
            });
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.size.add_clause(clause);
        Ok(())
    }

    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        amo.encode(lits, fresh, &mut self.size);
        Ok(())
    }
}
