//! Numbered lines from bytes, with any line ending, a length limit, and lookahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_DOCUMENT_BYTES: usize = 64 << 20;

fn document_too_large(line: u64) -> ReadError {
    ReadError::at(
        line,
        1,
        "the document is larger than 64 MiB, the limit; split it, or put a puzzle on each line",
    )
    .fatal()
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    ahead: VecDeque<Line>,
    /// The number of the last line taken from the source.
    number: u64,
    /// That line ended in CR, so an LF that comes next belongs to it.
    is_after_cr: bool,
    /// Reading may block, as on a pipe or a terminal.
    pub is_live: bool,
    /// Lifts the limit, for a solver's model, which may be one line however large.
    pub has_long_lines: bool,
    /// A terminal gives more after its end, if asked again.
    has_ended: bool,
}

/// Bytes as UTF-8, whether they came as that or, with a byte-order mark, as UTF-16.
fn decoded<'a>(source: impl Read + Send + 'a) -> impl Read + Send + 'a {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: BufReader::with_capacity(1 << 16, Box::new(decoded(source))),
            ahead: VecDeque::new(),
            number: 0,
            is_after_cr: false,
            is_live: false,
            has_long_lines: false,
            has_ended: false,
        }
    }

    /// The line that is `offset` past the next one, without taking it.
    pub fn peek(&mut self, offset: usize) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= offset
            && let Some(line) = self.read_line()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(offset))
    }

    /// As [`Self::peek`], but where reading may block, only if the line has begun to arrive. The last line
    /// of a text may never get its line ending.
    pub fn peek_at_hand(&mut self, offset: usize) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= offset {
            let has_begun = !self.source.buffer().trim_ascii().is_empty()
                || self.at_hand(self.ahead.len()).is_some();
            if (self.is_live && !has_begun) || self.peek(self.ahead.len())?.is_none() {
                return Ok(None);
            }
        }
        self.peek(offset)
    }

    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// All the remaining text, with LF for every line ending, and the number of its first line.
    pub fn rest(&mut self) -> Result<(u64, String), ReadError> {
        let first = self.peek(0)?.map_or(1, |line| line.number);
        let mut bytes: Vec<u8> = self
            .ahead
            .drain(..)
            .flat_map(|line| (line.text + "\n").into_bytes())
            .collect();
        if self.is_after_cr {
            bytes
                .pop_if(|last| *last == b'\n')
                .inspect(|_| bytes.push(b'\r'));
        }
        if !std::mem::replace(&mut self.has_ended, true) {
            self.source
                .by_ref()
                .take(MAX_DOCUMENT_BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
        }
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(document_too_large(first));
        }
        Ok((
            first,
            String::from_utf8_lossy(&bytes)
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        ))
    }

    /// Takes lines that have been peeked at.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = Line> {
        self.ahead.drain(..count.min(self.ahead.len()))
    }

    /// Makes one line of so many that have been peeked at, with a space between them.
    pub fn join(&mut self, count: usize) {
        let joined = self.take(count).reduce(|first, next| Line {
            text: first.text + " " + &next.text,
            ..first
        });
        joined
            .into_iter()
            .for_each(|line| self.ahead.push_front(line));
    }

    /// Leaves the rest of the text unread.
    pub fn close(&mut self) {
        self.ahead.clear();
        self.has_ended = true;
    }

    /// How many of the lines that have been peeked at come up to and including this one.
    pub fn count_through(&self, number: u64) -> usize {
        self.ahead.partition_point(|line| line.number <= number)
    }

    /// The line at `offset`, if it is there without waiting: its length in bytes, and first byte.
    pub fn at_hand(&self, offset: usize) -> Option<(usize, Option<u8>)> {
        if let Some(line) = self.ahead.get(offset) {
            return Some((line.text.len(), line.text.bytes().next()));
        }
        let buffered = self.source.buffer();
        let rest = buffered
            .strip_prefix(b"\n")
            .filter(|_| self.is_after_cr)
            .unwrap_or(buffered);
        let length = memchr::memchr2(b'\n', b'\r', rest).filter(|_| offset == self.ahead.len())?;
        Some((length, rest.first().copied()))
    }

    /// The way round all copying: offers `parse` the next line in place, if it is buffered and has
    /// exactly `N` bytes, and takes the line if `parse` accepts it. `parse` must refuse line ends.
    #[inline]
    pub fn take_exact<const N: usize, T>(
        &mut self,
        parse: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<(u64, T)> {
        let (line, rest) = self
            .source
            .buffer()
            .split_first_chunk()
            .filter(|_| self.ahead.is_empty())?;
        let ending = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let parsed = parse(line)?;
        self.source.consume(N + ending);
        (self.number, self.is_after_cr) = (self.number + 1, false);
        Some((self.number, parsed))
    }

    /// As [`Self::take_exact`], for a run of up to `most` lines that end alike. Each is checked, and then each is
    /// built where it is to stay. Passing so large a value along by itself takes longer than reading it.
    #[inline]
    pub fn take_run<const N: usize, T>(
        &mut self,
        most: usize,
        accepts: impl Fn(&[u8; N]) -> bool,
        into: &mut Vec<T>,
        build: impl Fn(u64, &[u8; N]) -> T,
    ) {
        let buffer = if self.ahead.is_empty() {
            self.source.buffer()
        } else {
            &[]
        };
        let length = if buffer.get(N) == Some(&b'\r') {
            N + 2
        } else {
            N + 1
        };
        let line = |index: usize| {
            buffer[index * length..]
                .split_first_chunk()
                .expect("it is buffered")
        };
        let is_taken = |&index: &usize| {
            let (text, rest) = line(index);
            rest[length - N - 1] == b'\n' && (length == N + 1 || rest[0] == b'\r') && accepts(text)
        };
        let (count, first) = (
            (0..most.min(buffer.len() / length))
                .take_while(is_taken)
                .count(),
            self.number + 1,
        );
        into.extend((0..count).map(|index| build(first + index as u64, line(index).0)));
        self.source.consume(count * length);
        (self.number, self.is_after_cr) =
            (self.number + count as u64, self.is_after_cr && count == 0);
    }

    /// As [`Self::take_exact`], for a line of any length.
    #[inline]
    pub fn take_buffered<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<T>) -> Option<(u64, T)> {
        let buffer = self.source.buffer();
        let end = memchr::memchr(b'\n', buffer).filter(|_| self.ahead.is_empty())?;
        let parsed = parse(buffer[..end].strip_suffix(b"\r").unwrap_or(&buffer[..end]))?;
        self.source.consume(end + 1);
        (self.number, self.is_after_cr) = (self.number + 1, false);
        Some((self.number, parsed))
    }

    fn read_line(&mut self) -> Result<Option<Line>, ReadError> {
        let mut bytes = Vec::new();
        while !self.has_ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            self.has_ended = buffer.is_empty();
            if std::mem::take(&mut self.is_after_cr) && buffer.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            let ending = match buffer[length..] {
                [] => 0,
                [b'\r', b'\n', ..] => 2,
                _ => 1,
            };
            self.is_after_cr = buffer[length..] == *b"\r";
            self.source.consume(length + ending);
            if bytes.len() > MAX_DOCUMENT_BYTES && !self.has_long_lines {
                return Err(document_too_large(self.number + 1));
            }
            // Minified JSON is a whole document on one line.
            if bytes.len() > MAX_LINE_BYTES
                && !self.has_long_lines
                && !matches!(bytes[0], b'[' | b'{')
            {
                let message = "the line is longer than 1 MiB, the limit; put each puzzle on a line of its own";
                return Err(ReadError::at(self.number + 1, 1, message).fatal());
            }
            if end.is_some() || (self.has_ended && !bytes.is_empty()) {
                self.number += 1;
                return Ok(Some(Line {
                    number: self.number,
                    text: String::from_utf8_lossy(&bytes).into_owned(),
                }));
            }
        }
        Ok(None)
    }
}
