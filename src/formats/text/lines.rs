//! Numbered lines from bytes, with any line ending, a length limit, and lookahead.
//!
//! ```text
//! the source  →  the buffer  →  `ahead`  →  the caller
//!                    └─────── the fast path ───┘
//! ```
//!
//! *Peeking* at a line copies it from the buffer into a queue, `ahead`, where it waits until it is
//! *taken*. The fast path parses a line where it lies in the buffer, and so works only while that
//! queue is empty. A line is *at hand* if it can be had without waiting for the source.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_DOCUMENT_BYTES: usize = 64 << 20;
const MAX_DIMACS_LINE_BYTES: usize = 128 << 20;

const BUFFER_BYTES: usize = 1 << 16;

pub type Source<'a> = Box<dyn Read + Send + 'a>;

fn document_too_large(line: u64) -> ReadError {
    ReadError::at(
        line,
        1,
        "the document is larger than 64 MiB, the limit; split it, or put a puzzle on each line",
    )
    .fatal()
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

pub struct Lines<'a> {
    source: BufReader<DecodeReaderBytes<Source<'a>, Vec<u8>>>,
    /// The lines that have been peeked at, and not yet taken.
    ahead: VecDeque<Line>,
    /// The number of the last line taken from the source.
    number: u64,
    /// That line ended in CR, so an LF that comes next belongs to it.
    is_after_cr: bool,
    /// Reading may block, as on a pipe or a terminal.
    pub is_live: bool,
    pub line_limit: LineLimit,
    /// The source must not be asked again, as a terminal would wait for more after its end.
    has_ended: bool,
    /// An error that [`Self::take_across_buffers`] met. The next read returns it.
    pending_error: Option<ReadError>,
}

