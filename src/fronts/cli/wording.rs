//! The library's messages name settings and calls, and each front spells those in its own way.
//! Here a setting becomes a flag, such as `--size 9`, and a call becomes a command.

use std::io;

use crate::{EncodeError, Error, ReadError, Setting, Wording};

/// The wording for text that goes to a file, a page or standard error.
pub fn flags() -> Wording {
    Wording::default()
        .settings(flag)
        .calls(|command| format!("sudolab {command}"))
}

/// The wording for standard output, which may have colour.
pub fn terminal() -> Wording {
    flags().colour(has_colour())
}

/// Colour is used only at a terminal, and not under `NO_COLOR`.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

fn flag(setting: Setting, value: Option<&str>) -> String {
    let flag = match setting {
        Setting::Boxes => "--box".into(),
        Setting::Variant => "--rules".into(),
        Setting::Format => "--from".into(),
        Setting::Engine => "-e".into(),
        Setting::ExtraClauses => "--extra-cnf".into(),
        Setting::Formula => "--cnf".into(),
        other => format!("--{}", other.to_string().replace('_', "-")),
    };
    match value {
        Some(value) => format!("{flag} {value}"),
        None => flag,
    }
}

/// Recovers the library's own error, if that is what this one is.
pub fn library_error(error: &(dyn std::error::Error + 'static)) -> Option<Error> {
    if let Some(error) = error.downcast_ref::<Error>() {
        return Some(error.clone());
    }
    if let Some(error) = error.downcast_ref::<ReadError>() {
        return Some(error.clone().into());
    }
    let error = error.downcast_ref::<EncodeError>()?;
    Some(error.clone().into())
}

/// Words an error with its causes, outermost first.
pub fn describe(error: &anyhow::Error) -> String {
    let mut texts = Vec::new();
    for cause in error.chain() {
        texts.push(match library_error(cause) {
            Some(error) => error.text(&flags()),
            None => cause.to_string(),
        });
    }
    texts.join(": ")
}
