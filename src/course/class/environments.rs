//! Python's virtual environments, which students zip up with their work. One holds thousands of files, and runs only
//! on the machine where it was made.

use std::collections::BTreeSet;

/// The folders that Python puts in an environment. A student may have put their own files beside these, or in them.
const LIBRARIES: [&str; 2] = ["lib", "lib64"];
const OTHER_PARTS: [&str; 5] = ["bin", "etc", "include", "scripts", "share"];
/// How the folders of Python's own in a library begin.
const PACKAGES: [&str; 3] = ["python", "pypy", "site-packages"];
const SETTINGS: &str = "pyvenv.cfg";

/// The folders among some paths that have an environment's settings. Each ends with its `/`, unless it is the top one.
pub struct Environments<'a>(BTreeSet<&'a str>);

impl<'a> Environments<'a> {
    pub fn among(paths: impl Iterator<Item = &'a str>) -> Self {
        let folders = paths.filter_map(|path| path.strip_suffix(SETTINGS));
        Environments(
            folders
                .filter(|folder| folder.is_empty() || folder.ends_with('/'))
                .collect(),
        )
    }

    pub fn hold(&self, path: &str) -> bool {
        let mut start = 0;
        for (end, _) in path.match_indices('/') {
            let parent = &path[..start];
            let name = &path[start..end];
            let is_pythons = self.0.contains(parent) && is_made_by_python(name, &path[end + 1..]);
            if name == ".venv" || is_pythons {
                return true;
            }
            start = end + 1;
        }
        false
    }
}

/// `rest` is a file's path from a folder that lies beside an environment's settings.
fn is_made_by_python(folder: &str, rest: &str) -> bool {
    let is_folder = |part: &&str| part.eq_ignore_ascii_case(folder);
    if LIBRARIES.iter().any(is_folder) {
        return rest.contains('/') && PACKAGES.iter().any(|beginning| rest.starts_with(beginning));
    }
    OTHER_PARTS.iter().any(is_folder) && !rest.ends_with(".py")
}
