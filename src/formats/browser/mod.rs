//! What the pages share: colours, the board, and the player of searches.
//!
//! `lab/pack` includes this file, so it uses only `std`.

pub const THEME: &str = include_str!("theme.css");
pub const STYLE: &str = concat!(include_str!("board.css"), include_str!("player.css"));

const SHARED: [&str; 4] = [
    include_str!("dom.js"),
    include_str!("board.js"),
    include_str!("graph.js"),
    include_str!("player.js"),
];

/// The shared modules and these as one script, since a page is one file. Each must come after those that it
/// imports, and no two may declare the same name.
pub fn script(modules: &[&str]) -> String {
    let (mut script, mut is_importing) = (String::from("'use strict';\n"), false);
    for line in SHARED
        .iter()
        .chain(modules)
        .flat_map(|module| module.lines())
    {
        if is_importing || line.starts_with("import ") {
            is_importing = !line.ends_with(';');
        } else {
            script.extend([line.trim_start_matches("export "), "\n"]);
        }
    }
    format!("(() => {{\n{script}}})();")
}
