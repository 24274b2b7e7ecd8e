//! Noticing Ctrl-C and its kin, for work that has children to end or a terminal to restore.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

static RAISED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From the first call on, a signal no longer ends the process: it makes the next call fail.
pub fn check() -> Result<(), Interrupted> {
    let raised = RAISED.get_or_init(|| {
        let raised = Arc::default();
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&raised));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            // If it cannot be caught, the signal keeps its usual effect.
            let _ = signal_hook::flag::register(signal, Arc::clone(&raised));
        }
        raised
    });
    if raised.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
}
