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
            && list.split_whitespace().all(is_digits)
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
            self.set_name(lit.var(), name.trim_start_matches(is_separator));
        }
    }

    fn read_shown(&mut self, line_number: u64, list: &str) {
        let mut words: Vec<&str> = list.split_whitespace().collect();
        words.pop_if(|word| *word == "0");
        match words.join(" ").parse() {
            Ok(variables) => self.show(variables),
            Err(error) => {
                let error = DimacsError::at(line_number, format!("after c p show, {error}"));
                self.bad_show_line.get_or_insert(error);
            }
        }
    }

    /// Names a variable. A name that another variable has gets this one's number added, so that a
    /// reader can tell the two apart.
    pub fn set_name(&mut self, var: Var, name: &str) {
        let name = printable(name).trim().to_string();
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
    fn the_lines_that_show_variables_add_up() {
        let shown = |comments| legend(comments).shown().map(|set| Some(set?.to_string()));
        assert_eq!(shown("ind est omen\np shows 1 0"), Ok(None));
        assert_eq!(shown("p show 0"), Ok(Some(String::new())));
        assert_eq!(
            shown("p show 1 2 0\nind 10 0\np  show 3-5"),
            Ok(Some("1-5,10".into()))
        );
        assert_eq!(shown("\np show 1 -2 0").unwrap_err().line, 2);
    }
}
