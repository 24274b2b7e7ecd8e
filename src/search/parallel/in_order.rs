//! Working through many items on several threads, with the results in the items' order.

use super::{lock, share};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

/// How many bytes of results may be finished ahead of a slow one.
const LEAD_BYTES: usize = 2 << 20;
/// How often a receiver hears that it is still waiting.
const PATIENCE: Duration = Duration::from_millis(250);

/// A task gives back its result, and the bytes that this holds.
pub type Task<'a, T> = Box<dyn FnOnce() -> (T, usize) + 'a>;

/// What becomes of the results. All of it happens on the calling thread.
pub trait Receiver<T> {
    fn receive(&mut self, result: T) -> Result<()>;

    /// Called now and then while a result is slow to come.
    fn while_waiting(&mut self) -> Result<()>;

    /// Called after an error, to end the tasks that are under way.
    fn call_off(&mut self);
}

struct Results<T> {
    /// A place for the result of each task that has begun, from task number `first` on.
    places: VecDeque<Option<(T, usize)>>,
    first: usize,
    bytes: usize,
    is_over: bool,
}

struct Queue<T> {
    results: Mutex<Results<T>>,
    changed: Condvar,
}

enum Next<T> {
    Ready(T),
    NotYet,
    Over,
}

/// Runs the tasks on so many threads, and hands each result to the receiver in its turn.
pub fn in_order<'a, T: Send>(
    threads: usize,
    next_task: &mut (dyn FnMut() -> Option<Task<'a, T>> + Send),
    receiver: &mut dyn Receiver<T>,
) -> Result<()> {
    let queue = Queue {
        results: Mutex::new(Results {
            places: VecDeque::new(),
            first: 0,
            bytes: 0,
            is_over: false,
        }),
        changed: Condvar::new(),
    };
    let next_task = Mutex::new(next_task);
    let run_next_task = || {
        if !queue.wait_for_room() {
            return false;
        }
        let mut next_task = lock(&next_task);
        let Some(task) = next_task() else {
            return false;
        };
        let number = queue.reserve_place();
        drop(next_task);
        let (result, bytes) = task();
        queue.fill_place(number, result, bytes);
        true
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || {
            share(threads, threads - 1, &run_next_task);
            queue.end();
        })?;
        let received = queue.deliver_to(receiver);
        if received.is_err() {
            receiver.call_off();
            queue.end();
        }
        received
    })
}

impl<T> Queue<T> {
    /// Says whether more results are wanted.
    fn wait_for_room(&self) -> bool {
        let is_full = |results: &mut Results<T>| results.bytes > LEAD_BYTES && !results.is_over;
        let results = self
            .changed
            .wait_while(lock(&self.results), is_full)
            .expect("no thread panics");
        !results.is_over
    }

    fn reserve_place(&self) -> usize {
        let mut results = lock(&self.results);
        results.places.push_back(None);
        results.first + results.places.len() - 1
    }

    fn fill_place(&self, number: usize, result: T, bytes: usize) {
        let mut results = lock(&self.results);
        let place = number - results.first;
        results.places[place] = Some((result, bytes));
        results.bytes += bytes;
        self.changed.notify_all();
    }

    fn end(&self) {
        lock(&self.results).is_over = true;
        self.changed.notify_all();
    }

    fn take_next(&self) -> Next<T> {
        let is_pending = |results: &mut Results<T>| {
            !results.is_over && !matches!(results.places.front(), Some(Some(_)))
        };
        let (mut results, _) = self
            .changed
            .wait_timeout_while(lock(&self.results), PATIENCE, is_pending)
            .expect("no thread panics");
        let Some((result, bytes)) = results.places.front_mut().and_then(Option::take) else {
            return if results.is_over {
                Next::Over
            } else {
                Next::NotYet
            };
        };
        results.places.pop_front();
        results.first += 1;
        results.bytes -= bytes;
        self.changed.notify_all();
        Next::Ready(result)
    }

    fn deliver_to(&self, receiver: &mut dyn Receiver<T>) -> Result<()> {
        loop {
            match self.take_next() {
                Next::Ready(result) => receiver.receive(result)?,
                Next::NotYet => receiver.while_waiting()?,
                Next::Over => return Ok(()),
            }
        }
    }
}
