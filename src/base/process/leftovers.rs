//! What must not outlive the program: its children and its temporary files.
//!
//! Destructors see to them as a rule. A signal runs none, so each is also on a list that can be swept.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, PartialEq, Eq)]
pub enum Leftover {
    /// A file, or a directory with all that it holds.
    Path(PathBuf),
    /// The id of a child that leads a process group.
    #[cfg(feature = "process")]
    Group(u32),
}

static LEFTOVERS: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

fn leftovers() -> MutexGuard<'static, Vec<Leftover>> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value that cleans up when dropped, and is on the list until it has.
pub struct Tracked<T> {
    value: T,
    _listed: Listed,
}

struct Listed(Leftover);

impl<T> Tracked<T> {
    /// The list is locked meanwhile, so that no sweep comes between the making and the listing.
    pub fn new(
        make: impl FnOnce() -> io::Result<T>,
        name: impl FnOnce(&T) -> Leftover,
    ) -> io::Result<Self> {
        let mut leftovers = leftovers();
        let value = make()?;
        let leftover = name(&value);
        leftovers.push(leftover.clone());
        Ok(Self {
            value,
            _listed: Listed(leftover),
        })
    }

    /// Gives the value to something that uses it up.
    #[cfg(feature = "cli")]
    pub fn finish<R>(self, finish: impl FnOnce(T) -> R) -> R {
        finish(self.value)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        leftovers().retain(|leftover| *leftover != self.0);
    }
}

/// Ends every child and removes every temporary file. The list stays locked for good, so that the other
/// threads neither make more nor report the damage: the caller must end the program.
#[cfg(feature = "cli")]
pub fn sweep() {
    let leftovers = leftovers();
    // The newest first, so that a solver is gone before its directory.
    for leftover in leftovers.iter().rev() {
        match leftover {
            Leftover::Group(leader) => super::child::kill_family(*leader),
            Leftover::Path(path) => {
                drop(std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)))
            }
        }
    }
    std::mem::forget(leftovers);
}
