//! Feeding a stream from files, which never keep it waiting, or from pipes, which do.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use super::input::{Inputs, Item};
use crate::solve::{Solver, Source, Supply, Waiting};

pub enum Chunks {
    Direct(Box<(Inputs, Solver)>),
    /// A thread of its own does the waiting, so that a worker can ask "is there more?" and get on
    /// with the puzzles that it has.
    Background(Receiver<Vec<Item>>),
}

impl Chunks {
    pub fn new(mut inputs: Inputs, solver: &Solver) -> io::Result<Self> {
        const CHUNKS_AHEAD: usize = 16;
        if !inputs.is_live() {
            return Ok(Self::Direct(Box::new((inputs, solver.clone()))));
        }
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        let sizer = solver.clone();
        thread::Builder::new().spawn(move || {
            std::iter::from_fn(|| read_chunk(&mut inputs, &sizer))
                .try_for_each(|chunk| sender.send(chunk))
        })?;
        Ok(Self::Background(receiver))
    }
}

/// Waits for one item, and adds those that are at hand.
fn read_chunk(inputs: &mut Inputs, solver: &Solver) -> Option<Vec<Item>> {
    let first = inputs.next()?;
    let mut size = solver.chunk_size(&first);
    let mut chunk = Vec::with_capacity(if inputs.is_ready() { size } else { 1 });
    chunk.push(first);
    loop {
        inputs.take_run(size.saturating_sub(chunk.len()), &mut chunk);
        if chunk.len() < size
            && inputs.is_ready()
            && let Some(item) = inputs.next_in_file()
        {
            size = solver.chunk_size(&item);
            chunk.push(item);
        } else {
            return Some(chunk);
        }
    }
}

impl Source for Chunks {
    type Job = Item;

    fn take(&mut self, waiting: Waiting) -> Supply<Item> {
        match self {
            Self::Direct(direct) => {
                read_chunk(&mut direct.0, &direct.1).map_or(Supply::Ended, Supply::Jobs)
            }
            Self::Background(receiver) => {
                let patience = match waiting {
                    Waiting::Allowed => Duration::from_millis(50),
                    Waiting::Forbidden => Duration::ZERO,
                };
                match receiver.recv_timeout(patience) {
                    Ok(items) => Supply::Jobs(items),
                    Err(RecvTimeoutError::Timeout) => Supply::NoneAtHand,
                    Err(RecvTimeoutError::Disconnected) => Supply::Ended,
                }
            }
        }
    }
}
