//! What to guess: the variable and value with the most *activity* for the fewest alternatives.
//!
//! As in VSIDS (`sat/cdcl/activity.rs`), each value of each variable has an activity, which rises
//! when it takes part in a conflict, and fades as more conflicts come. As in `cp`, a guess is better
//! if it has few alternatives. For a cell and a digit, those are the cell's candidates or the digit's
//! places in a unit, whichever are fewer. The score of a guess with n alternatives is
//!
//! ```text
//! activity / n^(7/8)         for a cell
//! activity × weight / n      for a set variable, whose weight is from 1 to 4
//! ```
//!
//! **Example.** r1c1 = 5 has the activity 3, and 5 has two places in row 1. r9c9 = 7 has the activity
//! 4, and four alternatives. The scores are 1.6 and 1.2, so r1c1 = 5 is guessed.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::analyze::Involved;
use super::model::Propagator;
use super::network::Network;
use super::options::LcgOptions;
use super::propagators::sets::Sets;
use super::store::{Literal, Store, Variable};
use crate::backtrack::cp::Domain;

/// Each conflict's bump is this many times the last one's, so that old conflicts fade.
const GROWTH: f32 = 1.001;
/// A value gets this many bumps if the conflict's own level removed a blamed value of its variable.
const BUMPS_IF_RECENT: f32 = 1.5;
/// A variable starts with the activity 1, and this much more for each rule that it is under.
const ACTIVITY_FOR_A_RULE: f32 = 0.1;
/// Once a bump passes this, it and all the activities are scaled down, lest an `f32` overflow.
const LARGEST_BUMP: f32 = 1e20;
/// Scaling stops at this activity, because a score of 0 is never chosen.
const SMALLEST_ACTIVITY: f32 = 1e-15;
/// A seed scales each first activity by a factor in this range, which is just enough to break ties.
const JITTER: std::ops::Range<f32> = 0.99..1.0;

#[derive(Clone)]
pub struct Brancher {
    /// The activity of each value of each variable, at the index `variable * stride + value`.
    activities: Vec<f32>,
    stride: usize,
    variables: Vec<Ranked>,
    /// What the next conflict adds to an activity.
    bump: f32,
    /// For each number n of alternatives, 1 / n^(7/8).
    cell_shares: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Ranked {
    kind: Kind,
    /// No guess of this variable can score more. This saves looking at most variables' values.
    highest_score: f32,
    /// The highest score of a guess, for each unit of its activity.
    best_share: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A cell whose alternatives are its candidates or a digit's places.
    Cell,
    /// A cell whose alternatives are only its candidates.
    CellByCandidates,
    Set {
        weight: f32,
    },
}

impl Brancher {
    pub fn new<D: Domain>(
        network: &Network<D>,
        store: &Store<D>,
        side: usize,
        options: LcgOptions,
    ) -> Self {
        let variable_count = store.domains.len();
        // A set variable may have more values than a cell.
        let value_counts = store.domains.iter().map(|domain| domain.highest() + 1);
        let stride = value_counts.fold(side, usize::max);
        let cell_shares: Vec<f32> = (0..=side).map(cell_share).collect();

        let mut random = options.seed.map(ChaCha8Rng::seed_from_u64);
        let mut activities = Vec::with_capacity(variable_count * stride);
        let mut variables = Vec::with_capacity(variable_count);
        let kinds = kinds(network, variable_count, options);
        for (kind, first_activity) in kinds
            .into_iter()
            .zip(first_activities(network, variable_count))
        {
            for _ in 0..stride {
                let jitter = random
                    .as_mut()
                    .map_or(1.0, |random| random.random_range(JITTER));
                activities.push(first_activity * jitter);
            }
            // An open variable has at least two alternatives.
            let best_share = match kind {
                Kind::Set { weight } => weight / 2.0,
                Kind::Cell | Kind::CellByCandidates => cell_shares[2],
            };
            variables.push(Ranked {
                kind,
                highest_score: first_activity * best_share,
                best_share,
            });
        }
        Self {
            activities,
            stride,
            variables,
            bump: 1.0,
            cell_shares,
        }
    }

