//! A weighted sum. What it deduces depends on how many of its cells are open.
//!
//! - With two or three, everything, by shifting and mirroring their candidates.
//! - With more, bounds. They are taken a part at a time, as the digits of a part must differ.
//! - Where a part's own sum is known, or nearly, the combinations that make it.

use std::sync::LazyLock;

use super::peers::{LARGEST_WITH_BITS, Peers};
use super::sets;
use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::parts::split;
use crate::backtrack::cp::store::{CellId, Failure, Store};
use crate::puzzle::{Linear, Rules};

/// A part whose sum is known this closely is worth going through the combinations for.
const WIDEST_RANGE: i64 = 4;

/// Digits are counted from 0 here, and the total has been lowered to match.
pub struct Sum {
    /// A part's cells are together.
    terms: Vec<Term>,
    total: i64,
    /// For the run in progress.
    open: Vec<CellId>,
    parts: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Term {
    cell: CellId,
    part: u16,
    weight: i32,
}

/// The open cells of one part.
#[derive(Clone, Copy, Default)]
struct Part {
    start: usize,
    end: usize,
    weight: i64,
    /// What its digits add up to, at least and at most.
    least: i64,
    most: i64,
}

/// The sets of the first 16 digits, by their size and their sum, each list ascending.
static COMBINATIONS: LazyLock<Vec<Vec<Vec<u16>>>> = LazyLock::new(|| combinations_of(16));
/// That takes longer to make than most 9×9 take to solve.
static FEW_COMBINATIONS: LazyLock<Vec<Vec<Vec<u16>>>> = LazyLock::new(|| combinations_of(9));

fn combinations_of(side: usize) -> Vec<Vec<Vec<u16>>> {
    let mut table = vec![vec![Vec::new(); side * (side - 1) / 2 + 1]; side + 1];
    (0..1_u32 << side)
        .for_each(|set| table[set.count()][set.digits().sum::<usize>()].push(set as u16));
    table
}

impl Sum {
    pub fn new(linear: &Linear, rules: &Rules) -> Self {
        let terms = (0..=u16::MAX)
            .zip(split(linear, rules))
            .flat_map(|(part, (weight, cells))| {
                cells.into_iter().map(move |cell| Term {
                    cell: CellId::of(cell, rules.side()),
                    part,
                    weight: weight as i32,
                })
            });
        let total = linear.total - linear.terms.iter().map(|term| term.1).sum::<i64>();
        Self {
            terms: terms.collect(),
            total,
            open: vec![CellId::new(0); linear.terms.len()],
            parts: Vec::new(),
        }
    }

    /// Says whether it has found all that there is to find.
    pub fn run<M: Mask>(&mut self, store: &mut Store<M>, peers: &Peers) -> Result<bool, Failure> {
        // `few` gets the first three open terms, without a branch. Its last place takes all the later ones.
        let (mut rest, mut count, mut few) = (
            self.total,
            0,
            [Term {
                cell: CellId::new(0),
                part: 0,
                weight: 0,
            }; 4],
        );
        for &term in &self.terms {
            let digits = store[term.cell];
            let is_filled = digits.has_at_most_one();
            rest -= if is_filled {
                i64::from(term.weight) * digits.lowest() as i64
            } else {
                0
            };
            few[count.min(3)] = term;
            count += usize::from(!is_filled);
        }
        let ([a, b, c, _], is_plain) = (few, |term: Term| term.weight.abs() == 1);
        match count {
            0 => {
                return if rest == 0 {
                    Ok(true)
                } else {
                    Err(Failure::Unmet)
                };
            }
            1 => {
                let digit = if is_plain(a) {
                    rest * i64::from(a.weight)
                } else if rest % i64::from(a.weight) == 0 {
                    rest / i64::from(a.weight)
                } else {
                    -1
                };
                return store.keep(a.cell, M::between(digit, digit)).map(|()| true);
            }
            2 if is_plain(a) && is_plain(b) => {
                let differ = peers.are_peers(a.cell, b.cell);
                let [first, second] = two(
                    [a.weight, b.weight],
                    [store[a.cell], store[b.cell]],
                    rest,
                    differ,
                );
                store.keep(a.cell, first)?;
                store.keep(b.cell, second)?;
                // Two peers with the same two candidates take both.
                if differ
                    && first == second
                    && first.without_lowest().has_at_most_one()
                    && store.side <= LARGEST_WITH_BITS
                {
                    peers.for_common([a.cell, b.cell].into_iter(), |peer| {
                        store.remove(peer, first)
                    })?;
                }
                return Ok(true);
            }
            3 if is_plain(a) && is_plain(b) && is_plain(c) => {
                three([a, b, c], rest, store, peers)?;
                if a.part == c.part && store.side <= LARGEST_WITH_BITS {
                    let sum = rest * i64::from(a.weight);
                    by_combinations(&[a.cell, b.cell, c.cell], sum, sum, store, peers)?;
                    return Ok(false);
                }
                return Ok(true);
            }
            _ => {}
        }
        self.by_parts(rest, store, peers).map(|()| false)
    }

