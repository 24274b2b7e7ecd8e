//! Running `hrd` in a scratch folder, with a cache of its own.

use serde_json::Value;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

pub const CLASSIC: &str = "^11^\nv11v\n^<>^\nv22v\n2..2\n";
pub const UNSOLVABLE: &str = "^11^\nv11v\n^^2^\nvv2v\n2..2\n";
pub const EIGHT: &str = "8 6 7/2 5 4/3 0 1";

/// Tests say `python3`, and get whichever name starts Python here. On Windows `python3` is often a stub.
/// It is the interpreter's own path, since a version manager's shim takes longer than Python does to start.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let start = |name: &str| {
        let ran = Command::new(name)
            .args(["-c", "import sys; print(f'{sys.executable}', end='')"])
            .output()
            .ok()?;
        let path = String::from_utf8(ran.stdout)
            .ok()
            .filter(|_| ran.status.success())?;
        let needs_no_quotes = path
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
        Some(if needs_no_quotes { path } else { name.into() })
    };
    ["python3", "python", "py"]
        .into_iter()
        .find_map(start)
        .expect("the tests need Python 3")
});

/// `hrd` looks for Python on `PATH`. This one begins with the interpreter's own folder, to spare it any shim.
static PATH_TO_PYTHON: LazyLock<OsString> = LazyLock::new(|| {
    let path = std::env::var_os("PATH").unwrap();
    let mut folders = Vec::from_iter(std::env::split_paths(&path));
    let interpreter = Path::new(&*PYTHON);
    if interpreter.is_absolute() {
        folders.insert(0, interpreter.parent().unwrap().into());
    }
    std::env::join_paths(folders).unwrap()
});

/// The flag that lets submissions be graded here. Where they can be confined they are, and may run our binary.
#[cfg(unix)]
pub fn may_run_hrd() -> String {
    if can_confine() {
        format!("--allow-read '{}'", binary())
    } else {
        "--unconfined".into()
    }
}

#[cfg(unix)]
pub fn can_confine() -> bool {
    static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
        let ran = TestDir::new()
            .write("ada/notes", "")
            .run("grade hanoi:1 --command true --submissions ada");
        !ran.err.contains("cannot confine")
    });
    *CAN_CONFINE
}

/// The flag without which no submission runs here. It is none where they can be confined.
#[cfg(unix)]
pub fn leave_to_run() -> &'static str {
    if can_confine() { "" } else { "--unconfined" }
}

/// Rust's tests cannot be skipped once they run, and what they print is hidden. So this writes past the test runner.
#[cfg(unix)]
pub fn skip(because: &str) {
    let thread = std::thread::current();
    let message = format!("SKIPPED: {}, because {because}\n", thread.name().unwrap());
    std::io::stderr().write_all(message.as_bytes()).unwrap();
}

/// What a command must begin with to find that no mount namespace is allowed, as in Docker. It is `None` if that
/// cannot be arranged. The limit is set in a user namespace of the command's own, and so binds nothing else.
#[cfg(unix)]
pub fn without_mount_namespaces() -> Option<&'static str> {
    const PREFIX: &str =
        r#"unshare -Ur sh -c 'echo 0 > /proc/sys/user/max_mnt_namespaces && exec "$@"' sh"#;
    let works = TestDir::new().shell(&format!("{PREFIX} true")).code == Some(0);
    works.then_some(PREFIX)
}

fn with_python(line: &str) -> String {
    if line.contains("python3") {
        line.replace("python3", &PYTHON)
    } else {
        line.into()
    }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Fails rather than wait for ever.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(120);
    while !has_happened() {
        assert!(Instant::now() < deadline, "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// `HRD_BINARY` names another build to test, such as the release one.
pub fn binary() -> String {
    std::env::var("HRD_BINARY").unwrap_or(env!("CARGO_BIN_EXE_hrd").into())
}

/// Under `nohup` or `&` the tests inherit signals as ignored, and so would `hrd`, which respects that.
/// A signal that has a handler here is back to its default in a child.
#[cfg(unix)]
fn let_children_hear_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::sync::{Arc, Once};
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> TestDir {
        #[cfg(unix)]
        let_children_hear_signals();
        TestDir(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &TestDir {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split into words as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binary());
        command
            .args(shlex::split(&with_python(line)).unwrap())
            .current_dir(self.0.path())
            .env("HRD_CACHE_DIR", self.path("cache"));
        if line.contains("--python") {
            command.env("PATH", &*PATH_TO_PYTHON);
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs a shell script, in which `hrd` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let script = with_python(script).replace("hrd ", &format!("'{}' ", binary()));
        let mut command = Command::new("sh");
        command
            .args(["-c", &script])
            .current_dir(self.0.path())
            .env("HRD_CACHE_DIR", self.path("cache"));
        Ran::of(&script, command.stdin(Stdio::null()).output().unwrap())
    }

    #[cfg(unix)]
    #[track_caller]
    pub fn wait_for(&self, name: &str) {
        wait_until(name, || self.path(name).exists());
    }

    /// The names in a folder, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        Ran::of(line, output)
    }
}

pub fn hrd(line: &str) -> Ran {
    TestDir::new().run(line)
}

#[derive(Debug)]
pub struct Ran {
    line: String,
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(line: &str, output: Output) -> Ran {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            line: line.into(),
            code: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(
            self.code,
            Some(code),
            "hrd {}\n{:.2000}{:.2000}",
            self.line,
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.out.contains(words),
            "hrd {}: no {words:?} in\n{:.2000}",
            self.line,
            self.out
        );
        self
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Ran {
        assert!(
            self.err.contains(words),
            "hrd {}: no {words:?} in\n{:.2000}",
            self.line,
            self.err
        );
        self
    }

    pub fn rows(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn row(&self) -> Value {
        assert_eq!(self.rows().len(), 1, "{self:?}");
        self.rows().remove(0)
    }

    /// One field of every JSON row.
    pub fn column(&self, field: &str) -> Value {
        self.rows().iter().map(|row| row[field].clone()).collect()
    }
}

/// The length that `hrd solve` finds, or "none".
#[track_caller]
pub fn length(dir: &TestDir, arguments: &str) -> String {
    let ran = dir.run(&format!("solve {arguments} --format json"));
    let moves = ran.row()["moves"].as_u64();
    ran.exits(i32::from(moves.is_none()));
    moves.map_or("none".into(), |moves| moves.to_string())
}

/// The rows of a tab-separated file, without its header.
pub fn table(path: &Path) -> Vec<Vec<String>> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

/// The block of a page that is tagged `file=NAME`.
#[cfg(unix)]
pub fn block_in_docs(page: &str, name: &str) -> String {
    let text = fs::read_to_string(project(page)).unwrap();
    let (_, rest) = text.split_once(&format!("file={name}\n")).unwrap();
    rest.split("```").next().unwrap().into()
}

/// A shell script that stands in for a solver. `HRD` is our own, and its arguments are
/// `--algo $2 --inputfile $4 --outputfile $6`.
#[cfg(unix)]
pub fn script(body: &str) -> String {
    body.replace("HRD", &format!("'{}'", binary()))
}
