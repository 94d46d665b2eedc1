//! What must not outlive the program: its children and its temporary files.
//!
//! As a rule, a destructor ends each child and removes each file. But a signal such as Ctrl-C runs no
//! destructors. So each of them is also on a list, which the command line sweeps before it exits.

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

/// Takes its leftover off the list when it is dropped. Fields are dropped in order, so that happens
/// after the value has cleaned up.
struct Listed(Leftover);

impl<T> Tracked<T> {
    /// Makes a value with `make`, and lists it as `name` says. The list is locked meanwhile, so that
    /// no sweep comes between the two.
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

    /// Gives the value to something that uses it up. The list is locked meanwhile, so a sweep waits
    /// for that to end, and it must not make or drop another tracked value.
    pub fn finish<R>(self, finish: impl FnOnce(T) -> R) -> R {
        let _no_sweep = leftovers();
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
            Leftover::Group(leader) => super::group::kill_family(*leader),
            Leftover::Path(path) => {
                // The program is ending, so nothing can be done about a failure.
                let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
            }
        }
    }
    std::mem::forget(leftovers);
}
