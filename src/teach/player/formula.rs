//! The trace of a formula as `formula-panel.js` takes it, and a page that plays it.
//!
//! A formula may be far too large for a page. So the page holds every clause that a step names, and
//! beside those only a limited number, of which the ones whose watches move come first.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::json;

use super::page::page;
use crate::sat::cnf::Lit;
use crate::teach::trace::formula::{Place, Step, StepKind, Trace};

/// The page holds the clauses of this many moving watches of each step.
const MOVES_PER_STEP: usize = 2;
/// Beside those, and the clauses that the steps name, it holds at most this many.
const MOST_FURTHER_CLAUSES: usize = 2000;

/// One offline HTML page that plays the trace of a formula. It shows the clauses with their watched
/// literals, the trail, and the implication graph.
///
/// ```
/// use sudolab::cnf::{Tracer, player};
///
/// let cnf = "1 0\n-1 2 0\n".parse()?;
/// let page = player(&Tracer::propagation(&cnf, &[])?.run()?);
/// assert!(page.contains("x2 is forced by line 2"));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn player(trace: &Trace) -> String {
    let (title, name) = match &trace.engine {
        Some(engine) => (
            "A SAT solver, step by step",
            format!("{}, by {engine}", trace.cnf.name),
        ),
        None => ("Unit propagation, step by step", trace.cnf.name.clone()),
    };
    let modules = [
        include_str!("formula-state.js"),
        include_str!("formula-clauses.js"),
        include_str!("formula-graph.js"),
        include_str!("formula-panel.js"),
        include_str!("formula-page.js"),
    ];
    let recording = json!(Recording::new(trace));
    page(
        title,
        &name,
        &recording,
        &modules,
        include_str!("formula.css"),
    )
}

#[derive(Serialize)]
struct Recording<'t> {
    /// How many clauses the file has, on the page or not.
    clause_count: usize,
    clauses: Vec<PageClause>,
    /// The name of each literal on the page, by its DIMACS number.
    names: BTreeMap<i32, String>,
    steps: Vec<PageStep<'t>>,
}

#[derive(Serialize)]
struct PageClause {
    #[serde(flatten)]
    place: Place,
    /// The place in the words of the steps, but shorter.
    label: String,
    literals: Vec<Lit>,
    /// The two that it watches at first.
    watched: Option<[Lit; 2]>,
}

/// A step, with its clause as a number.
#[derive(Serialize)]
struct PageStep<'t> {
    kind: StepKind,
    text: &'t str,
    level: usize,
    literal: Option<Lit>,
    clause: Option<usize>,
    derived: Option<&'t [Lit]>,
    /// Each moving watch of a clause on the page: the clause, the old literal and the new one.
    moves: Vec<(usize, Lit, Lit)>,
    /// How many watches move in all.
    move_count: usize,
}

impl<'t> Recording<'t> {
    fn new(trace: &'t Trace) -> Self {
        let clauses = clauses_for_the_page(trace);
        let in_clauses = clauses.values().flatten();
        let in_steps = trace.steps.iter().flat_map(|step| &step.literal);
        let mut names = BTreeMap::new();
        for &lit in in_clauses.chain(in_steps) {
            for lit in [lit, !lit] {
                names
                    .entry(lit.to_dimacs())
                    .or_insert_with(|| trace.cnf.word(lit));
            }
        }
        let steps = trace.steps.iter().map(|step| PageStep::new(step, &clauses));
        let steps = steps.collect();
        let page_clause = |(number, literals)| {
            let place = Place::new(trace.cnf, number);
            PageClause {
                place,
                label: place.to_string().replace("learned clause", "learned"),
                literals,
                watched: trace.first_watches[number - 1],
            }
        };
        Self {
            clause_count: trace.cnf.formula().len(),
            clauses: clauses.into_iter().map(page_clause).collect(),
            names,
            steps,
        }
    }
}

/// The literals of each clause that the page is to hold, by its number.
fn clauses_for_the_page(trace: &Trace) -> BTreeMap<usize, Vec<Lit>> {
    let mut clauses = BTreeMap::new();
    for clause in trace.steps.iter().flat_map(|step| &step.clause) {
        clauses.insert(clause.place.number, clause.literals.literals.clone());
    }
    // A step names every learned clause, so the rest are the file's.
    let formula = trace.cnf.formula();
    let in_the_file = |number: usize| each_once(formula.clause(number - 1));
    for step in &trace.steps {
        for watch in step.watches.iter().take(MOVES_PER_STEP) {
            clauses
                .entry(watch.clause)
                .or_insert_with(|| in_the_file(watch.clause));
        }
    }
    let most = clauses.len() + MOST_FURTHER_CLAUSES;
    let moves = trace.steps.iter().flat_map(|step| &step.watches);
    for number in moves.map(|watch| watch.clause).chain(1..=formula.len()) {
        if clauses.len() == most {
            break;
        }
        clauses.entry(number).or_insert_with(|| in_the_file(number));
    }
    clauses
}

fn each_once(lits: &[Lit]) -> Vec<Lit> {
    let mut seen = HashSet::new();
    lits.iter()
        .copied()
        .filter(|&lit| seen.insert(lit))
        .collect()
}

impl<'t> PageStep<'t> {
    fn new(step: &'t Step, clauses: &BTreeMap<usize, Vec<Lit>>) -> Self {
        let on_the_page = step
            .watches
            .iter()
            .filter(|watch| clauses.contains_key(&watch.clause));
        Self {
            kind: step.kind,
            text: &step.text,
            level: step.level,
            literal: step.literal,
            clause: step.clause.as_ref().map(|clause| clause.place.number),
            derived: step.derived.as_ref().map(|derived| &derived.literals[..]),
            moves: on_the_page
                .map(|watch| (watch.clause, watch.from, watch.to))
                .collect(),
            move_count: step.watches.len(),
        }
    }
}
