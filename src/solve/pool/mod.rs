//! The pool of threads, which shares out the tasks of one job and hands their results back in order.
//!
//! A job begins as a few *tasks*. A running task may *spawn* others, which go just behind it in the
//! *line*, the latest first. Whichever thread is free runs the foremost task that is waiting, and the
//! results leave the line at its front. If A spawns C and then B, and B spawns D:
//!
//! ```text
//! line      A            A B C          A B D C
//! results                               A, B, D, C, in that order, whichever finished first
//! ```
//!
//! So if each task's result depends only on the task, the whole job is the same on any number of
//! threads. More threads only work further along the line, perhaps on results that nobody will want.
//!
//! The *caller*, the thread that began the job, runs tasks too, and alone takes the results. Any
//! other thread is a *helper*. One is started when a task would otherwise wait, and ends when it finds
//! none to run. So a job of one task starts no thread.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use super::threads::IdleThreads;
use crate::base::error::Error;
use crate::base::search::{Alarm, Halt};

/// A caller that waits for a helper looks at its alarm this often.
const LONGEST_WAIT: Duration = Duration::from_millis(2);

/// How the tasks of type `T` are run, to give results of type `R`.
pub struct Pool<'a, T, R> {
    /// Each helper takes the place of one of these.
    pub idle: &'a IdleThreads,
    /// A task may start only if fewer than this many for each thread at work are ahead of it in the
    /// line. That bounds the memory of the results that wait for their turn.
    pub ahead_per_thread: usize,
    pub run: &'a (dyn Fn(T, &Worker<T>) -> R + Sync),
}

/// What a running task knows of the pool.
pub struct Worker<'a, T> {
    /// The caller has the job's own alarm. A helper's goes off when the job has ended.
    pub alarm: &'a Alarm,
    spawn: &'a dyn Fn(T),
    is_a_task_waiting: &'a dyn Fn() -> bool,
}

impl<T> Worker<'_, T> {
    /// Puts a new task in the line, just behind the one that is running here.
    pub fn spawn(&self, task: T) {
        (self.spawn)(task);
    }

    /// Asking also starts a helper for that task, if a thread has fallen idle since it was spawned.
    ///
    /// The answer depends on timing, so it suits only a job whose outcome cannot depend on its tasks.
    pub fn is_a_task_waiting(&self) -> bool {
        (self.is_a_task_waiting)()
    }
}

impl<T: Send, R: Send> Pool<'_, T, R> {
    /// Runs a job, until the line is empty, `take` halts it, or the alarm goes off. A panic in a helper
    /// ends the job, and reaches the caller.
    pub fn work_through(
        &self,
        tasks: Vec<T>,
        alarm: &Alarm,
        take: &mut dyn FnMut(R) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut line = Line {
            places: VecDeque::new(),
            next_id: TaskId(0),
            helpers: 0,
        };
        for task in tasks {
            line.insert(line.places.len(), task);
        }
        let job = Job {
            pool: self,
            line: Mutex::new(line),
            task_finished: Condvar::new(),
            alarm,
            is_over: Arc::default(),
        };
        thread::scope(|scope| {
            // The scope waits for the helpers, so they must be told to stop, even after a panic.
            let _end = OnDrop(|| job.is_over.store(true, Relaxed));
            job.lead(scope, take)
        })
    }

    /// As [`Self::work_through`], for a `take` that can fail. It is an error if it does, or if the alarm
    /// goes off. It is no error if `take` breaks off because it has had enough.
    pub fn try_work_through(
        &self,
        tasks: Vec<T>,
        alarm: &Alarm,
        take: &mut dyn FnMut(R) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let mut ended = Ok(());
        let halted = self.work_through(tasks, alarm, &mut |result| {
            match take(result) {
                Ok(ControlFlow::Continue(())) => return Ok(()),
                Ok(ControlFlow::Break(())) => {}
                Err(error) => ended = Err(error),
            }
            Err(Halt::Enough)
        });
        match halted {
            Err(Halt::GaveUp(reason)) => Err(reason.into()),
            Err(Halt::Enough) | Ok(()) => ended,
        }
    }
}

/// What the threads of one job share.
struct Job<'a, T, R> {
    pool: &'a Pool<'a, T, R>,
    line: Mutex<Line<T, R>>,
    task_finished: Condvar,
    alarm: &'a Alarm,
    is_over: Arc<AtomicBool>,
}

