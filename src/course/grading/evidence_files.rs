//! The folders in which the store keeps each run's evidence.

use super::record::{Record, Run};
use super::stored_files::{EARLIER, RESULT, read_json};
use crate::course::evidence::Evidence;
use crate::system::private::remove_folder;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Of a larger output file only the head is kept.
const KEPT_OUTPUT_BYTES: u64 = 16 << 20;

/// Moves the evidence of a record's pending runs into the student's folder. What it replaces is kept if the mark
/// has changed, and otherwise deleted.
pub fn replace_evidence(
    folder: &Path,
    pending: &Path,
    old: Option<&Record>,
    new: &Record,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let has_new_mark = old.is_some_and(|old| old.earlier.len() < new.earlier.len());
    let archive = folder.join(EARLIER).join(new.earlier.len().to_string());
    let retire = |name: &str| {
        let is_a_plain_name = Path::new(name).file_name() == Some(name.as_ref());
        if !is_a_plain_name || !folder.join(name).exists() {
            return Ok(());
        }
        if !has_new_mark || archive.join(name).exists() {
            return remove_folder(&folder.join(name));
        }
        fs::create_dir_all(&archive)?;
        fs::rename(folder.join(name), archive.join(name))
    };
    for gone in old.iter().flat_map(|old| &old.runs) {
        if new.runs.iter().all(|run| run.name != gone.name) {
            retire(&gone.name)?;
        }
    }
    for run in &new.runs {
        let evidence = pending.join(&run.name);
        let is_of_this_run = |saved: Run| {
            saved.fingerprint == run.fingerprint && saved.result.seconds == run.result.seconds
        };
        if read_json(&evidence.join(RESULT)).is_ok_and(is_of_this_run) {
            retire(&run.name)?;
            fs::rename(evidence, folder.join(&run.name))?;
        }
    }
    Ok(())
}

pub fn save_evidence(
    folder: &Path,
    run: &Run,
    input: &[u8],
    evidence: &Evidence,
) -> io::Result<()> {
    remove_folder(folder)?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join("input.txt"), input)?;
    fs::write(folder.join("stdout.txt"), &evidence.streams.stdout)?;
    fs::write(folder.join("stderr.txt"), &evidence.streams.stderr)?;
    let mut copy = File::create(folder.join("output.txt"))?;
    if let Some(output) = evidence.open_output(run.algo)? {
        io::copy(&mut output.take(KEPT_OUTPUT_BYTES), &mut copy)?;
    }
    fs::write(folder.join(RESULT), serde_json::to_vec(run)?)
}
