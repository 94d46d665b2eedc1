//! Every step of a trace is held to the formula, by a reader who has only the JSON and the watches
//! that the clauses start with.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;
use crate::sat::cnf::Amo;
use crate::sat::families::pigeonhole;

/// A literal here is its DIMACS number.
type Numbers = BTreeSet<i32>;

fn lit(number: i32) -> Lit {
    Lit::from_dimacs(number).unwrap()
}

fn number(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn numbers(list: &Value) -> Numbers {
    list.as_array().unwrap().iter().map(number).collect()
}

struct Reader<'a> {
    cnf: &'a Cnf,
    /// All the formula's models, if it is small enough to try them.
    models: &'a [Numbers],
    clauses: BTreeMap<i32, Numbers>,
    watches: BTreeMap<i32, Numbers>,
    /// The true literals, each with its level.
    levels: BTreeMap<i32, i32>,
    /// The clause that the analysis of the last conflict has reached.
    derived: Numbers,
}

impl<'a> Reader<'a> {
    fn check(trace: &Trace<'a>, models: &'a [Numbers]) {
        let in_dimacs = |lits: &[Lit]| lits.iter().map(|lit| lit.to_dimacs()).collect();
        let mut reader = Self {
            cnf: trace.cnf,
            models,
            clauses: (1..)
                .zip(trace.cnf.formula().clauses().map(in_dimacs))
                .collect(),
            watches: BTreeMap::new(),
            levels: BTreeMap::new(),
            derived: Numbers::new(),
        };
        for (clause, watched) in (1..).zip(&trace.first_watches) {
            reader
                .watches
                .extend(watched.map(|pair| (clause, in_dimacs(&pair))));
        }
        for step in &trace.steps {
            let step = json!(step);
            reader.check_words(&step);
            reader.take(&step);
            for moved in step["watches"].as_array().unwrap() {
                reader.move_watch(moved);
            }
        }
        if matches!(
            trace.conclusion.ending,
            Ending::Satisfiable | Ending::Fixpoint
        ) {
            reader.check_nothing_is_left_to_propagate();
        }
        let at_the_end = numbers(&json!(trace.conclusion)["literals"]);
        assert_eq!(at_the_end, reader.levels.into_keys().collect());
    }

    fn is_true(&self, lit: i32) -> bool {
        self.levels.contains_key(&lit)
    }

    fn not_false(&self, clause: &Numbers) -> Vec<i32> {
        clause
            .iter()
            .copied()
            .filter(|&lit| !self.is_true(-lit))
            .collect()
    }

    fn check_words(&self, step: &Value) {
        let text = step["text"].as_str().unwrap();
        if let Some(name) = step["name"].as_str() {
            assert_eq!(name, self.cnf.word(lit(number(&step["literal"]))));
            assert!(text.contains(name), "{step}");
        }
        let clause = &step["clause"];
        if let Some(line) = clause["line"].as_u64() {
            assert_eq!(
                line,
                self.cnf.parsed.lines[number(&clause["number"]) as usize - 1]
            );
            assert!(text.contains(&format!("line {line}")), "{step}");
        }
        let quoted = if step["derived"].is_null() {
            clause
        } else {
            &step["derived"]
        };
        if let Some(lits) = quoted["literals"].as_array() {
            let names = Vec::from_iter(lits.iter().map(|value| self.cnf.word(lit(number(value)))));
            assert_eq!(quoted["names"], json!(names));
            assert!(
                text.contains(&names[..names.len().min(40)].join(" ∨ ")),
                "{step}"
            );
        }
    }

    fn take(&mut self, step: &Value) {
        let level = number(&step["level"]);
        let literal = step["literal"].as_i64().unwrap_or(0) as i32;
        let position = step["clause"]["number"].as_i64().unwrap_or(0) as i32;
        let kind = step["kind"].as_str().unwrap();
        if kind == "learn" {
            assert_eq!(self.clauses.insert(position, self.derived.clone()), None);
        }
        let clause = self.clauses.get(&position).cloned().unwrap_or_default();
        if position != 0 {
            assert_eq!(numbers(&step["clause"]["literals"]), clause, "{step}");
        }
        match kind {
            "assume" if self.is_true(literal) => {}
            "assume" | "decide" => {
                self.check_nothing_is_left_to_propagate();
                self.set(literal, level);
            }
            "forced" => {
                assert_eq!(self.not_false(&clause), [literal], "{step}");
                let watched = self.watches.get(&position);
                assert!(
                    watched.is_none_or(|watched| watched.contains(&literal)),
                    "{step}"
                );
                self.set(literal, level);
            }
            "conflict" if position == 0 => assert!(self.is_true(-literal), "{step}"),
            "conflict" => {
                assert!(self.not_false(&clause).is_empty(), "{step}");
                self.derived = clause;
            }
            "resolve" | "first-uip" | "shorten" => self.derive(step, literal, clause),
            "flip" => {
                assert_eq!(self.levels[&-literal], level + 1);
                self.levels.retain(|_, set_at| *set_at <= level);
                self.set(literal, level);
            }
            "backjump" | "restart" => self.levels.retain(|_, set_at| *set_at <= level),
            "forget" => drop(self.clauses.remove(&position)),
            _ => {}
        }
    }

