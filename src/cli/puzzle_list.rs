//! Reading `--list`: one puzzle on each line, streamed.

use super::input::{self, MAX_PUZZLE_BYTES, Source};
use crate::text;
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

/// A list in UTF-16 is read whole, up to this size. Any other may be endless.
const MAX_WIDE_LIST_BYTES: u64 = 64 << 20;
const REMEMBERED_FOLDERS: usize = 4096;

/// A puzzle to solve, and its line if it came from the list.
pub struct Item {
    pub source: Result<Source>,
    pub line: Option<usize>,
}

pub struct PuzzleList {
    path: PathBuf,
    reader: BufReader<Box<dyn Read + Send>>,
    line: usize,
    is_after_cr: bool,
    has_failed: bool,
    /// Whether each beginning of a line, up to a `/`, is a folder. If it is not, the line names no file,
    /// and a list of inline boards is spared a system call for each.
    folders: FxHashMap<String, bool>,
}

impl PuzzleList {
    pub fn open(path: &Path) -> Result<Self> {
        let mut reader = BufReader::with_capacity(1 << 16, input::open(path)?);
        let head =
            reader.fill_buf().with_context(|| format!("{}: cannot read it", input::display_name(path)))?;
        if head.contains(&0) || matches!(head, [0xFE | 0xFF, ..]) {
            let text = text::decode(&input::read_limited(reader, path, MAX_WIDE_LIST_BYTES)?).into_owned();
            ensure!(
                !text.contains('\0'),
                "{}: this is binary data, not a list of puzzles",
                input::display_name(path)
            );
            reader = BufReader::new(Box::new(Cursor::new(text)));
        }
        Ok(PuzzleList {
            path: path.into(),
            reader,
            line: 0,
            is_after_cr: false,
            has_failed: false,
            folders: FxHashMap::default(),
        })
    }

    /// The next line, whether LF, CRLF or CR ends it.
    fn read_line(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = self
                .reader
                .fill_buf()
                .with_context(|| format!("{}: cannot read it", input::display_name(&self.path)))?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.is_after_cr) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let length =
                buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(buffer.len());
            let (ending, is_at_end) = (buffer.get(length).copied(), buffer.is_empty());
            line.extend_from_slice(&buffer[..length]);
            ensure!(line.len() as u64 <= MAX_PUZZLE_BYTES, "this line is too long: the limit is 1 MiB");
            self.reader.consume(length + usize::from(ending.is_some()));
            if ending.is_some() || is_at_end {
                self.is_after_cr = ending == Some(b'\r');
                return Ok(Some(
                    String::from_utf8(line)
                        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()),
                ));
            }
        }
    }

    fn source(&mut self, argument: &str) -> Source {
        let may_exist = match argument.split_once('/') {
            None | Some(("", _)) => true,
            Some((folder, _)) => self.folders.get(folder).copied().unwrap_or_else(|| {
                if self.folders.len() == REMEMBERED_FOLDERS {
                    self.folders.clear();
                }
                *self.folders.entry(folder.into()).or_insert(Path::new(folder).is_dir())
            }),
        };
        // Standard input may be the list itself, so `-` means nothing here.
        if may_exist && argument != "-" {
            Source::of(argument.into())
        } else {
            Source { argument: argument.into(), is_file: false }
        }
    }
}

impl Iterator for PuzzleList {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while !self.has_failed {
            self.line += 1;
            let source = match self.read_line().transpose()? {
                Ok(line) => {
                    match line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\x1A') {
                        "" | "#" => continue,
                        comment if comment.starts_with("# ") => continue,
                        argument => Ok(self.source(argument)),
                    }
                }
                Err(error) => Err(error),
            };
            self.has_failed = source.is_err();
            return Some(Item { source, line: Some(self.line) });
        }
        None
    }

    /// The lower bound tells a batch whether asking for another item might keep it waiting.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::from(self.reader.buffer().len() > 1), None)
    }
}
