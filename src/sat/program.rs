//! The outside solvers that are known by name, and how each is called.

use std::ops::RangeInclusive;
use std::path::Path;

/// In a program's arguments, these stand for the path of its formula, and the path for its answer.
pub const INPUT: &str = "{input}";
pub const OUTPUT: &str = "{output}";

/// An outside SAT solver. Running one needs the `process` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The name that the user gave it.
    pub(crate) name: String,
    pub(crate) executable: String,
    habits: &'static Habits,
}

/// How a solver departs from the SAT competition's conventions.
#[derive(Debug, PartialEq, Eq)]
struct Habits {
    /// The flags that make it print a model, or its counters.
    flags: &'static [&'static str],
    seeding: Option<Seeding>,
    /// MiniSat writes its answer to a second file. The others would write a proof there.
    has_result_file: bool,
}

impl Habits {
    const CONVENTIONAL: Self = Self {
        flags: &[],
        seeding: None,
        has_result_file: false,
    };

    const fn new(flags: &'static [&'static str], seeding: Seeding) -> Self {
        Self {
            flags,
            seeding: Some(seeding),
            has_result_file: false,
        }
    }
}

/// How a solver is given a seed.
#[derive(Debug, PartialEq, Eq)]
struct Seeding {
    /// In these flags, `{}` stands for the seed.
    flags: &'static [&'static str],
    /// The seeds that the solver takes.
    range: RangeInclusive<u32>,
}

impl Seeding {
    /// MiniSat and its descendants draw random numbers only if asked to. Their generator multiplies
    /// modulo 2³¹ − 1, so it would never get away from 0, nor from that number.
    const MINISAT: Self = Self {
        flags: &["-rnd-init", "-rnd-seed={}"],
        range: 1..=i32::MAX as u32 - 1,
    };

    const fn up_to(highest: u32, flags: &'static [&'static str]) -> Self {
        Self {
            flags,
            range: 0..=highest,
        }
    }

    /// A seed in the solver's range stays as it is, and any other wraps round into it. So seeds
    /// that are near each other stay different.
    fn flags_for(&self, seed: u64) -> Vec<String> {
        let lowest = i128::from(*self.range.start());
        let count = i128::from(*self.range.end()) - lowest + 1;
        let wrapped = lowest + (i128::from(seed) - lowest).rem_euclid(count);
        self.flags
            .iter()
            .map(|flag| flag.replace("{}", &wrapped.to_string()))
            .collect()
    }
}

/// A solver that can be asked for by name.
struct Known {
    name: &'static str,
    /// The file that it is usually installed as.
    file: &'static str,
    habits: Habits,
}

static KNOWN: [Known; 7] = [
    Known {
        name: "minisat",
        file: "minisat",
        habits: Habits {
            has_result_file: true,
            ..Habits::new(&[], Seeding::MINISAT)
        },
    },
    Known {
        name: "cadical",
        file: "cadical",
        habits: Habits::new(&[], Seeding::up_to(2_000_000_000, &["--seed={}"])),
    },
    Known {
        name: "kissat",
        file: "kissat",
        habits: Habits::new(&[], Seeding::up_to(i32::MAX as u32, &["--seed={}"])),
    },
    Known {
        name: "cryptominisat",
        file: "cryptominisat5",
        habits: Habits::new(&[], Seeding::up_to(u32::MAX, &["--random={}"])),
    },
    Known {
        name: "picosat",
        file: "picosat",
        habits: Habits::new(&["-v"], Seeding::up_to(i32::MAX as u32, &["-s", "{}"])),
    },
    Known {
        name: "glucose",
        file: "glucose",
        habits: Habits::new(&["-model"], Seeding::MINISAT),
    },
    Known {
        name: "z3",
        file: "z3",
        habits: Habits::new(
            &["-dimacs", "-st"],
            Seeding::up_to(u32::MAX, &["sat.random_seed={}"]),
        ),
    },
];

/// What makefiles and downloads add to a solver's name, besides numbers: the kind of build, a
/// version's prefix, and the platform.
const BUILD_WORDS: &str = "core simp syrup static release debug profile trace v sc rel \
    linux apple mac macos osx win windows cygwin x amd arm aarch bit exe";

/// Whether a file is a build of this solver, as `glucose-simp` and `kissat-4.0.4-linux-amd64` are.
/// A name such as `glucose-wrapper.sh` is more likely a script, which would not expect the solver's
/// flags.
fn is_build_of(solver: &str, file_name: &str) -> bool {
    let file_name = file_name.to_ascii_lowercase();
    let Some(suffix) = file_name.strip_prefix(solver) else {
        return false;
    };
    let mut words = suffix
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty());
    words.all(|word| BUILD_WORDS.split_whitespace().any(|known| known == word))
}

/// Finds a word in braces that was plainly meant as a placeholder, and says which. Other braces
/// may be a script's own, as in `awk '{print}'` or `${out}`.
pub fn misspelt_placeholder(argument: &str) -> Option<String> {
    for (start, _) in argument.match_indices('{') {
        let length = argument[start..].find('}')?;
        let written = &argument[start..=start + length];
        if written == INPUT || written == OUTPUT || argument[..start].ends_with('$') {
            continue;
        }
        let word = written.to_lowercase();
        for (placeholder, other_names) in [
            (INPUT, ["{in}", "{infile}"]),
            (OUTPUT, ["{out}", "{outfile}"]),
        ] {
            if other_names.contains(&word.as_str())
                || strsim::damerau_levenshtein(&word, placeholder) <= 1
            {
                return Some(format!("args has {written:?}; did you mean {placeholder}?"));
            }
        }
    }
    None
}

