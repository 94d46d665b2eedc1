//! Holds the worked example at the top of each encoding's file to what the encoder writes.
//!
//! The tests read the comments themselves. In the block under "# Example", whatever stands in round
//! brackets is a clause.

use std::collections::{BTreeSet, HashMap};

use super::{
    Auxiliary, EncodeOptions, Encoder, Encoding, Origin, OriginSink, PairEncoding, Stopped,
    SumEncoding,
};
use crate::puzzle::{Cell, ConstraintKind, Digit, Puzzle, Rules, Shape};
use crate::sat::cnf::{Lit, Var};

/// A clause's literals, as the comments write them.
type Clause = BTreeSet<String>;

fn documented(source: &str) -> Vec<Clause> {
    let (_, example) = source.split_once("# Example").unwrap();
    let block = example.split("```").nth(1).unwrap();
    let mut clauses = Vec::new();
    for from_bracket in block.split('(').skip(1) {
        let (clause, _) = from_bracket.split_once(')').unwrap();
        clauses.push(clause.split(" ∨ ").map(String::from).collect());
    }
    assert!(!clauses.is_empty());
    clauses
}

/// A sink that writes the clauses down in the comments' notation.
struct Transcript<'a> {
    encoder: &'a Encoder,
    /// The cells that are called x, y and z.
    named_cells: &'a [Cell],
    auxiliaries: HashMap<Var, Auxiliary>,
    is_wanted: &'a dyn Fn(Origin) -> bool,
    is_recording: bool,
    clauses: Vec<Clause>,
}

impl Transcript<'_> {
    fn cell_name(&self, cell: Cell) -> String {
        match self.named_cells.iter().position(|&named| named == cell) {
            Some(position) => ["x", "y", "z"][position].into(),
            None => format!("{cell}:"),
        }
    }

    fn variable_name(&self, var: Var) -> String {
        if let Some((cell, digit)) = self.encoder.meaning(var) {
            return format!("{}{digit}", self.cell_name(cell));
        }
        if let Some((cell, place)) = self.encoder.variables().owner(var) {
            return format!("{}[{place}]", self.cell_name(cell));
        }
        let is_diagram = self.encoder.options().sum == SumEncoding::Diagram;
        match self.auxiliaries[&var] {
            Auxiliary::Triad { block, line, digit } if digit.get() == 1 => {
                // A 4×4 has eight lines, which come before its boxes.
                format!("t[{},{}]", block.index() - 8 + 1, line.index() + 1)
            }
            Auxiliary::AtMost(cell, digit) => format!("[{}≤{digit}]", self.cell_name(cell)),
            Auxiliary::Combination(digits) => {
                let digits = String::from_iter(digits.iter().map(|digit| digit.to_string()));
                format!("c{digits}")
            }
            Auxiliary::DigitInSum(digit) => format!("u{digit}"),
            Auxiliary::RunningTotal(_, total) if is_diagram => format!("s{total}"),
            Auxiliary::RunningTotal(count, total) => format!("t[{count},{total}]"),
            Auxiliary::Edge { from, to, .. } => format!("e{from}{to}"),
            Auxiliary::AtLeast { total, .. } => format!("[s≥{total}]"),
            Auxiliary::TermBit(cell, place) => format!("{}[{place}]", self.cell_name(cell)),
            Auxiliary::AdderBit(0) => "low".into(),
            Auxiliary::AdderBit(1) => "carry".into(),
            _ => var.to_string(),
        }
    }
}

impl OriginSink for Transcript<'_> {
    fn begin(&mut self, origin: Origin) {
        self.is_recording = (self.is_wanted)(origin);
    }

    fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        self.auxiliaries.insert(var, meaning);
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        if self.is_recording {
            let mut written = Clause::new();
            for lit in clause {
                let sign = if lit.is_positive() { "" } else { "¬" };
                written.insert(format!("{sign}{}", self.variable_name(lit.var())));
            }
            self.clauses.push(written);
        }
        Ok(())
    }
}

/// An empty grid, some of whose cells are called x, y and z.
struct Example {
    rules: Rules,
    cells: Vec<Cell>,
}

