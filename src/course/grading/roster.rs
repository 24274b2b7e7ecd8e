//! Who is graded: the submissions that `--submissions`, `--student` and a stored grading point to.

use super::layout::{Layout, student_name};
use super::place::{Home, Place};
use super::plan::Plan;
use super::record::UNNAMED;
use super::request::{FolderKind, Request};
use super::store::Store;
use crate::course::class::manifest::{Identity, Manifests};
use crate::course::runner::Program;
use crate::course::submission::Submission;
use crate::system::files::{display_name, folder_of, whole_path};
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const CLASS_UNKNOWN: &str = "it is not known where the class is; add --submissions";

pub struct Student {
    /// `None` for the user's own solver.
    pub name: Option<String>,
    pub place: Place,
    folder: PathBuf,
    /// `None` for the user's own solver, which runs in its folder.
    pub submission: Option<Submission>,
    /// What the course's site says of the student, if the class was unpacked from its download.
    pub identity: Option<Identity>,
}

pub struct Roster {
    pub students: Vec<Student>,
    /// Those who have a record, and whose submissions are gone.
    pub missing: Vec<String>,
    /// Whether nobody else has a record, so that the plan may change.
    pub is_everybody: bool,
}

/// Students' folders by their names, in the order in which they are graded.
type Folders = Vec<(String, PathBuf)>;
/// The place of the submission of each student who has a record, where that is known.
type Stored<'a> = BTreeMap<&'a str, Option<&'a Place>>;

impl Student {
    /// The name under which the store knows the student.
    pub fn key(&self) -> &str {
        self.name.as_deref().unwrap_or(UNNAMED)
    }

    pub fn program(&self) -> Program<'_> {
        match &self.submission {
            Some(submission) => Program::Submitted(submission),
            None => Program::InPlace(&self.folder),
        }
    }
}

impl Roster {
    /// A class that is new to the plan is added to it.
    pub fn find(
        request: &Request,
        plan: &mut Plan,
        store: Option<&Store>,
        home: &Home,
    ) -> Result<Roster> {
        let own_solver = store.and_then(Store::own_solver);
        let stored: Stored = store
            .map(|store| store.students().collect())
            .unwrap_or_default();
        let mut missing = Vec::new();
        let mut folders = match &request.submissions {
            Some(folder) => {
                ensure!(
                    own_solver.is_none(),
                    "--keep holds the grading of a solver that ran without --submissions; choose a new folder"
                );
                let folders = given_folders(folder, request, plan, &stored, home)?;
                check_no_namesakes(&folders, &stored, home)?;
                folders
            }
            None if stored.is_empty() && plan.classes.is_empty() => {
                ensure!(request.students.is_empty(), CLASS_UNKNOWN);
                return Roster::of_own_solver(request, own_solver.flatten(), home);
            }
            None => stored_folders(request, plan, &stored, home, &mut missing)?,
        };
        let class_size = folders.len();
        let mut manifests = Manifests::default();
        if !request.students.is_empty() {
            let mut wanted = Vec::new();
            for name in &request.students {
                wanted.push(find_student(name, &folders, &mut manifests)?);
            }
            folders.retain(|(name, _)| wanted.contains(name));
        }
        ensure!(!folders.is_empty(), "there is no submission in the class");
        ensure!(
            !request.wants_one_submission || folders.len() == 1,
            "an autotester's format is for one submission, not a class; add --student"
        );

        let regraded = folders
            .iter()
            .filter(|(name, _)| stored.contains_key(name.as_str()))
            .count();
        let is_everybody = folders.len() == class_size && regraded == stored.len();
        let mut students = Vec::new();
        for (name, folder) in folders {
            students.push(Student {
                name: Some(name),
                place: home.place(&folder),
                submission: Some(Submission::read(&folder, &plan.command)?),
                identity: manifests.identity_of(&folder)?,
                folder,
            });
        }
        Ok(Roster {
            students,
            missing,
            is_everybody,
        })
    }

