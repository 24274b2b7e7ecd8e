//! Standard error: messages, and one line of progress when it is a terminal.

use crate::search::{IterationProgress, Progress};
use crate::text::printable;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const FIRST_PROGRESS: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Where long work sends what it has to say on the way. `cli/` gives it [`Sink::CONSOLE`], and the default is silent.
#[derive(Clone, Copy)]
pub struct Sink {
    note: fn(&str),
    progress: fn(Progress),
}

impl Sink {
    pub const CONSOLE: Sink = Sink {
        note,
        progress: show_progress,
    };

    pub fn note(self, message: &str) {
        (self.note)(message);
    }

    pub fn show_progress(self, progress: Progress) {
        (self.progress)(progress);
    }
}

impl Default for Sink {
    fn default() -> Self {
        Sink {
            note: |_| {},
            progress: |_| {},
        }
    }
}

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

pub fn show_progress(progress: Progress) {
    let (Ok(mut line), now) = (LINE.try_lock(), Instant::now()) else {
        return;
    };
    let (started, due) = *line.clock.get_or_insert((now, now + FIRST_PROGRESS));
    if now >= due {
        line.clock = Some((started, now + PROGRESS_INTERVAL));
        if stderr().is_terminal() {
            let text = format!("{} s: {}", (now - started).as_secs(), in_words(&progress));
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

/// It must fit one line of a terminal, since the next is written over it.
fn in_words(progress: &Progress) -> String {
    let Some(IterationProgress {
        bound,
        time,
        expanded,
        expected,
    }) = progress.iteration
    else {
        return match progress.total {
            Some(total) => format!("{} of {total} {}", progress.done, progress.unit),
            None => format!("{} {}", progress.done, progress.unit),
        };
    };
    let rate = expanded as f64 / time.as_secs_f64();
    let outlook = match expected.checked_sub(expanded) {
        Some(left) if rate > 0.0 => format!(
            "up to about {} more at this bound",
            rough_time(left as f64 / rate)
        ),
        _ => "this bound should soon be done".into(),
    };
    format!(
        "bound {bound}, {:.1}M states a second; {outlook}",
        rate / 1e6
    )
}

fn rough_time(seconds: f64) -> String {
    const UNITS: [(&str, f64); 3] = [("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let (name, length) = UNITS
        .into_iter()
        .find(|&(_, length)| seconds >= 2.0 * length)
        .unwrap_or(("s", 1.0));
    format!("{:.0} {name}", (seconds / length).ceil())
}

#[test]
fn an_iteration_shows_its_bound_its_rate_and_the_time_that_is_left() {
    let iteration = IterationProgress {
        bound: 98,
        time: Duration::from_secs(10),
        expanded: 300_000_000,
        expected: 9_300_000_000,
    };
    let progress = Progress {
        iteration: Some(iteration),
        ..Progress::new(0, "")
    };
    assert_eq!(
        in_words(&progress),
        "bound 98, 30.0M states a second; up to about 5 minutes more at this bound"
    );
}
