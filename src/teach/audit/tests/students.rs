//! Formulas for the 9×9 as students write them, in the dense numbering.

use crate::puzzle::Puzzle;
use crate::sat::cnf::{Formula, Lit};

pub type Clauses = Vec<Vec<i32>>;

pub fn var(row: i32, column: i32, digit: i32) -> i32 {
    81 * row + 9 * column + digit + 1
}

/// The 324 sets of which exactly one variable is true: the cells', the rows', the columns' and the boxes'.
pub fn sets() -> Clauses {
    let families: [fn(i32, i32, i32) -> i32; 4] = [
        var,
        |row, digit, column| var(row, column, digit),
        |column, digit, row| var(row, column, digit),
        |block, digit, at| var(block / 3 * 3 + at / 3, block % 3 * 3 + at % 3, digit),
    ];
    let sets_of = |member: fn(i32, i32, i32) -> i32| {
        (0..81).map(move |i| (0..9).map(|k| member(i / 9, i % 9, k)).collect())
    };
    families.into_iter().flat_map(sets_of).collect()
}

pub fn not_both(sets: &[Vec<i32>]) -> Clauses {
    let pairs = || (0..9).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    sets.iter()
        .flat_map(|set| pairs().map(|(a, b)| vec![-set[a], -set[b]]))
        .collect()
}

pub fn extended() -> Clauses {
    [sets(), not_both(&sets())].concat()
}

pub fn minimal() -> Clauses {
    [&sets()[..81], &not_both(&sets()[81..])].concat()
}

pub fn unit_clauses(puzzle: &Puzzle) -> Clauses {
    let givens = puzzle.givens().filled();
    givens
        .map(|(cell, digit)| {
            vec![var(
                cell.row() as i32,
                cell.column() as i32,
                digit.index() as i32,
            )]
        })
        .collect()
}

/// For each given, a negative unit clause for every rival that it has in these sets.
pub fn struck(puzzle: &Puzzle, sets: &[Vec<i32>]) -> Clauses {
    let rivals = |given: i32| {
        sets.iter()
            .filter(move |set| set.contains(&given))
            .flatten()
            .filter(move |&&it| it != given)
    };
    unit_clauses(puzzle)
        .concat()
        .into_iter()
        .flat_map(rivals)
        .map(|rival| vec![-rival])
        .collect()
}

/// Tseitin's definitions, in both directions or in one.
pub struct Circuit {
    is_two_way: bool,
    last: i32,
    clauses: Clauses,
}

impl Circuit {
    pub fn two_way() -> Self {
        Self {
            is_two_way: true,
            last: 729,
            clauses: Vec::new(),
        }
    }

    pub fn one_way() -> Self {
        Self {
            is_two_way: false,
            ..Self::two_way()
        }
    }

    fn any(&mut self, inputs: &[i32]) -> i32 {
        self.last += 1;
        self.clauses.push([&[-self.last], inputs].concat());
        if self.is_two_way {
            self.clauses
                .extend(inputs.iter().map(|input| vec![self.last, -input]));
        }
        self.last
    }

    fn all(&mut self, inputs: &[i32]) -> i32 {
        self.last += 1;
        self.clauses
            .extend(inputs.iter().map(|&input| vec![-self.last, input]));
        if self.is_two_way {
            self.clauses.push(
                inputs
                    .iter()
                    .map(|input| -input)
                    .chain([self.last])
                    .collect(),
            );
        }
        self.last
    }

    /// Each set as "this one and no other, or that one and no other, or ...".
    pub fn of_options(mut self, sets: &[Vec<i32>]) -> Clauses {
        let mut rules = Vec::new();
        for set in sets {
            let only =
                |chosen| Vec::from_iter(set.iter().map(|&it| if it == chosen { it } else { -it }));
            let options = Vec::from_iter(set.iter().map(|&chosen| self.all(&only(chosen))));
            rules.push(self.any(&options));
        }
        let root = self.all(&rules);
        [self.clauses, vec![vec![root]]].concat()
    }

    /// As "clause and (clause and (...))", written from the root down.
    pub fn nested(mut self, clauses: &[Vec<i32>]) -> Clauses {
        let mut root = self.any(&clauses[0]);
        for clause in &clauses[1..] {
            let gate = self.any(clause);
            root = self.all(&[gate, root]);
        }
        self.clauses.into_iter().chain([vec![root]]).rev().collect()
    }
}

/// Each set by a variable for each choice, of which exactly one is true. No rule defines those, so they are guessed.
pub fn selectors() -> Clauses {
    let mut clauses = Vec::new();
    for (set, first) in sets().iter().zip((730..).step_by(9)) {
        let selectors = Vec::from_iter(first..first + 9);
        for (&selector, &chosen) in selectors.iter().zip(set) {
            clauses.extend(
                set.iter()
                    .map(|&it| vec![-selector, if it == chosen { it } else { -it }]),
            );
        }
        clauses.extend(not_both(std::slice::from_ref(&selectors)));
        clauses.push(selectors);
    }
    clauses
}

/// With short clauses padded, and long ones cut, to three literals.
pub fn three_cnf(clauses: Clauses) -> Clauses {
    let mut fresh = 730..;
    let mut open = clauses;
    let mut done = Vec::new();
    while let Some(clause) = open.pop() {
        if clause.len() == 3 {
            done.push(clause);
            continue;
        }
        let link = fresh.next().unwrap();
        let (front, back) = if clause.len() < 3 {
            (&clause[..], &clause[..])
        } else {
            clause.split_at(2)
        };
        open.extend([[front, &[link]].concat(), [&[-link], back].concat()]);
    }
    done
}

pub fn formula(clauses: &[Vec<i32>]) -> Formula {
    clauses
        .iter()
        .map(|clause| Vec::from_iter(clause.iter().map(|&it| Lit::from_dimacs(it).unwrap())))
        .collect()
}
