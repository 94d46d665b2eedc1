//! The library's text, with its settings as flags.

use std::io;

use crate::{EncodeError, Error, ReadError, Setting, Wording};

/// For text that goes to a file or a page.
pub fn flags() -> Wording {
    Wording::default()
        .settings(flag)
        .calls(|command| format!("sudolab {command}"))
}

/// For standard output.
pub fn terminal() -> Wording {
    flags().colour(has_colour())
}

/// Only at a terminal, and not under `NO_COLOR`.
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
    value.map_or(flag.clone(), |value| format!("{flag} {value}"))
}

/// The library's error at the root of a command's, if that is where it came from.
pub fn library_error(error: &(dyn std::error::Error + 'static)) -> Option<Error> {
    (error.downcast_ref::<Error>().cloned())
        .or_else(|| error.downcast_ref::<ReadError>().cloned().map(Error::from))
        .or_else(|| {
            error
                .downcast_ref::<EncodeError>()
                .cloned()
                .map(Error::from)
        })
}

/// An error with its causes, outermost first.
pub fn describe(error: &anyhow::Error) -> String {
    let text = |cause| {
        library_error(cause).map_or_else(|| cause.to_string(), |error| error.text(&flags()))
    };
    error.chain().map(text).collect::<Vec<_>>().join(": ")
}
