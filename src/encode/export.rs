//! A formula as a DIMACS file.

use std::io::{self, Write};

use super::{Encoder, Part, Watched};
use crate::cnf::dimacs;

impl Encoder {
    /// Writes the formula as DIMACS CNF, in constant memory.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        let mut writer = dimacs::Writer::new(out);
        writer.comment(&format!("encoding={} reduce={}", self.options.encoding, self.options.reduce));
        writer.header(self.size);
        self.write(Part::Whole, &mut Watched::new(&mut writer, |writer, _| writer.status()))?;
        writer.finish()
    }
}