    fn set(&mut self, lit: i32, level: i32) {
        assert!(!self.is_true(-lit));
        assert_eq!(self.levels.insert(lit, level), None);
    }

    /// Does the step as one would by hand, and compares.
    fn derive(&mut self, step: &Value, literal: i32, reason: Numbers) {
        let derived = numbers(&step["derived"]["literals"]);
        let level = number(&step["level"]);
        let mut by_hand = self.derived.clone();
        by_hand.retain(|lit| self.levels[&-lit] > 0);
        let of_last_level = Vec::from_iter(
            by_hand
                .iter()
                .copied()
                .filter(|lit| self.levels[&-lit] == level),
        );
        if step["kind"] == "resolve" {
            assert!(of_last_level.len() > 1, "{step}");
            assert!(
                by_hand.remove(&-literal) && reason.contains(&literal),
                "{step}"
            );
            by_hand.extend(
                reason
                    .iter()
                    .filter(|&&lit| lit != literal && self.levels[&-lit] > 0),
            );
            assert_eq!(derived, by_hand, "{step}");
        } else if step["kind"] == "first-uip" {
            assert_eq!(of_last_level, [-literal], "{step}");
            assert_eq!(derived, by_hand, "{step}");
        } else {
            assert!(
                by_hand.contains(&literal) && !derived.contains(&literal),
                "{step}"
            );
        }
        assert!(self.not_false(&derived).is_empty(), "{step}");
        assert!(
            self.models.iter().all(|model| !model.is_disjoint(&derived)),
            "{step}"
        );
        self.derived = derived;
    }

    fn move_watch(&mut self, moved: &Value) {
        let [clause, from, to, other] =
            ["clause", "from", "to", "other"].map(|key| number(&moved[key]));
        assert!(self.is_true(-from) && !self.is_true(-to), "{moved}");
        assert!(
            self.clauses[&clause].contains(&to) && to != other,
            "{moved}"
        );
        let before = self.watches.insert(clause, Numbers::from([other, to]));
        assert_eq!(before, Some(Numbers::from([other, from])), "{moved}");
    }

    /// The watch invariant: a clause that is not true watches two of its literals that are not false.
    fn check_nothing_is_left_to_propagate(&self) {
        for (position, clause) in &self.clauses {
            if clause.iter().any(|&lit| self.is_true(lit)) {
                continue;
            }
            if let Some(watched) = self.watches.get(position) {
                assert!(watched.is_subset(clause));
                assert_eq!(self.not_false(watched).len(), 2, "clause {position}");
            } else {
                // `cdcl` drops a clause that has a literal and its negation, and with `learn=false`
                // it watches no learned clause.
                let is_learned = *position as usize > self.cnf.formula().len();
                assert!(is_learned || clause.iter().any(|lit| clause.contains(&-lit)));
            }
        }
    }
}

/// A file with some names, sparse numbers, and now and then a clause that is empty, is there twice,
/// or has a variable twice. Returns its text and its variables.
fn untidy_file(random: &mut ChaCha8Rng) -> (String, Vec<i32>) {
    let spacing = [1, 1, 900_000][random.random_range(0..3)];
    let vars = Vec::from_iter((1..=random.random_range(3..=10)).map(|position| position * spacing));
    let mut text = String::new();
    for _ in 0..random.random_range(vars.len()..6 * vars.len()) {
        let length = match random.random_range(0..400) {
            0 => 0,
            1..8 => 1,
            8..80 => 2,
            _ => random.random_range(3..=5),
        };
        let lits = random_lits(length, &vars, random);
        let line = String::from_iter(lits.iter().map(|lit| format!("{lit} "))) + "0\n";
        text += &line.repeat(if random.random_ratio(1, 10) { 2 } else { 1 });
    }
    let highest = vars[vars.len() - 1];
    let clauses = text.lines().count();
    let header = format!("p cnf {highest} {clauses}\nc var {} it rains\n", vars[1]);
    (header + &text, vars)
}

