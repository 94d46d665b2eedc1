//! Running the program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        assert_eq!(self.out, expected, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn mentions(self, part: &str) -> Self {
        assert!(
            self.out.contains(part),
            "no {part:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn complains(self, part: &str) -> Self {
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
        self
    }
}

/// A scratch directory, in which commands run.
pub struct Dir(tempfile::TempDir);

impl Dir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Starts a shell command, with the `sudolab` under test first on the path.
    pub fn spawn(&self, command: &str) -> Child {
        let programs = Path::new(env!("CARGO_BIN_EXE_sudolab")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", command])
            .current_dir(&self.0)
            .env("PATH", path)
            .env("DATA", data(""));
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Opens a page in a narrow headless Chromium, runs a function body there after the page's own
    /// scripts, and gives its result as JSON.
    pub fn in_browser(&self, page: &str, probe: &str) -> String {
        self.in_browser_with("--window-size=500,900", page, probe)
    }

    pub fn in_browser_with(&self, more_flags: &str, page: &str, probe: &str) -> String {
        let script = format!(
            "<script>document.body.textContent = 'RESULT' + JSON.stringify((() => {{ {probe} }})()) + 'RESULT'</script>"
        );
        self.write("probed.html", self.read(page) + &script);
        // Chromium will not start as root inside its sandbox.
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
            --disable-sync --user-data-dir=profile $(test $(id -u) = 0 && echo --no-sandbox)";
        let dom = self
            .run(&format!(
                "chromium {flags} {more_flags} --dump-dom file://$PWD/probed.html"
            ))
            .exits(0)
            .out;
        dom.split("RESULT").nth(1).unwrap().into()
    }

    pub fn run(&self, command: &str) -> Run {
        self.feed(command, "")
    }

    pub fn feed(&self, command: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.spawn(command);
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref().to_vec();
        std::thread::spawn(move || stdin.write_all(&input));
        finish(child)
    }
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn run(command: &str) -> Run {
    Dir::new().run(command)
}

pub fn feed(command: &str, input: impl AsRef<[u8]>) -> Run {
    Dir::new().feed(command, input)
}

pub fn signal(child: &Child, name: &str) {
    run(&format!("kill -{name} {}", child.id())).exits(0);
}

/// A path among the public sets, which are other people's and so live outside the project.
/// Commands see their root as `$DATA`.
pub fn data(path: &str) -> PathBuf {
    let root = std::env::var_os("SUDOLAB_DATA").map_or(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"),
        PathBuf::from,
    );
    root.join(path)
}

/// A one-line 9×9 as nine rows of numbers.
pub fn as_rows(line: &str) -> String {
    let cells = line.replace('.', "0");
    cells
        .chars()
        .zip(1..)
        .map(|(cell, number)| format!("{cell}{}", if number % 9 == 0 { '\n' } else { ' ' }))
        .collect()
}
