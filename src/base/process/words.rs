//! A command as one text, and as words.

/// Splits a command into words as a shell would. Returns `None` if a quote is left open. On Windows a
/// backslash is part of a path, and escapes nothing.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        split_keeping_backslashes(text)
    } else {
        shlex::split(text)
    }
}

fn split_keeping_backslashes(text: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so one can stand in for each backslash during the split.
    let words = shlex::split(&text.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// A text that [`split_words`] takes back to these words, with no more quotes than that needs.
pub fn join_words(words: &[String]) -> String {
    let quoted = |word: &String| match split_words(word) {
        Some(alone) if alone == [word.clone()] => word.clone(),
        // A single quote cannot stand between single quotes, so it gets double quotes of its own.
        _ => format!("'{}'", word.replace('\'', "'\"'\"'")),
    };
    Vec::from_iter(words.iter().map(quoted)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words =
            split_keeping_backslashes(r#"C:\tools\solver.exe "D:\my files\" '\\host\x'"#).unwrap();
        assert_eq!(
            words,
            [r"C:\tools\solver.exe", r"D:\my files\", r"\\host\x"]
        );
    }

    #[test]
    fn joined_words_split_back() {
        let words = ["--seed=1", "a b", "", "it's", r"x\y", "#"].map(String::from);
        assert_eq!(split_words(&join_words(&words)).unwrap(), words);
        assert_eq!(join_words(&words[..2]), "--seed=1 'a b'");
    }
}
