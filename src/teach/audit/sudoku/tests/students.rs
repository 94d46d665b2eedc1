//! Formulas for the 9×9 as students write them, in the dense numbering.
//!
//! A *set* is nine variables of which exactly one is true. Read as a clause, it says "at least one".

use crate::puzzle::Puzzle;
use crate::sat::cnf::{Formula, Lit};

pub type Clauses = Vec<Vec<i32>>;

const CELL_VARS: i32 = 729;

/// Rows, columns and digits are counted from 0.
pub fn var(row: i32, column: i32, digit: i32) -> i32 {
    81 * row + 9 * column + digit + 1
}

/// Returns 81 sets. The first two arguments of `member` pick a set, and the third a member of it.
fn sets_of(member: fn(i32, i32, i32) -> i32) -> Clauses {
    let set = |index: i32| {
        (0..9)
            .map(|nth| member(index / 9, index % 9, nth))
            .collect()
    };
    (0..81).map(set).collect()
}

pub fn cell_sets() -> Clauses {
    sets_of(var)
}

pub fn row_sets() -> Clauses {
    sets_of(|row, digit, column| var(row, column, digit))
}

pub fn column_sets() -> Clauses {
    sets_of(|column, digit, row| var(row, column, digit))
}

pub fn box_sets() -> Clauses {
    sets_of(|which_box, digit, place| {
        let row = which_box / 3 * 3 + place / 3;
        let column = which_box % 3 * 3 + place % 3;
        var(row, column, digit)
    })
}

pub fn unit_sets() -> Clauses {
    [row_sets(), column_sets(), box_sets()].concat()
}

pub fn all_sets() -> Clauses {
    [cell_sets(), unit_sets()].concat()
}

pub fn at_most_one_of_each(sets: &[Vec<i32>]) -> Clauses {
    let mut clauses = Vec::new();
    for set in sets {
        for (position, later) in set.iter().enumerate() {
            for earlier in &set[..position] {
                clauses.push(vec![-earlier, -later]);
            }
        }
    }
    clauses
}

pub fn extended() -> Clauses {
    [all_sets(), at_most_one_of_each(&all_sets())].concat()
}

pub fn minimal() -> Clauses {
    [cell_sets(), at_most_one_of_each(&unit_sets())].concat()
}

/// Returns a positive unit clause for each given.
pub fn unit_clauses(puzzle: &Puzzle) -> Clauses {
    let mut clauses = Vec::new();
    for (cell, digit) in puzzle.givens().filled() {
        let given = var(
            cell.row() as i32,
            cell.column() as i32,
            digit.index() as i32,
        );
        clauses.push(vec![given]);
    }
    clauses
}

/// Returns, for each given, a negative unit clause for every rival that it has in these sets.
pub fn struck(puzzle: &Puzzle, sets: &[Vec<i32>]) -> Clauses {
    let mut clauses = Vec::new();
    for given in unit_clauses(puzzle).concat() {
        for set in sets.iter().filter(|set| set.contains(&given)) {
            let rivals = set.iter().filter(|&&member| member != given);
            clauses.extend(rivals.map(|rival| vec![-rival]));
        }
    }
    clauses
}

/// Returns the literals which say that `chosen` is true, and the rest of the set false.
fn only(chosen: i32, set: &[i32]) -> Vec<i32> {
    let literal = |&member: &i32| if member == chosen { member } else { -member };
    set.iter().map(literal).collect()
}

/// Tseitin's definitions, in both directions or in one.
pub struct Circuit {
    is_two_way: bool,
    /// The highest variable in use.
    last_var: i32,
    clauses: Clauses,
}

impl Circuit {
    pub fn two_way() -> Self {
        Self {
            is_two_way: true,
            last_var: CELL_VARS,
            clauses: Vec::new(),
        }
    }

    pub fn one_way() -> Self {
        Self {
            is_two_way: false,
            ..Self::two_way()
        }
    }

    /// Returns a new variable for the OR of the inputs.
    fn any(&mut self, inputs: &[i32]) -> i32 {
        self.last_var += 1;
        let output = self.last_var;
        self.clauses.push([&[-output], inputs].concat());
        if self.is_two_way {
            for input in inputs {
                self.clauses.push(vec![output, -input]);
            }
        }
        output
    }

    /// Returns a new variable for the AND of the inputs.
    fn all(&mut self, inputs: &[i32]) -> i32 {
        self.last_var += 1;
        let output = self.last_var;
        for &input in inputs {
            self.clauses.push(vec![-output, input]);
        }
        if self.is_two_way {
            let mut clause = Vec::from_iter(inputs.iter().map(|input| -input));
            clause.push(output);
            self.clauses.push(clause);
        }
        output
    }

    /// States each set as "this one and no other, or that one and no other, or ...". The last
    /// clause asserts the root.
    pub fn of_options(mut self, sets: &[Vec<i32>]) -> Clauses {
        let mut rules = Vec::new();
        for set in sets {
            let options = Vec::from_iter(set.iter().map(|&chosen| self.all(&only(chosen, set))));
            rules.push(self.any(&options));
        }
        let root = self.all(&rules);
        self.clauses.push(vec![root]);
        self.clauses
    }

    /// States the clauses as "clause and (clause and (...))", written from the root down.
    pub fn nested(mut self, clauses: &[Vec<i32>]) -> Clauses {
        let mut root = self.any(&clauses[0]);
        for clause in &clauses[1..] {
            let gate = self.any(clause);
            root = self.all(&[gate, root]);
        }
        self.clauses.push(vec![root]);
        self.clauses.reverse();
        self.clauses
    }
}

/// States each set with an auxiliary for each choice, of which exactly one is true. No rule defines
/// those, so the witness has to guess them.
pub fn selectors() -> Clauses {
    let mut fresh = CELL_VARS + 1..;
    let mut clauses = Vec::new();
    for set in all_sets() {
        let selectors = Vec::from_iter(fresh.by_ref().take(set.len()));
        for (&selector, &chosen) in selectors.iter().zip(&set) {
            for lit in only(chosen, &set) {
                clauses.push(vec![-selector, lit]);
            }
        }
        clauses.extend(at_most_one_of_each(std::slice::from_ref(&selectors)));
        clauses.push(selectors);
    }
    clauses
}

/// Pads short clauses, and cuts long ones, to three literals.
pub fn three_cnf(mut to_do: Clauses) -> Clauses {
    let mut fresh = CELL_VARS + 1..;
    let mut done = Vec::new();
    while let Some(clause) = to_do.pop() {
        if clause.len() == 3 {
            done.push(clause);
            continue;
        }
        // Resolving the two new clauses on the link gives the old one back.
        let link = fresh.next().unwrap();
        let (front, back) = if clause.len() < 3 {
            (&clause[..], &clause[..])
        } else {
            clause.split_at(2)
        };
        to_do.push([front, &[link]].concat());
        to_do.push([&[-link], back].concat());
    }
    done
}

pub fn formula(clauses: &[Vec<i32>]) -> Formula {
    let lit = |&number: &i32| Lit::from_dimacs(number).unwrap();
    let lits = |clause: &Vec<i32>| Vec::from_iter(clause.iter().map(lit));
    clauses.iter().map(lits).collect()
}
