//! Clauses that share auxiliary variables, on their own.

use crate::cnf::{ClauseSink, Formula, FreshVars, Lit, Model, Var};
use crate::sat::Oracle;
use crate::search::{GaveUp, Meter};

/// A cluster in a small solver of its own, with a switch on each clause so that blame can be laid.
pub struct Cluster<'a> {
    clauses: &'a [usize],
    /// The submission's variables, ascending. A position here is the number in the small solver.
    vars: Vec<Var>,
    /// The positive literals of the fixed ones among them.
    pub inputs: Vec<Lit>,
    switches: Vec<Lit>,
    oracle: Oracle,
}

impl<'a> Cluster<'a> {
    pub fn new(formula: &Formula, clauses: &'a [usize], is_fixed: &[bool]) -> Self {
        let mut vars: Vec<Var> =
            clauses.iter().flat_map(|&index| formula.clause(index)).map(|lit| lit.var()).collect();
        vars.sort_unstable();
        vars.dedup();
        let inputs = vars.iter().filter(|var| is_fixed[var.index()]).map(|var| var.lit(true)).collect();
        let switches = FreshVars::after(vars.len()).lits(clauses.len());
        let mut cluster = Self { clauses, vars, inputs, switches, oracle: Oracle::new(Formula::default()) };
        for (position, &index) in clauses.iter().enumerate() {
            let clause: Vec<Lit> = formula
                .clause(index)
                .iter()
                .map(|&lit| cluster.local(lit))
                .chain([!cluster.switches[position]])
                .collect();
            cluster.oracle.add_clause(&clause);
        }
        cluster
    }

    pub fn local(&self, lit: Lit) -> Lit {
        Var::from_index(self.vars.partition_point(|&var| var < lit.var())).lit(lit.is_positive())
    }

    fn input_values(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Lit> {
        self.inputs.iter().map(|&lit| self.local(if is_true(lit) { lit } else { !lit })).collect()
    }

    /// Values for the auxiliaries, in local numbers, that suit these inputs.
    pub fn suit(
        &mut self,
        is_true: impl Fn(Lit) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Model>, GaveUp> {
        self.oracle.ask(&[self.input_values(is_true), self.switches.clone()].concat(), meter)
    }

    /// A minimal set of the clauses that no values suit, for inputs that the whole cluster rejects.
    pub fn blame(mut self, is_true: impl Fn(Lit) -> bool, meter: &mut Meter) -> Result<Vec<usize>, GaveUp> {
        self.input_values(is_true).into_iter().for_each(|lit| self.oracle.add_clause(&[lit]));
        let core = self.oracle.minimal_core(&self.switches, meter)?;
        Ok(core.iter().map(|switch| self.clauses[switch.var().index() - self.vars.len()]).collect())
    }
}
