//! Runs one propagator on random domains, and judges it by brute force.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::backtrack::cp::agenda::Agenda;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::propagators::{Peers, Propagator};
use crate::backtrack::cp::store::Store;
use crate::base::search::Alarm;
use crate::puzzle::{Cell, Puzzle, Rules};

/// The domain of every cell of a grid. An empty domain stands for a failure.
#[derive(Clone, Debug, PartialEq)]
pub struct Domains {
    side: usize,
    sets: Vec<u64>,
}

impl Domains {
    fn in_store(store: &Store<u64>) -> Self {
        Self {
            side: store.side,
            sets: store.domains().to_vec(),
        }
    }

    pub fn of(&self, cell: Cell) -> u64 {
        self.sets[cell.index(self.side)]
    }

    pub fn of_each(&self, cells: &[Cell]) -> Vec<u64> {
        cells.iter().map(|&cell| self.of(cell)).collect()
    }

    pub fn retain(&mut self, cell: Cell, is_kept: impl Fn(usize) -> bool) {
        let kept = self.of(cell).values().filter(|&value| is_kept(value));
        self.sets[cell.index(self.side)] = set_of(kept);
    }

    pub fn remove(&mut self, cell: Cell, value: usize) {
        self.retain(cell, |other| other != value);
    }

    pub fn fail(&mut self) {
        self.sets.fill(0);
    }

    fn has_failed(&self) -> bool {
        self.sets.contains(&0)
    }

    /// Returns those of the cells that have the value.
    pub fn places(&self, cells: &[Cell], value: usize) -> Vec<Cell> {
        let cells = cells.iter().copied();
        cells.filter(|&cell| self.of(cell).has(value)).collect()
    }

    /// Keeps the values that some of these solutions give the cells. This is domain consistency.
    pub fn keep_supported(&mut self, cells: &[Cell], solutions: &[Vec<usize>]) {
        for (position, &cell) in cells.iter().enumerate() {
            let supported = set_of(solutions.iter().map(|solution| solution[position]));
            self.retain(cell, |value| supported.has(value));
        }
    }

    fn remove_values_of_filled_peers(&mut self, rules: &Rules) {
        for cell in Cell::all(self.side) {
            if self.of(cell).size() == 1 {
                for peer in rules.peers(cell) {
                    self.remove(peer, self.of(cell).lowest());
                }
            }
        }
    }
}

pub fn set_of(values: impl IntoIterator<Item = usize>) -> u64 {
    values.into_iter().fold(0, |set, value| set | 1 << value)
}

/// Returns every way to take one value from each domain, in which the values at two positions are
/// different if `must_differ` says so.
pub fn tuples(domains: &[u64], must_differ: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut tuples = vec![Vec::new()];
    for (position, domain) in domains.iter().enumerate() {
        let mut longer = Vec::new();
        for tuple in &tuples {
            for value in domain.values() {
                let clashes = |earlier| tuple[earlier] == value && must_differ(earlier, position);
                if !(0..position).any(clashes) {
                    longer.push([&tuple[..], &[value]].concat());
                }
            }
        }
        tuples = longer;
    }
    tuples
}

/// A rule about some cells of a grid.
pub struct Constraint<'a> {
    pub rules: &'a Rules,
    /// No cell comes twice.
    pub cells: &'a [Cell],
    /// Takes a value for each cell.
    pub is_met: &'a dyn Fn(&[usize]) -> bool,
}

impl Constraint<'_> {
    /// Returns the ways to meet the rule in which no two peers are equal.
    pub fn solutions(&self, domains: &Domains) -> Vec<Vec<usize>> {
        let are_peers = |a: usize, b: usize| self.rules.are_peers(self.cells[a], self.cells[b]);
        let mut solutions = tuples(&domains.of_each(self.cells), &are_peers);
        solutions.retain(|values| (self.is_met)(values));
        solutions
    }

    /// Returns the ways to meet the rule, taken alone.
    pub fn solutions_ignoring_peers(&self, domains: &Domains) -> Vec<Vec<usize>> {
        let mut solutions = tuples(&domains.of_each(self.cells), &|_, _| false);
        solutions.retain(|values| (self.is_met)(values));
        solutions
    }

    /// Returns, for each cell of the grid, the values that it can have along with some solution. A
    /// sound propagator removes none of them.
    fn possible_values(&self, domains: &Domains) -> Vec<u64> {
        let side = self.rules.side();
        let peers = Vec::from_iter(self.cells.iter().map(|&cell| self.rules.peers(cell)));
        let mut possible = vec![0; side * side];
        for solution in self.solutions(domains) {
            let mut sets = domains.sets.clone();
            for (position, &value) in solution.iter().enumerate() {
                sets[self.cells[position].index(side)] = 1 << value;
                for peer in &peers[position] {
                    sets[peer.index(side)] &= !(1 << value);
                }
            }
            if !sets.contains(&0) {
                for (all, set) in possible.iter_mut().zip(sets) {
                    *all |= set;
                }
            }
        }
        possible
    }
}

