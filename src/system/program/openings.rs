//! What a confined program may read and run: the system's software, its interpreter, and what the grader opens.

use super::command::{CommandLine, find_on_path, find_program};
use crate::system::files::{chain_of_links, folder_of, whole_path};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Where software is installed. These lie below `/`, `/usr` and `/usr/local`.
const SOFTWARE_FOLDERS: [&str; 9] = [
    "bin", "sbin", "lib", "lib32", "lib64", "libx32", "libexec", "share", "include",
];
/// Other stores of software, and what runtimes read to learn about the machine.
const SYSTEM_PATHS: [&str; 9] = [
    "/nix/store",
    "/gnu/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// How the names begin of those settings in `/etc` that software needs in order to start. The rest stays closed,
/// since a grader who is root could read the machine's secrets there.
const SETTINGS: [&str; 14] = [
    "ld.so",
    "ld-musl",
    "locale",
    "localtime",
    "timezone",
    "passwd",
    "group",
    "nsswitch.conf",
    "os-release",
    "mime.types",
    "python",
    "java",
    "perl",
    "ssl/openssl.cnf",
];
/// A submission's own script may start one of these, though the command does not name it.
const USUAL_INTERPRETERS: [&str; 3] = ["python3", "python", "java"];
/// The parts of an installation that its programs need, beside its `bin` folder.
const INSTALLATION_PARTS: [&str; 7] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "release",
    "pyvenv.cfg",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    /// It may be read and run, with all that is below it.
    Whole(OsString),
    /// Only the names in this folder may be read.
    Names(OsString),
}

impl Opening {
    pub fn path(&self) -> &Path {
        match self {
            Opening::Whole(path) | Opening::Names(path) => path.as_ref(),
        }
    }

    fn holds(&self, other: &Opening) -> bool {
        matches!(self, Opening::Whole(_)) && other.path().starts_with(self.path())
    }
}

/// What the grader adds to the usual openings, and keeps out of them.
#[derive(Clone, Default)]
pub struct Access {
    pub allowed: Vec<PathBuf>,
    /// These stay closed even inside an open folder, unless they are allowed by their own names.
    pub closed: Vec<PathBuf>,
}

pub fn openings(command: &CommandLine, access: &Access) -> Vec<Opening> {
    let mut wanted = system_paths();
    for word in command.words().chain(USUAL_INTERPRETERS) {
        wanted.extend(paths_for_word(word));
    }
    if let Some(home) = env::home_dir() {
        wanted.push(home.join(".local/lib"));
    }
    wanted.extend_from_slice(&access.allowed);
    let mut wanted: Vec<PathBuf> = wanted.iter().flat_map(fs::canonicalize).collect();
    wanted.sort();
    wanted.dedup();

    let mut closed = access.closed.clone();
    closed.extend(env::current_exe());
    closed.extend(find_on_path("hrd"));
    closed.extend(
        wanted
            .iter()
            .map(|folder| folder.join("hrd"))
            .filter(|path| path.is_file()),
    );
    let allowed: Vec<PathBuf> = access.allowed.iter().map(|path| whole_path(path)).collect();
    let mut closed: Vec<PathBuf> = closed.iter().map(|path| whole_path(path)).collect();
    closed.retain(|path| !allowed.contains(path));

    let mut openings = Vec::new();
    for path in &wanted {
        open_around(path, &closed, &mut openings);
    }
    // Each opening costs every run some time, so those that lie in another are left out.
    openings.sort_by(|one, other| one.path().cmp(other.path()));
    openings.dedup_by(|next, kept| next == kept || kept.holds(next));
    openings
}

fn system_paths() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = SYSTEM_PATHS.map(PathBuf::from).into();
    for root in ["/", "/usr", "/usr/local"] {
        paths.extend(SOFTWARE_FOLDERS.map(|folder| Path::new(root).join(folder)));
    }
    let settings = Path::new("/etc");
    paths.extend(SETTINGS.map(|name| settings.join(name)));
    for entry in settings.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        if SETTINGS
            .iter()
            .any(|beginning| name.as_encoded_bytes().starts_with(beginning.as_bytes()))
        {
            paths.push(entry.path());
        }
    }
    paths
}

/// What one word of a command needs: it may be a program on `PATH`, a whole path, or a list of whole paths, as in
/// `--data=/x` or a class path. Any other path lies in the submission.
fn paths_for_word(word: &str) -> Vec<PathBuf> {
    if !word.contains('/') {
        return find_program(word).map_or(Vec::new(), |program| with_installation(&program));
    }
    let parts = word.split(['=', ':']).chain([word]).map(Path::new);
    // A lone `/` is likelier to be a separator than to mean that everything should be open.
    let named = parts.filter(|path| path.is_absolute() && path.parent().is_some());
    named.flat_map(with_installation).collect()
}

/// A file, and if it is an installed program then its libraries too. A virtual environment's Python is a link to
/// another installation, or names that one in its settings.
fn with_installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    let mut folders: Vec<PathBuf> = chain_of_links(program)
        .iter()
        .map(|link| whole_path(folder_of(link)))
        .collect();
    let settings =
        fs::read_to_string(folder_of(&folders[0]).join("pyvenv.cfg")).unwrap_or_default();
    for (name, value) in settings.lines().filter_map(|line| line.split_once('=')) {
        if name.trim() == "home" {
            folders.push(value.trim().into());
        }
    }
    for folder in &folders {
        let root = folder_of(folder);
        if folder.ends_with("shims") {
            // A version manager such as pyenv keeps its own code and all its versions beside its shims.
            paths.push(root.into());
        } else if folder.ends_with("bin") && root.join("lib").is_dir() {
            paths.extend(INSTALLATION_PARTS.map(|part| root.join(part)));
        }
    }
    paths
}

/// Landlock can only allow. So a folder with something closed in it is opened entry by entry.
fn open_around(path: &Path, closed: &[PathBuf], openings: &mut Vec<Opening>) {
    let inside: Vec<&PathBuf> = closed
        .iter()
        .filter(|other| other.starts_with(path))
        .collect();
    if inside.is_empty() {
        openings.push(Opening::Whole(path.into()));
        return;
    }
    if inside.iter().any(|other| *other == path) {
        return;
    }
    // The right to list a folder holds for all those below it too.
    if inside.iter().all(|other| other.is_file()) {
        openings.push(Opening::Names(path.into()));
    }
    for entry in path.read_dir().into_iter().flatten().flatten() {
        // A link is governed by where it leads, which may be something closed.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            open_around(&entry.path(), closed, openings);
        }
    }
}
