//! The lab in a browser. Its page, in `page/`, asks this module for everything that it shows.
//!
//! A request is JSON, `{"NAME": {…}}`, and the reply is `{"ok": …}` or `{"error": "…"}`. `server` carries them over
//! HTTP, and `worker` inside the offline file that `pack/` builds. A request holds its puzzle, so nothing is kept
//! between two. None can name a file or a program.

mod catalogue;
mod clauses;
mod edit;
mod examples;
mod lessons;
mod limits;
#[cfg(feature = "cli")]
mod page;
mod race;
#[cfg(feature = "cli")]
pub mod server;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod verdict;
mod winner;
#[cfg(feature = "web")]
mod worker;

use serde::Deserialize;
use serde_json::{Value, json};

use self::limits::{MOST_REQUEST_BYTES, wording};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    Catalogue {},
    Read(sheet::Read),
    Edit(edit::Edit),
    Generate(sheet::Generate),
    Verdict(verdict::Ask),
    Race(race::Race),
    Compare(race::Compare),
    Trace(race::Watch),
    Encode(clauses::Encoded),
    Clauses(clauses::About),
    Dimacs(clauses::Download),
    Decode(clauses::Decode),
    Audit(clauses::Audit),
    Lesson(lessons::Open),
    Mark(lessons::Mark),
}

/// Answers a request. The work ends early once `is_wanted` returns false.
fn reply(request: &[u8], is_wanted: impl Fn() -> bool + Send + Sync + 'static) -> String {
    match answer(request, &limits::budget(is_wanted)) {
        Ok(value) => json!({ "ok": value }).to_string(),
        Err(error) => refusal(&error.text(&wording())),
    }
}

/// The reply to a request that fails.
fn refusal(reason: &str) -> String {
    json!({ "error": reason }).to_string()
}

fn answer(request: &[u8], budget: &Budget) -> Result<Value, Error> {
    if request.len() > MOST_REQUEST_BYTES {
        return Err(limits::too_large());
    }
    let request =
        serde_json::from_slice(request).map_err(|error| Error::new(ErrorKind::Invalid, error))?;
    let answer = match request {
        Request::Catalogue {} => Ok(catalogue::catalogue()),
        Request::Read(request) => request.answer(budget),
        Request::Edit(request) => request.answer(),
        Request::Generate(request) => request.answer(budget),
        Request::Verdict(request) => request.answer(budget),
        Request::Race(request) => request.answer(budget),
        Request::Compare(request) => request.answer(budget),
        Request::Trace(request) => request.answer(budget),
        Request::Encode(request) => request.answer(budget),
        Request::Clauses(request) => request.answer(budget),
        Request::Dimacs(request) => request.answer(),
        Request::Decode(request) => request.answer(budget),
        Request::Audit(request) => request.answer(budget),
        Request::Lesson(request) => request.answer(),
        Request::Mark(request) => request.answer(),
    };
    // Work that was cut short may still have returned a part of its answer, which would mislead.
    if budget.is_interrupted() {
        Err(limits::too_long())
    } else {
        answer
    }
}
