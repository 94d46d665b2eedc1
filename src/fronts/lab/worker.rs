//! The way in from a web worker, in the offline file.

use wasm_bindgen::prelude::wasm_bindgen;

/// The page stops a request by ending its worker.
#[wasm_bindgen]
pub fn reply(request: &str) -> String {
    super::reply(request.as_bytes(), || true)
}
