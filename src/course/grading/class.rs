//! Who is graded: the folders that `--submissions`, `--student` and a stored grading point to.

use super::plan::{Bytes, Class, Plan};
use super::store::{Store, UNNAMED};
use super::{Args, Format};
use crate::course::submission::{Submission, has_named_file, listed, named_files};
use crate::system::console;
use crate::system::files::{display_name, is_leftover};
use crate::system::program::CommandLine;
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

impl Student {
    fn is_called(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    /// The name under which the store knows the student.
    pub fn key(&self) -> &str {
        self.name.as_deref().unwrap_or(UNNAMED)
    }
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
        let Some(folder) = args.submissions.clone().or(stored_folder) else {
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
        let is_one_submission = if args.format == Format::Gradescope {
            args.student.is_empty()
        } else if let Some(is_one) = is_one_submission_by_plan(&whole_path, plan) {
            is_one
        } else if is_known_student(&folder, &listing, &plan.command, store) {
            true
        } else {
            args.student.is_empty() && listing.is_one_submission(&folder, &plan.command)?
        };

        let everybody = if is_one_submission {
            vec![folder.clone()]
        } else {
            listing.students(&plan.command)
        };
        let students = chosen_students(&everybody, &args.student, &plan.command)?;
        check_those_asked_for(&students, args, &folder)?;

        let is_whole_class = if is_one_submission {
            !has_classmates(&students[0], plan, store)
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

/// `None` if the folder is neither the stored one nor a subfolder of the stored class.
fn is_one_submission_by_plan(whole_path: &Path, plan: &Plan) -> Option<bool> {
    let class = plan.class.as_ref()?;
    let stored_folder = class.folder.to_path();
    if whole_path == stored_folder {
        return Some(class.is_one_submission);
    }
    if !class.is_one_submission && whole_path.parent() == Some(&stored_folder) {
        return Some(true);
    }
    None
}

/// Those whom `--student` names, or everybody if it names nobody.
fn chosen_students(
    folders: &[PathBuf],
    wanted: &[String],
    command: &CommandLine,
) -> Result<Vec<Student>> {
    let mut students: Vec<Student> = Vec::new();
    for folder in folders {
        let name = student_name(folder);
        ensure!(
            !students.iter().any(|other| other.is_called(&name)),
            "two submissions are both called {name}; rename one"
        );
        if wanted.is_empty() || wanted.contains(&name) {
            students.push(Student {
                name: Some(name),
                submission: Some(Submission::read(folder, command)?),
            });
        }
    }
    Ok(students)
}

fn check_those_asked_for(students: &[Student], args: &Args, folder: &Path) -> Result<()> {
    let folder = display_name(folder);
    for name in &args.student {
        ensure!(
            students.iter().any(|student| student.is_called(name)),
            "--student {name}: there is no such submission in {folder}"
        );
    }
    ensure!(
        !students.is_empty(),
        "{folder}: there is no submission in it"
    );
    ensure!(
        args.format != Format::Gradescope || students.len() == 1,
        "--format gradescope is for one submission, not a class"
    );
    Ok(())
}

/// Whether the stored grading is of anybody else.
fn has_classmates(student: &Student, plan: &Plan, store: Option<&Store>) -> bool {
    if let Some(class) = &plan.class
        && !class.is_one_submission
    {
        return true;
    }
    store.is_some_and(|store| store.names().any(|name| !student.is_called(name)))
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
