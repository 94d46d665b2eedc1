//! Running the propagators until none can remove a value, or one meets a conflict.
//!
//! The cheapest go first, and each stage waits until those before it have nothing left to do. So a
//! dear propagator runs once after many removals, and a removal gets the simplest reason there is.
//!
//! 1. The peers of a filled cell lose its value.
//! 2. Each removal is followed up: the units' places find hidden singles and locked candidates, and
//!    the arcs from its variable run.
//! 3. The set variables are matched with their cells.
//! 4. The learned clauses are visited.
//! 5. The sums and the diagrams run.
//!
//! A propagator of stage 3 or 5 waits on an *agenda* from the time that one of its variables changes.

use super::clauses::Clauses;
use super::model::{Model, Posted, Propagator};
use super::options::LcgOptions;
use super::propagators::diagram::Marks;
use super::propagators::groups::Groups;
use super::propagators::pair::PairArc;
use super::queue::Queue;
use super::store::{Conflict, Inquiry, Literal, Reason, Removal, Store, Variable};
use crate::backtrack::cp::Domain;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::Rules;

/// Everything that removes values, and can say why.
#[derive(Clone)]
pub struct Network<D> {
    pub groups: Groups<D>,
    pub clauses: Clauses<D>,
    pub arcs: Vec<Posted<PairArc<D>>>,
    pub propagators: Vec<Posted<Propagator<D>>>,
    marks: Marks,
    /// For each guess in force, the point to which the groups return when it is taken back.
    level_marks: Vec<usize>,
    /// Indexed by variable.
    watchers: Vec<Watchers>,

    /// The next removals on the trail for stage 1 and for stage 2.
    next_for_peers: usize,
    next_for_places: usize,
    /// The variables that wait for stage 4, and the values that each has lost since its last turn.
    changed: Queue<Variable>,
    lost: Vec<D>,
    set_agenda: Queue<u32>,
    agenda: Queue<u32>,
    /// For each propagator, the values that its cells have lost since its last run. It is on the agenda
    /// just if there are any.
    touched: Vec<D>,
    cell_count: usize,
    /// For each propagator, about how much work a run is.
    costs: Vec<usize>,
}

/// What is woken when one variable changes, as positions in the network's lists.
#[derive(Clone, Default)]
struct Watchers {
    arcs: Vec<u32>,
    sets: Vec<u32>,
    others: Vec<u32>,
}

/// Why propagation ended before its fixpoint.
pub enum Setback {
    Conflict(Conflict),
    GaveUp(GaveUp),
}

impl From<Conflict> for Setback {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<GaveUp> for Setback {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl<D: Domain> Network<D> {
    pub fn new(
        model: Model<D>,
        rules: &Rules,
        options: LcgOptions,
        alarm: &Alarm,
    ) -> Result<(Self, Store<D>), GaveUp> {
        let variable_count = model.domains.len();
        let mut groups = Groups::new(rules, &model.domains, alarm)?;
        if options.locked {
            groups.find_crossings(alarm)?;
        }
        let cost = |posted: &Posted<Propagator<D>>| match &posted.propagator {
            Propagator::Diagram(diagram) => diagram.size(),
            Propagator::Sets(_) | Propagator::Sum(_) => posted.scope.len() * rules.side(),
        };
        let network = Self {
            groups,
            clauses: Clauses::new(variable_count),
            marks: Marks::default(),
            level_marks: Vec::new(),
            watchers: watchers_of(&model),
            set_agenda: Queue::new(model.propagators.len()),
            next_for_peers: 0,
            next_for_places: 0,
            changed: Queue::new(variable_count),
            lost: vec![D::EMPTY; variable_count],
            agenda: Queue::new(model.propagators.len()),
            touched: vec![D::EMPTY; model.propagators.len()],
            cell_count: rules.side().pow(2),
            costs: model.propagators.iter().map(cost).collect(),
            arcs: model.arcs,
            propagators: model.propagators,
        };
        Ok((network, Store::new(model.domains)))
    }

