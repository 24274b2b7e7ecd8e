//! Reading a long text as blocks of whole lines, so that it is never all in memory.

use crate::search::{Lease, Limits};
use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufRead, BufReader, Read};

const BLOCK_BYTES: usize = 1 << 16;
/// What the slices and lists made of one byte of text may take.
const BYTES_WHEN_PARSED: usize = 48;

/// Refuses a file of which more than `limit` bytes have been read.
pub fn check_size(bytes: usize, limit: usize) -> Result<()> {
    ensure!(
        bytes <= limit,
        "the file is too large: the limit is {} MiB",
        limit >> 20
    );
    Ok(())
}

pub struct LineBlocks<'a> {
    reader: BufReader<Box<dyn Read + Send>>,
    limits: Limits<'a>,
    longest_line: usize,
    block_lease: Lease,
}

impl<'a> LineBlocks<'a> {
    /// Like [`decode`](super::decode), it reads UTF-8, or UTF-16 after a byte-order mark.
    pub fn new(source: Box<dyn Read + Send>, limits: Limits<'a>) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        LineBlocks {
            reader: BufReader::with_capacity(BLOCK_BYTES, Box::new(text)),
            limits,
            longest_line: usize::MAX,
            block_lease: Lease::default(),
        }
    }

    pub fn with_longest_line(self, longest_line: usize) -> Self {
        LineBlocks {
            longest_line,
            ..self
        }
    }

    /// The lines that have arrived, with their LF, CRLF or CR. It waits only if there is no whole one.
    pub fn next_block(&mut self) -> Result<Option<String>> {
        let mut block = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            // A CR ends a line only if what follows is neither LF nor another CR.
            let ends_line = |at: usize| match buffer[at..] {
                [b'\r', next, ..] => next != b'\n' && next != b'\r',
                _ => buffer[at] == b'\n',
            };
            let end = (0..buffer.len())
                .rfind(|&at| ends_line(at))
                .map(|at| at + 1);
            let length = end.unwrap_or(buffer.len());
            ensure!(
                block.len() <= self.longest_line,
                "this line is too long: the limit is {} MiB",
                self.longest_line >> 20
            );
            self.block_lease
                .resize(BYTES_WHEN_PARSED * block.len(), &self.limits)?;
            block.extend_from_slice(&buffer[..length]);
            self.reader.consume(length);
            if end.is_some() || length == 0 {
                return Ok(
                    (!block.is_empty()).then(|| String::from_utf8_lossy(&block).into_owned())
                );
            }
        }
    }
}
