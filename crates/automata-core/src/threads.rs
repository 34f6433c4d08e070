//! Rayon's current pool with the `threads` feature, and the calling thread without it, or if the
//! system gives no threads.

use crate::error::Result;

pub(crate) fn count() -> usize {
    #[cfg(feature = "threads")]
    return gridlab_support::thread_count();
    #[cfg(not(feature = "threads"))]
    1
}

pub(crate) fn join(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    /// Not generic, so that rayon's part is compiled once.
    fn both(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
        #[cfg(feature = "threads")]
        if count() > 1 {
            rayon_core::join(first, second);
            return;
        }
        first();
        second();
    }
    let (mut first, mut second) = (Some(first), Some(second));
    both(&mut || first.take().map_or((), |work| work()), &mut || {
        second.take().map_or((), |work| work())
    });
}

/// Runs `work` inside the pool, where the threads stay awake from one [`join`] to the next.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    fn enter(work: &mut (dyn FnMut() + Send)) {
        #[cfg(feature = "threads")]
        if count() > 1 {
            return rayon_core::scope(|_| work());
        }
        work();
    }
    let (mut work, mut result) = (Some(work), None);
    enter(&mut || result = work.take().map(|work| work()));
    result.expect("the work has been done")
}

/// Whether the second half of some [`join`] of this thread's still waits to be taken.
pub(crate) fn has_work_on_offer() -> bool {
    #[cfg(feature = "threads")]
    return rayon_core::current_thread_has_pending_tasks().unwrap_or(true);
    #[cfg(not(feature = "threads"))]
    true
}

/// Asked every few milliseconds of work. It gives [`Error::Cancelled`](crate::Error) to stop that.
pub(crate) type Watch<'a> = dyn FnMut() -> Result<()> + 'a;

/// Has each member work on a thread of its own, the first on this one. Only this thread may call
/// `watch`, so it goes on doing that until all are done, and passes its answer on to the others.
#[cfg(feature = "census")]
pub(crate) fn crew<M: Send>(
    members: &mut [M],
    watch: &mut Watch<'_>,
    work: &(dyn Fn(&mut M, &mut Watch<'_>) -> Result<()> + Sync),
) -> Result<()> {
    #[cfg(feature = "threads")]
    if let [first, others @ ..] = members
        && !others.is_empty()
    {
        use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

        let (is_stopped, busy, caller) =
            (&AtomicBool::new(false), &AtomicUsize::new(0), &std::thread::current());
        let mut results: Vec<_> = others.iter().map(|_| Ok(())).collect();
        let own = rayon_core::in_place_scope(|scope| {
            for (member, result) in others.iter_mut().zip(&mut results) {
                scope.spawn(move |_| {
                    busy.fetch_add(1, SeqCst);
                    let go_on = &mut || {
                        if is_stopped.load(SeqCst) { Err(crate::Error::Cancelled) } else { Ok(()) }
                    };
                    // A panic must not leave the caller waiting. The scope passes it on.
                    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                        work(member, go_on)
                    }));
                    busy.fetch_sub(1, SeqCst);
                    caller.unpark();
                    *result = outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                });
            }
            let mut own = work(first, watch);
            while own.is_ok() && busy.load(SeqCst) > 0 {
                std::thread::park_timeout(std::time::Duration::from_millis(50));
                own = if busy.load(SeqCst) > 0 { watch() } else { Ok(()) };
            }
            is_stopped.store(own.is_err(), SeqCst);
            own
        });
        return own.and(results.into_iter().collect());
    }
    members.iter_mut().try_for_each(|member| work(member, watch))
}
