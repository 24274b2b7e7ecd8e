//! What the operating system provides: files, pipes, the console, memory, signals, the cache, and starting
//! and confining other programs.

pub mod cache;
pub mod console;
pub mod files;
pub mod host;
mod in_place;
pub mod inputs;
pub mod interrupt;
pub mod memory;
pub mod output;
mod pipe;
pub mod private;
pub mod program;
