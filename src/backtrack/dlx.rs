//! `dlx`: exact cover by dancing links (Donald Knuth, "Dancing Links", 2000).
//!
//! An *option* is a digit in a cell. An *item* is something that options compete for. Each blank
//! cell, and each digit missing from a unit, is an item that must be covered exactly once. A digit
//! in a group that is not a unit is a *secondary* item, covered at most once.
//!
//! The search branches on the item with the fewest options, which finds naked and hidden singles
//! alike without knowing either. Unlinked nodes keep their own links, so undoing is relinking in
//! reverse order, and the search allocates nothing.

use crate::backtrack::candidates::left_by_givens;
use crate::base::search::{Alarm, Counters, Found, GaveUp, Halt, Meter};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, PerCell, Puzzle};

/// Keeps the links under half a gigabyte.
pub const MAX_NODES: usize = 20_000_000;

/// How many nodes the links for a puzzle take.
pub fn node_count(puzzle: &Puzzle) -> usize {
    let (rules, candidates) = (puzzle.rules(), left_by_givens(puzzle));
    let options = puzzle
        .givens()
        .blanks()
        .map(|cell| candidates[cell].len() * (1 + rules.groups_of(cell).len()));
    options.sum::<usize>() + rules.groups().len() * rules.side()
}

pub fn search(puzzle: &Puzzle, meter: &mut Meter, found: Found<'_, Grid>) -> Result<(), Halt> {
    let (steps_before, mut nodes) = (meter.steps(), 0);
    let mut links = Links::new(puzzle, &left_by_givens(puzzle), meter.alarm())?;
    let end = links.search(puzzle.givens().clone(), &mut nodes, meter, found);
    meter.count(Counters {
        nodes: Some(nodes),
        guesses: Some(meter.steps() - steps_before),
        ..Counters::default()
    });
    end
}

/// One option's claim on one item. Node `i` is also the head of item `i`'s list.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    /// The option's nodes form a ring that never changes.
    next: u32,
    previous: u32,
    item: u32,
    option: (Cell, Digit),
}

/// The items still to be covered form a ring through [`ROOT`]. Any other is a ring of its own.
#[derive(Clone, Copy)]
struct Item {
    left: u32,
    right: u32,
    options: u32,
}

const ROOT: u32 = 0;

struct Links {
    items: Vec<Item>,
    nodes: Vec<Node>,
}

impl Links {
    fn new(puzzle: &Puzzle, candidates: &PerCell<DigitSet>, alarm: &Alarm) -> Result<Self, GaveUp> {
        let (rules, givens, side) = (puzzle.rules(), puzzle.givens(), puzzle.rules().side());
        let cell_item = |cell: Cell| (1 + cell.index(side)) as u32;
        let group_item =
            |group: usize, digit: Digit| (1 + (side + group) * side + digit.index()) as u32;
        let item_count = (1 + (side + rules.groups().len()) * side) as u32;
        let unused = (Cell::new(0, 0), Digit::from_index(0));
        let mut links = Self {
            items: (0..item_count)
                .map(|i| Item {
                    left: i,
                    right: i,
                    options: 0,
                })
                .collect(),
            nodes: (0..item_count)
                .map(|i| Node {
                    up: i,
                    down: i,
                    next: i,
                    previous: i,
                    item: i,
                    option: unused,
                })
                .collect(),
        };
        for (position, cell) in givens.blanks().enumerate() {
            if position % 256 == 255 {
                alarm.check()?;
            }
            links.require(cell_item(cell));
            for digit in candidates[cell].iter() {
                let groups = rules
                    .groups_of(cell)
                    .iter()
                    .map(|group| group_item(group.index(), digit));
                links.add_option(
                    (cell, digit),
                    std::iter::once(cell_item(cell)).chain(groups),
                );
            }
        }
        let all = DigitSet::all(side);
        for (index, unit) in rules.units().iter().enumerate() {
            let missing = all
                - unit
                    .cells
                    .iter()
                    .filter_map(|&cell| givens.get(cell))
                    .collect();
            missing
                .iter()
                .for_each(|digit| links.require(group_item(index, digit)));
        }
        Ok(links)
    }

