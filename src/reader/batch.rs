//! The puzzles of a batch: the arguments, and then one on each line of `--list`, which is streamed.

use super::lists::{Fields, fields_that_hold_boards};
use super::load::Reader;
use super::named::is_built_in;
use super::source::Source;
use crate::search::Limits;
use crate::system::files::{self, display_name};
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::system::interrupt;
use crate::text::{LineBlocks, NOT_UTF8};
use anyhow::{Context, Result, anyhow};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

const REMEMBERED_FOLDERS: usize = 4096;

/// Where the puzzles of a batch come from.
pub struct Batch {
    /// Files, folders, names and boards.
    pub arguments: Vec<PathBuf>,
    pub list: Option<PathBuf>,
    /// Which of the fields on a line of the list are the board.
    pub fields: Option<Fields>,
}

/// A built-in name wins over a folder.
fn is_folder(argument: &Path) -> bool {
    argument.is_dir() && !argument.to_str().is_some_and(is_built_in)
}

impl Batch {
    /// The one puzzle, if it is no batch.
    pub fn only(&self) -> Option<Source> {
        match (&self.arguments[..], &self.list) {
            ([only], None) if !is_folder(only) => Some(Source::of(only)),
            _ => None,
        }
    }

    pub fn open(&self, inputs: &Inputs, limits: Limits<'static>) -> Result<PuzzleList> {
        let mut blocks = None;
        if let Some(path) = &self.list {
            let list = if self.is_a_pipe() {
                inputs.open_pipe(path)?
            } else {
                inputs.open(path, usize::MAX)?
            };
            blocks = Some(LineBlocks::new(list, limits).with_longest_line(MAX_PUZZLE_BYTES));
        }
        let mut waiting = VecDeque::new();
        for argument in &self.arguments {
            let paths = if is_folder(argument) {
                files::files_in(argument)?
            } else {
                vec![argument.clone()]
            };
            waiting.extend(paths.iter().map(|path| (Ok(Source::of(path)), None)));
        }
        Ok(PuzzleList {
            waiting,
            blocks,
            fields: self.fields.clone(),
            taken: 0,
            lines: 0,
            folders: FxHashMap::default(),
        })
    }

    /// Whether the list's writer may be waiting for our replies.
    pub fn is_a_pipe(&self) -> bool {
        self.list.as_deref().is_some_and(files::is_a_pipe)
    }

    /// Adds to an error the line of the list that it is about, and the flag that would read that line.
    pub fn located(
        &self,
        error: anyhow::Error,
        item_line: Option<usize>,
        name: &str,
        reader: &Reader,
    ) -> anyhow::Error {
        let (Some(list), Some(line)) = (&self.list, item_line) else {
            return error;
        };
        let place = format!("{}:{line}", display_name(list));
        if self.fields.is_none()
            && reader.text(name).is_err()
            && let Some(fields) =
                fields_that_hold_boards(&[name], &|board| reader.text(board).is_ok())
        {
            return anyhow!("{place}: this line has other fields beside its board; add {fields}");
        }
        error.context(place)
    }

    pub fn empty_list_error(&self) -> anyhow::Error {
        anyhow!(
            "{}: the list is empty",
            self.list.as_deref().map(display_name).unwrap_or_default()
        )
    }
}

pub struct Item {
    /// From 1.
    pub number: usize,
    pub source: Result<Source>,
    /// Its line, if it came from the list.
    pub line: Option<usize>,
}

impl Item {
    pub fn name(&self) -> String {
        self.source
            .as_ref()
            .map_or(String::new(), |source| source.name().into_owned())
    }
}

pub struct PuzzleList {
    waiting: VecDeque<(Result<Source>, Option<usize>)>,
    blocks: Option<LineBlocks<'static>>,
    fields: Option<Fields>,
    taken: usize,
    lines: usize,
    /// Whether each beginning of a line, up to a `/`, is a folder. If it is not, the line names no file,
    /// and a list of inline boards is spared a system call for each.
    folders: FxHashMap<String, bool>,
}

impl PuzzleList {
    /// Whether a line of the list has been read and not yet taken, so that asking for it cannot block.
    pub fn has_line_at_hand(&self) -> bool {
        self.waiting.front().is_some_and(|(_, line)| line.is_some())
    }

    fn read_block(&mut self, block: &str) {
        for line in block.replace("\r\n", "\n").split_terminator(['\n', '\r']) {
            self.lines += 1;
            let source = match line
                .trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\x1A')
            {
                "" | "#" => continue,
                comment if comment.starts_with("# ") => continue,
                binary if binary.contains('\0') => {
                    return self.fail(anyhow!(NOT_UTF8));
                }
                line => self.source_in(line),
            };
            self.waiting.push_back((source, Some(self.lines)));
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.waiting.push_back((Err(error), Some(self.lines)));
        self.blocks = None;
    }

    fn source_in(&mut self, line: &str) -> Result<Source> {
        let Some(fields) = &self.fields else {
            return Ok(self.source(line));
        };
        let board = fields
            .of(line)
            .with_context(|| format!("this line has too few fields for {fields}"))?;
        Ok(self.source(&board))
    }

    fn is_folder(&mut self, name: &str) -> bool {
        if let Some(&is_folder) = self.folders.get(name) {
            return is_folder;
        }
        if self.folders.len() == REMEMBERED_FOLDERS {
            self.folders.clear();
        }
        let is_folder = Path::new(name).is_dir();
        self.folders.insert(name.into(), is_folder);
        is_folder
    }

    fn source(&mut self, argument: &str) -> Source {
        let may_exist = match argument.split_once('/') {
            None | Some(("", _)) => true,
            Some((folder, _)) => self.is_folder(folder),
        };
        // Standard input may be the list itself, so `-` means nothing here.
        if may_exist && argument != "-" {
            Source::of(argument.as_ref())
        } else {
            Source::Text(argument.into())
        }
    }
}

impl Iterator for PuzzleList {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.waiting.is_empty() {
            match self.blocks.as_mut()?.next_block() {
                Ok(Some(block)) => self.read_block(&block),
                Ok(None) => self.blocks = None,
                Err(_) if interrupt::check().is_err() => return None,
                Err(error) => {
                    self.lines += 1;
                    self.fail(error);
                }
            }
        }
        self.taken += 1;
        self.waiting.pop_front().map(|(source, line)| Item {
            number: self.taken,
            source,
            line,
        })
    }
}
