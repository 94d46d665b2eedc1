//! A run's header and records, and their stored form: a header, then a record a line.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::agreement::check_agreement;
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
    /// Each record's position in `lines`, by its grid and its engine's position in the header.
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

    /// Adds a record. It must be of one of this run's puzzles and engines, the first for the two, and
    /// timed by this run's clock.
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
        let engine = options
            .engines
            .iter()
            .position(|engine| *engine == record.engine)
            .filter(|_| is_in_run);
        let engine =
            engine.ok_or_else(|| ErrorKind::Invalid.because("the record is not of this run"))?;
        if let Some(clock) = record
            .known_clock()
            .filter(|&clock| clock != options.clock())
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
        Self::read_whole_lines(&mut BufReader::new(source))?
            .0
            .ok_or_else(|| ErrorKind::Invalid.because("the file has no header"))
    }

    /// Writes `results.jsonl`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        out.write_all(&as_line(&self.header))?;
        self.positions
            .values()
            .try_for_each(|&position| out.write_all(&self.lines.get(position as usize)))?;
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

    /// The results, and how many bytes of the source they take.
    pub(super) fn read_whole_lines(source: &mut dyn BufRead) -> Result<(Option<Self>, u64), Error> {
        let (mut results, mut length, mut line) = (None::<Self>, 0, Vec::new());
        let mut line_numbers = Vec::new();
        for number in 1_u64.. {
            line.clear();
            source.read_until(b'\n', &mut line)?;
            let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            // A line without its newline is whole if it parses, as when an editor has saved the file.
            if !line.ends_with(b"\n")
                && serde_json::from_slice::<serde::de::IgnoredAny>(json).is_err()
            {
                break;
            }
            length += line.len() as u64;
            match &mut results {
                _ if json.trim_ascii().is_empty() => Ok(()),
                None => parse_header(json).map(|header| results = Some(Self::new(header))),
                Some(results) => serde_json::from_slice(json)
                    .map_err(|error| Error::new(ErrorKind::Invalid, error))
                    .and_then(|record| results.push(&record))
                    .map(|()| line_numbers.push(number)),
            }
            .map_err(|error| error.about(format_args!("line {number}")))?;
        }
        results
            .iter()
            .try_for_each(|results| results.check_agreement(&line_numbers))?;
        Ok((results, length))
    }

    /// Shuffling keeps the number of solutions, so a puzzle's copies must agree too.
    fn check_agreement(&self, line_numbers: &[u64]) -> Result<(), Error> {
        let mut first: Option<(Record, u64)> = None;
        let records = self
            .positions
            .values()
            .map(|&at| (self.record_at(at), line_numbers[at as usize]));
        for (record, line) in records.filter(|(record, _)| record.status.is_finished()) {
            match &first {
                Some((first, first_line)) if first.index == record.index => {
                    check_agreement([first, &record]).map_err(|error| {
                        ErrorKind::Invalid.because(message![
                            format!("line {first_line} and line {line}: "),
                            error.message().clone()
                        ])
                    })?
                }
                _ => first = Some((record, line)),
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

/// Flat, as the padding of a nested pair would cost memory for every record.
type Key = (u64, u32, u16, u16);

fn key(
    Instance {
        index,
        shuffle,
        trial,
    }: Instance,
    engine: usize,
) -> Key {
    (index, shuffle, trial, engine as u16)
}

pub(super) fn as_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("strings and numbers serialize");
    line.push(b'\n');
    line
}

fn parse_header(json: &[u8]) -> Result<Header, Error> {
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
    is_sound.then_some(header).ok_or_else(|| {
        ErrorKind::Invalid.because("the header's time limit or engines make no sense")
    })
}
