//! A formula's bytes, before they are decoded into lines.
//!
//! We read UTF-16 and any line ending, and solvers do not. Only here can the difference still be seen.

use std::io::{self, Read};

/// Passes bytes on, up to a limit, and watches for what a solver would refuse.
pub struct RawBytes<R> {
    source: R,
    most_mebibytes: u64,
    count: u64,
    first: Option<u8>,
    has_line_feed: bool,
    has_carriage_return: bool,
}

impl<R> RawBytes<R> {
    pub fn new(source: R, most_mebibytes: u64) -> Self {
        Self {
            source,
            most_mebibytes,
            count: 0,
            first: None,
            has_line_feed: false,
            has_carriage_return: false,
        }
    }

    /// Why a solver would refuse the bytes so far, if it would.
    pub fn flaw(&self) -> Option<&'static str> {
        // A byte-order mark is FE FF or FF FE in UTF-16, and EF BB BF in UTF-8.
        match self.first? {
            0xFE | 0xFF => {
                Some("it is in UTF-16, as > writes in Windows PowerShell, and not in ASCII")
            }
            0xEF => Some("it starts with a byte-order mark, which is not ASCII"),
            _ if self.has_carriage_return && !self.has_line_feed => {
                Some("its lines end in CR, and not in LF")
            }
            _ => None,
        }
    }
}

impl<R: Read> Read for RawBytes<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        let bytes = &buffer[..length];
        self.count += length as u64;
        if self.count > self.most_mebibytes << 20 {
            return Err(io::Error::other(format!(
                "the formula is over {} MiB, the limit",
                self.most_mebibytes
            )));
        }
        self.first = self.first.or(bytes.first().copied());
        self.has_line_feed |= bytes.contains(&b'\n');
        self.has_carriage_return |= bytes.contains(&b'\r');
        Ok(length)
    }
}