/// What a propagator's header promises, as one round of deduction done by brute force.
pub enum Promise<'a> {
    /// It reaches the same domains in the cells of the rule. It may also prune their peers.
    InScope(&'a dyn Fn(&mut Domains)),
    /// It reaches the same domains in every cell of the grid.
    Everywhere(&'a dyn Fn(&mut Domains)),
}

/// Counts what the trials have come to, so that a test cannot pass by trying nothing of interest.
#[derive(Default)]
pub struct Trials {
    pruned: usize,
    failed: usize,
}

impl Trials {
    const DRAWS: usize = 12;

    /// Tries a propagator on several random domains. Every run must be sound, and must tell the
    /// truth about its fixpoint. The runs together must deduce exactly what is promised.
    pub fn check(
        &mut self,
        constraint: &Constraint,
        mut subject: Subject,
        promise: Promise,
        random: &mut ChaCha8Rng,
    ) {
        // One propagator serves all the draws, as it does in a search, so any state carries over.
        let root = subject.store.mark();
        for _ in 0..Self::DRAWS {
            subject.store.undo(root);
            if subject.draw_domains(random).is_err() {
                continue;
            }
            let start = Domains::in_store(&subject.store);
            let (Promise::InScope(round) | Promise::Everywhere(round)) = promise;
            let expected = fixpoint(&start, constraint.rules, round);
            let end = subject.run_to_fixpoint(constraint);
            let cells = constraint.cells;
            let case = format!("{cells:?} from {:?}", shown(&start, cells));
            assert_eq!(end.is_err(), expected.has_failed(), "failure of {case}");
            if end.is_err() {
                self.failed += 1;
                continue;
            }
            let found = Domains::in_store(&subject.store);
            assert_eq!(shown(&found, cells), shown(&expected, cells), "{case}");
            if let Promise::Everywhere(_) = promise {
                assert!(found == expected, "the other cells differ for {case}");
            }
            self.pruned += usize::from(found != start);
        }
    }

    pub fn assert_some_pruned(&self) {
        assert!(self.pruned >= 50, "only {} trials pruned", self.pruned);
    }

    pub fn assert_some_pruned_and_some_failed(&self) {
        self.assert_some_pruned();
        assert!(self.failed >= 10, "only {} trials failed", self.failed);
    }
}

/// Lists the values of some cells, for a message.
fn shown(domains: &Domains, cells: &[Cell]) -> Vec<Vec<usize>> {
    let values = |&cell| domains.of(cell).values().collect();
    cells.iter().map(values).collect()
}

/// Takes turns between peers and a round of deduction, until they fail or change nothing.
pub fn fixpoint(start: &Domains, rules: &Rules, round: &dyn Fn(&mut Domains)) -> Domains {
    let mut domains = start.clone();
    while !domains.has_failed() {
        let before = domains.clone();
        domains.remove_values_of_filled_peers(rules);
        if domains == before {
            round(&mut domains);
        }
        if domains == before {
            break;
        }
    }
    domains
}

/// A propagator under test, on an otherwise empty grid.
pub struct Subject {
    propagator: Propagator<u64>,
    scope: Vec<CellId>,
    store: Store<u64>,
    peers: Peers,
}

impl Subject {
    pub fn new(rules: &Rules, scope: &[Cell], propagator: Propagator<u64>) -> Self {
        let agenda = Agenda::new(rules.side().pow(2), &[]);
        Self {
            propagator,
            scope: CellId::list(scope, rules.side()),
            store: Store::new(&Puzzle::empty(rules.clone()), agenda),
            peers: Peers::new(rules, &Alarm::default()).unwrap(),
        }
    }

    /// Thins out the domains of the scope. Fails if that makes two peers clash.
    fn draw_domains(&mut self, random: &mut ChaCha8Rng) -> Result<(), Failure> {
        let percent = random.random_range(15..=100);
        let side = self.store.side;
        for &cell in &self.scope {
            let certain = random.random_range(0..side);
            let kept = (0..side).filter(|&v| v == certain || random.random_ratio(percent, 100));
            self.store.keep(cell, set_of(kept))?;
        }
        self.peers.propagate(&mut self.store)
    }

    fn run(&mut self) -> Result<Progress, Failure> {
        self.propagator
            .run(&self.scope, &mut self.store, &self.peers)
    }

    /// Takes turns between the propagator and the peers, and checks each run.
    fn run_to_fixpoint(&mut self, constraint: &Constraint) -> Result<(), Failure> {
        loop {
            let before = Domains::in_store(&self.store);
            let case = shown(&before, constraint.cells);
            let possible = constraint.possible_values(&before);
            let progress = self.run().inspect_err(|_| {
                let has_solution = possible.iter().any(|&values| values != 0);
                assert!(!has_solution, "it failed on {case:?}, which has a solution");
            })?;
            let after = Domains::in_store(&self.store);
            for (possible, &left) in possible.iter().zip(&after.sets) {
                assert_eq!(possible & !left, 0, "it removed too much from {case:?}");
            }
            if progress == Progress::AtFixpoint {
                assert!(self.run().is_ok(), "no fixpoint after {case:?}");
                let again = Domains::in_store(&self.store).of_each(constraint.cells);
                let once = after.of_each(constraint.cells);
                assert_eq!(again, once, "no fixpoint after {case:?}");
            }
            self.peers.propagate(&mut self.store)?;
            if Domains::in_store(&self.store) == before {
                return Ok(());
            }
        }
    }

    /// For a worked example: sets the digits of the scope, and runs the propagator once.
    pub fn run_once_on(&mut self, digits: &[&[usize]]) {
        for (&cell, digits) in self.scope.iter().zip(digits) {
            let values = set_of(digits.iter().map(|digit| digit - 1));
            assert!(self.store.keep(cell, values).is_ok());
        }
        assert!(self.run().is_ok());
    }

    pub fn digits_of(&self, cell: Cell) -> Vec<usize> {
        let domain = self.store[CellId::of(cell, self.store.side)];
        domain.values().map(|value| value + 1).collect()
    }
}
