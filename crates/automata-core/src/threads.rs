//! Rayon's current pool with the `threads` feature, and the calling thread without it, or if the
//! system gives no threads.

pub(crate) fn count() -> usize {
    #[cfg(feature = "threads")]
    return gridlab_support::thread_count();
    #[cfg(not(feature = "threads"))]
    1
}

pub(crate) fn join(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    if count() > 1 {
        rayon::join(first, second);
        return;
    }
    first();
    second();
}

/// Runs `work` inside the pool, where the threads stay awake from one [`join`] to the next.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    if count() > 1 {
        return rayon::scope(|_| work());
    }
    work()
}