impl<'a> Lines<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::of_boxed(Box::new(source))
    }

    /// This is not generic, so that the decoder is compiled only once.
    fn of_boxed(source: Source<'a>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, decoded),
            ahead: VecDeque::new(),
            number: 0,
            is_after_cr: false,
            is_live: false,
            line_limit: LineLimit::Puzzles,
            has_ended: false,
            pending_error: None,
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
        let mut bytes = Vec::new();
        for line in self.ahead.drain(..) {
            bytes.extend_from_slice(line.text.as_bytes());
            bytes.push(b'\n');
        }
        // The LF of a CRLF may be still to come, and must not make a line of its own.
        if self.is_after_cr
            && let Some(last) = bytes.last_mut()
        {
            *last = b'\r';
        }
        if !self.has_ended {
            self.has_ended = true;
            let mut limited = self.source.by_ref().take(MAX_DOCUMENT_BYTES as u64 + 1);
            limited.read_to_end(&mut bytes)?;
        }
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(document_too_large(first));
        }
        let text = String::from_utf8_lossy(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Ok((first, text))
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
        if let Some(line) = joined {
            self.ahead.push_front(line);
        }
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

    /// The line at `offset`, if it has been peeked at, or is the next in the buffer and whole.
    pub fn at_hand(&self, offset: usize) -> Option<&[u8]> {
        if let Some(line) = self.ahead.get(offset) {
            return Some(line.text.as_bytes());
        }
        if offset > self.ahead.len() {
            return None;
        }
        let buffered = match self.source.buffer() {
            [b'\n', rest @ ..] if self.is_after_cr => rest,
            all => all,
        };
        let length = memchr::memchr2(b'\n', b'\r', buffered)?;
        Some(&buffered[..length])
    }

    /// Moves past `count` whole lines of the buffer, which take so many bytes.
    #[inline]
    fn skip_buffered(&mut self, count: usize, bytes: usize) {
        self.source.consume(bytes);
        self.number += count as u64;
        self.is_after_cr = false;
    }

    /// The fast path: offers `parse` the next line in place, if it is buffered and has
    /// exactly `N` bytes, and takes the line if `parse` accepts it. `parse` must refuse line ends.
    #[inline]
    pub fn take_exact<const N: usize, T>(
        &mut self,
        parse: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<(u64, T)> {
        if !self.ahead.is_empty() {
            return None;
        }
        let (line, rest) = self.source.buffer().split_first_chunk()?;
        let ending = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let parsed = parse(line)?;
        self.skip_buffered(1, N + ending);
        Some((self.number, parsed))
    }

    /// As [`Self::take_exact`], for a line of which only the start is in the buffer. It reads more
    /// of the source. If `parse` refuses the line, the line is kept for the next read.
    pub fn take_across_buffers<const N: usize, T>(
        &mut self,
        parse: impl FnOnce(&[u8; N]) -> Option<T>,
    ) -> Option<(u64, T)> {
        if !self.ahead.is_empty() || self.source.buffer().len() > N {
            return None;
        }
        if let Err(error) = self.peek(0) {
            self.pending_error = Some(error);
        }
        let text = self.ahead.front()?.text.as_bytes();
        let parsed = parse(text.try_into().ok()?)?;
        Some((self.ahead.pop_front()?.number, parsed))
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
        if !self.ahead.is_empty() {
            return;
        }
        let buffer = self.source.buffer();
        let has_crlf = buffer.get(N) == Some(&b'\r');
        let stride = if has_crlf { N + 2 } else { N + 1 };
        let line = |index: usize| {
            buffer[index * stride..]
                .split_first_chunk()
                .expect("it is buffered")
        };
        let is_accepted = |&index: &usize| {
            let (text, rest) = line(index);
            let ends_alike = if has_crlf {
                rest[..2] == *b"\r\n"
            } else {
                rest[0] == b'\n'
            };
            ends_alike && accepts(text)
        };
        let buffered = buffer.len() / stride;
        let count = (0..most.min(buffered)).take_while(is_accepted).count();
        let first = self.number + 1;
        into.reserve(count);
        for index in 0..count {
            into.push(build(first + index as u64, line(index).0));
        }
        if count > 0 {
            self.skip_buffered(count, count * stride);
        }
    }

    /// As [`Self::take_exact`], for a line of any length.
    #[inline]
    pub fn take_buffered<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<T>) -> Option<(u64, T)> {
        if !self.ahead.is_empty() || self.pending_error.is_some() {
            return None;
        }
        let buffer = self.source.buffer();
        let end = memchr::memchr(b'\n', buffer)?;
        let line = &buffer[..end];
        let parsed = parse(line.strip_suffix(b"\r").unwrap_or(line))?;
        self.skip_buffered(1, end + 1);
        Some((self.number, parsed))
    }

    /// As [`Self::take_buffered`], for as many lines as `accept` takes. It gets each line's number
    /// too, and must refuse a line with a CR in it.
    #[inline]
    pub fn take_while_buffered(&mut self, mut accept: impl FnMut(u64, &[u8]) -> bool) {
        if !self.ahead.is_empty() || self.pending_error.is_some() || self.is_after_cr {
            return;
        }
        let buffer = self.source.buffer();
        let mut count = 0;
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', buffer) {
            let line = &buffer[start..end];
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            if !accept(self.number + count as u64 + 1, line) {
                break;
            }
            count += 1;
            start = end + 1;
        }
        self.skip_buffered(count, start);
    }

    /// Copies the next line out of the buffer, which is refilled as often as that takes.
    fn read_line(&mut self) -> Result<Option<Line>, ReadError> {
        if let Some(error) = self.pending_error.take() {
            return Err(error);
        }
        let mut bytes = Vec::new();
        while !self.has_ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            self.has_ended = buffer.is_empty();
            if self.is_after_cr && buffer.first() == Some(&b'\n') {
                self.is_after_cr = false;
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
            self.line_limit.check(&bytes, self.number + 1)?;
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

/// How long a line may be. A limit ends endless input, such as `/dev/zero`, quickly.
#[derive(Clone, Copy)]
pub enum LineLimit {
    /// 1 MiB, or 64 MiB for JSON.
    Puzzles,
    /// 128 MiB, as a whole formula may stand on one line.
    Dimacs,
    /// The source has a limit of its own.
    None,
}

impl LineLimit {
    fn check(self, line: &[u8], number: u64) -> Result<(), ReadError> {
        // Minified JSON is a whole document on one line.
        let may_be_json = matches!(line.first(), Some(b'[' | b'{'));
        let message = match self {
            Self::Puzzles if line.len() > MAX_DOCUMENT_BYTES => {
                return Err(document_too_large(number));
            }
            Self::Puzzles if line.len() > MAX_LINE_BYTES && !may_be_json => {
                "the line is longer than 1 MiB, the limit; put each puzzle on a line of its own"
            }
            Self::Dimacs if line.len() > MAX_DIMACS_LINE_BYTES => {
                "the line is longer than 128 MiB, the limit"
            }
            _ => return Ok(()),
        };
        Err(ReadError::at(number, 1, message).fatal())
    }
}
