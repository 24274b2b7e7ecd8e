//! Sharing a list of tasks among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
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
    let mut wanted = threads.min(tasks.size_hint().1.unwrap_or(threads)).saturating_sub(1);
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().expect("no task panics").next();
    thread::scope(|scope| {
        while let Some(task) = next() {
            // Helpers that other calls have finished with may join at any task.
            while wanted > 0
                && let Some(helper) = Helper::hire(threads)
            {
                wanted -= 1;
                // If the system refuses a thread, the others take its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || {
                    let _until_done = helper;
                    std::iter::from_fn(next).for_each(&work);
                });
            }
            work(task);
        }
    });
}

/// Helpers are counted across the process, so that a batch on n threads does not start n for each board.
struct Helper;

static HELPERS: AtomicUsize = AtomicUsize::new(0);

impl Helper {
    fn hire(threads: usize) -> Option<Helper> {
        HELPERS
            .fetch_update(Relaxed, Relaxed, |busy| (busy + 1 < threads).then_some(busy + 1))
            .ok()
            .map(|_| Helper)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        HELPERS.fetch_sub(1, Relaxed);
    }
}
