//! Writing a file whole or not at all.
//!
//! The content goes to a *draft* beside the file, which takes the file's name once it is complete.
//! A rename is a single step for the system, so nobody ever sees half of the file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::leftovers::{Leftover, Tracked};

/// Unless it is finished, a draft is removed, even if a signal ends the program.
pub struct Draft {
    file: Tracked<NamedTempFile>,
    target: PathBuf,
}

impl Draft {
    /// Begins an empty draft. If there is a file at `path`, the draft gets its permissions.
    pub fn of(path: &Path) -> io::Result<Self> {
        // Through a symbolic link, it is the target that is replaced.
        let target = path.canonicalize().unwrap_or(path.into());
        let directory = target.with_file_name("");
        let create = |draft: &Path| File::create_new(draft);
        let make_draft = || {
            tempfile::Builder::new()
                .prefix(".sudolab-")
                .make_in(directory, create)
        };
        let file = Tracked::new(make_draft, |draft| Leftover::Path(draft.path().into()))?;
        if let Ok(old) = target.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Gives the draft its name, and then calls `record`. The program does not end between the two,
    /// so a list of files that `record` keeps is never one short.
    pub fn finish(self, record: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.finish(|draft| {
            draft.persist(self.target)?;
            record()
        })
    }
}
