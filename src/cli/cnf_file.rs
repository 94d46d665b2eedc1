//! Reading a DIMACS file that a command is given.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::input::{self, name_of};
use super::output::note;
use crate::cnf::dimacs::{Parsed, Parser};
use crate::text::{CnfHeader, Lines, ReadError};

pub struct CnfFile {
    pub parsed: Parsed,
    /// Present in a file of our own.
    pub header: Option<CnfHeader>,
}

/// Warns if the file's header is wrong.
pub fn read(path: &Path) -> Result<CnfFile> {
    let mut lines = Lines::new(input::open(path, "a formula in DIMACS CNF")?);
    let mut parse = || -> Result<CnfFile, ReadError> {
        let (mut parser, mut header) = (Parser::default(), CnfHeader::default());
        while let Some(line) = lines.next()? {
            header.read_line(&line.text).map_err(|error| error.or_at(line.number, 1))?;
            parser.read_line(line.number, &line.text)?;
        }
        Ok(CnfFile { parsed: parser.finish()?, header: Some(header).filter(CnfHeader::is_complete) })
    };
    let file = parse().map_err(|error| anyhow!(error.in_file(&name_of(path))))?;
    if let Some(warning) = &file.parsed.warning {
        note(format_args!("{}: warning: {warning}", name_of(path)));
    }
    Ok(file)
}
