//! Sharing a list of tasks among threads.

use std::sync::{Mutex, OnceLock};
use std::thread;

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on every task, starting them in order. The calling thread works too.
///
/// The threads belong to this call. In a shared pool, one board's long search would hold every worker
/// while the time limit of the next board ran out.
pub fn for_each<T>(threads: usize, tasks: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let helpers = threads.min(tasks.size_hint().1.unwrap_or(threads)).saturating_sub(1);
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().expect("no task panics").next();
    let worker = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system refuses a thread, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
