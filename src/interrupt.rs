//! Noticing Ctrl-C and its kin, for work that has results to keep, children to end or a terminal to restore.

use crate::search::Limit;
use crate::search::parallel::lock;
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
    let hang_up = [
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    let ignored = ignored_signals();
    for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&hang_up) {
        // One that cannot be caught keeps its usual effect, and one that `nohup` ignores stays ignored.
        if (ignored >> (signal - 1)) & 1 == 0 {
            let _ = signal_hook::flag::register_conditional_default(
                signal,
                signals.ends_process.clone(),
            );
            let _ = signal_hook::flag::register(signal, signals.has_come.clone());
        }
    }
    signals
}

/// A bit for each, where the system tells.
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .unwrap_or(0)
}

/// Stops all work as a signal would, because its results are no longer wanted.
pub fn call_off() {
    IS_CALLED_OFF.store(true, SeqCst);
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
