//! `results.jsonl` while a run is adding to it, so that a killed run loses nothing.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::record::Record;
use super::results::{Results, as_line};
use crate::base::error::{Error, ErrorKind};

/// A results file that a run is adding to. It is locked against a second run.
#[derive(Debug)]
pub struct ResultsFile(File);

impl ResultsFile {
    /// Starts the file with `fresh`, from [`Comparison::prepare`](super::Comparison::prepare). If
    /// it holds a part of the same run already, that is returned instead.
    pub fn open(path: &Path, fresh: Results) -> Result<(Self, Results), Error> {
        let mut file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        // Some network file systems have no locks, and a run there goes without.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(ErrorKind::Unavailable.because("another run is writing to it"));
        }
        let stored = Results::read_whole_lines(&mut BufReader::new(&file))?;
        if let Some(earlier) = &stored.results {
            earlier.header().check_resumes_as(fresh.header())?;
        }
        end_after_whole_lines(&mut file, stored.length)?;
        if stored.results.is_none() {
            fresh.write(&file)?;
        }
        Ok((Self(file), stored.results.unwrap_or(fresh)))
    }

    /// Adds records, in one write.
    pub fn append(&mut self, records: &[Record]) -> io::Result<()> {
        let mut lines = Vec::new();
        for record in records {
            lines.extend(as_line(record));
        }
        self.0.write_all(&lines)
    }
}

/// Cuts off a torn line, and leaves the file ready for the next record, at the start of a line.
fn end_after_whole_lines(file: &mut File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        let mut last = [0];
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
    }
    file.seek(SeekFrom::End(0))?;
    Ok(())
}
