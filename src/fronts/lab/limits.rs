//! What one request may take, and how the page's messages name its fields.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Progress};
use crate::base::wording::{Setting, Wording};

pub const MOST_FILE_BYTES: usize = 4 << 20;
/// A file comes as a list of numbers, which takes up to four bytes for each of its own.
pub const MOST_REQUEST_BYTES: usize = 4 * MOST_FILE_BYTES + (1 << 20);
pub const LARGEST_SIDE: usize = 36;
/// Enough for the plain rules at that side.
pub const MOST_CLAUSES: u64 = 4_000_000;

const LONGEST_SEARCH: Duration = Duration::from_secs(20);
const LONGEST_REQUEST: Duration = Duration::from_secs(120);

/// The budget of one request, which limits each search in it and also all of them together.
pub fn budget(is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> Budget {
    Budget::default()
        .timeout(LONGEST_SEARCH)
        .on_progress(move |Progress { elapsed, .. }| {
            if elapsed < LONGEST_REQUEST && is_wanted() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
}

/// A refusal that states the limit, where `what` is as in "up to 3 engines".
pub fn past_the_limit(what: &str) -> Error {
    ErrorKind::Unsupported.because(format!("the lab takes {what}; the command line takes more"))
}

pub fn check_side(side: usize) -> Result<(), Error> {
    if side > LARGEST_SIDE {
        return Err(past_the_limit(&format!("grids up to side {LARGEST_SIDE}")));
    }
    Ok(())
}

pub fn too_large() -> Error {
    past_the_limit(&format!("up to {} MB of text", MOST_FILE_BYTES >> 20))
}

pub fn too_long() -> Error {
    past_the_limit(&format!(
        "up to {} s over a task",
        LONGEST_REQUEST.as_secs()
    ))
}

pub fn wording() -> Wording {
    Wording::default()
        .calls(|name| format!("“{name}”"))
        .settings(field)
}

/// Names a setting by the label of its field on the page.
fn field(setting: Setting, value: Option<&str>) -> String {
    let label = match setting {
        Setting::Boxes => "Boxes".into(),
        Setting::Size
        | Setting::Alphabet
        | Setting::Format
        | Setting::Numbering
        | Setting::Reduce => {
            let name = setting.to_string();
            name[..1].to_uppercase() + &name[1..]
        }
        Setting::Limit => return "a higher “Most steps”".into(),
        // The page has no field for the others.
        other => return format!("the command line's {other} setting"),
    };
    match value {
        Some(value) => format!("“{label}” set to {value}"),
        None => format!("“{label}”"),
    }
}
