//! Reads the crate's source, and works out which files each file depends on.
//!
//! A file depends on the file that *defines* a name that it uses. A `mod.rs` that only passes the
//! name on with `pub use` is looked through, so a re-export can neither hide a circle nor make one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of every module, by its path below the crate's root, such as `sat::cdcl::trail`. The
/// root's own path is empty.
pub struct Source(pub BTreeMap<String, String>);

/// A path that stands in a file, such as `super::trail::Trail`.
struct Mention {
    segments: Vec<String>,
    /// The name that a `use` brings into the file. A path within the code brings none.
    binding: Option<String>,
    is_reexport: bool,
}

impl Source {
    /// Reads `src`, leaving out comments and tests.
    pub fn of_this_crate() -> Self {
        let mut source = Self(BTreeMap::new());
        source.read(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"),
            "",
        );
        source
    }

    /// Reads one module, and then those that it declares.
    fn read(&mut self, file: &Path, module: &str) {
        let text = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut code = String::new();
        let mut is_for_tests = false;
        for line in product
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            if let Some(child) = declared_module(line)
                && !is_for_tests
            {
                let flat = file.with_file_name(format!("{child}.rs"));
                let nested = file.with_file_name(child).join("mod.rs");
                let beside = file.with_extension("").join(format!("{child}.rs"));
                let found = [beside, nested, flat]
                    .into_iter()
                    .find(|path| path.exists());
                self.read(&found.unwrap(), &join(module, child));
            }
            is_for_tests = line == "#[cfg(test)]";
            code.extend([line, "\n"]);
        }
        self.0.insert(module.to_owned(), code);
    }

    /// For each module, the other modules that it depends on.
    pub fn dependencies(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mentions: Mentions = (self.0.iter())
            .map(|(module, code)| (module.as_str(), mentions_in(code)))
            .collect();
        let mut dependencies = BTreeMap::new();
        for (module, code) in &self.0 {
            let words = tokens(code);
            let is_used = |name: &String| words.iter().filter(|word| *word == name).count() > 1;
            let used = mentions[module.as_str()]
                .iter()
                .filter(|mention| !mention.is_reexport || mention.binding.iter().any(is_used))
                .filter_map(|mention| definer(&mentions, module, &mention.segments))
                // The root defines nothing: it only gathers the public names.
                .filter(|definer| definer != module && !definer.is_empty());
            dependencies.insert(module.clone(), used.collect());
        }
        dependencies
    }
}

type Mentions<'a> = BTreeMap<&'a str, Vec<Mention>>;

fn declared_module(line: &str) -> Option<&str> {
    let (visibility, rest) = line.split_once("mod ")?;
    let is_declaration = visibility.is_empty() || visibility.starts_with("pub");
    rest.strip_suffix(';').filter(|_| is_declaration)
}

fn join(module: &str, child: &str) -> String {
    format!("{module}::{child}")
        .trim_start_matches("::")
        .to_owned()
}

/// The module that defines what a path names, as seen from `start`. Returns `None` for a path into
/// another crate.
fn definer(mentions: &Mentions, start: &str, segments: &[String]) -> Option<String> {
    let mut module = start.to_owned();
    for (position, segment) in segments.iter().enumerate() {
        let import = mentions[module.as_str()].iter().find(|mention| {
            mention.binding.as_ref() == Some(segment) && mention.segments[0] != *segment
        });
        let rest = &segments[position + 1..];
        module = match segment.as_str() {
            "crate" => String::new(),
            "self" => module,
            "super" => module
                .rsplit_once("::")
                .map_or("", |(parent, _)| parent)
                .to_owned(),
            child if mentions.contains_key(join(&module, child).as_str()) => join(&module, child),
            _ if let Some(import) = import => {
                return definer(mentions, &module, &[&import.segments, rest].concat());
            }
            _ if position == 0 => return None,
            // `lib.rs` gathers some public names in modules that it writes out in place.
            _ if module.is_empty() && !rest.is_empty() => module,
            _ => break,
        };
    }
    Some(module)
}

/// Splits code into words and single signs. `::` counts as one sign.
fn tokens(code: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_in_word(first) {
            rest.find(|next| !is_in_word(next)).unwrap_or(rest.len())
        } else if rest.starts_with("::") {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

fn mentions_in(code: &str) -> Vec<Mention> {
    let tokens = tokens(code);
    let mut mentions = Vec::new();
    let mut position = 0;
    while position + 1 < tokens.len() {
        if tokens[position + 1] != "::" {
            position += 1;
            continue;
        }
        let before = &tokens[..position];
        let is_import = before.ends_with(&["use"]);
        let is_reexport = before.ends_with(&["pub", "use"]) || before.ends_with(&[")", "use"]);
        let mut paths = Vec::new();
        position += read_tree(&tokens[position..], &[], &mut paths);
        mentions.extend(paths.into_iter().map(|(segments, name)| Mention {
            segments,
            binding: is_import.then_some(name),
            is_reexport,
        }));
    }
    mentions
}

/// Reads a tree such as `a::{b, c::d as e}`, and adds each path in it with the name that it binds.
/// Returns the number of tokens read.
fn read_tree(tokens: &[&str], prefix: &[String], paths: &mut Vec<(Vec<String>, String)>) -> usize {
    if tokens[0] == "{" {
        let mut length = 1;
        while tokens[length] != "}" {
            length += read_tree(&tokens[length..], prefix, paths);
            length += usize::from(tokens[length] == ",");
        }
        return length + 1;
    }
    let mut path = prefix.to_vec();
    if tokens[0] != "self" || prefix.is_empty() {
        path.push(tokens[0].to_owned());
    }
    let (name, length) = match tokens {
        [_, "::", ..] => return 2 + read_tree(&tokens[2..], &path, paths),
        [_, "as", alias, ..] => ((*alias).to_owned(), 3),
        _ => (path[path.len() - 1].clone(), 1),
    };
    paths.push((path, name));
    length
}
