//! Feeding the solver's threads with chunks of puzzles.
//!
//! A file never keeps them waiting, so they read it themselves. A pipe or a terminal can, so it is
//! read in the background.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, iter, thread};

use super::input::{Inputs, Item};
use crate::solve::{Solver, Source, Supply, Waiting};

pub enum Chunks {
    /// The chunks that have been read ahead come first.
    Direct(VecDeque<Vec<Item>>, Box<ChunkReader>),
    /// A thread of its own does the waiting, so that a worker can ask "is there more?" and get on
    /// with the puzzles that it has.
    Background(Receiver<Vec<Item>>),
}

impl Chunks {
    pub fn new(inputs: Inputs, solver: &Solver) -> io::Result<Self> {
        const CHUNKS_AHEAD: usize = 16;
        let mut reader = ChunkReader {
            inputs,
            solver: solver.clone(),
        };
        if !reader.inputs.is_live() {
            return Ok(Self::Direct(VecDeque::new(), Box::new(reader)));
        }
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        thread::Builder::new().spawn(move || {
            while let Some(chunk) = reader.next_chunk() {
                if sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self::Background(receiver))
    }
}

pub struct ChunkReader {
    inputs: Inputs,
    /// The solver says how many puzzles of a kind make a chunk.
    solver: Solver,
}

impl ChunkReader {
    /// Waits for one item, and adds those that are at hand.
    fn next_chunk(&mut self) -> Option<Vec<Item>> {
        let inputs = &mut self.inputs;
        let first = inputs.next()?;
        let mut size = self.solver.chunk_size(&first);
        let mut chunk = Vec::with_capacity(if inputs.is_ready() { size } else { 1 });
        chunk.push(first);
        loop {
            inputs.take_run(size.saturating_sub(chunk.len()), &mut chunk);
            if chunk.len() >= size || !inputs.is_ready() {
                break;
            }
            let Some(item) = inputs.next_in_file() else {
                break;
            };
            size = self.solver.chunk_size(&item);
            chunk.push(item);
        }
        Some(chunk)
    }
}

impl Source for Chunks {
    type Job = Item;

    fn take(&mut self, waiting: Waiting) -> Supply<Item> {
        match self {
            Self::Direct(ahead, reader) => {
                let chunk = ahead.pop_front().or_else(|| reader.next_chunk());
                chunk.map_or(Supply::Ended, Supply::Jobs)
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

    fn is_one_chunk(&mut self) -> bool {
        let Self::Direct(ahead, reader) = self else {
            return false;
        };
        ahead.extend(iter::from_fn(|| reader.next_chunk()).take(2));
        ahead.len() < 2
    }
}
