//! The layers that the search has finished with, kept only to find the path again.
//!
//! Only every few layers are kept. The path is found by walking back from the goal. Across a layer that was not
//! kept, the walk takes all the neighbours of the states that it has, whether or not the search reached them. They
//! are few, and the next layer that was kept removes those that the search never reached.

use super::run::Run;
use crate::search::path::{Layers, select_among};
use crate::search::{Lease, Limit, Limits, Puzzle, State};
use rustc_hash::FxHashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// One layer in this many is kept, unless states have so many successors that the walk would gather too many.
const STRIDE: u32 = 3;
const MOST_SUCCESSORS_FOR_STRIDE: usize = 256;

/// Enough for the writes to the scratch file to be large ones.
const WRITE_BUFFER_BYTES: usize = 4 << 20;

/// Some states of one layer, without the high bytes of each word that are zero in them all.
struct Block {
    bytes_of_word: Vec<u8>,
    states: usize,
    /// Empty once it has gone to the scratch file, at `offset`.
    packed: Vec<u8>,
    offset: u64,
}

pub struct Archive<'a> {
    stride: u32,
    layers: Vec<Vec<Block>>,
    /// The blocks in memory, by layer and place, and their size.
    unsaved: Vec<(usize, usize)>,
    bytes: usize,
    most_bytes: usize,
    blocks: usize,
    file: Option<File>,
    lease: Lease,
    limits: Limits<'a>,
}

impl<'a> Archive<'a> {
    pub fn new<S: State>(puzzle: &dyn Puzzle<S>, most_bytes: usize, limits: Limits<'a>) -> Self {
        let stride = if puzzle.most_successors() <= MOST_SUCCESSORS_FOR_STRIDE {
            STRIDE
        } else {
            1
        };
        Archive {
            stride,
            layers: Vec::new(),
            unsaved: Vec::new(),
            bytes: 0,
            most_bytes,
            blocks: 0,
            file: None,
            lease: Lease::default(),
            limits,
        }
    }

    pub fn add<S: State>(&mut self, g: u32, runs: &[Run<S>]) -> Result<(), Limit> {
        if !g.is_multiple_of(self.stride) {
            return Ok(());
        }
        let layer = (g / self.stride) as usize;
        self.layers
            .resize_with(self.layers.len().max(layer + 1), Vec::new);
        for run in runs.iter().filter(|run| !run.states.is_empty()) {
            self.limits.check()?;
            let block = pack(&run.states);
            self.bytes += block.packed.len();
            self.blocks += 1;
            self.unsaved.push((layer, self.layers[layer].len()));
            self.layers[layer].push(block);
            if self.bytes > self.most_bytes {
                self.save().map_err(|_| Limit::Disk)?;
            }
            self.lease.resize(
                self.bytes + 2 * size_of::<Block>() * self.blocks,
                &self.limits,
            )?;
        }
        Ok(())
    }

    /// Moves the blocks that are in memory to the scratch file, which is made on first need.
    fn save(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(self.limits.host.scratch_file()?),
        };
        for (layer, place) in self.unsaved.drain(..) {
            let block = &mut self.layers[layer][place];
            block.offset = file.stream_position()?;
            file.write_all(&std::mem::take(&mut block.packed))?;
        }
        self.bytes = 0;
        self.most_bytes = self.most_bytes.min(WRITE_BUFFER_BYTES);
        Ok(())
    }
}

impl<S: State> Layers<S> for Archive<'_> {
    fn select(&mut self, g: u32, candidates: &FxHashSet<S>, out: &mut Vec<S>) -> Result<(), Limit> {
        if !g.is_multiple_of(self.stride) {
            out.extend(candidates);
            return Ok(());
        }
        let mut packed = Vec::new();
        let mut states = Vec::new();
        for block in &self.layers[(g / self.stride) as usize] {
            self.limits.check()?;
            packed.clone_from(&block.packed);
            if packed.is_empty()
                && let Some(file) = &mut self.file
            {
                packed.resize(packed_len(&block.bytes_of_word, block.states), 0);
                file.seek(SeekFrom::Start(block.offset))
                    .and_then(|_| file.read_exact(&mut packed))
                    .map_err(|_| Limit::Disk)?;
            }
            unpack(block, &packed, &mut states);
            select_among(&mut [states.as_slice()].into_iter(), candidates, out);
        }
        Ok(())
    }
}

/// The bytes of so many packed states. Each word is written as all its eight bytes, and the next word overwrites
/// the zero bytes at its end. So the last word needs room for eight too.
fn packed_len(bytes_of_word: &[u8], states: usize) -> usize {
    states
        * bytes_of_word
            .iter()
            .map(|&bytes| usize::from(bytes))
            .sum::<usize>()
        + 8
}

fn pack<S: State>(states: &[S]) -> Block {
    let mut used = S::ZERO;
    for state in states {
        for (index, word) in state.words().iter().enumerate() {
            used.words_mut()[index] |= word;
        }
    }
    let bytes_of_word: Vec<u8> = used
        .words()
        .iter()
        .map(|word| 8 - word.leading_zeros() as u8 / 8)
        .collect();
    let mut packed = vec![0; packed_len(&bytes_of_word, states.len())];
    let mut end = 0;
    for state in states {
        for (index, word) in state.words().iter().enumerate() {
            packed[end..end + 8].copy_from_slice(&word.to_le_bytes());
            end += usize::from(bytes_of_word[index]);
        }
    }
    Block {
        bytes_of_word,
        states: states.len(),
        packed,
        offset: 0,
    }
}

fn unpack<S: State>(block: &Block, mut packed: &[u8], states: &mut Vec<S>) {
    states.resize(block.states, S::ZERO);
    for state in states {
        for (index, word) in state.words_mut().iter_mut().enumerate() {
            let bytes = block.bytes_of_word[index];
            let whole = u64::from_le_bytes(
                *packed
                    .first_chunk()
                    .expect("there is room for the last word"),
            );
            *word = whole & u64::MAX.checked_shr(64 - 8 * u32::from(bytes)).unwrap_or(0);
            packed = &packed[usize::from(bytes)..];
        }
    }
}
