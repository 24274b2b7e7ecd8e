//! The puzzles of a plan as text, and the files that they came from.

use super::place::{Home, Place};
use crate::family::Plain;
use crate::reader::{Reader, Source};
use crate::solver::Truth;
use crate::system::files::{self, display_name, is_a_pipe};
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::text::{decode, printable, tidy};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

/// A longer name is cut short, to leave room in a path.
const LONGEST_STEM: usize = 60;

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    /// As the grader gave it.
    pub name: String,
    /// Fit for a folder, and unlike any other's.
    pub stem: String,
    /// What the programs get as their input file.
    pub text: String,
    /// Its shortest length, once that has been found.
    pub truth: Option<Truth>,
    /// The puzzle that the text was taken for, so that no later reader takes it for another.
    #[serde(default)]
    pub plain: Option<Plain>,
    /// What was said of the text, if it has been read just now.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Puzzle {
    pub fn unread(name: String, stem: String, text: String) -> Puzzle {
        Puzzle {
            name,
            stem,
            text,
            truth: None,
            plain: None,
            notes: Vec::new(),
        }
    }

    pub fn read_if_unread(&mut self, reader: &Reader) -> Result<()> {
        if self.plain.is_none() {
            let source = Source::Read(self.name.clone().into(), self.text.clone().into());
            let problem = reader.puzzle(&source)?;
            let again = problem.plain.as_ref().map(Reader::plain);
            ensure!(
                matches!(again, Some(Ok(again)) if again.is_same_as(&problem)),
                "{}: this puzzle cannot be stored in a form that reads back the same; give its pieces single letters",
                printable(&self.name)
            );
            self.plain = problem.plain;
            self.notes = problem.notes;
            self.truth = None;
        }
        Ok(())
    }
}

/// A file, or a folder of files, that the grader named.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    pub place: Place,
    /// Of the texts that were found there.
    hash: String,
}

impl Origin {
    pub fn new(place: Place, texts: Vec<&str>) -> Origin {
        Origin {
            place,
            hash: hash_of_texts(texts),
        }
    }

    /// Whether it now holds other texts. What has been taken away altogether does not differ.
    pub fn differs(&self, home: &Home) -> bool {
        let path = home.path(&self.place);
        let files = if path.is_dir() {
            files::files_in(&path).unwrap_or_default()
        } else if path.is_file() {
            vec![path]
        } else {
            Vec::new()
        };
        let mut texts = Vec::new();
        for file in &files {
            match Inputs::default().read(file, MAX_PUZZLE_BYTES) {
                Ok(bytes) => texts.push(plain_text(&bytes)),
                Err(_) => return true,
            }
        }
        !texts.is_empty() && hash_of_texts(texts.iter().map(String::as_str).collect()) != self.hash
    }
}

fn hash_of_texts(mut texts: Vec<&str>) -> String {
    texts.sort_unstable();
    format!("{:032x}", xxh3_128(texts.join("\0").as_bytes()))
}

/// A file as programs get it: in UTF-8 with no byte-order mark, and with LF line ends, however it was saved.
pub fn plain_text(file: &[u8]) -> String {
    let text = decode(file);
    match tidy(&text) {
        Ok(tidied) => tidied.into_owned(),
        Err(_) => text.into_owned(),
    }
}

pub fn texts_of(puzzles: &[Puzzle]) -> Vec<&str> {
    puzzles.iter().map(|puzzle| puzzle.text.as_str()).collect()
}

/// Their names and their order make no difference.
pub fn are_same_puzzles(one: &[Puzzle], other: &[Puzzle]) -> bool {
    hash_of_texts(texts_of(one)) == hash_of_texts(texts_of(other))
}

/// The puzzles that some arguments name, with the files and folders among those.
pub fn read_puzzles(
    arguments: &[PathBuf],
    stored: &[Puzzle],
    reader: &Reader,
    home: &Home,
) -> Result<(Vec<Puzzle>, Vec<Origin>)> {
    let mut puzzles = Vec::new();
    let mut origins = Vec::new();
    for argument in arguments {
        let paths = if argument.is_dir() {
            files::files_in(argument)?
        } else {
            vec![argument.clone()]
        };
        let first = puzzles.len();
        for path in paths {
            puzzles.push(read_puzzle(&path, &puzzles, stored, reader)?);
        }
        if argument.exists() && !is_a_pipe(argument) {
            origins.push(Origin::new(
                home.place(argument),
                texts_of(&puzzles[first..]),
            ));
        }
    }
    Ok((puzzles, origins))
}

fn read_puzzle(
    argument: &Path,
    earlier: &[Puzzle],
    stored: &[Puzzle],
    reader: &Reader,
) -> Result<Puzzle> {
    let source = Source::of(argument).read(&reader.inputs)?;
    let text = match &source {
        Source::Read(_, bytes) => plain_text(bytes),
        Source::File(_) | Source::Text(_) => {
            let problem = reader.puzzle(&source)?;
            problem.puzzle_file(&problem.start)
        }
    };
    let known = stored.iter().find(|puzzle| puzzle.text == text);
    if known.is_none() {
        ensure!(
            reader.puzzle(&source)?.assumed_goal.is_none(),
            "{}: these tiles have no stated goal, and courses differ in theirs; add --goal last, first or snail, or a board",
            display_name(argument)
        );
    }
    let number = earlier.len() + 1;
    let file_stem = argument.file_stem().unwrap_or_default().to_string_lossy();
    let mut stem = file_stem.replace(|c: char| !c.is_alphanumeric(), "_");
    if source.is_inline_board() {
        stem = format!("board{number}");
    }
    let is_taken = earlier
        .iter()
        .any(|other| other.stem.to_lowercase() == stem.to_lowercase());
    if is_taken || stem.is_empty() || stem.len() > LONGEST_STEM {
        stem = format!("{stem:.15}.{number}");
    }
    let mut puzzle = Puzzle::unread(source.name().into_owned(), stem, text);
    puzzle.plain = known.and_then(|known| known.plain.clone());
    Ok(puzzle)
}
