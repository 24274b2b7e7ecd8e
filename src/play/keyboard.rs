//! Waiting for keys without ever being stuck.
//!
//! crossterm's own wait spins for ever once its terminal is gone, so it is left to a thread of its own.

use crate::search::Limit;
use crate::search::parallel::lock;
use crate::system::interrupt;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::{Condvar, Mutex, Once};
use std::time::{Duration, Instant};

/// How often a wait looks for a signal.
const TICK: Duration = Duration::from_millis(50);

static EVENTS: Mutex<VecDeque<Event>> = Mutex::new(VecDeque::new());
static ARRIVED: Condvar = Condvar::new();

pub fn listen() {
    static READER: Once = Once::new();
    READER.call_once(|| {
        std::thread::spawn(|| {
            while let Ok(event) = event::read() {
                lock(&EVENTS).push_back(event);
                ARRIVED.notify_one();
            }
        });
    });
}

pub fn has_waiting_key() -> bool {
    !lock(&EVENTS).is_empty()
}

/// `None` when the time is up, or the window is resized. It fails on Ctrl-C, or when the terminal is gone.
pub fn next_key(patience: Duration) -> Result<Option<KeyCode>, Limit> {
    let started = Instant::now();
    while let Some(left) = patience.checked_sub(started.elapsed()) {
        interrupt::check()?;
        if !io::stdout().is_terminal() {
            return Err(Limit::Interrupted);
        }
        let waited =
            ARRIVED.wait_timeout_while(lock(&EVENTS), left.min(TICK), |events| events.is_empty());
        let Some(event) = waited.ok().and_then(|(mut events, _)| events.pop_front()) else {
            continue;
        };
        return match event.as_key_press_event() {
            Some(KeyEvent {
                code: KeyCode::Char('c'),
                modifiers: KeyModifiers::CONTROL,
                ..
            }) => Err(Limit::Interrupted),
            Some(key) => Ok(Some(key.code)),
            None => Ok(None),
        };
    }
    Ok(None)
}