impl Example {
    /// Has no further rule. The first three cells of row 1 are x, y and z.
    fn plain(shape: Shape) -> Self {
        Self {
            rules: Rules::new(shape),
            cells: vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)],
        }
    }

    /// Has a constraint on cells of a Latin square's diagonal, which share no unit.
    fn constrained(side: usize, cell_count: usize, kind: ConstraintKind) -> Self {
        let cells = Vec::from_iter((0..cell_count).map(|index| Cell::new(index, index)));
        let builder = Rules::builder(Shape::latin(side).unwrap());
        let rules = builder.constraint(kind, cells.clone()).build().unwrap();
        Self { rules, cells }
    }

    fn less_than() -> Self {
        let pairs = [[1, 2], [1, 3], [2, 3]];
        let allowed = pairs.map(|pair| pair.map(|digit| Digit::new(digit).unwrap()));
        Self::constrained(
            3,
            2,
            ConstraintKind::Pairs {
                allowed: allowed.into(),
            },
        )
    }

    fn sum(side: usize, cell_count: usize, sum: i32) -> Self {
        let weights = vec![1; cell_count];
        Self::constrained(side, cell_count, ConstraintKind::Linear { weights, sum })
    }

    fn clauses(&self, options: EncodeOptions, is_wanted: &dyn Fn(Origin) -> bool) -> Vec<Clause> {
        let encoder = Encoder::new(&Puzzle::empty(self.rules.clone()), options).unwrap();
        let mut transcript = Transcript {
            encoder: &encoder,
            named_cells: &self.cells,
            auxiliaries: HashMap::new(),
            is_wanted,
            is_recording: false,
            clauses: Vec::new(),
        };
        encoder.write(&mut transcript).unwrap();
        transcript.clauses
    }

    fn clauses_of_the_constraint(&self, options: EncodeOptions) -> Vec<Clause> {
        self.clauses(options, &|origin| matches!(origin, Origin::Stated(_)))
    }
}

#[track_caller]
fn assert_shows_all(source: &str, mut written: Vec<Clause>) {
    let mut shown = documented(source);
    shown.sort();
    written.sort();
    assert_eq!(shown, written);
}

#[track_caller]
fn assert_shows_some(source: &str, written: &[Clause]) {
    for clause in documented(source) {
        assert!(written.contains(&clause), "{clause:?} is not written");
    }
}

#[test]
fn one_hot() {
    let example = Example::plain(Shape::latin(3).unwrap());
    let written = example.clauses(EncodeOptions::default(), &|_| true);
    assert_shows_some(include_str!("one_hot.rs"), &written);
}

#[test]
fn triad() {
    let options = EncodeOptions::default().encoding(Encoding::Triad);
    let written = Example::plain(Shape::new(4).unwrap()).clauses(options, &|_| true);
    assert_shows_some(include_str!("triad.rs"), &written);
}

#[test]
fn binary() {
    let options = EncodeOptions::default().encoding(Encoding::Binary);
    let written = Example::plain(Shape::latin(3).unwrap()).clauses(options, &|_| true);
    assert_shows_some(include_str!("binary.rs"), &written);
}

#[test]
fn order_literals() {
    let example = Example::less_than();
    let options = EncodeOptions::default().pair(PairEncoding::Order);
    let written = example.clauses(options, &|origin| origin == Origin::Order(example.cells[0]));
    assert_shows_all(include_str!("primitives/writer.rs"), written);
}

#[test]
fn pairs() {
    let check = |encoding, source| {
        let options = EncodeOptions::default().pair(encoding);
        assert_shows_all(
            source,
            Example::less_than().clauses_of_the_constraint(options),
        );
    };
    check(
        PairEncoding::Direct,
        include_str!("primitives/pair/direct.rs"),
    );
    check(
        PairEncoding::Support,
        include_str!("primitives/pair/support.rs"),
    );
    check(
        PairEncoding::Order,
        include_str!("primitives/pair/order.rs"),
    );
}

#[test]
fn combinations() {
    let cage = Example::constrained(4, 2, ConstraintKind::OverlappingCage { sum: 5 });
    let written = cage.clauses_of_the_constraint(EncodeOptions::default());
    assert_shows_some(include_str!("primitives/sum/combinations.rs"), &written);
    assert_eq!(written.len(), 29);
}

#[test]
fn running_total() {
    let options = EncodeOptions::default().sum(SumEncoding::RunningTotal);
    let written = Example::sum(3, 3, 8).clauses_of_the_constraint(options);
    assert_shows_all(include_str!("primitives/sum/running_total.rs"), written);
}

#[test]
fn diagram() {
    let options = EncodeOptions::default().sum(SumEncoding::Diagram);
    let written = Example::sum(3, 2, 5).clauses_of_the_constraint(options);
    assert_shows_all(include_str!("primitives/diagram.rs"), written);
}

#[test]
fn totalizer() {
    let options = EncodeOptions::default().sum(SumEncoding::Totalizer);
    let written = Example::sum(3, 3, 8).clauses_of_the_constraint(options);
    assert_shows_all(include_str!("primitives/sum/totalizer.rs"), written);
}

#[test]
fn adder() {
    let options = EncodeOptions::default().sum(SumEncoding::Adder);
    let written = Example::sum(2, 2, 3).clauses_of_the_constraint(options);
    assert_shows_all(include_str!("primitives/sum/adder.rs"), written);
}
