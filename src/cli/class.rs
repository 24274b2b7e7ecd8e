//! `hrd class`: from a course site's download to a class, and from its marks to the site's sheet.

use super::exit::{self, Exit};
use super::flags::OutputFlag;
use crate::course::class::export::{self, Export, Request};
use crate::course::class::manifest::{Identity, Site};
use crate::course::class::{self, Change, Unpacking};
use crate::course::grading;
use crate::course::sheet::Sheet;
use crate::system::console;
use crate::system::files::{display_name, lies_in};
use crate::text::{counted, printable};
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  hrd class unpack submissions.zip --site canvas --dir class
  hrd grade exam --command \"python3 hrd.py\" --submissions class --keep graded
  hrd class export graded gradebook.csv --column \"A1 (1234)\" -o upload.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Write a folder for each student of a site's download
    #[command(after_help = EXAMPLES)]
    Unpack {
        /// The zip that the site gave you, or a folder of its files
        download: PathBuf,
        /// Where it came from [default: the site that its names fit]
        #[arg(long)]
        site: Option<Site>,
        /// The folder of the class; a later download can go into the same one
        #[arg(long)]
        dir: PathBuf,
    },
    /// Fill in the site's own sheet with the marks of a grading
    #[command(after_help = EXAMPLES)]
    Export(ExportArgs),
}

#[derive(clap::Args)]
struct ExportArgs {
    /// The --keep folder of the grading
    keep: PathBuf,
    /// The CSV sheet that the site gave you
    gradebook: PathBuf,
    /// A column of the sheet, and the column of marks.csv to fill it from, or several with + between; may be repeated [default FIELD: marks]
    #[arg(long, value_name = "NAME[=FIELD]", required = true)]
    column: Vec<String>,
    /// The column that holds the names of the students' folders [default: the site's own keys]
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,
    /// For work in groups on Canvas: the group set's roster, so that every member gets the mark
    #[arg(long, value_name = "CSV", conflicts_with = "key")]
    groups: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        match self.task {
            Task::Unpack {
                download,
                site,
                dir,
            } => unpack(&download, site, &dir),
            Task::Export(args) => export(&args),
        }
    }
}

fn unpack(download: &Path, site: Option<Site>, class: &Path) -> Result<Exit> {
    let unpacking = class::unpack(download, site, class, console::Sink::CONSOLE)?;
    if site.is_none() {
        console::note(&format!(
            "the names are those of --site {}",
            unpacking.site.name()
        ));
    }
    exit::print(|out| write_summary(&unpacking, out))?;
    let is_held_back = |(_, change): &(Identity, Change)| matches!(change, Change::HeldBack(_));
    Ok(if unpacking.students.iter().any(is_held_back) {
        Exit::ProvenNo
    } else {
        Exit::Yes
    })
}

fn write_summary(unpacking: &Unpacking, out: &mut dyn Write) -> io::Result<()> {
    let students = &unpacking.students;
    let is_first_download =
        unpacking.absent.is_empty() && students.iter().all(|(_, change)| *change == Change::Added);
    let mut lines = Vec::new();
    let mut late = Vec::new();
    for (student, change) in students {
        let title = student.title();
        match change {
            Change::Added if is_first_download => {}
            Change::Unchanged => {}
            Change::Added => lines.push(format!("added: {title}")),
            Change::Replaced => lines.push(format!("replaced: {title}")),
            Change::HeldBack(files) => lines.push(format!(
                "not replaced: {title} has a new submission, but you have edited {}; move the folder away and unpack again to take it",
                files.join(", ")
            )),
        }
        lines.extend(
            student
                .findings
                .iter()
                .map(|finding| format!("{title}: {finding}")),
        );
        if student.is_late {
            late.push(title);
        }
    }
    if !unpacking.absent.is_empty() {
        lines.push(format!(
            "not in this download, and left as they are: {}",
            unpacking.absent.join(", ")
        ));
    }
    let lateness = match (unpacking.site, late.len()) {
        (Site::Markus | Site::Moodle | Site::Blackboard, _) => {
            "this site's download does not say who was late".into()
        }
        (Site::Canvas, 0) => "nobody was late".into(),
        (Site::Canvas, count) => format!("{count} late: {}", late.join(", ")),
    };
    lines.push(format!(
        "{}; {lateness}",
        counted(students.len(), "student")
    ));
    for line in lines {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

fn export(args: &ExportArgs) -> Result<Exit> {
    let ExportArgs {
        keep, gradebook, ..
    } = args;
    let (mut out, inputs) = args.output.open()?;
    ensure!(
        !out.file()
            .is_some_and(|file| lies_in(file, keep) && file.exists()),
        "the output may not replace a file of the grading"
    );
    let grading = grading::finished(keep)?;
    let sheet = Sheet::read(gradebook, &inputs)?;
    let roster = match &args.groups {
        Some(path) => Some(Sheet::read(path, &inputs)?),
        None => None,
    };
    let request = Request {
        columns: &args.column,
        key: args.key.as_deref(),
        roster: roster.as_ref(),
    };
    let Export {
        file,
        rows_filled,
        without_submission,
        shared_keys,
        changes,
        out_of_range,
    } = export::export(&grading, &sheet, &request).with_context(|| display_name(gradebook))?;
    out.write_all(&file)?;
    out.finish()?;
    if !shared_keys.is_empty() {
        console::note(&format!(
            "each of these is in several rows, which all got its marks: {}",
            shared_keys.join(", ")
        ));
    }
    for change in changes {
        console::note(&format!("changed: {change}"));
    }
    for mark in out_of_range {
        console::note(&format!(
            "outside the column's range, so see that the site takes it: {mark}"
        ));
    }
    if !grading.newly_adjusted.is_empty() {
        console::note(&format!(
            "these have adjustments that are in the sheet, and reach marks.csv and the reports at the next --resume: {}",
            grading.newly_adjusted.join(", ")
        ));
    }
    if !without_submission.is_empty() {
        console::note(&format!(
            "no submission, so left as they are: {}",
            without_submission.join(", ")
        ));
    }
    console::note(&format!("{} filled in", counted(rows_filled, "row")));
    Ok(Exit::Yes)
}
