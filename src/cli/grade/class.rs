//! Who is graded: the folders that `--submissions`, `--student` and a stored grading point to.

use super::plan::{Bytes, Class, Plan};
use super::store::Store;
use super::{Args, Format};
use crate::cli::console;
use crate::cli::files::display_name;
use crate::referee::program::CommandLine;
use crate::referee::submission::{Submission, has_named_file, is_leftover, listed, named_files};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const ARCHIVES: [&str; 6] = ["zip", "tar", "gz", "tgz", "7z", "rar"];

pub struct Student {
    /// Both are `None` when the command is run where it is, with no folder of submissions.
    pub name: Option<String>,
    pub submission: Option<Submission>,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// Whether these are everybody, so that the plan may change.
    pub is_whole_class: bool,
    pub class: Option<Class>,
}

/// What a folder holds, less what tools leave behind.
struct Listing {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Roster {
    pub fn find(args: &Args, plan: &Plan, store: Option<&Store>) -> Result<Roster> {
        let stored_folder = plan.class.as_ref().map(|class| class.folder.to_path());
        let Some(folder) = args.submissions.clone().or(stored_folder.clone()) else {
            ensure!(
                args.student.is_empty() && store.is_none_or(Store::has_no_named_student),
                "it is not known where the class is; add --submissions"
            );
            return Ok(Roster {
                students: vec![Student {
                    name: None,
                    submission: None,
                }],
                is_whole_class: true,
                class: None,
            });
        };
        let whole_path = fs::canonicalize(&folder).with_context(|| {
            format!(
                "{}: cannot read it; --submissions says where the class is",
                display_name(&folder)
            )
        })?;
        let listing = Listing::of(&folder)?;
        let is_stored_folder = stored_folder.as_ref() == Some(&whole_path);
        let is_one_submission = match &plan.class {
            _ if args.format == Format::Gradescope => args.student.is_empty(),
            Some(class) if is_stored_folder => class.is_one_submission,
            Some(class)
                if !class.is_one_submission && whole_path.parent() == stored_folder.as_deref() =>
            {
                true
            }
            _ if is_known_student(&folder, &listing, &plan.command, store) => true,
            _ => args.student.is_empty() && listing.is_one_submission(&folder, &plan.command)?,
        };

        let everybody = if is_one_submission {
            vec![folder.clone()]
        } else {
            listing.students(&plan.command)
        };
        let mut students = Vec::new();
        for folder in &everybody {
            let name = student_name(folder);
            ensure!(
                students
                    .iter()
                    .all(|other: &Student| other.name.as_ref() != Some(&name)),
                "two submissions are both called {name}; rename one"
            );
            if args.student.is_empty() || args.student.contains(&name) {
                students.push(Student {
                    name: Some(name),
                    submission: Some(Submission::read(folder, &plan.command)?),
                });
            }
        }
        for name in &args.student {
            ensure!(
                students
                    .iter()
                    .any(|student| student.name.as_ref() == Some(name)),
                "--student {name}: there is no such submission in {}",
                display_name(&folder)
            );
        }
        ensure!(
            !students.is_empty(),
            "{}: there is no submission in it",
            display_name(&folder)
        );
        ensure!(
            args.format != Format::Gradescope || students.len() == 1,
            "--format gradescope is for one submission, not a class"
        );

        let is_in_stored_class = plan
            .class
            .as_ref()
            .is_some_and(|class| !class.is_one_submission);
        let leaves_some_out = store.is_some_and(|store| {
            store.names().any(|name| {
                students
                    .iter()
                    .all(|student| student.name.as_deref() != Some(name))
            })
        });
        let is_whole_class = if is_one_submission {
            !is_in_stored_class && !leaves_some_out
        } else {
            students.len() == everybody.len()
        };
        let class = if is_one_submission && !is_whole_class {
            plan.class.clone()
        } else {
            Some(Class {
                folder: Bytes::of_path(&whole_path),
                is_one_submission,
            })
        };
        Ok(Roster {
            students,
            is_whole_class,
            class,
        })
    }
}

/// Whether a folder has the name of somebody who has been graded, and is not itself a folder of such people.
fn is_known_student(
    folder: &Path,
    listing: &Listing,
    command: &CommandLine,
    store: Option<&Store>,
) -> bool {
    let is_known = |folder: &Path| {
        store.is_some_and(|store| store.names().any(|name| name == student_name(folder)))
    };
    is_known(folder)
        && (has_named_file(command, folder) || !listing.folders.iter().any(|inner| is_known(inner)))
}

/// The name of a student's folder. A byte that is not text is written as in a URL, so that no two are alike.
fn student_name(folder: &Path) -> String {
    let whole_path = if folder.file_name().is_some() {
        folder.into()
    } else {
        fs::canonicalize(folder).unwrap_or_default()
    };
    let mut name = String::new();
    for chunk in whole_path
        .file_name()
        .unwrap_or_default()
        .as_encoded_bytes()
        .utf8_chunks()
    {
        name += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(name, "%{byte:02X}");
        }
    }
    name
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Listing {
    fn of(folder: &Path) -> Result<Listing> {
        let mut listing = Listing {
            folders: Vec::new(),
            files: Vec::new(),
        };
        for entry in folder
            .read_dir()
            .with_context(|| format!("{}: cannot read it", display_name(folder)))?
        {
            let entry = entry?;
            if is_leftover(&entry.file_name()) {
                continue;
            }
            let path = entry.path();
            if path.is_dir() {
                listing.folders.push(path);
            } else if !is_hidden(&path) {
                listing.files.push(path);
            }
        }
        listing.folders.sort();
        listing.files.sort();
        Ok(listing)
    }

    /// A folder is one student's if it has no subfolders, or if it alone has the file that the command names.
    fn is_one_submission(&self, folder: &Path, command: &CommandLine) -> Result<bool> {
        let name = display_name(folder);
        let has_subfolder_with_program = self
            .folders
            .iter()
            .any(|inner| has_named_file(command, inner));
        if has_named_file(command, folder) {
            if has_subfolder_with_program {
                console::warn(&format!(
                    "{name} is taken for a class, though it has the command's file itself; if it is one student's, give the folder above it and --student"
                ));
            }
            return Ok(!has_subfolder_with_program);
        }
        if has_subfolder_with_program || !self.folders.iter().all(|inner| is_hidden(inner)) {
            return Ok(false);
        }
        ensure!(!self.files.is_empty(), "{name}: there is nothing in it");
        let program_extension = named_files(command)
            .next()
            .and_then(|file| Path::new(file).extension());
        let count = |is_wanted: &dyn Fn(&OsStr) -> bool| {
            self.files
                .iter()
                .filter_map(|file| file.extension())
                .filter(|extension| is_wanted(extension))
                .count()
        };
        let archives = count(&|extension| {
            ARCHIVES
                .iter()
                .any(|archive| extension.eq_ignore_ascii_case(archive))
        });
        let programs = count(&|extension| Some(extension) == program_extension);
        if archives + programs > 1 || archives == self.files.len() {
            bail!(
                "{name}: it holds no folder for each student, but these files: {}. Give each student a folder, as docs/grading.md shows; if it is one student's, give the folder above it and --student",
                listed(&self.files)
            );
        }
        Ok(true)
    }

    fn students(&self, command: &CommandLine) -> Vec<PathBuf> {
        let is_student = |folder: &PathBuf| {
            !is_hidden(folder)
                || named_files(command).next().is_none()
                || has_named_file(command, folder)
        };
        let (students, mut skipped): (Vec<_>, Vec<_>) =
            self.folders.iter().cloned().partition(is_student);
        skipped.extend_from_slice(&self.files);
        if !skipped.is_empty() {
            console::warn(&format!(
                "each student has a subfolder, and these are not graded: {}",
                listed(&skipped)
            ));
        }
        students
    }
}