    fn by_parts<M: Mask>(
        &mut self,
        rest: i64,
        store: &mut Store<M>,
        peers: &Peers,
    ) -> Result<(), Failure> {
        let (all, mut count, mut least, mut most) = (M::below(store.side), 0, 0, 0);
        self.parts.clear();
        for terms in self.terms.chunk_by(|a, b| a.part == b.part) {
            let mut part = Part {
                start: count,
                weight: terms[0].weight.into(),
                ..Part::default()
            };
            let (mut free_low, mut free_high) = (all, all);
            for term in terms
                .iter()
                .filter(|term| !store[term.cell].has_at_most_one())
            {
                // Each cell takes the nearest digit to its own bound that no other has taken.
                let digits = store[term.cell];
                let (above, below) = (
                    free_low.without(M::below(digits.lowest())),
                    free_high & M::below(digits.highest() + 1),
                );
                if above.is_empty() || below.is_empty() {
                    return Err(Failure::Unmet);
                }
                let (low, high) = (above.lowest(), below.highest());
                (free_low, free_high) =
                    (free_low.without(M::of(low)), free_high.without(M::of(high)));
                (part.least, part.most) = (part.least + low as i64, part.most + high as i64);
                self.open[count] = term.cell;
                count += 1;
            }
            if count > part.start {
                let (a, b) = (part.weight * part.least, part.weight * part.most);
                (least, most) = (least + a.min(b), most + a.max(b));
                self.parts.push(Part { end: count, ..part });
            }
        }
        if !(least..=most).contains(&rest) {
            return Err(Failure::Unmet);
        }
        for &Part {
            start,
            end,
            weight,
            least: own_least,
            most: own_most,
        } in &self.parts
        {
            let (up, down) = if weight > 0 {
                (rest - least, most - rest)
            } else {
                (most - rest, rest - least)
            };
            let (up, down) = if weight.abs() == 1 {
                (up, down)
            } else {
                (up / weight.abs(), down / weight.abs())
            };
            let (low, high, cells) = (
                own_least.max(own_most - down),
                own_most.min(own_least + up),
                &self.open[start..end],
            );
            if up.min(down) >= store.side as i64 - 1 && low < high {
                continue;
            }
            by_bounds(cells, low, high, store)?;
            if cells.len() > 1 && high - low <= WIDEST_RANGE && store.side <= LARGEST_WITH_BITS {
                by_combinations(cells, low, high, store, peers)?;
            }
        }
        Ok(())
    }
}

/// The digits of two cells that make a total. Their weights are 1 or -1.
#[inline]
fn two<M: Mask>(weights: [i32; 2], [a, b]: [M; 2], total: i64, must_differ: bool) -> [M; 2] {
    let total = total * i64::from(weights[0]);
    if weights[0] == weights[1] {
        let half = if must_differ && total & 1 == 0 {
            M::between(total / 2, total / 2)
        } else {
            M::default()
        };
        let first = (a & b.mirrored(total)).without(half);
        [first, first.mirrored(total)]
    } else {
        let first = if must_differ && total == 0 {
            M::default()
        } else {
            a & b.shifted(total)
        };
        [first, first.shifted(-total)]
    }
}

/// For each digit of the third cell, the other two.
#[inline]
fn three<M: Mask>(
    [a, b, c]: [Term; 3],
    total: i64,
    store: &mut Store<M>,
    peers: &Peers,
) -> Result<(), Failure> {
    let sees = |x: Term, y: Term| x.part == y.part || peers.are_peers(x.cell, y.cell);
    let (differ, [from_a, from_b]) = (
        sees(a, b),
        [a, b].map(|term| {
            if sees(term, c) {
                store[c.cell]
            } else {
                M::default()
            }
        }),
    );
    let mut kept = [M::default(); 3];
    for digit in store[c.cell].digits() {
        let own = M::of(digit);
        let left = [
            store[a.cell].without(own & from_a),
            store[b.cell].without(own & from_b),
        ];
        let [first, second] = two(
            [a.weight, b.weight],
            left,
            total - i64::from(c.weight) * digit as i64,
            differ,
        );
        kept = [
            kept[0] | first,
            kept[1] | second,
            kept[2] | if first.is_empty() { first } else { own },
        ];
    }
    [a, b, c]
        .into_iter()
        .zip(kept)
        .try_for_each(|(term, digits)| store.keep(term.cell, digits))
}

/// Different digits that add up to between `low` and `high`.
#[inline]
fn by_bounds<M: Mask>(
    cells: &[CellId],
    low: i64,
    high: i64,
    store: &mut Store<M>,
) -> Result<(), Failure> {
    let (least, most) = cells.iter().fold((0, 0), |(least, most), &cell| {
        (
            least + store[cell].lowest() as i64,
            most + store[cell].highest() as i64,
        )
    });
    // The others also make at least 0 + 1 + 2 + ..., and at most as much from the top.
    let others = cells.len() as i64 - 1;
    let floor = others * (others - 1) / 2;
    let ceiling = others * (store.side as i64 - 1) - floor;
    for &cell in cells {
        let (own_least, own_most) = (store[cell].lowest() as i64, store[cell].highest() as i64);
        store.keep(
            cell,
            M::between(
                low - (most - own_most).min(ceiling),
                high - (least - own_least).max(floor),
            ),
        )?;
    }
    Ok(())
}

#[inline]
fn by_combinations<M: Mask>(
    cells: &[CellId],
    low: i64,
    high: i64,
    store: &mut Store<M>,
    peers: &Peers,
) -> Result<(), Failure> {
    let by_sum = &(if store.side <= 9 {
        &FEW_COMBINATIONS
    } else {
        &COMBINATIONS
    })[cells.len()];
    let lists = by_sum.get(low as usize..=high as usize).unwrap_or_default();
    sets::run(
        cells,
        lists.iter().flatten().map(|&set| M::from_bits(set)),
        store,
        peers,
    )
}
