//! `results.jsonl`: a header, then a record a line, appended as they come.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::header::FORMAT;
use super::{Header, Record};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ResultsError(pub(super) String);

impl From<io::Error> for ResultsError {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

pub struct Results {
    pub header: Header,
    pub records: Vec<Record>,
}

impl Results {
    /// A last line that a kill has torn is left out.
    pub fn read(path: &Path) -> Result<Self, ResultsError> {
        read_whole_lines(&File::open(path)?)?.0.ok_or_else(|| ResultsError("the file has no header".into()))
    }

    pub fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(&mut out);
        out.write_all(&as_line(&self.header))?;
        self.records.iter().try_for_each(|record| out.write_all(&as_line(record)))?;
        out.flush()
    }
}

fn as_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("strings and numbers serialize");
    line.push(b'\n');
    line
}

/// The results, and how many bytes of the file they take.
fn read_whole_lines(file: &File) -> Result<(Option<Results>, u64), ResultsError> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let (mut results, mut length, mut seen) = (None::<Results>, 0, HashSet::new());
    for number in 1_u64.. {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
        let fault = |fault: &dyn std::fmt::Display| ResultsError(format!("line {number}: {fault}"));
        let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        // A line without its newline is whole if it parses, as when an editor has saved the file.
        if !line.ends_with(b"\n") && serde_json::from_slice::<serde::de::IgnoredAny>(json).is_err() {
            break;
        }
        length += line.len() as u64;
        match &mut results {
            _ if json.trim_ascii().is_empty() => {}
            None => {
                results = Some(Results {
                    header: parse_header(json).map_err(|error| fault(&error))?,
                    records: Vec::new(),
                })
            }
            Some(Results { header, records }) => {
                let record: Record = serde_json::from_slice(json).map_err(|error| fault(&error))?;
                let engine = header.options.engines.iter().position(|engine| *engine == record.engine);
                let is_in_run = record.index < header.inputs.puzzles
                    && header.shard.has(record.index)
                    && record.shuffle <= header.options.shuffles;
                if engine.is_none() || !is_in_run {
                    return Err(fault(&"the record is not of this run"));
                } else if !seen.insert((record.index, record.shuffle, engine)) {
                    return Err(fault(&format!(
                        "a second record for {} on {}",
                        record.engine, record.puzzle
                    )));
                }
                records.push(record);
            }
        }
    }
    Ok((results, length))
}

fn parse_header(json: &[u8]) -> Result<Header, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let not_a_header = |error: serde_json::Error| format!("expected the header of a results file: {error}");
    let Version { format } = serde_json::from_slice(json).map_err(not_a_header)?;
    if format != FORMAT {
        return Err(format!(
            "the file is in format {format}, and this sudolab reads format {FORMAT}; upgrade it"
        ));
    }
    let header: Header = serde_json::from_slice(json).map_err(not_a_header)?;
    let is_sound = header.shard.is_valid()
        && (0.0..1e12).contains(&header.options.timeout_seconds)
        && !header.options.engines.is_empty();
    if is_sound { Ok(header) } else { Err("the header's shard, time limit or engines make no sense".into()) }
}

/// A results file that a run is adding to. It is locked against a second run.
pub struct ResultsFile(File);

impl ResultsFile {
    /// Starts the file, or carries on from what is in it, provided that is the same run.
    pub fn open(path: &Path, header: Header) -> Result<(Self, Results), ResultsError> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network file systems have no locks, and a run there goes without.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(ResultsError("another run is writing to it".into()));
        }
        let (earlier, length) = read_whole_lines(&file)?;
        if let Some(Results { header: old, .. }) = &earlier {
            let shards = (old.shard != header.shard)
                .then(|| format!("it is shard {}, not {}", old.shard, header.shard));
            let machines = (old.machine.cpu != header.machine.cpu)
                .then(|| format!("it was timed on another machine: {}", old.machine));
            if let Some(difference) = old.difference(&header).or(shards).or(machines) {
                return Err(ResultsError(format!("cannot resume: {difference}")));
            }
        }
        file.set_len(length)?;
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            let mut last = [0];
            io::Read::read_exact(&mut file, &mut last)?;
            if last != *b"\n" {
                file.write_all(b"\n")?;
            }
        }
        file.seek(SeekFrom::End(0))?;
        if earlier.is_none() {
            file.write_all(&as_line(&header))?;
        }
        Ok((Self(file), earlier.unwrap_or(Results { header, records: Vec::new() })))
    }

    pub fn append(&mut self, records: &[Record]) -> io::Result<()> {
        self.0.write_all(&records.iter().flat_map(as_line).collect::<Vec<u8>>())
    }
}
