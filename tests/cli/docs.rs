//! Every command in a `console` block of the docs is run, and must print what stands below it.
//! A line of `...` stands for any lines, and times may differ.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use crate::harness::*;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["docs", "docs/course"]
        .into_iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

/// The text of each code block in this language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn without_times(line: &str) -> String {
    let words: Vec<&str> = line.trim_end().split(' ').collect();
    let is_unit = |i: usize| {
        words
            .get(i)
            .is_some_and(|word| ["µs", "ms", "s"].contains(&word.trim_end_matches(',')))
    };
    (0..words.len())
        .filter(|&i| !is_unit(i) && !is_unit(i + 1))
        .map(|i| words[i])
        .collect::<Vec<_>>()
        .join(" ")
}

fn matches(expected: &[String], found: &[String]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((line, rest)) if line == "..." => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

/// A command from a `console` block, and the output that stands below it.
struct Example {
    command: String,
    output: String,
}

fn examples(page: &Path) -> Vec<Example> {
    let text = std::fs::read_to_string(page).unwrap();
    let mut examples = Vec::new();
    for block in blocks(&text, "console") {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, output) = example.split_once('\n').unwrap_or((example, ""));
            examples.push(Example {
                command: command.to_owned(),
                output: output.to_owned(),
            });
        }
    }
    examples
}

/// Runs a page's commands in order, in one folder, since one may read what an earlier one wrote.
/// Returns a message for each command that printed something else than the page shows.
fn mismatches(page: &Path) -> Vec<String> {
    let lines = |text: &str| Vec::from_iter(text.trim_end().lines().map(without_times));
    let dir = Dir::new();
    let mut messages = Vec::new();
    for Example { command, output } in examples(page) {
        let printed = dir.run(&format!("exec 2>&1; {command}")).out;
        if !matches(&lines(&output), &lines(&printed)) {
            messages.push(format!("{}: $ {command}\n{printed}", page.display()));
        }
    }
    messages
}

#[test]
fn every_command_prints_what_the_docs_say() {
    let commands: usize = pages().iter().map(|page| examples(page).len()).sum();
    assert!(commands > 60, "only {commands} commands were found");

    // Pages are independent, so each core takes the next one that is waiting.
    let waiting = Mutex::new(pages());
    let next_page = || waiting.lock().unwrap().pop();
    let messages = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(page) = next_page() {
                    let found = mismatches(&page);
                    messages.lock().unwrap().extend(found);
                }
            });
        }
    });
    let messages = messages.into_inner().unwrap();
    assert!(messages.is_empty(), "{}", messages.join("\n"));
}

#[test]
fn a_count_that_a_lesson_quotes_is_in_its_output() {
    let large_numbers = |text: &str| {
        let words = text
            .replace(',', "")
            .split(|character: char| !character.is_ascii_digit())
            .map(String::from)
            .collect::<Vec<_>>();
        words
            .into_iter()
            .filter(|number| number.len() > 2 && number != "2580")
            .collect::<Vec<_>>()
    };
    for path in pages()
        .into_iter()
        .filter(|path| path.parent().unwrap().ends_with("course"))
    {
        let page = std::fs::read_to_string(&path).unwrap();
        let shown = large_numbers(&blocks(&page, "console").collect::<String>());
        let (page, _) = page
            .split_once("\nSources: ")
            .unwrap_or_else(|| panic!("{} has no sources", path.display()));
        let prose: String = page
            .split("```")
            .step_by(2)
            .flat_map(|text| text.split('`').step_by(2))
            .collect();
        for number in large_numbers(&prose) {
            assert!(
                shown.contains(&number),
                "{} quotes {number}",
                path.display()
            );
        }
    }
}

#[test]
fn every_example_of_a_format_reads() {
    let page = include_str!("../../docs/formats.md");
    for example in ["text", "json", "toml"]
        .into_iter()
        .flat_map(|language| blocks(page, language))
    {
        feed("sudolab check", example).exits(0).prints("ok\n");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let prose: String = page.split("```").step_by(2).collect();
        for target in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|target| !target.starts_with("https://"))
        {
            assert!(
                path.with_file_name(target).exists(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}

#[test]
fn every_file_that_the_architecture_names_exists() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = include_str!("../../docs/architecture.md");
    let prose: String = page.split("```").step_by(2).collect();
    let quoted = prose.split('`').skip(1).step_by(2);
    let paths: Vec<&str> = quoted
        .filter(|text| text.contains('/') && !text.contains('*'))
        .collect();
    assert!(paths.len() > 40, "only {} paths were found", paths.len());
    for path in paths {
        let exists = root.join(path).exists() || root.join("src").join(path).exists();
        assert!(exists, "{path} does not exist");
    }
}
