//! The variables that a restrained program sees.

use super::restraints::Restraints;
use std::env;
use std::ffi::OsString;
use std::process::Command;

/// The variables of ours that somebody else's program sees, beside those of the locale.
const HARMLESS_VARIABLES: [&str; 9] = [
    "PATH",
    "LANG",
    "TZ",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYENV_ROOT",
    "PYENV_VERSION",
];
/// Every Java machine reads this, however it is started. Its own command line wins over it.
const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";

pub fn set(command: &mut Command, restraints: &Restraints) {
    let mut java_options = OsString::new();
    if restraints.restricts_program() {
        set_apart_from_ours(command, restraints);
        // Java takes no notice of `TMPDIR` and `HOME`.
        for property in ["java.io.tmpdir", "user.home"] {
            java_options.push(format!(" -D{property}=\""));
            java_options.push(&restraints.scratch_folder);
            java_options.push("\"");
        }
    } else {
        java_options.extend(env::var_os(JAVA_OPTIONS));
    }
    // Java and OpenBLAS set memory aside by the size of the machine, and would die at once under our limit.
    if let Some(bytes) = restraints.max_bytes {
        java_options.push(format!(" -XX:MaxRAM={bytes} -XX:MaxRAMPercentage=75"));
        java_options.push(" -XX:+IgnoreUnrecognizedVMOptions");
        command.env("OPENBLAS_NUM_THREADS", "1");
    }
    if !java_options.is_empty() {
        command.env(JAVA_OPTIONS, java_options);
    }
}

fn set_apart_from_ours(command: &mut Command, restraints: &Restraints) {
    command.env_clear();
    for (name, value) in env::vars_os() {
        let is_harmless = name
            .to_str()
            .is_some_and(|name| HARMLESS_VARIABLES.contains(&name) || name.starts_with("LC_"));
        if is_harmless {
            command.env(name, value);
        }
    }
    command.env("HOME", &restraints.scratch_folder);
    command.env("TMPDIR", &restraints.scratch_folder);
    if let Some(user) = &restraints.user {
        command.env("USER", &user.name).env("LOGNAME", &user.name);
    } else if let Some(home) = env::home_dir() {
        // Python looks in the home folder for what `pip install --user` has installed.
        command.env("PYTHONUSERBASE", home.join(".local"));
    }
}

/// Java repeats its options on standard error, where they would pass for the program's own words.
pub fn without_echo_of_ours(stderr: &str) -> String {
    let echo = format!("Picked up {JAVA_OPTIONS}:");
    let lines = stderr.split_inclusive('\n');
    lines.filter(|line| !line.starts_with(&echo)).collect()
}