    /// The first propagation, in which everything runs once, whether or not a variable has changed.
    pub fn start(&mut self, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Setback> {
        self.groups.start(store)?;
        for (id, arc) in (0..).zip(&self.arcs) {
            alarm.work(1)?;
            arc.propagator.propagate(id, store)?;
        }
        for id in 0..self.propagators.len() as u32 {
            self.agenda.push_if(true, id);
        }
        self.touched.fill(D::below(D::CAPACITY));
        self.propagate(store, alarm)
    }

    pub fn propagate(&mut self, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Setback> {
        let length_before = store.trail.len();
        let end = self.run_stages(store, alarm);
        if end.is_err() {
            self.clear_queues();
        }
        alarm.work(16 * (store.trail.len() - length_before))?;
        end
    }

    #[inline(always)]
    fn run_stages(&mut self, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Setback> {
        loop {
            while let Some(&Removal { variable, left, .. }) = store.trail.get(self.next_for_peers) {
                self.next_for_peers += 1;
                if left.has_at_most_one() {
                    self.groups.strike_from_peers(variable, left, store)?;
                }
            }
            if let Some(&removal) = store.trail.get(self.next_for_places) {
                self.next_for_places += 1;
                self.groups.follow(&removal, store)?;
                self.wake(&removal, store)?;
            } else if let Some(id) = self.set_agenda.pop() {
                self.run(id, store, alarm)?;
            } else if let Some(variable) = self.changed.pop() {
                let lost = std::mem::replace(&mut self.lost[variable.index()], D::EMPTY);
                self.clauses.propagate(variable, lost, store)?;
            } else if let Some(id) = self.agenda.pop() {
                self.run(id, store, alarm)?;
            } else {
                return Ok(());
            }
        }
    }

    #[inline]
    fn run(&mut self, id: u32, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Setback> {
        let touched = std::mem::replace(&mut self.touched[id as usize], D::EMPTY);
        alarm.work(self.costs[id as usize])?;
        match &self.propagators[id as usize].propagator {
            Propagator::Sets(sets) => sets.propagate(id, touched, store)?,
            Propagator::Sum(sum) => sum.propagate(id, store)?,
            Propagator::Diagram(diagram) => diagram.propagate(id, &mut self.marks, store)?,
        }
        Ok(())
    }

    /// Runs the arcs from a variable that has lost values, and puts its other watchers in the queues.
    #[inline(always)]
    fn wake(&mut self, removal: &Removal<D>, store: &mut Store<D>) -> Result<(), Conflict> {
        let Removal {
            variable,
            removed,
            left,
            ..
        } = *removal;
        let lost = &mut self.lost[variable.index()];
        self.changed.push_if(lost.is_empty(), variable);
        *lost = *lost | removed;

        // The values of a set variable are no digits, and its change may matter to any digit.
        let is_a_cell = variable.index() < self.cell_count;
        let lost_digits = if is_a_cell {
            removed
        } else {
            D::below(D::CAPACITY)
        };
        let watchers = &self.watchers[variable.index()];
        for &id in &watchers.sets {
            let touched = &mut self.touched[id as usize];
            self.set_agenda.push_if(touched.is_empty(), id);
            *touched = *touched | lost_digits;
        }
        for &id in &watchers.others {
            let touched = &mut self.touched[id as usize];
            self.agenda.push_if(touched.is_empty(), id);
            *touched = *touched | lost_digits;
        }
        // If the variable has lost more since, its arcs can wait for that removal.
        if !watchers.arcs.is_empty() && left == store.domain(variable) {
            for &id in &watchers.arcs {
                self.arcs[id as usize].propagator.propagate(id, store)?;
            }
        }
        Ok(())
    }

    /// What waits in the queues is about removals of the level that has failed.
    fn clear_queues(&mut self) {
        while let Some(variable) = self.changed.pop() {
            self.lost[variable.index()] = D::EMPTY;
        }
        while let Some(id) = self.set_agenda.pop().or_else(|| self.agenda.pop()) {
            self.touched[id as usize] = D::EMPTY;
        }
    }

    /// Opens a level with a guess. Propagation must have come to its end.
    pub fn guess(&mut self, literal: Literal<D>, store: &mut Store<D>) {
        self.level_marks.push(self.groups.mark());
        store.guess(literal);
    }

    /// Makes the first guess a part of level 0, so that it is never taken back.
    pub fn commit_first_guess(&mut self, store: &mut Store<D>) {
        self.level_marks.remove(0);
        store.commit_first_guess();
    }

    /// Takes back every level above this one.
    pub fn backtrack_to(&mut self, level: usize, store: &mut Store<D>) {
        self.groups.undo_to(self.level_marks[level]);
        self.level_marks.truncate(level);
        store.backtrack_to(level);
        self.next_for_peers = store.trail.len();
        self.next_for_places = store.trail.len();
    }

    /// Asks whatever made a removal for its explanation. Returns the values that the explanation
    /// allows the variable that lost some.
    #[inline]
    pub fn explain(&mut self, reason: Reason, inquiry: &mut Inquiry<D>) -> D {
        let propagator = |id: u32| &self.propagators[id as usize].propagator;
        match reason {
            Reason::Guess => unreachable!("a guess has no explanation"),
            Reason::Peer(peer) => self.groups.explain_peer(peer, inquiry),
            Reason::HiddenSingle { unit, value } => {
                self.groups.explain_hidden_single(unit, value, inquiry)
            }
            Reason::Locked { unit, other } => self.groups.explain_locked(unit, other, inquiry),
            Reason::Clause(id) => self.clauses.explain(id, inquiry),
            Reason::Pair(id) => self.arcs[id as usize].propagator.explain(inquiry),
            Reason::Sum(id, _) | Reason::Sets(id, _) | Reason::Diagram { id, .. } => {
                match (propagator(id), reason) {
                    (Propagator::Sum(sum), Reason::Sum(_, bound)) => sum.explain(bound, inquiry),
                    (Propagator::Sets(sets), Reason::Sets(_, rule)) => sets.explain(rule, inquiry),
                    (Propagator::Diagram(diagram), Reason::Diagram { layer, .. }) => {
                        diagram.explain(layer, &mut self.marks, inquiry)
                    }
                    _ => unreachable!("each propagator gives its own kind of reason"),
                }
            }
        }
    }
}

fn watchers_of<D>(model: &Model<D>) -> Vec<Watchers> {
    let mut watchers = vec![Watchers::default(); model.domains.len()];
    for (id, arc) in (0..).zip(&model.arcs) {
        watchers[arc.propagator.from.index()].arcs.push(id);
    }
    for (id, posted) in (0..).zip(&model.propagators) {
        for variable in &posted.scope {
            let watchers = &mut watchers[variable.index()];
            match posted.propagator {
                Propagator::Sets(_) => watchers.sets.push(id),
                Propagator::Sum(_) | Propagator::Diagram(_) => watchers.others.push(id),
            }
        }
    }
    watchers
}
