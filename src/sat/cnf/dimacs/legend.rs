//! What the comments of a DIMACS file say about its variables. A solver skips all of them.
//!
//! ```text
//! c var 12 q(2,4)      names variable 12
//! c p show 1 2 3 0     says which variables are shown; the others are auxiliaries
//! c ind 1 2 3 0        an older spelling of the same
//! ```
//!
//! The second is the convention of the Model Counting Competition.

use std::collections::{BTreeMap, HashMap};

use super::error::DimacsError;
use super::word::is_digits;
use crate::base::wording::printable;
use crate::sat::cnf::{Lit, Var, Variables};

/// A name is cut after this many characters, as a trace repeats it at every step.
const LONGEST_NAME: usize = 80;

/// The names of a formula's variables, and which of them it shows.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    names: BTreeMap<Var, String>,
    /// The variable that each name was first given to.
    owners: HashMap<String, Var>,
    /// One set for each line that shows variables.
    shown: Vec<Variables>,
    /// The first `c p show` line that could not be read. It matters only to a caller who asks what
    /// is shown.
    bad_show_line: Option<DimacsError>,
}

impl Legend {
    /// Reads the text that follows the `c` of a comment. Most comments say nothing to it.
    pub(super) fn read_comment(&mut self, line_number: u64, comment: &str) {
        if let Some(rest) = after_word("var", comment) {
            self.read_name(rest);
        } else if let Some(rest) = after_word("p", comment)
            && let Some(list) = after_word("show", rest)
        {
            self.read_shown(line_number, list);
        } else if let Some(list) = after_word("ind", comment)
            && list.starts_with(|first: char| first.is_ascii_digit())
        {
            self.read_shown(line_number, list);
        }
    }

    /// Reads `12 NAME`, which people also write as `12: NAME` and `12 = NAME`.
    fn read_name(&mut self, text: &str) {
        let is_separator = |character: char| character.is_whitespace() || ":=".contains(character);
        if let Some((number, name)) = text.split_once(is_separator)
            && is_digits(number)
            && let Some(lit) = number.parse().ok().and_then(Lit::from_dimacs)
        {
            let name = name.trim_start_matches(is_separator);
            if !continues_a_range(name) {
                self.set_name(lit.var(), name);
            }
        }
    }

    fn read_shown(&mut self, line_number: u64, list: &str) {
        let mut words: Vec<&str> = list.split_whitespace().collect();
        let is_closed = words.pop_if(|word| *word == "0").is_some();
        if words.is_empty() && !is_closed {
            return;
        }
        match words.join(" ").parse() {
            Ok(variables) => self.show(variables),
            Err(error) => {
                let error = DimacsError::at(
                    line_number,
                    format!("in the list of shown variables, {error}"),
                );
                self.bad_show_line.get_or_insert(error);
            }
        }
    }

    /// Names a variable. A name that another variable has gets this one's number added, so that a
    /// reader can tell the two apart.
    pub fn set_name(&mut self, var: Var, name: &str) {
        let mut name = printable(name).trim().to_string();
        if let Some((cut, _)) = name.char_indices().nth(LONGEST_NAME) {
            name.replace_range(cut.., "…");
        }
        if name.is_empty() {
            return;
        }
        let owner = *self.owners.entry(name.clone()).or_insert(var);
        if owner == var {
            self.names.insert(var, name);
        } else {
            self.names.insert(var, format!("{name}#{var}"));
        }
    }

    pub fn remove_name(&mut self, var: Var) {
        if let Some(name) = self.names.remove(&var) {
            self.owners.remove(&name);
        }
    }

    pub fn name(&self, var: Var) -> Option<&str> {
        self.names.get(&var).map(String::as_str)
    }

    /// The named variables, by rising number.
    pub fn names(&self) -> impl Iterator<Item = (Var, &str)> {
        self.names.iter().map(|(&var, name)| (var, name.as_str()))
    }

