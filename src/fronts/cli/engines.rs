//! What `--help` says about the engines. All of it is read from their table.

use std::fmt::Write;

use crate::Engine;
use crate::solve::engines::{Descriptor, ENGINES, one_of_the_engines};

/// The short help of `--engine`.
pub fn names() -> String {
    let names = one_of_the_engines(|_| true);
    format!("{names}, with keys as in sat:encoding=minimal,reduce=givens")
}

/// The long help of `--engine`: each engine, with its keys and their defaults.
pub fn table() -> String {
    let mut help = String::from("The engine, with any keys, as in sat:encoding=minimal\n");
    for engine in ENGINES {
        let _ = write!(help, "\n{:<9}{}", engine.name, engine.summary);
        if let Some(long_form) = engine.short_for {
            let _ = write!(help, "; short for {long_form}");
        }
        write_keys(&mut help, engine);
    }
    help
}

/// A short name, such as `cdcl`, gets only the keys that it adds to those of `sat`.
fn write_keys(help: &mut String, engine: &Descriptor) {
    let keys_of = |name: &str| {
        let engine: Engine = name.parse().expect("the name is from the table");
        engine.method.keys()
    };
    let mut keys = keys_of(engine.name);
    if engine.short_for.is_some() {
        let inherited = keys_of(engine.printed_name());
        keys.retain(|key| inherited.iter().all(|other| other.name != key.name));
    }
    for key in keys {
        let setting = format!("{}={}", key.name, key.default);
        let _ = write!(help, "\n  {setting:<22}{}", key.help);
    }
}

/// The help of `--max-steps`, which names the engines that share each kind of step.
pub fn steps() -> String {
    let mut kinds: Vec<(&str, Vec<&str>)> = Vec::new();
    for engine in ENGINES {
        let Some(step) = engine.step else { continue };
        match kinds.iter_mut().find(|(kind, _)| *kind == step) {
            Some((_, names)) => names.push(engine.name),
            None => kinds.push((step, vec![engine.name])),
        }
    }
    let describe = |(step, names): &(&str, Vec<&str>)| format!("{step} for {}", names.join(", "));
    let kinds: Vec<String> = kinds.iter().map(describe).collect();
    format!(
        "Give up after this many steps. A step is {}",
        kinds.join("; ")
    )
}

/// The help of `trace --engine`.
pub fn traceable() -> String {
    format!(
        "{}, with any keys. Repeat it for each \
         [default: mrv; with --html, also naive if it takes the puzzle]",
        one_of_the_engines(Descriptor::can_be_traced)
    )
}