    /// A command's paths are relative to where it was typed, so a stored command runs in its stored folder.
    fn of_own_solver(request: &Request, stored: Option<&Place>, home: &Home) -> Result<Roster> {
        let folder = match stored {
            Some(place) if request.command.is_none() => home.path(place),
            _ => PathBuf::from("."),
        };
        ensure!(
            folder.is_dir(),
            "{}: the solver's folder is gone; give --command again where it is now",
            display_name(&folder)
        );
        let student = Student {
            name: None,
            place: home.place(&folder),
            folder: std::path::absolute(folder)?,
            submission: None,
            identity: None,
        };
        Ok(Roster {
            students: vec![student],
            missing: Vec::new(),
            is_everybody: true,
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.students.iter().map(Student::key)
    }

    /// Otherwise it is the user's own solver that is graded.
    pub fn has_submissions(&self) -> bool {
        self.folders().next().is_some()
    }

    pub fn has_identities(&self) -> bool {
        self.students
            .iter()
            .any(|student| student.identity.is_some())
    }

    /// Those of the submissions.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let submissions = self
            .students
            .iter()
            .filter_map(|student| student.submission.as_ref());
        submissions.map(|submission| submission.folder.as_path())
    }
}

/// The name of the folder that `--student` means: the one of that name, or else that of the only student who has the
/// name in the site's download.
fn find_student(wanted: &str, folders: &Folders, manifests: &mut Manifests) -> Result<String> {
    if folders.iter().any(|(name, _)| name == wanted) {
        return Ok(wanted.into());
    }
    let mut namesakes = Vec::new();
    for (name, folder) in folders {
        if let Some(identity) = manifests.identity_of(folder)?
            && identity.name.to_lowercase() == wanted.to_lowercase()
        {
            namesakes.push(name.as_str());
        }
    }
    match namesakes[..] {
        [] => bail!("--student {wanted}: there is no such submission"),
        [only] => Ok(only.into()),
        _ => bail!(
            "--student {wanted}: several students have that name; give one of their keys: {}",
            namesakes.join(", ")
        ),
    }
}

fn given_folders(
    folder: &Path,
    request: &Request,
    plan: &mut Plan,
    stored: &Stored,
    home: &Home,
) -> Result<Folders> {
    let layout = Layout::of(folder, &plan.command)?;
    let kind = match request
        .folder_kind
        .or(stored_kind(folder, &layout, plan, stored, home))
    {
        Some(kind) => kind,
        None if !request.students.is_empty() => FolderKind::Class,
        None if request.wants_one_submission => FolderKind::Submission,
        None => layout.evident_kind(&plan.command)?,
    };
    if kind == FolderKind::Submission {
        return Ok(vec![(student_name(folder), folder.into())]);
    }
    layout.tell_of_loose_entries(request.sink);
    // A class that is no longer where it was has most likely moved here.
    plan.classes.retain(|class| home.path(class).is_dir());
    let place = home.place(folder);
    if !plan.classes.contains(&place) {
        plan.classes.push(place);
    }
    named(layout.subfolders)
}

/// What the stored grading, or the unpacking of a download, says that a folder is.
fn stored_kind(
    folder: &Path,
    layout: &Layout,
    plan: &Plan,
    stored: &Stored,
    home: &Home,
) -> Option<FolderKind> {
    let whole = whole_path(folder);
    let is_a_class =
        |folder: &Path| Manifests::is_in(folder) || plan.classes.contains(&home.place(folder));
    if is_a_class(&whole) {
        return Some(FolderKind::Class);
    }
    let place = home.place(&whole);
    if is_a_class(folder_of(&whole)) || stored.values().any(|known| *known == Some(&place)) {
        return Some(FolderKind::Submission);
    }
    // Where folders have been moved, the students' names still tell.
    let is_a_student = |folder: &Path| stored.contains_key(student_name(folder).as_str());
    match (
        is_a_student(folder),
        layout.subfolders.iter().any(|inner| is_a_student(inner)),
    ) {
        (true, false) => Some(FolderKind::Submission),
        (false, true) => Some(FolderKind::Class),
        _ => None,
    }
}

/// Everybody who has a record, from where their own record says, and anybody new in the stored classes.
fn stored_folders(
    request: &Request,
    plan: &Plan,
    stored: &Stored,
    home: &Home,
    missing: &mut Vec<String>,
) -> Result<Folders> {
    let mut folders = Folders::new();
    let mut lost_class = None;
    for (&name, place) in stored {
        let is_wanted =
            request.students.is_empty() || request.students.iter().any(|wanted| wanted == name);
        match place.map(|place| home.path(place)) {
            Some(folder) if folder.is_dir() => folders.push((name.into(), folder)),
            _ if !is_wanted => missing.push(name.into()),
            None => bail!(CLASS_UNKNOWN),
            Some(folder) if folder_of(&folder).is_dir() => missing.push(name.into()),
            Some(folder) => lost_class = Some(folder_of(&folder).to_owned()),
        }
    }
    if let Some(class) = lost_class {
        bail!(
            "{}: these submissions are no longer there; --submissions says where they are now",
            display_name(&class)
        );
    }
    for class in plan
        .classes
        .iter()
        .map(|class| home.path(class))
        .filter(|class| class.is_dir())
    {
        let mut newcomers = named(Layout::of(&class, &plan.command)?.subfolders)?;
        check_no_namesakes(&newcomers, stored, home)?;
        // A submission that is gone from its own place may have been put in another of the classes.
        newcomers.retain(|(name, _)| !stored.contains_key(name.as_str()) || missing.contains(name));
        folders.extend(newcomers);
    }
    missing.retain(|gone| folders.iter().all(|(name, _)| name != gone));
    folders.sort();
    check_distinct(&folders)?;
    if request.students.is_empty() && !missing.is_empty() {
        request.sink.note(&format!(
            "these have no submission now, and keep their marks: {}",
            missing.join(", ")
        ));
    }
    Ok(folders)
}

fn named(subfolders: Vec<PathBuf>) -> Result<Folders> {
    let folders: Folders = subfolders
        .into_iter()
        .map(|folder| (student_name(&folder), folder))
        .collect();
    check_distinct(&folders)?;
    Ok(folders)
}

fn check_distinct(folders: &Folders) -> Result<()> {
    let mut seen = BTreeMap::new();
    for (name, folder) in folders {
        if let Some(other) = seen.insert(name, folder) {
            return Err(both_called(name, other, folder));
        }
    }
    Ok(())
}

/// A second folder with the name of a student who has been graded may be a new version, or another student's work.
/// If the first folder is gone, then the submission has moved.
fn check_no_namesakes(folders: &Folders, stored: &Stored, home: &Home) -> Result<()> {
    for (name, folder) in folders {
        let Some(Some(place)) = stored.get(name.as_str()) else {
            continue;
        };
        let graded = home.path(place);
        if graded.is_dir() && graded != whole_path(folder) {
            return Err(both_called(name, &graded, folder));
        }
    }
    Ok(())
}

fn both_called(name: &str, one: &Path, other: &Path) -> anyhow::Error {
    anyhow!(
        "{} and {} are both called {name}; if they are two students, rename the second, and otherwise move away the one that does not count",
        display_name(one),
        display_name(other)
    )
}
