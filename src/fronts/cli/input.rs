//! Opening a FILE argument: a path, `-` for standard input, the name of a built-in, or a link.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::output::{escaped, note};
use super::progress;
use super::wording::{describe, flags};
use crate::dimacs::Cnf;
use crate::formats::text::is_link;
use crate::{
    Entry, Error, ErrorKind, Form, Job, Note, Puzzle, ReadError, ReadOptions, Reader, sets,
};

const STDIN: &str = "-";

/// The name by which messages call an input.
pub fn name_of(path: &Path) -> String {
    match link(path) {
        Some(_) => "<link>".into(),
        None if path == STDIN => "<stdin>".into(),
        None => escaped(path.display()),
    }
}

fn link(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_link(text) && !path.exists())
}

/// The `@` may be left out where no such file exists, because PowerShell swallows a word that starts with one.
fn built_in_name(path: &Path) -> Option<&str> {
    let text = path.to_str()?;
    text.strip_prefix('@')
        .or_else(|| sets::named_by(text).filter(|_| !path.is_file()))
}

/// Whether reading can block, as on a pipe or a terminal.
pub fn is_live(path: &Path) -> bool {
    if path == STDIN {
        return !Path::new("/dev/stdin").is_file();
    }
    built_in_name(path).is_none() && path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// `awaited` is what to ask for at a terminal.
pub fn open(path: &Path, awaited: &str) -> Result<Box<dyn Read + Send>> {
    if let Some(name) = built_in_name(path) {
        return Ok(Box::new(sets::text(name)?.as_bytes()));
    }
    if let Some(link) = link(path) {
        return Ok(Box::new(io::Cursor::new(link.to_string())));
    }
    if path == STDIN {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) {
                "Ctrl-Z and then Enter"
            } else {
                "Ctrl-D"
            };
            note(format_args!(
                "Waiting for {awaited}. {keys} ends the input."
            ));
        }
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| {
        format!("cannot read {}", name_of(path))
    })?))
}

pub fn reader(path: &Path, options: ReadOptions) -> Result<Reader<'static>> {
    let source = open(
        path,
        "a puzzle: rows of numbers with 0 for a blank, or 81 cells on a line",
    )?;
    Ok(Reader::new(source, options).live(is_live(path)))
}

pub fn or_stdin(path: Option<&PathBuf>) -> &Path {
    path.map_or(Path::new(STDIN), PathBuf::as_path)
}

/// The puzzle of a file that must hold only one.
pub fn one_puzzle(path: &Path, options: ReadOptions) -> Result<Entry> {
    Ok(reader(path, options)?
        .live(false)
        .only()
        .map_err(|error| error.in_file(&name_of(path)))?)
}

/// As [`one_puzzle`], for a command that goes on with a draft. It says what may be a rule that was not read.
pub fn one_draft(path: &Path, options: ReadOptions) -> Result<Entry> {
    let name = name_of(path);
    let say = move |unread: Note| {
        note(format_args!(
            "{name}:{}: {}",
            unread.line(),
            unread.text(&flags())
        ))
    };
    let reader = reader(path, options)?.on_note(say).live(false);
    Ok(reader
        .only()
        .map_err(|error| error.in_file(&name_of(path)))?)
}

/// Warns if the file's header is wrong.
pub fn cnf(path: &Path) -> Result<Cnf> {
    let cnf = Cnf::read(open(path, "a formula in DIMACS CNF")?, &name_of(path))?;
    if let Some(warning) = cnf.warning() {
        note(format_args!("{}: warning: {warning}", name_of(path)));
    }
    Ok(cnf)
}

/// A puzzle from one of several files, or what stands in its place.
pub struct Item {
    /// A position in [`Inputs::names`].
    pub file: usize,
    pub entry: Result<Entry, Box<Invalid>>,
}

pub struct Invalid {
    pub message: String,
    /// False if it is a whole file that is wrong, which has no place among the answers.
    pub stands_for_a_puzzle: bool,
}

