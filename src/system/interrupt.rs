//! Noticing Ctrl-C and its kin, for work that has results to keep, children to end or a terminal to restore.

use crate::search::Limit;
use crate::search::parallel::lock;
use signal_hook::flag;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

struct Signals {
    has_come: Arc<AtomicBool>,
    ends_process: Arc<AtomicBool>,
    guards: Mutex<usize>,
}

static SIGNALS: OnceLock<Signals> = OnceLock::new();
static IS_CALLED_OFF: AtomicBool = AtomicBool::new(false);

/// While one of these exists a signal does not end the process, but makes [`check`] fail.
pub struct Guard(&'static Signals);

impl Guard {
    pub fn new() -> Guard {
        let signals = SIGNALS.get_or_init(catch_signals);
        let mut guards = lock(&signals.guards);
        *guards += 1;
        signals.ends_process.store(false, SeqCst);
        Guard(signals)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut guards = lock(&self.0.guards);
        *guards -= 1;
        self.0.ends_process.store(*guards == 0, SeqCst);
    }
}

fn catch_signals() -> Signals {
    let signals = Signals {
        has_come: Arc::default(),
        ends_process: Arc::new(true.into()),
        guards: Mutex::new(0),
    };
    for signal in signals_to_catch() {
        // One that cannot be caught keeps its usual effect.
        let _ = flag::register_conditional_default(signal, signals.ends_process.clone());
        let _ = flag::register(signal, signals.has_come.clone());
    }
    signals
}

#[cfg(not(unix))]
fn signals_to_catch() -> Vec<c_int> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}

/// A signal that was ignored when the program began, as under `nohup`, stays ignored.
#[cfg(unix)]
fn signals_to_catch() -> Vec<c_int> {
    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
    use std::io::{IsTerminal, stderr, stdout};
    let mut signals = TERM_SIGNALS.to_vec();
    if let Some(ignored) = ignored_signals() {
        signals.push(SIGHUP);
        signals.retain(|signal| (ignored >> (signal - 1)) & 1 == 0);
    } else if stdout().is_terminal() || stderr().is_terminal() {
        // `nohup` leaves neither of these on a terminal.
        signals.push(SIGHUP);
    }
    signals
}

/// A bit for each, where the system tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// Makes a write past `ulimit -f` fail like any other. By default it would end the process on the spot.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Stops all work as a signal would, because its results are no longer wanted.
pub fn call_off() {
    IS_CALLED_OFF.store(true, SeqCst);
}

/// Whether a signal would now only make [`check`] fail.
pub fn is_guarded() -> bool {
    SIGNALS
        .get()
        .is_some_and(|signals| !signals.ends_process.load(SeqCst))
}

pub fn forget_signal() {
    if let Some(signals) = SIGNALS.get() {
        signals.has_come.store(false, SeqCst);
    }
}

pub fn has_signal_come() -> bool {
    SIGNALS
        .get()
        .is_some_and(|signals| signals.has_come.load(SeqCst))
}

pub fn check() -> Result<(), Limit> {
    if has_signal_come() || IS_CALLED_OFF.load(SeqCst) {
        Err(Limit::Interrupted)
    } else {
        Ok(())
    }
}
