//! Python's virtual environments, which students zip up with their work. One holds thousands of files, and runs only
//! on the machine where it was made.

use std::collections::BTreeSet;

/// What Python puts in an environment. A student may have put their own files beside these.
const PARTS: [&str; 7] = ["bin", "etc", "include", "lib", "lib64", "scripts", "share"];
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
            let is_a_part = PARTS.iter().any(|part| part.eq_ignore_ascii_case(name));
            if name == ".venv" || (is_a_part && self.0.contains(parent)) {
                return true;
            }
            start = end + 1;
        }
        false
    }
}
