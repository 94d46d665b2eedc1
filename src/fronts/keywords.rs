//! Options spelt as words, as the Python package and the lab's page give them.
//!
//! Each struct is filled from a Python dictionary or a JSON object, and parses its words into the
//! library's options.

use serde::Deserialize;

use crate::base::error::Error;
use crate::encode::EncodeOptions;
use crate::formats::text::ReadOptions;

/// What a text or an array leaves open.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject), pyo3(from_item_all))]
pub struct GridSettings {
    pub size: Option<usize>,
    #[serde(rename = "box")]
    #[cfg_attr(feature = "python", pyo3(item("box")))]
    boxes: Option<String>,
    pub rules: Vec<String>,
    alphabet: Option<String>,
    format: Option<String>,
    numbering: Option<String>,
    as_read: bool,
}

impl GridSettings {
    pub fn options(&self) -> Result<ReadOptions, Error> {
        let mut options = ReadOptions::default();
        if let Some(side) = self.size {
            options = options.size(side);
        }
        for name in &self.rules {
            options = options.variant(name.parse()?);
        }
        if let Some(name) = &self.boxes {
            options = options.box_named(name)?;
        }
        if let Some(range) = &self.alphabet {
            options = options.alphabet(range)?;
        }
        if let Some(name) = &self.format {
            options = options.format(name.parse()?);
        }
        if let Some(name) = &self.numbering {
            options = options.numbering(name.parse()?);
        }
        if self.as_read {
            options = options.as_read();
        }
        Ok(options)
    }
}

/// How a puzzle is to be written as clauses.
#[derive(Deserialize)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject), pyo3(from_item_all))]
pub struct EncodeSettings {
    encoding: String,
    amo: String,
    reduce: String,
    pair: String,
    sum: String,
}

impl EncodeSettings {
    pub fn options(&self) -> Result<EncodeOptions, Error> {
        Ok(EncodeOptions::default()
            .encoding(self.encoding.parse()?)
            .amo(self.amo.parse()?)
            .reduce(self.reduce.parse()?)
            .pair(self.pair.parse()?)
            .sum(self.sum.parse()?))
    }
}