    /// Returns the guess with the highest score, or `None` if every variable has one value left.
    pub fn choose<D: Domain>(&self, network: &Network<D>, store: &Store<D>) -> Option<Literal<D>> {
        let mut best = None;
        let mut best_score = 0.0;
        for (index, ranked) in self.variables.iter().enumerate().rev() {
            let domain = store.domains[index];
            if (ranked.highest_score <= best_score) | domain.has_at_most_one() {
                continue;
            }
            let variable = Variable::from_index(index);
            let candidates = domain.size();
            for value in domain.values() {
                let activity = self.activities[index * self.stride + value];
                if activity * ranked.best_share <= best_score {
                    continue;
                }
                let share = match ranked.kind {
                    Kind::Cell => {
                        self.cell_shares
                            [candidates.min(network.groups.fewest_places(variable, value))]
                    }
                    Kind::CellByCandidates => self.cell_shares[candidates],
                    Kind::Set { weight } => weight / candidates as f32,
                };
                if activity * share > best_score {
                    best_score = activity * share;
                    let values = D::single(value);
                    best = Some(Literal { variable, values });
                }
            }
        }
        best
    }

    /// Raises the activities of the values that took part in a conflict.
    pub fn on_conflict<D: Domain>(&mut self, involved: &[Involved<D>], root: &[D]) {
        for part in involved {
            let index = part.variable.index();
            // If all values but one are blamed, it is having that one which led to the conflict.
            let others = root[index].without(part.values);
            let values = if others.has_at_most_one() && !part.values.has_at_most_one() {
                others
            } else {
                part.values
            };
            let bump = if part.is_recent {
                BUMPS_IF_RECENT * self.bump
            } else {
                self.bump
            };
            let ranked = &mut self.variables[index];
            for value in values.values() {
                let activity = &mut self.activities[index * self.stride + value];
                *activity += bump;
                let score = *activity * ranked.best_share;
                if score > ranked.highest_score {
                    ranked.highest_score = score;
                }
            }
        }
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            self.scale_down();
        }
    }

    fn scale_down(&mut self) {
        self.bump /= LARGEST_BUMP;
        for (ranked, activities) in self
            .variables
            .iter_mut()
            .zip(self.activities.chunks_mut(self.stride))
        {
            ranked.highest_score = 0.0;
            for activity in activities {
                *activity = (*activity / LARGEST_BUMP).max(SMALLEST_ACTIVITY);
                ranked.highest_score = ranked.highest_score.max(*activity * ranked.best_share);
            }
        }
    }
}

/// 1 / n^(7/8). It is made of square roots, because all machines round those alike, which `powf` does
/// not promise. So the search is the same everywhere.
fn cell_share(alternatives: usize) -> f32 {
    let alternatives = alternatives as f32;
    alternatives.sqrt().sqrt().sqrt() / alternatives
}

fn first_activities<D>(network: &Network<D>, variable_count: usize) -> Vec<f32> {
    let mut activities = vec![1.0; variable_count];
    let under_arcs = network.arcs.iter().flat_map(|posted| &posted.scope);
    let under_others = network.propagators.iter().flat_map(|posted| &posted.scope);
    for variable in under_arcs.chain(under_others) {
        activities[variable.index()] += ACTIVITY_FOR_A_RULE;
    }
    activities
}

fn kinds<D: Domain>(network: &Network<D>, variable_count: usize, options: LcgOptions) -> Vec<Kind> {
    let cell_kind = if options.places {
        Kind::Cell
    } else {
        Kind::CellByCandidates
    };
    let mut kinds = vec![cell_kind; variable_count];
    for posted in &network.propagators {
        match &posted.propagator {
            Propagator::Sets(sets) => {
                kinds[sets.variable.index()] = Kind::Set {
                    weight: weight_of(sets),
                }
            }
            // Putting a digit in one of its two places does little for a stated sum, which waits for its
            // cells' bounds to move.
            Propagator::Sum(_) if posted.source.is_some() => {
                for variable in &posted.scope {
                    kinds[variable.index()] = Kind::CellByCandidates;
                }
            }
            Propagator::Sum(_) | Propagator::Diagram(_) => {}
        }
    }
    kinds
}

/// A large cage's set settles much, so it is worth guessing before any of its cells.
///
/// These weights are brittle. If sets that settle little are guessed first, the search goes through
/// all their mixtures: a weight of 4 for renban lines made one puzzle twenty times slower.
fn weight_of<D: Domain>(sets: &Sets<D>) -> f32 {
    let is_consecutive = |set: &D| set.highest() - set.lowest() + 1 == set.size();
    let is_a_renban = sets.values_in.by_value().iter().all(is_consecutive);
    match sets.cells.len() {
        _ if is_a_renban => 2.0,
        ..=2 => 1.0,
        3 => 1.5,
        4 => 3.0,
        _ => 4.0,
    }
}
