//! One hard puzzle on every core, by splitting its search tree.
//!
//! The search runs in *slices* of some hundreds of guesses. After each slice it is split, as
//! [`Subtree`] describes, and both halves go on in slices of their own. Each slice is a task for the
//! [`Pool`], which hands back their solutions in the order of the tree, from left to right.
//!
//! **Invariant.** Where the tree is split depends only on counts of guesses, and it is split in the
//! same places when there is just one thread. So the solutions, their order and the counters do not
//! depend on the number of threads, or on which of them is quickest. The price is that two halves
//! cannot learn from each other, which costs about a fifth more guesses on a hard killer.

use super::pool::{Pool, Worker};
use super::search::Search;
use crate::base::search::{Counters, GaveUp, Halt, Meter, Subtree};
use crate::puzzle::Grid;

/// The guesses before the first split. A search that ends by then starts no thread.
const GUESSES_ALONE: u64 = if cfg!(test) { 20 } else { 1500 };

/// The guesses of a slice, which take about a hundred times as long as copying the search does. The
/// tests have far fewer, so that small puzzles are split too.
const GUESSES_IN_A_SLICE: u64 = if cfg!(test) { 10 } else { 600 };

/// A copy that waits for its turn takes memory in proportion to the grid's cells times its digits. The
/// copies along one path of the tree may have this many of those in all.
const MOST_CANDIDATES_WAITING: usize = 1 << 20;

/// The threads work at most this far ahead of the results that have been taken. Each of those slices
/// holds a copy, so a long count of a large grid can take some 30 MB for each thread.
const SLICES_AHEAD_PER_THREAD: usize = 32;

type Tree = Box<dyn Subtree<Grid>>;

/// A part of the tree.
struct Task {
    subtree: Tree,
    /// How many more copies it may leave waiting.
    copies_left: usize,
}

/// What one slice found, and what it cost.
struct Report {
    solutions: Vec<Grid>,
    guesses: u64,
    counters: Counters,
    /// Why the whole search must stop, if it must.
    gave_up: Option<GaveUp>,
}

/// Searches a whole tree, and hands its solutions to the tally. That happens on this thread.
pub fn search(mut tree: Tree, search: &mut Search, meter: &mut Meter) -> Result<(), Halt> {
    let copies_left = MOST_CANDIDATES_WAITING / search.puzzle.rules().side().pow(3);
    let Some(copy) = search_until_split(&mut tree, copies_left, search, meter)? else {
        return Ok(());
    };
    let halves = [(tree, copies_left - 1), (copy, copies_left)];
    let tasks = halves.map(|(subtree, copies_left)| Task {
        subtree,
        copies_left,
    });

    let limit = search.tally.limit;
    let pool = Pool {
        idle: &search.threads.idle(),
        ahead_per_thread: SLICES_AHEAD_PER_THREAD,
        run: &|task, worker| run_slice(task, limit, worker),
    };
    pool.work_through(tasks.into(), &meter.alarm().clone(), &mut |report| {
        // A slice is paid for as a whole. If the budget ends within it, it is as if it had not been run.
        meter.charge(report.guesses)?;
        meter.count(report.counters);
        for solution in &report.solutions {
            search.tally.take(solution)?;
        }
        report.gave_up.map_or(Ok(()), |reason| Err(reason.into()))
    })
}

/// Returns the first copy, or `None` if the whole tree has been searched without a split.
fn search_until_split(
    tree: &mut Tree,
    copies_left: usize,
    search: &mut Search,
    meter: &mut Meter,
) -> Result<Option<Tree>, Halt> {
    let found = &mut |grid: &Grid| search.tally.take(grid);
    loop {
        match meter.with_allowance(GUESSES_ALONE, |meter| tree.search(meter, found)) {
            Err(Halt::GaveUp(reason)) if meter.outlasts(reason) => {}
            end => return end.map(|()| None),
        }
        if copies_left > 0
            && let Some(copy) = tree.split()
        {
            return Ok(Some(copy));
        }
    }
}

/// No more than `limit` solutions are wanted from the whole tree.
fn run_slice(mut task: Task, limit: u64, worker: &Worker<Task>) -> Report {
    let mut meter = Meter::under(worker.alarm);
    let mut solutions = Vec::new();
    let found = &mut |grid: &Grid| {
        solutions.push(grid.clone());
        if (solutions.len() as u64) < limit {
            Ok(())
        } else {
            Err(Halt::Enough)
        }
    };
    let end = meter.with_allowance(GUESSES_IN_A_SLICE, |meter| {
        task.subtree.search(meter, found)
    });
    let mut gave_up = None;
    match end {
        Err(Halt::GaveUp(GaveUp::Steps)) => spawn_both_halves(task, worker),
        Err(Halt::GaveUp(reason)) => gave_up = Some(reason),
        Ok(()) | Err(Halt::Enough) => {}
    }
    Report {
        solutions,
        guesses: meter.steps(),
        counters: meter.counters,
        gave_up,
    }
}

/// The copy is spawned first, so that it comes second in the line. It waits while the first half runs,
/// and so uses up one of that half's copies. By its own turn the first half is gone.
fn spawn_both_halves(mut task: Task, worker: &Worker<Task>) {
    if task.copies_left > 0
        && let Some(copy) = task.subtree.split()
    {
        worker.spawn(Task {
            subtree: copy,
            copies_left: task.copies_left,
        });
        task.copies_left -= 1;
    }
    worker.spawn(task);
}

#[cfg(test)]
mod tests;