fn random_lits(count: usize, vars: &[i32], random: &mut ChaCha8Rng) -> Vec<Lit> {
    let one = |_| {
        lit(vars[random.random_range(0..vars.len())])
            .var()
            .lit(random.random())
    };
    (0..count).map(one).collect()
}

fn all_models(cnf: &Cnf, vars: &[i32]) -> Vec<Numbers> {
    let mut models = Vec::new();
    for bits in 0..1 << vars.len() {
        let signed = |(place, &var): (usize, &i32)| if bits >> place & 1 == 1 { var } else { -var };
        let values: Numbers = vars.iter().enumerate().map(signed).collect();
        let is_true = |clause: &[Lit]| clause.iter().any(|lit| values.contains(&lit.to_dimacs()));
        if cnf.formula().clauses().all(is_true) {
            models.push(values);
        }
    }
    models
}

#[test]
fn every_step_is_true_of_the_formula() {
    let engines = [
        "cdcl",
        Tracer::TEXTBOOK_CDCL,
        "cdcl:learn=false",
        "dpll",
        "dpll:branch=mom",
    ];
    let random = &mut ChaCha8Rng::seed_from_u64(25);
    let mut kinds = BTreeSet::new();
    for _ in 0..300 {
        let (text, vars) = untidy_file(random);
        let cnf: Cnf = text.parse().unwrap();
        let models = all_models(&cnf, &vars);
        let chosen = random_lits(random.random_range(0..5), &vars, random);

        let mut traces = vec![Tracer::propagation(&cnf, &chosen).unwrap().run().unwrap()];
        if traces[0].conclusion.ending == Ending::Conflict {
            let has_all =
                |model: &Numbers| chosen.iter().all(|lit| model.contains(&lit.to_dimacs()));
            assert!(!models.iter().any(has_all), "{text}");
        }
        for engine in engines {
            let tracer = Tracer::search(&cnf, engine.parse().unwrap(), &chosen).unwrap();
            let trace = tracer.run().unwrap();
            let expected = if models.is_empty() {
                Ending::Unsatisfiable
            } else {
                Ending::Satisfiable
            };
            assert_eq!(trace.conclusion.ending, expected, "{engine}\n{text}");
            // A search that finds no model ends at a conflict.
            let last_step = &trace.steps[trace.steps.len() - 2];
            assert_eq!(last_step.kind == StepKind::Conflict, models.is_empty());
            traces.push(trace);
        }
        for trace in &traces {
            Reader::check(trace, &models);
            kinds.extend(trace.steps.iter().map(|step| format!("{:?}", step.kind)));
        }
    }
    for kind in ["Assume", "Flip", "Resolve", "Shorten", "Backjump"] {
        assert!(kinds.contains(kind), "{kind}");
    }
}

#[test]
fn a_long_search_restarts_and_stays_true() {
    let cnf = Cnf::from(pigeonhole(6, Amo::Pairwise).unwrap());
    let tracer = Tracer::search(&cnf, "cdcl".parse().unwrap(), &[]).unwrap();
    let trace = tracer.limit(8000).run().unwrap();
    assert!(
        trace
            .steps
            .iter()
            .any(|step| step.kind == StepKind::Restart)
    );
    Reader::check(&trace, &[]);
}

#[test]
fn a_cut_trace_is_the_start_of_the_whole_one() {
    let cnf = Cnf::from(pigeonhole(3, Amo::Pairwise).unwrap());
    for engine in ["cdcl", "dpll"] {
        let tracer = Tracer::search(&cnf, engine.parse().unwrap(), &[]).unwrap();
        let whole = tracer.run().unwrap();
        let step_count = whole.steps.len() - 2;
        for limit in 0..=step_count {
            let cut = tracer.clone().limit(limit).run().unwrap();
            assert_eq!(
                json!(cut.steps[..cut.steps.len() - 1]),
                json!(whole.steps[..=limit])
            );
            assert_eq!(cut.conclusion.ending == Ending::Cut, limit < step_count);
        }
    }
}

#[test]
fn a_list_of_literals_may_mix_numbers_and_names() {
    let cnf: Cnf = "c var 1 at(1,2)\nc var 2 it rains\nc var 3 -a\n1 2 3 4 0"
        .parse()
        .unwrap();
    let read = |list| literals(&cnf, list).ok().map(|lits| json!(lits));
    assert_eq!(
        read("-at(1,2), ¬(it rains),-a,x4"),
        Some(json!([-1, -2, 3, 4]))
    );
    assert_eq!(read("-3 1,2,"), Some(json!([-3, 1, 2])));
    for wrong in ["0", "1,at(1", "-2147483648", "99999999999", "x1", "-"] {
        assert_eq!(read(wrong), None, "{wrong}");
    }
}
