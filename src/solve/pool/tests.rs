use std::collections::HashSet;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Barrier;
use std::sync::atomic::AtomicUsize;

use super::*;
use crate::base::search::{Budget, GaveUp, Meter};

/// Gives the first number of a range, and spawns the two halves of the rest.
fn halve(range: Range<u32>, worker: &Worker<Range<u32>>) -> u32 {
    let middle = (range.start + 1 + range.end) / 2;
    for half in [middle..range.end, range.start + 1..middle] {
        if !half.is_empty() {
            worker.spawn(half);
        }
    }
    range.start
}

#[test]
fn the_results_come_in_order_on_any_number_of_threads() {
    for (threads, ahead_per_thread) in [(1, 1), (2, 1), (3, 4), (8, usize::MAX)] {
        let pool = Pool {
            idle: &IdleThreads::beside_the_caller(threads),
            ahead_per_thread,
            run: &halve,
        };
        let mut taken = Vec::new();
        let end = pool.work_through(vec![0..300, 300..500], &Alarm::default(), &mut |number| {
            taken.push(number);
            Ok(())
        });
        assert_eq!(end, Ok(()));
        assert_eq!(taken, Vec::from_iter(0..500));
    }
}

/// The threads that run so many tasks, if each waits until all of them are running.
fn threads_of_a_meeting(tasks: usize) -> HashSet<thread::ThreadId> {
    let meeting = Barrier::new(tasks);
    let pool = Pool {
        idle: &IdleThreads::beside_the_caller(4),
        ahead_per_thread: 8,
        run: &|(), _| {
            meeting.wait();
            thread::current().id()
        },
    };
    let mut threads = HashSet::new();
    let end = pool.work_through(vec![(); tasks], &Alarm::default(), &mut |thread| {
        threads.insert(thread);
        Ok(())
    });
    assert_eq!(end, Ok(()));
    threads
}

#[test]
fn one_task_stays_on_the_callers_thread_and_four_get_a_thread_each() {
    assert_eq!(threads_of_a_meeting(1), [thread::current().id()].into());
    assert_eq!(threads_of_a_meeting(4).len(), 4);
}

#[test]
fn an_endless_job_runs_only_so_far_ahead_and_ends_when_it_is_told_to() {
    let started = AtomicUsize::new(0);
    let pool = Pool {
        idle: &IdleThreads::beside_the_caller(3),
        ahead_per_thread: 2,
        run: &|number: usize, worker| {
            started.fetch_add(1, Relaxed);
            worker.spawn(number + 1);
            number
        },
    };
    let end = pool.work_through(vec![1], &Alarm::default(), &mut |number| {
        assert!(started.load(Relaxed) <= number + 3 * 2);
        if number < 200 {
            Ok(())
        } else {
            Err(Halt::Enough)
        }
    });
    assert_eq!(end, Err(Halt::Enough));
}

#[test]
fn the_callers_alarm_stops_its_helpers() {
    let meter = Meter::start(&Budget::default().timeout(Duration::from_millis(20)));
    let pool = Pool {
        idle: &IdleThreads::beside_the_caller(3),
        ahead_per_thread: 8,
        run: &|(), worker| {
            loop {
                worker.alarm.check()?;
                thread::yield_now();
            }
        },
    };
    let end = pool.work_through(vec![(); 5], meter.alarm(), &mut |end| end);
    assert_eq!(end, Err(GaveUp::Time.into()));
}

#[test]
fn a_helpers_panic_reaches_the_caller() {
    let caller = thread::current().id();
    let meeting = Barrier::new(2);
    let pool = Pool {
        idle: &IdleThreads::beside_the_caller(2),
        ahead_per_thread: 8,
        run: &|(), _| {
            meeting.wait();
            assert_eq!(thread::current().id(), caller, "this panic is meant");
        },
    };
    let job = || pool.work_through(vec![(); 2], &Alarm::default(), &mut Ok);
    assert!(catch_unwind(AssertUnwindSafe(job)).is_err());
}
