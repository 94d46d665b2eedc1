//! Making a numbered series on several threads, and taking it in order.
//!
//! With three threads, the first makes the items 0, 3, 6 and so on, the second 1, 4, 7, and the
//! third 2, 5, 8. Each has a channel of its own, so taking from the channels in turn keeps the order.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::{io, thread};

/// How far a thread may run ahead, which evens out slow items.
const ITEMS_AHEAD: usize = 8;

/// Hands the items numbered below `count` to `take`. If that breaks, this still waits for the
/// items that are being made.
pub fn for_each<T: Send>(
    count: u64,
    threads: usize,
    make: &(dyn Fn(u64) -> T + Sync),
    take: &mut dyn FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let threads = threads.min(count.try_into().unwrap_or(usize::MAX));
    if threads <= 1 {
        for index in 0..count {
            if take(make(index)).is_break() {
                break;
            }
        }
        return Ok(());
    }
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for first in 0..threads as u64 {
            let (sender, receiver) = mpsc::sync_channel(ITEMS_AHEAD);
            thread::Builder::new().spawn_scoped(scope, move || {
                for index in (first..count).step_by(threads) {
                    if sender.send(make(index)).is_err() {
                        break;
                    }
                }
            })?;
            receivers.push(receiver);
        }
        for receiver in receivers.iter().cycle() {
            let Ok(item) = receiver.recv() else { break };
            if take(item).is_break() {
                break;
            }
        }
        Ok(())
    })
}
