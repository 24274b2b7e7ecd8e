//! Reading a pipe or a terminal in a way that a signal can end. The wait is left to a thread of its own.

use super::interrupt;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const BLOCK_BYTES: usize = 64 << 10;
/// How often a wait looks for a signal.
const TICK: Duration = Duration::from_millis(50);

pub struct Interruptible {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl Interruptible {
    /// Opening a FIFO waits too, so `open` runs on that thread.
    pub fn new(
        open: impl FnOnce() -> io::Result<Box<dyn Read + Send>> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut source = match open() {
                Ok(source) => source,
                Err(error) => return drop(sender.send(Err(error))),
            };
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match source.read(&mut buffer) {
                    Ok(0) => return,
                    Ok(length) => Ok(buffer[..length].to_vec()),
                    Err(error) => Err(error),
                };
                if sender.send(block).is_err() {
                    return;
                }
            }
        })?;
        Ok(Interruptible {
            blocks,
            block: Cursor::default(),
        })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            interrupt::check().map_err(io::Error::other)?;
            match self.blocks.recv_timeout(TICK) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.block.read(buffer)
    }
}
