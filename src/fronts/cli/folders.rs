//! Finding the formulas among the files and folders that a command was given.

use std::fs::DirEntry;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::input::name_of;
use super::output::note;
use crate::compare::Content;
use crate::dimacs::ExportDirectory;

/// Lists each file, and the formulas at any depth in each folder, in the order of their names.
pub fn formulas_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut left_out = Vec::new();
    for path in paths {
        if path.is_dir() {
            look_in(path, &mut found, &mut left_out)?;
        } else {
            found.push(path.clone());
        }
    }
    if !left_out.is_empty() {
        note(format_args!(
            "warning: left out, as no .cnf or .dimacs file: {}",
            left_out.join(", ")
        ));
    }
    Ok(found)
}

/// Whether a folder has a formula, at any depth. One that cannot be read is taken to have some, so
/// that the reason comes out.
pub fn holds_formulas(folder: &Path) -> bool {
    let mut found = Vec::new();
    look_in(folder, &mut found, &mut Vec::new()).is_err() || !found.is_empty()
}

fn look_in(folder: &Path, found: &mut Vec<PathBuf>, left_out: &mut Vec<String>) -> Result<()> {
    let entries =
        sorted_entries(folder).with_context(|| format!("cannot read {}", name_of(folder)))?;
    for entry in entries {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden {
            continue;
        }
        let path = entry.path();
        // A link to a folder could lead round in a circle, and a pipe or a device need never end,
        // so those are left out.
        if entry.file_type()?.is_dir() {
            look_in(&path, found, left_out)?;
        } else if Content::is_formula_name(&path) && path.is_file() {
            found.push(path);
        } else if entry.file_name() != ExportDirectory::MANIFEST {
            left_out.push(name_of(&path));
        }
    }
    Ok(())
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        entries.push(entry?);
    }
    entries.sort_by_key(DirEntry::file_name);
    Ok(entries)
}