impl Job for Item {
    #[inline]
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        self.entry
            .as_ref()
            .map(Entry::puzzle)
            .map_err(|invalid| invalid.to_error())
    }
}

impl Invalid {
    #[cold]
    fn to_error(&self) -> Error {
        Error::new(ErrorKind::Invalid, &self.message)
    }
}

/// The puzzles of several files, one after another. A file that cannot be read is one bad item.
pub struct Inputs {
    paths: Vec<PathBuf>,
    options: ReadOptions,
    current: usize,
    reader: Option<Reader<'static>>,
    /// The form in which the solutions will be written, if one was chosen.
    form: Option<Form>,
    /// Whether a puzzle has been handed over.
    has_started: bool,
}

impl Inputs {
    pub fn new(paths: &[PathBuf], options: ReadOptions) -> Self {
        let paths = if paths.is_empty() {
            vec![STDIN.into()]
        } else {
            paths.to_vec()
        };
        Self {
            paths,
            options,
            current: 0,
            reader: None,
            form: None,
            has_started: false,
        }
    }

    /// Turns down each puzzle whose solution this form cannot hold, before any time is spent on it.
    pub fn for_solutions_in(self, form: Option<Form>) -> Self {
        Self { form, ..self }
    }

    pub fn names(&self) -> Vec<String> {
        self.paths.iter().map(|path| name_of(path)).collect()
    }

    /// Starts the progress line, unless it would be in the way of somebody typing.
    pub fn show_progress(&self, doing: &'static str) {
        if !(self.paths.iter().any(|path| path == STDIN) && io::stdin().is_terminal()) {
            progress::start(doing);
        }
    }

    pub fn is_live(&self) -> bool {
        self.paths.iter().any(|path| is_live(path))
    }

    /// Whether the next item is there without waiting.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.reader.as_ref().is_some_and(Reader::is_ready)
    }

    /// The next item of the file that is open.
    #[inline]
    pub fn next_in_file(&mut self) -> Option<Item> {
        let mut entry = self.reader.as_mut()?.next_entry()?;
        if let (Some(form), Ok(read)) = (self.form, &entry) {
            let has_room = if self.has_started {
                form.check_holds_several()
            } else {
                Ok(())
            };
            if let Err(error) = has_room.and_then(|()| form.check_carries_solution(read.puzzle())) {
                entry = Err(ReadError::at(read.line(), 1, error.message().clone()));
            }
            self.has_started = true;
        }
        Some(Item {
            file: self.current,
            entry: entry.map_err(|error| self.invalid(&error)),
        })
    }

    /// As [`Reader::take_run`].
    pub fn take_run(&mut self, most: usize, into: &mut Vec<Item>) {
        if self
            .form
            .is_some_and(|form| form.check_holds_several().is_err())
        {
            return;
        }
        let file = self.current;
        self.reader.iter_mut().for_each(|reader| {
            reader.take_run(most, into, |entry| Item {
                file,
                entry: Ok(entry),
            })
        });
    }

    #[cold]
    fn invalid(&self, error: &ReadError) -> Box<Invalid> {
        Box::new(Invalid {
            message: error
                .in_file(&name_of(&self.paths[self.current]))
                .text(&flags()),
            stands_for_a_puzzle: error.line().is_some(),
        })
    }
}

impl Iterator for Inputs {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            if let Some(item) = self.next_in_file() {
                return Some(item);
            }
            self.current += usize::from(self.reader.take().is_some());
            match reader(self.paths.get(self.current)?, self.options.clone()) {
                Ok(reader) => self.reader = Some(reader),
                Err(error) => {
                    self.current += 1;
                    let invalid = Invalid {
                        message: describe(&error),
                        stands_for_a_puzzle: false,
                    };
                    return Some(Item {
                        file: self.current - 1,
                        entry: Err(Box::new(invalid)),
                    });
                }
            }
        }
    }
}
