//! *Belief propagation*: an estimate of how likely each variable is to be true (Judea Pearl, 1982).
//!
//! That is the share of all solutions in which it is true. `priors.rs` uses the estimate to steer
//! the SAT solver's choice of which variable to guess next.
//!
//! An *exactly-one set* is a set of variables of which exactly one must be true, such as "this cell
//! holds 1", …, "this cell holds 9". The *factor graph* has an edge between each such set and each
//! of its members. A *message* passes along each edge in each direction. It is an opinion about
//! that edge's variable, given as *odds*: P(true) / P(false). So a message of 1 says nothing.
//! m(S → x) is the message from the set S to the variable x, and m(x → S) goes the other way.
//!
//! # The formulas
//!
//! A variable x combines the messages from its sets by multiplying them. Its *marginal* is its
//! estimated probability of being true.
//!
//! ```text
//! odds(x) = ∏ m(S → x), over the sets S that have x          marginal(x) = odds(x) / (1 + odds(x))
//! ```
//!
//! A *round* updates every set once. Updating a set S takes three steps for each member x:
//!
//! ```text
//! 1.  m(x → S) = (odds(x) / m(S → x))^α
//! 2.  new      = 1 / ∑ m(y → S), over the other members y of S
//! 3.  m(S → x) = √(m(S → x) · new)
//! ```
//!
//! 1. x passes on what its *other* sets say. The division takes out S's own message. The exponent α
//!    is explained below.
//! 2. S treats its other members as independent. x is true if they are all false. Call the
//!    probability of that p. x is false if just one of them, y, is true. Making y true multiplies
//!    the probability by y's odds, which gives p · m(y → S). So in the opinion of S, the odds of x
//!    are p / ∑ p · m(y → S), and p cancels.
//! 3. *Damping:* the message moves only half way to its new value, by the geometric mean, so that
//!    the messages do not oscillate.
//!
//! On a graph without cycles and with α = 1, repeating this gives the exact marginals. Our graphs
//! are full of cycles, so this is *loopy* belief propagation: evidence comes back round a cycle and
//! is counted again. An exponent α a little below 1, such as 7/8, *tempers* the messages: it draws
//! them towards 1, which makes up for some of that. The result is still only an estimate.
//!
//! # An example
//!
//! Exactly one of a, b and c is true. Their other sets give them odds of 2, 1 and 1. The set's own
//! messages start at 1, and α is 1.
//!
//! ```text
//!                                a        b        c
//! 1. m(x → S)                    2        1        1
//! 2. sum over the others         2        3        3
//!    new                         1/2      1/3      1/3
//! 3. m(S → x) = √(1 · new)       0.71     0.58     0.58
//!    odds(x)                     1.41     0.58     0.58
//! ```
//!
//! Further rounds take the messages the rest of the way to 1/2, 1/3 and 1/3. The odds are then 1,
//! 1/3 and 1/3, and the marginals 1/2, 1/4 and 1/4: they add up to 1, and a is twice as likely as
//! b.

use super::problem::Sets;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::Var;

/// The odds that a variable is true, in the opinion of one end of an edge.
pub type Message = f32;

/// How many times each set is updated.
const ROUNDS: usize = 20;
/// Sets are updated a few at a time, in a [`Batch`]. It is full once it has this many edges.
const BATCH_EDGES: usize = 64;

/// These bounds keep a product of messages within the range of an `f32`.
const MIN_MESSAGE: Message = 1e-4;
const MAX_MESSAGE: Message = 1e4;
/// The sum over the other members is the set's total less one member's message. If that message is
/// nearly the whole total, rounding could leave 0. So the sum is at least this share of the total.
const MIN_SHARE_OF_OTHERS: f32 = 1e-3;
/// No marginal is 0, so that a caller can divide by it.
const MIN_MARGINAL: f32 = 1e-16;

/// Estimates each variable's marginal. A variable that is in no exactly-one set gets 1/2.
///
/// `initial_message` gives the first m(S → x) for each edge. Random ones can lead to a different
/// estimate on each run. `temper` raises a message to the power α. Gives up if `alarm` says that
/// the time is over or the search is cancelled.
pub fn marginals(
    sets: &Sets,
    var_count: usize,
    initial_message: impl FnMut() -> Message,
    temper: impl Fn(Message) -> Message + Copy,
    alarm: &Alarm,
) -> Result<Vec<f32>, GaveUp> {
    let mut batches = factor_graph(sets, initial_message);
    let mut odds = vec![1.0; var_count];
    for batch in &batches {
        multiply_odds(&mut odds, &batch.vars, &batch.messages);
    }
    let mut scratch = Vec::new();
    for _ in 0..ROUNDS {
        for batch in &mut batches {
            alarm.work(batch.vars.len())?;
            batch.update(&mut odds, temper, &mut scratch);
        }
    }
    Ok(odds.into_iter().map(marginal).collect())
}

