//! The one scheduler, [`share`], and the loops that are built on it: for the parts of a search, the puzzles
//! of a batch and the runs of a grading.

mod in_order;

pub use in_order::{Receiver, Task, in_order};

use super::Limit;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;

/// The threads at work beyond the first. They are counted across the process, so that a batch on n
/// threads does not start n more for each board.
static EXTRA_THREADS: AtomicIsize = AtomicIsize::new(0);

/// Four times what IDA* plans for, since its frames are larger in some builds and on some systems.
const STACK_BYTES: usize = 4 << 20;

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}

/// For a lock that is held while tables are built. The builder may have a helper in the waiting thread's place.
pub fn lock_lending_core<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.try_lock().unwrap_or_else(|_| {
        EXTRA_THREADS.fetch_sub(1, Relaxed);
        let guard = lock(mutex);
        EXTRA_THREADS.fetch_add(1, Relaxed);
        guard
    })
}

/// Calls `run_next_task` on the calling thread and on helpers, until it says that no task was left.
///
/// The helpers belong to this call. In a shared pool, one board's long search would hold every thread
/// while the time limit of the next board ran out.
fn share(threads: usize, mut helpers_wanted: usize, run_next_task: &(dyn Fn() -> bool + Sync)) {
    let help = || {
        while run_next_task() {}
        EXTRA_THREADS.fetch_sub(1, Relaxed);
    };
    thread::scope(|scope| {
        loop {
            // Threads that other calls have finished with may join at any task.
            while helpers_wanted > 0 && EXTRA_THREADS.load(Relaxed) + 1 < threads as isize {
                helpers_wanted -= 1;
                EXTRA_THREADS.fetch_add(1, Relaxed);
                // If the system refuses a thread, the others take its share.
                if thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, help)
                    .is_err()
                {
                    EXTRA_THREADS.fetch_sub(1, Relaxed);
                }
            }
            if !run_next_task() {
                break;
            }
        }
        // While this thread only waits for its helpers, they may have another in its place.
        EXTRA_THREADS.fetch_sub(1, Relaxed);
    });
    EXTRA_THREADS.fetch_add(1, Relaxed);
}

/// Runs `task(0)` to `task(count - 1)`, starting them in order.
pub fn for_each(threads: usize, count: usize, task: &(dyn Fn(usize) + Sync)) {
    if threads.min(count) <= 1 {
        return (0..count).for_each(task);
    }
    let next = AtomicUsize::new(0);
    share(threads, threads.min(count) - 1, &|| {
        let index = next.fetch_add(1, Relaxed);
        if index < count {
            task(index);
        }
        index + 1 < count
    });
}

/// Gives each task one of the items to change.
pub fn for_each_mut<T: Send>(
    threads: usize,
    items: &mut [T],
    task: &(dyn Fn(usize, &mut T) + Sync),
) {
    let items: Vec<Mutex<&mut T>> = items.iter_mut().map(Mutex::new).collect();
    for_each(threads, items.len(), &|index| {
        task(index, &mut lock(&items[index]))
    });
}

/// The results of `task(0)` to `task(count - 1)`.
pub fn map<T: Send>(threads: usize, count: usize, task: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    for_each_mut(threads, &mut results, &|index, result| {
        *result = Some(task(index))
    });
    results.into_iter().flatten().collect()
}

/// Does deeply recursive work on a helper's stack, while the calling thread waits.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Limit> {
    thread::scope(|scope| {
        let helper = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|_| Limit::SystemMemory)?;
        Ok(helper.join().expect("no thread panics"))
    })
}
