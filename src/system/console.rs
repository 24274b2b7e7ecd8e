//! Standard error: messages, and one line of progress when it is a terminal.

use crate::search::Progress;
use crate::text::printable;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

struct ProgressLine {
    /// When the work began, and when the line is next due.
    clock: Option<(Instant, Instant)>,
    width: usize,
}

static LINE: Mutex<ProgressLine> = Mutex::new(ProgressLine {
    clock: None,
    width: 0,
});

/// A failure to write is ignored: there is nowhere left to report it.
pub fn note(message: &str) {
    clear_progress();
    let text: String = message
        .split('\n')
        .map(|line| format!("{}\n", printable(line)))
        .collect();
    let _ = stderr().write_all(text.as_bytes());
}

pub fn notes(messages: &[String]) {
    for message in messages {
        note(message);
    }
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

pub fn show_progress(Progress { done, unit }: Progress) {
    let (Ok(mut line), now) = (LINE.try_lock(), Instant::now()) else {
        return;
    };
    let (started, due) = *line.clock.get_or_insert((now, now + FIRST_PROGRESS));
    if now >= due {
        line.clock = Some((started, now + PROGRESS_INTERVAL));
        if stderr().is_terminal() {
            let text = format!("{} s: {done} {unit}", (now - started).as_secs());
            line.width = line.width.max(text.len());
            let _ = write!(stderr(), "{text:width$}\r", width = line.width);
        }
    }
}

/// Call it before anything else is written to the terminal.
pub fn clear_progress() {
    if let Ok(mut line) = LINE.lock()
        && line.width > 0
    {
        let _ = write!(
            stderr(),
            "{:width$}\r",
            "",
            width = std::mem::take(&mut line.width)
        );
    }
}