impl<T: Send, R: Send> Job<'_, T, R> {
    /// The caller's loop.
    fn lead<'s>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        take: &mut dyn FnMut(R) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        while !self.is_over.load(Relaxed) {
            let mut line = self.lock();
            if let Some(result) = line.take_front() {
                drop(line);
                take(result)?;
                // Taking may be slow, and many results may be waiting, so the alarm comes between them.
                if !self.lock().places.is_empty() {
                    self.alarm.check()?;
                }
                continue;
            }
            if line.places.is_empty() {
                return Ok(());
            }
            if let Some((id, task)) = line.start_next(self.pool.ahead_per_thread) {
                drop(line);
                self.run_task(id, task, self.alarm, scope);
            } else {
                drop(self.task_finished.wait_timeout(line, LONGEST_WAIT));
            }
            if !self.lock().is_front_finished() {
                self.alarm.check()?;
            }
        }
        // A helper has panicked, and the scope will pass that on.
        Err(Halt::Enough)
    }

    /// A helper's loop.
    fn help<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let _end_on_panic = OnDrop(|| {
            if thread::panicking() {
                self.is_over.store(true, Relaxed);
            }
        });
        let alarm = self.alarm.for_helper(Arc::clone(&self.is_over));
        self.lock().helpers += 1;
        while !self.is_over.load(Relaxed) && !self.pool.idle.is_overdrawn() {
            let next = self.lock().start_next(self.pool.ahead_per_thread);
            let Some((id, task)) = next else { break };
            self.run_task(id, task, &alarm, scope);
        }
        self.lock().helpers -= 1;
    }

    fn run_task<'s>(&'s self, id: TaskId, task: T, alarm: &Alarm, scope: &'s Scope<'s, '_>) {
        self.start_helper_if_needed(scope);
        let spawn = &|task| {
            let mut line = self.lock();
            let behind = line.position_of(id) + 1;
            line.insert(behind, task);
            drop(line);
            self.start_helper_if_needed(scope);
        };
        let worker = Worker {
            alarm,
            spawn,
            is_a_task_waiting: &|| {
                self.start_helper_if_needed(scope);
                self.lock().next(usize::MAX).is_some()
            },
        };
        let result = (self.pool.run)(task, &worker);
        let mut line = self.lock();
        let position = line.position_of(id);
        line.places[position].1 = State::Finished(result);
        self.task_finished.notify_one();
    }

    fn start_helper_if_needed<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        if self.lock().next(self.pool.ahead_per_thread).is_some()
            && let Some(loan) = self.pool.idle.borrow()
        {
            // If the system refuses a thread, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _loan = loan;
                self.help(scope);
            });
        }
    }

    /// No task runs under the lock, so a panic cannot leave the line half changed.
    fn lock(&self) -> MutexGuard<'_, Line<T, R>> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct TaskId(u64);

enum State<T, R> {
    Waiting(T),
    Running,
    Finished(R),
}

/// The tasks whose results have not been taken, in order.
struct Line<T, R> {
    places: VecDeque<(TaskId, State<T, R>)>,
    next_id: TaskId,
    /// How many helpers are at work on it.
    helpers: usize,
}

impl<T, R> Line<T, R> {
    fn insert(&mut self, position: usize, task: T) {
        self.places
            .insert(position, (self.next_id, State::Waiting(task)));
        self.next_id.0 += 1;
    }

    fn position_of(&self, id: TaskId) -> usize {
        let position = self.places.iter().position(|place| place.0 == id);
        position.expect("a running task keeps its place")
    }

    /// The position of the task to start next, if there is one.
    fn next(&self, ahead_per_thread: usize) -> Option<usize> {
        let reach = ahead_per_thread.saturating_mul(1 + self.helpers);
        let mut within_reach = self.places.iter().take(reach);
        within_reach.position(|(_, state)| matches!(state, State::Waiting(_)))
    }

    fn start_next(&mut self, ahead_per_thread: usize) -> Option<(TaskId, T)> {
        let position = self.next(ahead_per_thread)?;
        let (id, state) = &mut self.places[position];
        match std::mem::replace(state, State::Running) {
            State::Waiting(task) => Some((*id, task)),
            State::Running | State::Finished(_) => unreachable!("the next task is waiting"),
        }
    }

    fn is_front_finished(&self) -> bool {
        matches!(self.places.front(), Some((_, State::Finished(_))))
    }

    fn take_front(&mut self) -> Option<R> {
        let is_finished = |(_, state): &mut _| matches!(state, State::Finished(_));
        match self.places.pop_front_if(is_finished)? {
            (_, State::Finished(result)) => Some(result),
            _ => unreachable!("the front has finished"),
        }
    }
}

/// Calls a function when it is dropped, which happens even on a panic.
struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests;