fn marginal(odds: f32) -> f32 {
    (odds / (1.0 + odds)).max(MIN_MARGINAL)
}

/// A few sets that are updated together, from the same odds.
///
/// Square roots are most of the work, and in one long loop the processor's vector (SIMD)
/// instructions compute several at once. So the edges of the sets lie end to end. For S = {a, b, c}
/// and T = {a, d}:
///
/// ```text
/// set_lengths  [ 3                        | 2               ]
/// vars         [ a       b       c        | a       d       ]
/// messages     [ m(S→a)  m(S→b)  m(S→c)   | m(T→a)  m(T→d)  ]
/// ```
#[derive(Default)]
struct Batch {
    set_lengths: Vec<usize>,
    vars: Vec<Var>,
    messages: Vec<Message>,
}

/// Puts the exactly-one sets into batches. The formulas above do not cover a set that only says "at
/// most one", or one with a negated variable, so those are left out.
fn factor_graph(sets: &Sets, mut initial_message: impl FnMut() -> Message) -> Vec<Batch> {
    let mut batches = Vec::new();
    let mut batch = Batch::default();
    for set in sets.iter() {
        if !set.is_exact || !set.members.iter().all(|lit| lit.is_positive()) {
            continue;
        }
        if batch.vars.len() >= BATCH_EDGES {
            batches.push(std::mem::take(&mut batch));
        }
        batch.set_lengths.push(set.members.len());
        batch.vars.extend(set.members.iter().map(|lit| lit.var()));
    }
    batches.push(batch);
    for batch in &mut batches {
        batch
            .messages
            .resize_with(batch.vars.len(), &mut initial_message);
    }
    batches
}

impl Batch {
    /// Takes the three steps for each of these sets, and brings the odds up to date.
    ///
    /// `scratch` has one number for each edge, and each step overwrites that of the step before.
    fn update(
        &mut self,
        odds: &mut [f32],
        temper: impl Fn(Message) -> Message,
        scratch: &mut Vec<f32>,
    ) {
        let edges = self.vars.len();
        scratch.resize(edges, 0.0);
        // Slices of one known length spare the loops their bounds checks, so they can use SIMD.
        let scratch = &mut scratch[..edges];
        let messages = &mut self.messages[..edges];
        for edge in 0..edges {
            scratch[edge] = odds[self.vars[edge].index()];
        }

        // Step 1: from odds(x) to m(x → S).
        for edge in 0..edges {
            scratch[edge] = temper(scratch[edge] / messages[edge]);
        }

        // Step 2: from m(x → S) to the sum over the other members, which is 1 / new.
        let mut remaining = &mut scratch[..];
        for &length in &self.set_lengths {
            let (set, later_sets) = remaining.split_at_mut(length);
            replace_by_sum_of_others(set);
            remaining = later_sets;
        }

        // Step 3: from that sum to the damped m(S → x), and the factor by which it has changed.
        for edge in 0..edges {
            let sum_of_others = scratch[edge];
            let damped = (messages[edge] / sum_of_others)
                .sqrt()
                .clamp(MIN_MESSAGE, MAX_MESSAGE);
            scratch[edge] = damped / messages[edge];
            messages[edge] = damped;
        }

        multiply_odds(odds, &self.vars, scratch);
    }
}

#[inline]
fn replace_by_sum_of_others(messages: &mut [Message]) {
    let total: f32 = messages.iter().sum();
    for message in messages {
        *message = (total - *message).max(total * MIN_SHARE_OF_OTHERS);
    }
}

#[inline]
fn multiply_odds(odds: &mut [f32], vars: &[Var], factors: &[f32]) {
    for (edge, var) in vars.iter().enumerate() {
        odds[var.index()] *= factors[edge];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_converges_to_the_exact_marginals() {
        let mut sets = Sets::default();
        sets.add(
            &[0, 1, 2].map(|index| Var::from_index(index).lit(true)),
            true,
        );
        let batch = &mut factor_graph(&sets, || 1.0)[0];
        let mut odds = [2.0, 1.0, 1.0];
        let untempered = |message| message;

        batch.update(&mut odds, untempered, &mut Vec::new());
        assert_eq!(format!("{:.2?}", batch.messages), "[0.71, 0.58, 0.58]");
        assert_eq!(format!("{odds:.2?}"), "[1.41, 0.58, 0.58]");

        for _ in 1..ROUNDS {
            batch.update(&mut odds, untempered, &mut Vec::new());
        }
        assert_eq!(
            format!("{:.3?}", odds.map(marginal)),
            "[0.500, 0.250, 0.250]"
        );
    }
}
