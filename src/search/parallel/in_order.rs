//! Working through many items on several threads, with the results in the items' order.

use crate::interrupt;
use crate::search::parallel::{self, lock};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

/// How many bytes of results may be finished ahead of a slow one.
const LEAD_BYTES: usize = 2 << 20;
const PATIENCE: Duration = Duration::from_millis(250);

/// A task gives back what is to be done with its result, in order, and the bytes that this holds.
pub type Task<'a, Sink> = Box<dyn FnOnce() -> (Delivery<'a, Sink>, usize) + 'a>;
pub type Delivery<'a, Sink> = Box<dyn FnOnce(&mut Sink) -> Result<()> + Send + 'a>;

struct Queue<'a, Sink> {
    /// A place for the result of each task that has begun, from task number `first` on.
    results: VecDeque<Option<(Delivery<'a, Sink>, usize)>>,
    first: usize,
    bytes: usize,
    is_over: bool,
}

/// Deliveries run on the calling thread, and so does `while_waiting`, now and then while a result is slow to
/// come. After an error from either, the tasks under way are called off and waited for.
pub fn in_order<'a, Sink>(
    threads: usize,
    next_task: &mut (dyn FnMut() -> Option<Task<'a, Sink>> + Send),
    sink: &mut Sink,
    while_waiting: &dyn Fn(&mut Sink) -> Result<()>,
) -> Result<()> {
    let queue = Mutex::new(Queue {
        results: VecDeque::new(),
        first: 0,
        bytes: 0,
        is_over: false,
    });
    let changed = Condvar::new();
    let next_task = Mutex::new(next_task);
    let run_next_task = || {
        let is_full = |queue: &mut Queue<Sink>| queue.bytes > LEAD_BYTES && !queue.is_over;
        if changed
            .wait_while(lock(&queue), is_full)
            .is_ok_and(|queue| queue.is_over)
        {
            return false;
        }
        let mut next_task = lock(&next_task);
        let Some(task) = next_task() else {
            return false;
        };
        let number = {
            let mut queue = lock(&queue);
            queue.results.push_back(None);
            queue.first + queue.results.len() - 1
        };
        drop(next_task);
        let result = task();
        let mut queue = lock(&queue);
        let place = number - queue.first;
        queue.bytes += result.1;
        queue.results[place] = Some(result);
        changed.notify_all();
        true
    };
    let end = || {
        lock(&queue).is_over = true;
        changed.notify_all();
    };
    let mut deliver_all = || loop {
        let is_pending = |queue: &mut Queue<Sink>| {
            !queue.is_over && !matches!(queue.results.front(), Some(Some(_)))
        };
        let (mut waiting, _) = changed
            .wait_timeout_while(lock(&queue), PATIENCE, is_pending)
            .expect("no thread panics");
        if let Some((deliver, bytes)) = waiting.results.front_mut().and_then(Option::take) {
            waiting.results.pop_front();
            (waiting.first, waiting.bytes) = (waiting.first + 1, waiting.bytes - bytes);
            drop(waiting);
            changed.notify_all();
            deliver(sink)?;
        } else if waiting.is_over {
            return Ok(());
        } else {
            drop(waiting);
            while_waiting(sink)?;
        }
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || {
            parallel::share(threads, threads - 1, &run_next_task);
            end();
        })?;
        let delivered: Result<()> = deliver_all();
        if delivered.is_err() {
            interrupt::call_off();
            end();
        }
        delivered
    })
}
