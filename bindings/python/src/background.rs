//! Long work runs on a thread of its own, while the caller's waits without the GIL and looks out for Ctrl-C.
//!
//! So the work never has to take the GIL, which costs milliseconds whenever another thread is busy, and it does not
//! depend on the stack of a Python thread, which on some systems is too small for a search.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hnefi::Signals;
use pyo3::prelude::*;

use crate::errors::{EngineError, refusal};

/// The longest that a signal waits for its handler.
const POLL_PERIOD: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

/// For short work on the caller's thread that may build a rule set's tables, which pass over the stack.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 8, STACK_BYTES, work)
}

/// Ends the work when nobody is left to wait for it.
#[derive(Default)]
pub struct StopOnDrop(pub Signals);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// What a thread sends back.
pub struct Inbox<T>(Mutex<Receiver<T>>);

impl<T: Send> Inbox<T> {
    pub fn new() -> (mpsc::Sender<T>, Self) {
        let (sender, receiver) = mpsc::channel();
        (sender, Self(Mutex::new(receiver)))
    }

    /// Waits for the next message, or gives `None` once there can be no more.
    pub fn receive(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            match py.detach(|| lock(&self.0).recv_timeout(POLL_PERIOD)) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
        }
    }
}

pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> PyResult<JoinHandle<T>> {
    let spawned = thread::Builder::new().name("hnefi".into()).stack_size(STACK_BYTES).spawn(work);
    spawned.map_err(|error| refusal(hnefi::EngineError::ThreadsRefused(error.to_string())))
}

/// Waits for the work. If a signal's handler raises an exception first, the work is told to stop.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Signals) -> T + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, inbox)) = (StopOnDrop::default(), Inbox::new());
    let signals = stop.0.clone();
    spawn(move || _ = sender.send(work(&signals)))?;
    inbox.receive(py)?.ok_or_else(panicked)
}

pub fn panicked() -> PyErr {
    EngineError::new_err("a fault in Hnefi ended the work; its cause is on standard error")
}

/// A panic has already become an exception, and leaves none of our locked values half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
