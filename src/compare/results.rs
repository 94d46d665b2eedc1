//! A run's header and records, and their stored form: a header, then a record a line.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::agreement::{check_pair_agrees, is_binding};
use super::cases::Instance;
use super::header::{FORMAT, Header};
use super::record::Record;
use super::spool::Spool;
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::message;

/// The records of a comparison, at most one for each puzzle and engine.
///
/// Past the first few thousand they wait in a temporary file, so each costs little memory. It
/// displays as its [`Report`](crate::report::Report).
#[derive(Debug)]
pub struct Results {
    pub(super) header: Header,
    /// Each record's position in `lines`, by its puzzle and its engine.
    positions: BTreeMap<Key, u32>,
    lines: Spool,
}

impl Results {
    pub(super) fn new(header: Header) -> Self {
        Self {
            header,
            positions: BTreeMap::new(),
            lines: Spool::default(),
        }
    }

    /// What the run was.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Whether no record is missing, as after an interrupt some are.
    pub fn is_complete(&self) -> bool {
        self.len() as u64 >= self.header.expected_records()
    }

    /// The records by puzzle, then by copy and seed, then by engine.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.positions
            .values()
            .map(|&position| self.record_at(position))
    }

    /// Adds a record. It must be of one of this run's puzzles and engines, the first for the two,
    /// and timed by this run's clock.
    pub fn push(&mut self, record: &Record) -> Result<(), Error> {
        let Header {
            options,
            inputs,
            shard,
            ..
        } = &self.header;
        let is_in_run = record.index < inputs.puzzles
            && shard.has(record.index)
            && record.shuffle <= options.shuffles
            && options.trials().contains(&record.trial);
        let engine = match options.position_of(&record.engine) {
            Some(engine) if is_in_run => engine,
            _ => return Err(ErrorKind::Invalid.because("the record is not of this run")),
        };
        if let Some(clock) = record.known_clock()
            && clock != options.clock()
        {
            let fault = format!(
                "the record holds {}, but the run measures {}",
                clock.noun(),
                options.clock().noun()
            );
            return Err(ErrorKind::Invalid.because(fault));
        }
        if self.contains(record.instance(), engine) {
            return Err(ErrorKind::Invalid.because(format!(
                "a second record for {} on {}",
                record.engine, record.puzzle
            )));
        }
        self.positions
            .insert(key(record.instance(), engine), self.lines.len() as u32);
        self.lines.push(&as_line(record));
        Ok(())
    }

    /// Reads `results.jsonl`. A last line that a kill has torn is left out.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let stored = Self::read_whole_lines(&mut BufReader::new(source))?;
        stored
            .results
            .ok_or_else(|| ErrorKind::Invalid.because("the file has no header"))
    }

    /// Writes `results.jsonl`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        out.write_all(&as_line(&self.header))?;
        for &position in self.positions.values() {
            out.write_all(&self.lines.get(position as usize))?;
        }
        out.flush()
    }

    pub(super) fn contains(&self, instance: Instance, engine: usize) -> bool {
        self.positions.contains_key(&key(instance, engine))
    }

    /// `engine` is a position in the header's list.
    pub(crate) fn get(&self, instance: Instance, engine: usize) -> Option<Record> {
        self.positions
            .get(&key(instance, engine))
            .map(|&position| self.record_at(position))
    }

    fn record_at(&self, position: u32) -> Record {
        serde_json::from_slice(&self.lines.get(position as usize)).expect("a record reads back")
    }

    /// Reads up to the end, or up to a last line that was only partly written.
    pub(super) fn read_whole_lines(source: &mut dyn BufRead) -> Result<Stored, Error> {
        let mut results: Option<Self> = None;
        let mut length = 0;
        let mut line_numbers = Vec::new();
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            source.read_until(b'\n', &mut line)?;
            // An editor may have added a byte-order mark, or dropped the last newline.
            let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            let is_whole = line.ends_with(b"\n")
                || serde_json::from_slice::<serde::de::IgnoredAny>(json).is_ok();
            if !is_whole {
                break;
            }
            length += line.len() as u64;
            if json.trim_ascii().is_empty() {
                continue;
            }
            let on_this_line = |error: Error| error.about(format_args!("line {number}"));
            if let Some(results) = &mut results {
                results.push_json(json).map_err(on_this_line)?;
                line_numbers.push(number);
            } else {
                results = Some(Self::new(parse_header(json).map_err(on_this_line)?));
            }
        }
        if let Some(results) = &results {
            results.check_agreement(&line_numbers)?;
        }
        Ok(Stored { results, length })
    }

    fn push_json(&mut self, json: &[u8]) -> Result<(), Error> {
        match serde_json::from_slice(json) {
            Ok(record) => self.push(&record),
            Err(error) => Err(Error::new(ErrorKind::Invalid, error)),
        }
    }

    /// Holds each finished run against the first of its puzzle. Shuffling keeps the number of
    /// solutions, so a puzzle's copies must agree too.
    fn check_agreement(&self, line_numbers: &[u64]) -> Result<(), Error> {
        let mut first_of_puzzle: Option<(Record, u64)> = None;
        for &position in self.positions.values() {
            let record = self.record_at(position);
            if !is_binding(&record) {
                continue;
            }
            let line = line_numbers[position as usize];
            if let Some((first, first_line)) = &first_of_puzzle
                && first.index == record.index
            {
                if let Err(error) = check_pair_agrees(first, &record) {
                    let place = format!("line {first_line} and line {line}: ");
                    return Err(
                        ErrorKind::Invalid.because(message![place, error.message().clone()])
                    );
                }
            } else {
                first_of_puzzle = Some((record, line));
            }
        }
        Ok(())
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Results", 2)?;
        fields.serialize_field("header", &self.header)?;
        fields.serialize_field("records", &Vec::from_iter(self.records()))?;
        fields.end()
    }
}

/// What a results file holds.
pub(super) struct Stored {
    /// It is `None` if the file has no header yet.
    pub results: Option<Results>,
    /// How many bytes its whole lines take. Anything after them is a torn line.
    pub length: u64,
}

/// It repeats the fields of an [`Instance`], since nesting that would add padding for every record.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    index: u64,
    shuffle: u32,
    trial: u16,
    engine: u16,
}

fn key(instance: Instance, engine: usize) -> Key {
    Key {
        index: instance.index,
        shuffle: instance.shuffle,
        trial: instance.trial,
        engine: engine as u16,
    }
}

pub(super) fn as_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("strings and numbers serialize");
    line.push(b'\n');
    line
}

fn parse_header(json: &[u8]) -> Result<Header, Error> {
    /// The version is read first, since the rest of a later format's header might not parse.
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let not_a_header = |error| {
        ErrorKind::Invalid.because(format!("expected the header of a results file: {error}"))
    };
    let Version { format } = serde_json::from_slice(json).map_err(not_a_header)?;
    if format != FORMAT {
        return Err(ErrorKind::Unsupported.because(format!(
            "the file is in format {format}, and this sudolab reads format {FORMAT}; upgrade it"
        )));
    }
    let header: Header = serde_json::from_slice(json).map_err(not_a_header)?;
    let is_sound =
        (0.0..1e12).contains(&header.options.timeout_seconds) && !header.options.engines.is_empty();
    if !is_sound {
        return Err(ErrorKind::Invalid.because("the header's time limit or engines make no sense"));
    }
    Ok(header)
}