impl Program {
    /// A program on the `PATH`, or at a path. One whose file is named as a build of a known solver is
    /// called as that solver needs; any other must keep the SAT competition's conventions.
    pub fn new(path: &str) -> Self {
        let file_name = Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let known = KNOWN
            .iter()
            .find(|known| is_build_of(known.name, &file_name));
        let habits = known.map_or(&Habits::CONVENTIONAL, |known| &known.habits);
        Self {
            name: path.into(),
            executable: path.into(),
            habits,
        }
    }

    pub(super) fn known() -> impl Iterator<Item = Self> {
        KNOWN.iter().map(|known| Self {
            name: known.name.into(),
            executable: known.file.into(),
            habits: &known.habits,
        })
    }

    /// Whether the word can only mean a program.
    pub(super) fn is_named_by(word: &str) -> bool {
        let file = format!("{word}{}", std::env::consts::EXE_SUFFIX);
        let is_in = |paths: std::ffi::OsString| {
            std::env::split_paths(&paths).any(|path| path.join(&file).is_file())
        };
        word.contains(std::path::is_separator)
            || KNOWN.iter().any(|known| known.file == word)
            || std::env::var_os("PATH").is_some_and(is_in)
    }

    pub(crate) fn takes_seed(&self) -> bool {
        self.habits.seeding.is_some()
    }

    /// Whether it is one of the solvers that are known by name, and so not somebody's own.
    pub(crate) fn is_known(&self) -> bool {
        *self.habits != Habits::CONVENTIONAL
    }

    /// All that the program gets: its usual flags, the seed, the user's own arguments, and then
    /// the files that those have not placed.
    pub(super) fn arguments(&self, seed: Option<u64>, from_user: &[String]) -> Vec<String> {
        let mut arguments: Vec<String> =
            self.habits.flags.iter().map(|&flag| flag.into()).collect();
        if let (Some(seeding), Some(seed)) = (&self.habits.seeding, seed) {
            arguments.extend(seeding.flags_for(seed));
        }
        arguments.extend_from_slice(from_user);
        let is_placed = |file| from_user.iter().any(|word| word.contains(file));
        if !is_placed(INPUT) {
            arguments.push(INPUT.into());
        }
        if self.habits.has_result_file && !is_placed(OUTPUT) {
            arguments.push(OUTPUT.into());
        }
        arguments
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(program: &str, seed: u64) -> String {
        let mut words = Program::new(program).arguments(Some(seed), &[]);
        words.retain(|word| word != INPUT && word != OUTPUT);
        words.join(" ")
    }

    #[test]
    fn only_a_plain_misspelling_is_refused() {
        for wrong in [
            "{in}",
            "--to={OUT}",
            "{ouput}",
            "{input}:{Output}",
            "{inptu}",
        ] {
            assert!(misspelt_placeholder(wrong).is_some(), "{wrong}");
        }
        for right in ["{input}{output}", "{print}", "${out}", "{}", "}{"] {
            assert_eq!(misspelt_placeholder(right), None, "{right}");
        }
    }

    #[test]
    fn a_build_has_its_solvers_habits_and_a_script_does_not() {
        for (solver, builds) in [
            (
                "glucose",
                "glucose-simp glucose-syrup glucose_static glucose-syrup_release \
                 glucose421 Glucose.EXE",
            ),
            (
                "minisat",
                "minisat_core minisat2 minisat-2.2.0 MiniSat_v1.14_linux",
            ),
            (
                "kissat",
                "kissat-4.0.4-linux-amd64 kissat-sc2024 kissat-4.0.4-apple-arm64",
            ),
            (
                "cryptominisat",
                "cryptominisat5 cryptominisat5-win-x86_64.exe",
            ),
            ("z3", "z3-4.8.12 bin/z3"),
        ] {
            for build in builds.split(' ') {
                assert_eq!(
                    Program::new(build).habits,
                    Program::new(solver).habits,
                    "{build}"
                );
            }
        }
        for other in [
            "glucose.sh",
            "glucose-wrapper",
            "minisat_mine.py",
            "my-z3",
            "glucose/solver",
            "",
        ] {
            assert_eq!(Program::new(other).habits, &Habits::CONVENTIONAL, "{other}");
        }
    }

    #[test]
    fn a_seed_wraps_into_the_solvers_range() {
        assert_eq!(arguments("minisat", 1), "-rnd-init -rnd-seed=1");
        assert_eq!(arguments("minisat", 0), "-rnd-init -rnd-seed=2147483646");
        assert_eq!(
            arguments("glucose", (1 << 31) - 1),
            "-model -rnd-init -rnd-seed=1"
        );
        assert_eq!(arguments("cadical", 2_000_000_002), "--seed=1");
        assert_eq!(arguments("kissat", (1 << 31) + 5), "--seed=5");
        assert_eq!(arguments("cryptominisat5", u64::MAX), "--random=4294967295");
    }
}
