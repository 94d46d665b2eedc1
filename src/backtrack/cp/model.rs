//! The model: which propagators a puzzle gets. To *post* a propagator is to add it to the model.

use std::sync::Arc;

use super::cell_id::CellId;
use super::domain::Domain;
use super::implied::implied_sums;
use super::options::Strength;
use super::propagators::{Clique, Crossings, Graph, Matching, PairTable, Propagator, Sum};
use crate::backtrack::candidates::Cause;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, GroupId, Linear, Pair, Predicate, Primitive, Rules};

/// How much is to be deduced.
#[derive(Clone, Copy)]
pub struct Reasoning {
    /// With `None`, units get no propagator, and so yield only naked singles.
    pub strength: Option<Strength>,
    pub uses_implied_sums: bool,
}

/// A propagator, with the cells that it watches and the rule that it stands for.
#[derive(Clone)]
pub struct Posted<D> {
    pub scope: Vec<CellId>,
    pub cause: Cause,
    pub propagator: Propagator<D>,
}

impl<D> Posted<D> {
    pub fn sum(linear: &Linear, cause: Cause, rules: &Rules) -> Self {
        Self {
            scope: CellId::list(&Vec::from_iter(linear.cells()), rules.side()),
            cause,
            propagator: Propagator::Sum(Sum::new(linear, rules)),
        }
    }
}

/// Returns the propagators of some rules, the cheapest first.
pub fn propagators_of<D: Domain>(
    rules: &Rules,
    reasoning: Reasoning,
    alarm: &Alarm,
) -> Result<Vec<Posted<D>>, GaveUp> {
    let mut model = Model {
        rules,
        posted: Vec::new(),
        last_table: None,
    };
    for primitives in rules.primitives().chunk_by(|a, b| a.source == b.source) {
        // Splitting a long sum into parts, or copying an automaton, can be a long job.
        alarm.check()?;
        model.post_stated_rule(primitives);
    }
    if reasoning.uses_implied_sums {
        for linear in implied_sums(rules, alarm)? {
            model.post_sum(&linear, Cause::Sum);
        }
    }
    if let Some(strength) = reasoning.strength {
        for unit in (0..rules.units().len()).map(GroupId::from_index) {
            alarm.work(rules.side().pow(2))?;
            model.post_unit(unit, strength);
        }
    }
    let mut posted = model.posted;
    posted.sort_by_cached_key(|posted| (posted.propagator.cost_rank(), posted.scope.len()));
    Ok(posted)
}

struct Model<'a, D> {
    rules: &'a Rules,
    posted: Vec<Posted<D>>,
    /// The pairs of one rule come one after another, and share a table.
    last_table: Option<(&'a Pair, Arc<PairTable<D>>)>,
}

impl<'a, D: Domain> Model<'a, D> {
    fn post(&mut self, cells: &[Cell], cause: Cause, propagator: Propagator<D>) {
        self.posted.push(Posted {
            scope: CellId::list(cells, self.rules.side()),
            cause,
            propagator,
        });
    }

    /// Takes all the primitives to which one rule was lowered.
    fn post_stated_rule(&mut self, primitives: &'a [Primitive]) {
        let cause = Cause::from(primitives[0].source);
        for primitive in primitives {
            match &primitive.predicate {
                // The store starts without the digits that this forbids.
                Predicate::Domain(..) => {}
                Predicate::Pair(pair) => {
                    let table = self.table_of(pair);
                    self.post(&pair.cells, cause, Propagator::Pair(table));
                }
                Predicate::Linear(linear) => self.post_sum(linear, cause),
                Predicate::Diagram(diagram) => {
                    let graph = Graph::new(diagram);
                    self.post(&diagram.cells, cause, Propagator::Diagram(graph));
                }
            }
        }
        if let Some(clique) = Clique::find(primitives, self.rules.side()) {
            self.post(&clique.cells, cause, Propagator::Sets(clique.sets));
        }
    }

    fn table_of(&mut self, pair: &'a Pair) -> Arc<PairTable<D>> {
        if let Some((last, table)) = &self.last_table
            && last.shares_table_with(pair)
        {
            return Arc::clone(table);
        }
        let table = Arc::new(PairTable::new(pair, self.rules.side()));
        self.last_table = Some((pair, Arc::clone(&table)));
        table
    }

    fn post_sum(&mut self, linear: &Linear, cause: Cause) {
        self.posted.push(Posted::sum(linear, cause, self.rules));
    }

    /// Each strength includes the weaker ones, which find the easy removals more cheaply.
    fn post_unit(&mut self, unit: GroupId, strength: Strength) {
        let rules = self.rules;
        let cells = &rules.units()[unit.index()].cells;
        self.post(cells, Cause::Unit(unit), Propagator::HiddenSingles);
        if strength >= Strength::Locked {
            let crossings = Crossings::new(unit, rules);
            self.post(cells, Cause::Locked(unit), Propagator::Locked(crossings));
        }
        if strength >= Strength::Matching {
            let matching = Matching::new(rules.side());
            self.post(cells, Cause::Unit(unit), Propagator::Matching(matching));
        }
    }
}
