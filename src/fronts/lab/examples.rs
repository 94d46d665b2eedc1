//! A lesson's commands, as settings of the page that show the same thing.
//!
//! Nothing is run. It follows only `echo` into a file or a pipe, and passes over any command that the page
//! could not show faithfully.

use std::collections::{BTreeMap, HashMap};

use super::sheet::line;
use crate::formats::text::Reader;
use crate::fronts::keywords::GridSettings;
use crate::puzzle::Puzzle;
use crate::solve::sets;

const ENCODING_KEYS: [&str; 5] = ["encoding", "amo", "reduce", "pair", "sum"];
const NEEDS_A_FILE: [&str; 3] = ["cnf", "extra-cnf", "exclude"];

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

impl Shell {
    pub fn run(&mut self, transcript: &str) -> Vec<Example> {
        let mut examples: Vec<Example> = Vec::new();
        for words in transcript
            .lines()
            .filter_map(|line| shlex::split(line.strip_prefix("$ ")?))
        {
            let words = Vec::from_iter(words.iter().map(String::as_str));
            let found = match words[..] {
                ["echo", text, redirection @ (">" | ">>"), name] => {
                    let file = self.files.entry(name.into()).or_default();
                    if redirection == ">" {
                        file.clear();
                    }
                    file.extend([text, "\n"]);
                    None
                }
                ["echo", text, "|", "sudolab", ref command @ ..] => {
                    self.example(command, Some(text))
                }
                ["sudolab", ref command @ ..] => self.example(command, None),
                _ => None,
            };
            found
                .into_iter()
                .for_each(|example| add(&mut examples, example));
        }
        examples
    }

    fn example(&self, command: &[&str], piped: Option<&str>) -> Option<Example> {
        let words = command.split(|&word| word == "|").next()?;
        let values = |flag: &str| {
            let names_it =
                |word: &str| word.starts_with('-') && word.trim_start_matches('-') == flag;
            Vec::from_iter(
                words
                    .windows(2)
                    .filter(|pair| names_it(pair[0]))
                    .map(|pair| pair[1]),
            )
        };
        let (view, verb) = match *words.first()? {
            "solve" | "count" => ("race", "Race"),
            "trace" => ("steps", "Step through"),
            "encode" | "propagate" => ("clauses", "Encode"),
            "explain" | "grade" | "prove" => ("puzzle", "Open"),
            _ => return None,
        };
        if NEEDS_A_FILE
            .iter()
            .chain(&["box"])
            .any(|flag| !values(flag).is_empty())
        {
            return None;
        }
        let mut grid = GridSettings::default();
        grid.size = values("size").first().and_then(|size| size.parse().ok());
        grid.rules = values("rules")
            .iter()
            .flat_map(|list| list.split(','))
            .map(String::from)
            .collect();
        let (name, puzzle) = self.puzzle(words, piped, &grid)?;

        let mut settings = BTreeMap::from([("view", view.into()), ("puzzle", puzzle)]);
        let mut choices = values("e");
        match view {
            "clauses" => {
                settings.extend(ENCODING_KEYS.map(|key| (key, values(key).concat())));
                choices = ENCODING_KEYS.into_iter().flat_map(values).collect();
            }
            "steps" => settings.extend([("watched", choices.join(" "))]),
            "race" => {
                let mode = if words[0] == "count" { "unique" } else { "" };
                settings.extend([("engines", choices.join(" ")), ("mode", mode.into())]);
            }
            _ => {}
        }
        let how = if choices.is_empty() {
            String::new()
        } else {
            format!(" with {}", choices.join(", "))
        };
        Some(Example {
            label: format!("{verb} {name}{how}"),
            settings,
        })
    }

    /// What to call it, and its text.
    fn puzzle(
        &self,
        words: &[&str],
        piped: Option<&str>,
        grid: &GridSettings,
    ) -> Option<(String, String)> {
        let (options, file) = (
            grid.options().ok()?,
            words.get(1).copied().unwrap_or_default(),
        );
        let (name, text) = match (piped, sets::named_by(file), self.files.get(file)) {
            (Some(text), ..) => ("this grid".into(), text),
            (_, Some(name), _) if sets::puzzle_names().any(|known| known == name) => {
                return Some((file.into(), file.into()));
            }
            (_, Some(set), _) => (format!("the first of {file}"), sets::text(set).ok()?),
            (_, _, Some(text)) => (file.into(), text.as_str()),
            _ if words.iter().any(|word| word.ends_with("rules-only")) => {
                let blank = Puzzle::empty(options.to_rules().ok()?);
                return Some((
                    format!("a blank {0}×{0}", blank.rules().side()),
                    line(&blank.into()).ok()?,
                ))
                .filter(|_| {
                    grid.size
                        .is_none_or(|side| side <= super::limits::LARGEST_SIDE)
                });
            }
            _ => return None,
        };
        Some((
            name,
            line(&Reader::new(text.as_bytes(), options).next_entry()?.ok()?).ok()?,
        ))
    }
}

/// Commands that differ only in their engines make one example, which sets those side by side.
fn add(examples: &mut Vec<Example>, new: Example) {
    let key = ["engines", "watched"]
        .into_iter()
        .find(|key| new.settings.get(key).is_some_and(|names| !names.is_empty()));
    let is_alike = |old: &&mut Example| {
        new.settings.iter().all(|(name, value)| {
            old.settings
                .get(name)
                .is_some_and(|own| own == value || (Some(*name) == key && !own.is_empty()))
        })
    };
    match (examples.iter_mut().find(is_alike), key) {
        (None, _) => examples.push(new),
        (Some(old), Some(key)) if old.settings[key] != new.settings[key] => {
            old.label += &format!(", {}", new.settings[key]);
            old.settings
                .insert(key, format!("{} {}", old.settings[key], new.settings[key]));
        }
        _ => {}
    }
}
