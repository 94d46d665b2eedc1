//! Turning a lesson's commands into buttons, which set the page to show the same thing.
//!
//! For example, `$ sudolab solve @wikipedia -e mrv` becomes "Race @wikipedia with mrv". Nothing is
//! run. Of the shell, only `echo` into a file or a pipe is understood, and any command that the
//! page could not show faithfully is passed over.

use std::collections::{BTreeMap, HashMap};

use super::limits::LARGEST_SIDE;
use super::sheet::line;
use crate::formats::text::{ReadOptions, Reader};
use crate::fronts::keywords::GridSettings;
use crate::puzzle::Puzzle;
use crate::solve::sets;

const ENCODING_KEYS: [&str; 5] = ["encoding", "amo", "reduce", "pair", "sum"];
/// The page cannot follow a command that has one of these.
const UNSUPPORTED_FLAGS: [&str; 4] = ["cnf", "extra-cnf", "exclude", "box"];

pub struct Example {
    pub label: String,
    /// An empty value puts a setting back to its default.
    pub settings: BTreeMap<&'static str, String>,
}

/// The files that a lesson has written so far.
#[derive(Default)]
pub struct Shell {
    files: HashMap<String, String>,
}

/// The puzzle of an example.
struct NamedPuzzle {
    name: String,
    text: String,
}

impl Shell {
    /// Returns the examples for the commands of one transcript, whose lines start with `$ `.
    pub fn run(&mut self, transcript: &str) -> Vec<Example> {
        let mut examples = Vec::new();
        for line in transcript.lines() {
            let Some(words) = line.strip_prefix("$ ").and_then(shlex::split) else {
                continue;
            };
            let words = Vec::from_iter(words.iter().map(String::as_str));
            if let Some(example) = self.follow(&words) {
                add(&mut examples, example);
            }
        }
        examples
    }

    fn follow(&mut self, words: &[&str]) -> Option<Example> {
        match *words {
            ["echo", text, redirection @ (">" | ">>"), name] => {
                let file = self.files.entry(name.into()).or_default();
                if redirection == ">" {
                    file.clear();
                }
                file.extend([text, "\n"]);
                None
            }
            ["echo", text, "|", "sudolab", ref command @ ..] => self.example(command, Some(text)),
            ["sudolab", ref command @ ..] => self.example(command, None),
            _ => None,
        }
    }

    /// `command` is what follows `sudolab`, and `piped` is its standard input.
    fn example(&self, command: &[&str], piped: Option<&str>) -> Option<Example> {
        let words = command.split(|&word| word == "|").next()?;
        let (view, verb) = match *words.first()? {
            "solve" | "count" => ("race", "Race"),
            "trace" => ("steps", "Step through"),
            "encode" | "propagate" => ("clauses", "Encode"),
            "explain" | "grade" | "prove" => ("puzzle", "Open"),
            _ => return None,
        };
        if UNSUPPORTED_FLAGS
            .iter()
            .any(|flag| !values_of(flag, words).is_empty())
        {
            return None;
        }
        let puzzle = self.puzzle(words, piped)?;

        let mut settings = BTreeMap::from([("view", view.into()), ("puzzle", puzzle.text)]);
        let mut choices = values_of("e", words);
        match view {
            "clauses" => {
                choices.clear();
                for key in ENCODING_KEYS {
                    let values = values_of(key, words);
                    settings.insert(key, values.concat());
                    choices.extend(values);
                }
            }
            "steps" => {
                settings.insert("watched", choices.join(" "));
            }
            "race" => {
                let mode = if words[0] == "count" { "unique" } else { "" };
                settings.insert("engines", choices.join(" "));
                settings.insert("mode", mode.into());
            }
            _ => {}
        }
        let mut label = format!("{verb} {}", puzzle.name);
        if !choices.is_empty() {
            label += &format!(" with {}", choices.join(", "));
        }
        Some(Example { label, settings })
    }

    /// Finds the puzzle that a command reads.
    fn puzzle(&self, words: &[&str], piped: Option<&str>) -> Option<NamedPuzzle> {
        let grid = grid_settings(words);
        let options = grid.options().ok()?;
        let file = words.get(1).copied().unwrap_or_default();
        if let Some(text) = piped {
            return first_puzzle("this grid".into(), text, options);
        }
        if let Some(name) = sets::named_by(file) {
            if sets::puzzle_names().any(|known| known == name) {
                return Some(NamedPuzzle {
                    name: file.into(),
                    text: file.into(),
                });
            }
            return first_puzzle(
                format!("the first of {file}"),
                sets::text(name).ok()?,
                options,
            );
        }
        if let Some(text) = self.files.get(file) {
            return first_puzzle(file.into(), text, options);
        }
        let is_rules_only = words.iter().any(|word| word.ends_with("rules-only"));
        if !is_rules_only || grid.size.is_some_and(|side| side > LARGEST_SIDE) {
            return None;
        }
        let blank = Puzzle::empty(options.to_rules().ok()?);
        let name = format!("a blank {0}×{0}", blank.rules().side());
        let text = line(&blank.into()).ok()?;
        Some(NamedPuzzle { name, text })
    }
}

/// The word after each use of a flag, whose name is given without its dashes.
fn values_of<'a>(flag: &str, words: &[&'a str]) -> Vec<&'a str> {
    let mut values = Vec::new();
    for pair in words.windows(2) {
        if pair[0].starts_with('-') && pair[0].trim_start_matches('-') == flag {
            values.push(pair[1]);
        }
    }
    values
}

fn grid_settings(words: &[&str]) -> GridSettings {
    let mut grid = GridSettings::default();
    if let Some(size) = values_of("size", words).first() {
        grid.size = size.parse().ok();
    }
    for list in values_of("rules", words) {
        grid.rules.extend(list.split(',').map(String::from));
    }
    grid
}

fn first_puzzle(name: String, file: &str, options: ReadOptions) -> Option<NamedPuzzle> {
    let entry = Reader::new(file.as_bytes(), options).next_entry()?.ok()?;
    let text = line(&entry).ok()?;
    Some(NamedPuzzle { name, text })
}

/// Commands that differ only in their engines make one example, which sets those side by side.
fn add(examples: &mut Vec<Example>, new: Example) {
    let Some(old) = examples.iter_mut().find(|old| new.can_join(old)) else {
        examples.push(new);
        return;
    };
    if let Some(key) = new.engines_key()
        && old.settings[key] != new.settings[key]
    {
        let engines = &new.settings[key];
        old.label += &format!(", {engines}");
        let joined = format!("{} {engines}", old.settings[key]);
        old.settings.insert(key, joined);
    }
}

impl Example {
    /// The setting that holds this example's engines, if it names any.
    fn engines_key(&self) -> Option<&'static str> {
        let is_set = |key: &&str| {
            self.settings
                .get(key)
                .is_some_and(|names| !names.is_empty())
        };
        ["engines", "watched"].into_iter().find(is_set)
    }

    /// Whether the other has all of these settings, except that it may name other engines.
    fn can_join(&self, other: &Self) -> bool {
        for (&key, value) in &self.settings {
            let Some(other_value) = other.settings.get(key) else {
                return false;
            };
            let both_name_engines = self.engines_key() == Some(key) && !other_value.is_empty();
            if other_value != value && !both_name_engines {
                return false;
            }
        }
        true
    }
}
