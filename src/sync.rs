use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if a holder has panicked, which is reported where it happens.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