    fn item(&mut self, item: u32) -> &mut Item {
        &mut self.items[item as usize]
    }

    fn node(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    fn require(&mut self, item: u32) {
        let last = std::mem::replace(&mut self.item(ROOT).left, item);
        self.item(last).right = item;
        (self.item(item).left, self.item(item).right) = (last, ROOT);
    }

    fn add_option(&mut self, option: (Cell, Digit), items: impl Iterator<Item = u32>) {
        let first = self.nodes.len() as u32;
        for (node, item) in (first..).zip(items) {
            let up = std::mem::replace(&mut self.node(item).up, node);
            self.node(up).down = node;
            self.item(item).options += 1;
            self.nodes.push(Node {
                up,
                down: item,
                next: node + 1,
                previous: node - 1,
                item,
                option,
            });
        }
        let last = self.nodes.len() as u32 - 1;
        self.node(last).next = first;
        self.node(first).previous = last;
    }

    fn search(
        &mut self,
        mut grid: Grid,
        nodes: &mut u64,
        meter: &mut Meter,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        // For each item being covered, the node of the option being tried; at first, its head.
        let mut path: Vec<u32> = Vec::with_capacity(grid.side().pow(2) + 1);
        loop {
            match self.hardest_item() {
                Some(item) => {
                    self.cover(item);
                    path.push(item);
                }
                None => found(&grid)?,
            }
            let node = loop {
                let Some(tried) = path.pop() else {
                    return Ok(());
                };
                let Node { down, item, .. } = *self.node(tried);
                self.unchoose(tried);
                if down != item {
                    break down;
                }
                self.uncover(item);
            };
            let Node {
                down,
                item,
                option: (cell, digit),
                ..
            } = *self.node(node);
            if down != item {
                meter.step()?;
            } else if nodes.is_multiple_of(1024) {
                // A large grid can go a long way without a guess.
                meter.alarm().check()?;
            }
            *nodes += 1;
            grid.set(cell, Some(digit));
            self.choose(node);
            path.push(node);
        }
    }

    fn hardest_item(&mut self) -> Option<u32> {
        let (mut best, mut fewest) = (None, u32::MAX);
        let mut item = self.item(ROOT).right;
        while item != ROOT && fewest > 1 {
            let Item { right, options, .. } = *self.item(item);
            if options < fewest {
                (best, fewest) = (Some(item), options);
            }
            item = right;
        }
        best
    }

    /// Covers the other items of a node's option.
    fn choose(&mut self, node: u32) {
        let mut other = self.node(node).next;
        while other != node {
            let Node { item, next, .. } = *self.node(other);
            self.cover(item);
            other = next;
        }
    }

    fn unchoose(&mut self, node: u32) {
        let mut other = self.node(node).previous;
        while other != node {
            let Node { item, previous, .. } = *self.node(other);
            self.uncover(item);
            other = previous;
        }
    }

    /// Takes an item out of the ring, and its options out of every other item's list.
    fn cover(&mut self, item: u32) {
        let Item { left, right, .. } = *self.item(item);
        self.item(left).right = right;
        self.item(right).left = left;
        let mut rival = self.node(item).down;
        while rival != item {
            let mut node = self.node(rival).next;
            while node != rival {
                let Node {
                    up,
                    down,
                    next,
                    item,
                    ..
                } = *self.node(node);
                self.node(up).down = down;
                self.node(down).up = up;
                self.item(item).options -= 1;
                node = next;
            }
            rival = self.node(rival).down;
        }
    }

    fn uncover(&mut self, item: u32) {
        let mut rival = self.node(item).up;
        while rival != item {
            let mut node = self.node(rival).previous;
            while node != rival {
                let Node {
                    up,
                    down,
                    previous,
                    item,
                    ..
                } = *self.node(node);
                self.node(up).down = node;
                self.node(down).up = node;
                self.item(item).options += 1;
                node = previous;
            }
            rival = self.node(rival).up;
        }
        let Item { left, right, .. } = *self.item(item);
        self.item(left).right = item;
        self.item(right).left = item;
    }
}
