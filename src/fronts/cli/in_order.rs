//! Making a numbered series on several threads, and taking it in order.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

/// How far a thread may run ahead, which evens out slow items.
const ITEMS_AHEAD: usize = 8;

/// Thread *t* makes the items *t*, *t* + `threads` and so on, so taking from each in turn keeps the order.
/// Once `take` breaks, this still waits for the items that are being made.
pub fn for_each<T: Send>(
    count: u64,
    threads: usize,
    make: impl Fn(u64) -> T + Sync,
    take: impl FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let (threads, make) = (threads.min(count.try_into().unwrap_or(usize::MAX)), &make);
    if threads <= 1 {
        let _ = (0..count).map(make).try_for_each(take);
        return Ok(());
    }
    thread::scope(|scope| {
        let start = |first: u64| {
            let (sender, receiver) = mpsc::sync_channel(ITEMS_AHEAD);
            let work = move || {
                (first..count)
                    .step_by(threads)
                    .try_for_each(|index| sender.send(make(index)))
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .map(|_| receiver)
        };
        let receivers: Vec<Receiver<T>> =
            (0..threads as u64).map(start).collect::<io::Result<_>>()?;
        let _ = receivers
            .iter()
            .cycle()
            .map_while(|receiver| receiver.recv().ok())
            .try_for_each(take);
        Ok(())
    })
}
