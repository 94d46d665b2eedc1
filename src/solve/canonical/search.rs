//! Breaking the ties that refinement leaves, in every way, and keeping the smallest grid.
//!
//! If some lines are still tied, we cannot know which should come first. So we try each in turn, and
//! refine again. That makes a tree. At a *leaf* no lines are tied, so they can be sorted, which gives a
//! grid. Most puzzles have just one leaf.
//!
//! A symmetric puzzle has a huge tree: the empty 9×9 has 1,679,616 leaves. But if two leaves look the
//! same, then some shuffle leaves the puzzle as it is, and turns the choices of the one into those of
//! the other. It is an *automorphism*. Go back to where their paths part: the later branch is a copy of
//! the earlier, which has been searched. So the rest of it is skipped.
//!
//! ```text
//!              row 1 first ─── row 3 first ─── leaf A
//!             /             └─ row 4 first ─── leaf B
//! root ──────
//!             \
//!              row 2 first ─── row 3 first ─── looks like A: back to the root
//! ```

use std::collections::BTreeMap;

use super::givens::Givens;
use super::ranking::MAX_SIDE;
use super::refine::Rankings;

/// The smallest of the leaves' grids, in reading order and with 0 for a blank.
pub fn smallest_grid(givens: &Givens) -> Vec<u8> {
    let mut search = Search {
        givens,
        path: Vec::new(),
        leaves: BTreeMap::new(),
    };
    search.visit(Rankings::all_tied(givens.side()));
    let smallest = search.leaves.into_keys().next();
    smallest.expect("a tree has a leaf").grid
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(usize),
    Column(usize),
}

/// How a leaf looks once its lines are sorted. Leaves are ordered by their grids.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    grid: Vec<u8>,
    /// Where the lines that were put first have gone.
    choices: Vec<Line>,
}

/// How the search goes on after a visit.
enum Next {
    Sibling,
    /// Give up every node below this depth, where the root has depth 0.
    BackTo(usize),
}

struct Search<'a> {
    givens: &'a Givens,
    /// The lines that were put first, from the root down to the node that is being visited.
    path: Vec<Line>,
    /// Every leaf so far, with the path that led to it.
    leaves: BTreeMap<Leaf, Vec<Line>>,
}

impl Search<'_> {
    fn visit(&mut self, mut rankings: Rankings) -> Next {
        rankings.refine(self.givens);
        let tie = largest_tie(&rankings);
        if tie.is_empty() {
            return self.visit_leaf(&rankings);
        }
        for line in tie {
            let mut child = rankings;
            match line {
                Line::Row(row) => child.rows.put_first(row),
                Line::Column(column) => child.columns.put_first(column),
            }
            self.path.push(line);
            let next = self.visit(child);
            self.path.pop();
            if matches!(next, Next::BackTo(depth) if depth < self.path.len()) {
                return next;
            }
        }
        Next::Sibling
    }

    fn visit_leaf(&mut self, rankings: &Rankings) -> Next {
        let leaf = self.sorted_by(rankings);
        if let Some(earlier_path) = self.leaves.get(&leaf) {
            let steps = earlier_path.iter().zip(&self.path);
            let shared_steps = steps.take_while(|(earlier, later)| earlier == later);
            return Next::BackTo(shared_steps.count());
        }
        self.leaves.insert(leaf, self.path.clone());
        Next::Sibling
    }

    fn sorted_by(&self, rankings: &Rankings) -> Leaf {
        let side = self.givens.side();
        let rows = rankings.rows.positions(self.givens.box_height);
        let columns = rankings.columns.positions(self.givens.box_width);
        let mut grid = vec![0; side * side];
        for given in &self.givens.list {
            grid[rows[given.row] * side + columns[given.column]] = given.digit as u8 + 1;
        }
        relabel(&mut grid);
        let move_line = |&line: &Line| match line {
            Line::Row(row) => Line::Row(rows[row]),
            Line::Column(column) => Line::Column(columns[column]),
        };
        let choices = self.path.iter().map(move_line).collect();
        Leaf { grid, choices }
    }
}

/// The tie to break next. Taking the largest makes rows and columns take turns. That matters in a full
/// grid, where a row says nothing about the other lines until a column crosses it.
fn largest_tie(rankings: &Rankings) -> Vec<Line> {
    let rows = rankings.rows.largest_tie();
    let columns = rankings.columns.largest_tie();
    if rows.len() >= columns.len() {
        rows.into_iter().map(Line::Row).collect()
    } else {
        columns.into_iter().map(Line::Column).collect()
    }
}

/// Names the digits 1, 2, 3 and so on, in the order in which they first appear.
fn relabel(grid: &mut [u8]) {
    let mut labels = [0; MAX_SIDE + 1];
    let mut labels_used = 0;
    for value in grid.iter_mut().filter(|value| **value != 0) {
        let label = &mut labels[usize::from(*value)];
        if *label == 0 {
            labels_used += 1;
            *label = labels_used;
        }
        *value = *label;
    }
}