    /// A literal as a reader knows it: `¬q(2,4)`, or `¬x12` if its variable has no name.
    pub fn word(&self, lit: Lit) -> String {
        let sign = if lit.is_positive() { "" } else { "¬" };
        let by_number = format!("x{}", lit.var());
        match self.name(lit.var()) {
            // Without brackets, ¬a or b could be read in two ways.
            Some(name) if name.contains(' ') && !lit.is_positive() => format!("¬({name})"),
            Some(name) => format!("{sign}{name}"),
            // A file that counts its names from x0 gives x12 to variable 13.
            None if self.owners.contains_key(&by_number) => format!("{sign}#{}", lit.var()),
            None => format!("{sign}{by_number}"),
        }
    }

    /// Adds to the variables that are shown.
    pub fn show(&mut self, variables: Variables) {
        self.shown.push(variables);
    }

    /// Shows just these variables, whatever the comments said.
    pub fn show_only(&mut self, variables: Variables) {
        self.shown = vec![variables];
        self.bad_show_line = None;
    }

    /// The variables that are shown, or `None` if no comment says.
    pub fn shown(&self) -> Result<Option<Variables>, DimacsError> {
        if let Some(error) = &self.bad_show_line {
            return Err(error.clone());
        }
        let union = || Variables::union(self.shown.iter().cloned());
        Ok((!self.shown.is_empty()).then(union))
    }
}

/// Whether a comment such as `var 1 to 9 are the first cell` is about a range, and gives no name.
fn continues_a_range(text: &str) -> bool {
    let starts_with_a_digit = |rest: &str| {
        rest.trim_start()
            .starts_with(|first: char| first.is_ascii_digit())
    };
    let joints = ["to ", "through ", "and ", "-", "–", "...", ".."];
    let mut rests = joints.iter().filter_map(|joint| text.strip_prefix(joint));
    rests.any(starts_with_a_digit)
}

/// The rest of a text whose first word is `word`.
fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(word)?;
    rest.starts_with(char::is_whitespace)
        .then_some(rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn legend(comments: &str) -> Legend {
        let mut legend = Legend::default();
        for (line_number, comment) in (1..).zip(comments.lines()) {
            legend.read_comment(line_number, comment);
        }
        legend
    }

    #[test]
    fn no_two_variables_read_alike() {
        let legend = legend(
            "var 1 a\nvar\t2: it rains \nvar 3 = a\nvar 4 x5\nvar 6 \u{1b}[2J\nvar 7-9 rows\nvariable 8 b",
        );
        let words = (1..=8).map(|number| legend.word(Lit::from_dimacs(-number).unwrap()));
        assert_eq!(
            Vec::from_iter(words).join(" "),
            "¬a ¬(it rains) ¬a#3 ¬x5 ¬#5 ¬[2J ¬x7 ¬x8"
        );
    }

    #[test]
    fn a_remark_about_a_range_is_no_name() {
        let legend = legend("var 1 to 9 are the first cell\nvar 2 - 5: rows\nvar 3 to be");
        assert_eq!(
            Vec::from_iter(legend.names().map(|(_, name)| name)),
            ["to be"]
        );
    }

    #[test]
    fn a_name_can_neither_flood_a_line_nor_reverse_it() {
        let legend = legend(&format!("var 1 a\u{202e}b{}", "c".repeat(1000)));
        let (_, name) = legend.names().next().unwrap();
        assert!(name.starts_with("a bc") && name.chars().count() == LONGEST_NAME + 1);
    }

    #[test]
    fn the_lines_that_show_variables_add_up() {
        let shown = |comments| legend(comments).shown().map(|set| Some(set?.to_string()));
        assert_eq!(shown("ind est omen\np shows 1 0"), Ok(None));
        assert_eq!(shown("ind \np show "), Ok(None));
        assert_eq!(shown("ind 1,2 0"), Ok(Some("1-2".into())));
        assert_eq!(shown("p show 0"), Ok(Some(String::new())));
        assert_eq!(
            shown("p show 1 2 0\nind 10 0\np  show 3-5"),
            Ok(Some("1-5,10".into()))
        );
        assert_eq!(shown("\np show 1 -2 0").unwrap_err().line, 2);
    }
}
