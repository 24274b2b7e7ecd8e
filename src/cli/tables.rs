//! `hrd tables`: manage the pattern databases on disk.

use super::exit::{self, Exit};
use super::flags::LimitFlags;
use crate::reader;
use crate::rows::{Row, RowFormat, RowWriter};
use crate::rules::Size;
use crate::system::cache::Entry;
use crate::system::host::CACHE;
use crate::text::{counted, printable};
use crate::tiles::pdb::{Partition, STORED_FROM_CELLS, Scale, Tables};
use crate::tiles::{SIDES, TileRules};
use anyhow::{Result, anyhow, ensure};
use std::io::Write;

const EXAMPLES: &str = "\
Tables are kept in the platform's cache folder, or in HRD_CACHE_DIR.

Examples:
  hrd tables build 4x4 --large
  hrd tables list
  hrd tables clear";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Build the tables for a size now
    #[command(after_help = EXAMPLES)]
    Build {
        /// Rows and columns, such as 4x4
        #[arg(value_parser = size)]
        size: Size,
        /// The 7-8 tables for 4x4, or more tables for 5x5, which are used from then on
        #[arg(long)]
        large: bool,
        /// Goals with the blank in any corner share their tables
        #[arg(long, default_value = "last")]
        goal: String,
        #[command(flatten)]
        limits: LimitFlags,
    },
    /// Show the tables on disk, and whether each is whole
    #[command(after_help = EXAMPLES)]
    List {
        #[arg(long, default_value = "table")]
        format: RowFormat,
    },
    /// Delete the tables
    #[command(after_help = EXAMPLES)]
    Clear,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| SIDES.contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| {
            Some(Size {
                rows: side(rows)?,
                columns: side(columns)?,
            })
        })
        .ok_or("expected a size such as 4x4")
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let message = match self.task {
            Task::Build {
                size,
                large,
                goal,
                limits,
            } => build(
                size,
                if large { Scale::Large } else { Scale::Standard },
                &goal,
                limits,
            )?,
            Task::Clear => {
                format!(
                    "deleted {} from {}",
                    counted(CACHE.clear()?, "file"),
                    CACHE.folder()?.display()
                )
            }
            Task::List { format } => {
                let entries = CACHE.entries()?;
                if !entries.is_empty() || format != RowFormat::Table {
                    return list(&entries, format);
                }
                format!("no tables in {}", CACHE.folder()?.display())
            }
        };
        exit::print(|out| writeln!(out, "{}", printable(&message)))
    }
}

fn build(size: Size, scale: Scale, goal: &str, limits: LimitFlags) -> Result<String> {
    let goal = reader::tile_goal(goal, size).map_err(|fault| anyhow!("--goal:{fault}"))?;
    let partition = Partition::new(&TileRules::new(size, goal), scale)?;
    if size.cells() < STORED_FROM_CELLS {
        return Ok(
            "nothing to keep: tables this small are built in a moment whenever they are needed"
                .into(),
        );
    }
    // Find out now, not after the work, that there is nowhere to put it.
    CACHE.draft()?;
    let path = CACHE.path(&partition.name())?;
    Tables::load_or_build(partition, limits.budget().start(), &CACHE)?;
    ensure!(
        CACHE
            .entries()?
            .iter()
            .any(|entry| entry.path == path && entry.is_whole),
        "{}: cannot write it",
        path.display()
    );
    Ok(format!("ready: {}", path.display()))
}

fn list(entries: &[Entry], format: RowFormat) -> Result<Exit> {
    exit::print(|out| {
        let mut writer = RowWriter::new(format);
        for entry in entries {
            let name = entry.path.file_stem().unwrap_or_default();
            let row = Row::new()
                .with("name", name.display().to_string())
                .with("bytes", entry.bytes)
                .with("status", if entry.is_whole { "whole" } else { "damaged" })
                .with("path", entry.path.display().to_string());
            writer.write(&row, out)?;
        }
        writer.flush(out)
    })
}
