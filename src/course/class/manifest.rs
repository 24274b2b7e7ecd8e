//! What `class unpack` knows of a class, which it keeps in a hidden file beside the students' folders.

use crate::system::files::{display_name, folder_of, whole_path};
use crate::system::output::write_file;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use strum_macros::IntoStaticStr;

const MANIFEST: &str = ".hrd-class.json";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Site {
    Markus,
    Canvas,
    Moodle,
    Blackboard,
}

/// What a site's download says of one student.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub site: Site,
    /// The site's own, which is in its sheet of marks too.
    pub key: String,
    pub name: String,
    pub is_late: bool,
    /// What Blackboard's names were taken to have before the key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<String>,
    /// What was wrong with the student's files, as sentences for the report.
    pub findings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Unpacked {
    pub identity: Identity,
    /// The hash of each file as it was unpacked, by its path in the student's folder. It shows a later edit.
    pub files: BTreeMap<String, String>,
    /// It is greater for a later submission, where the names of the download showed that.
    #[serde(default)]
    pub order: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    /// By the names of their folders.
    pub students: BTreeMap<String, Unpacked>,
}

impl Site {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Identity {
    /// The key, with the name if the download has one.
    pub fn title(&self) -> String {
        if self.name.is_empty() || self.name == self.key {
            self.key.clone()
        } else {
            format!("{} ({})", self.key, self.name)
        }
    }
}

impl Manifest {
    /// It is empty for a folder that was not unpacked by us.
    pub fn read(class: &Path) -> Result<Manifest> {
        let path = class.join(MANIFEST);
        if !path.is_file() {
            return Ok(Manifest::default());
        }
        let cannot_read = || format!("{}: cannot read it", display_name(&path));
        serde_json::from_slice(&fs::read(&path).with_context(cannot_read)?)
            .with_context(cannot_read)
    }

    pub fn write(&self, class: &Path) -> Result<()> {
        Ok(write_file(
            &class.join(MANIFEST),
            &serde_json::to_vec_pretty(self)?,
        )?)
    }
}

/// The manifests of any number of classes, each read once.
#[derive(Default)]
pub struct Manifests(BTreeMap<PathBuf, Manifest>);

impl Manifests {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).is_file()
    }

    pub fn identity_of(&mut self, student_folder: &Path) -> Result<Option<Identity>> {
        let whole = whole_path(student_folder);
        let class = folder_of(&whole);
        if !self.0.contains_key(class) {
            self.0.insert(class.into(), Manifest::read(class)?);
        }
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let student = self.0[class].students.get(&*name);
        Ok(student.map(|student| student.identity.clone()))
    }
}
