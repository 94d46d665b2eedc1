//! A long list of short byte strings, most of it in a temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

/// The file has no name, so nothing is left however the program ends. Where there can be no file,
/// as in a browser or on a full disk, the items stay in memory.
#[derive(Debug, Default)]
pub struct Spool {
    /// Where each item ends, counting from the start of the file and on through `recent`.
    ends: Vec<u64>,
    /// Reading moves the file's position, so readers on different threads must take turns.
    file: Option<Mutex<File>>,
    file_length: u64,
    /// The items that have not yet been moved to the file.
    recent: Vec<u8>,
    cannot_write: bool,
}

impl Spool {
    const MOST_BYTES_IN_MEMORY: usize = 1 << 20;

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, item: &[u8]) {
        self.recent.extend_from_slice(item);
        self.ends.push(self.file_length + self.recent.len() as u64);
        if self.recent.len() > Self::MOST_BYTES_IN_MEMORY && !self.cannot_write {
            self.cannot_write = self.move_to_file().is_err();
        }
    }

    pub fn get(&self, position: usize) -> Vec<u8> {
        let start = if position == 0 {
            0
        } else {
            self.ends[position - 1]
        };
        let length = (self.ends[position] - start) as usize;
        if let Some(file) = &self.file
            && start < self.file_length
        {
            return read_at(file, start, length).expect("a temporary file of our own reads back");
        }
        let offset = (start - self.file_length) as usize;
        self.recent[offset..offset + length].to_vec()
    }

    fn move_to_file(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            absent => absent.insert(Mutex::new(tempfile::tempfile()?)),
        };
        let file = file.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.file_length))?;
        file.write_all(&self.recent)?;
        self.file_length += self.recent.len() as u64;
        self.recent.clear();
        Ok(())
    }
}

fn read_at(file: &Mutex<File>, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = vec![0; length];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
