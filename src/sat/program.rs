//! The outside solvers that are known by name, and how each is called.

use std::path::Path;

use super::branching::Branching;

/// An outside SAT solver. Running one needs the `process` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// As it was named.
    pub(super) name: String,
    pub(super) executable: String,
    pub(super) habits: Habits,
}

/// How a solver departs from the SAT competition's conventions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// What makes it print a model, or its counters.
    flags: &'static [&'static str],
    /// With `{}` for the seed.
    seed_flags: &'static [&'static str],
    /// MiniSat writes its answer to a second file. To the others, that would be a proof.
    pub has_result_file: bool,
}

const fn habits(flags: &'static [&'static str], seed_flags: &'static [&'static str]) -> Habits {
    Habits { flags, seed_flags, has_result_file: false }
}

/// MiniSat and its descendants draw random numbers only if asked to.
const MINISAT_SEED: &[&str] = &["-rnd-init", "-rnd-seed={}"];

/// Each solver's name, its usual file, and its habits.
const KNOWN: [(&str, &str, Habits); 7] = [
    ("minisat", "minisat", Habits { has_result_file: true, ..habits(&[], MINISAT_SEED) }),
    ("cadical", "cadical", habits(&[], &["--seed={}"])),
    ("kissat", "kissat", habits(&[], &["--seed={}"])),
    ("cryptominisat", "cryptominisat5", habits(&[], &["--random={}"])),
    ("picosat", "picosat", habits(&["-v"], &["-s", "{}"])),
    ("glucose", "glucose", habits(&["-model"], MINISAT_SEED)),
    ("z3", "z3", habits(&["-dimacs"], &["sat.random_seed={}"])),
];

impl Program {
    /// A program on the `PATH`, or at a path. One whose file is named as a known solver's is called as that
    /// solver needs; any other must keep the SAT competition's conventions.
    pub fn new(path: &str) -> Self {
        let file_name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        let file_name = file_name.trim_end_matches(".exe");
        let known = KNOWN.iter().find(|(name, file, _)| [*name, *file].contains(&file_name));
        Self {
            name: path.into(),
            executable: path.into(),
            habits: known.map(|known| known.2).unwrap_or_default(),
        }
    }

    pub(super) fn known() -> [Self; KNOWN.len()] {
        KNOWN.map(|(name, file, habits)| Self { name: name.into(), executable: file.into(), habits })
    }

    /// Whether the word can only mean a program.
    pub(super) fn is_named_by(word: &str) -> bool {
        let file = format!("{word}{}", std::env::consts::EXE_SUFFIX);
        let is_in =
            |paths: std::ffi::OsString| std::env::split_paths(&paths).any(|path| path.join(&file).is_file());
        word.contains(std::path::is_separator)
            || KNOWN.iter().any(|known| known.1 == word)
            || std::env::var_os("PATH").is_some_and(is_in)
    }

    pub(crate) fn takes_seed(&self) -> bool {
        !self.habits.seed_flags.is_empty()
    }
}

/// What a back end is told besides its formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub branching: Branching,
    pub seed: Option<u64>,
    pub words: Vec<String>,
}

impl Arguments {
    pub fn for_program(&self, Program { habits, .. }: &Program) -> Vec<String> {
        let seed_flags = self
            .seed
            .iter()
            .flat_map(|seed| habits.seed_flags.iter().map(move |flag| flag.replace("{}", &seed.to_string())));
        habits.flags.iter().map(ToString::to_string).chain(seed_flags).chain(self.words.clone()).collect()
    }
}
