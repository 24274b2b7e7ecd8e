//! Working through many items on several threads, with the results in the items' order.

use anyhow::Result;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// A thread takes more items at a time while they are done this quickly, up to a most.
const QUICK: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 256;
/// How many chunks may be finished ahead of a slow one.
const LEAD: usize = 512;
const PATIENCE: Duration = Duration::from_millis(250);

pub enum Event<R> {
    Done(R),
    /// The next result is taking a while: a good moment to show the earlier ones.
    Waiting,
}

/// `work` gets a few consecutive items at a time. `sink` runs on the calling thread.
pub fn in_order<T: Send, R: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(Vec<T>) -> R + Sync,
    mut sink: impl FnMut(Event<R>) -> Result<()>,
) -> Result<()> {
    // Each chunk has a channel for its result, and the channels queue up in order.
    let (queue, results) = sync_channel::<Receiver<R>>(LEAD);
    let source = Mutex::new((items.fuse(), Some(queue)));
    let take = |most: usize| {
        let (items, queue) = &mut *source.lock().expect("no thread panics");
        let mut chunk = Vec::from_iter(items.next());
        while chunk.len() < most && !chunk.is_empty() && items.size_hint().0 > 0 {
            let Some(item) = items.next() else { break };
            chunk.push(item);
        }
        queue.take_if(|_| chunk.is_empty());
        let (sender, receiver) = channel();
        queue.as_ref()?.send(receiver).ok().map(|()| (chunk, sender))
    };
    let worker = || {
        let mut most = 1;
        while let Some((chunk, sender)) = take(most) {
            let started = Instant::now();
            let _ = sender.send(work(chunk));
            most = if started.elapsed() < QUICK { (2 * most).min(LARGEST_CHUNK) } else { most.div_ceil(4) };
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(worker);
        }
        // Moved in, so that an error drops it and the workers stop.
        let results = results;
        while let Some(receiver) = receive(&results, &mut sink)? {
            receive(&receiver, &mut sink)?.map(|result| sink(Event::Done(result))).transpose()?;
        }
        Ok(())
    })
}

fn receive<M, R>(receiver: &Receiver<M>, sink: &mut impl FnMut(Event<R>) -> Result<()>) -> Result<Option<M>> {
    match receiver.recv_timeout(PATIENCE) {
        Err(RecvTimeoutError::Timeout) => sink(Event::Waiting).map(|()| receiver.recv().ok()),
        message => Ok(message.ok()),
    }
}
