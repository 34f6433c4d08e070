//! Starting rayon's global pool so that a system without threads to spare gets by with one.
//!
//! Left to itself, rayon panics if it cannot start its threads, and it can try only once. So both
//! cores ask here first, and leave rayon alone if the answer is 1.

use std::error::Error;
use std::sync::OnceLock;

use rayon_core::ThreadPoolBuilder;

static HAS_POOL: OnceLock<bool> = OnceLock::new();

/// Makes `pool` the global one, unless there is one already. Says whether there now is.
pub fn start_threads(pool: ThreadPoolBuilder) -> bool {
    // An error without a source only says that the program has started a pool of its own.
    *HAS_POOL.get_or_init(|| !pool.build_global().is_err_and(|error| error.source().is_some()))
}

/// How many threads can share some work. If this is 1, do not call rayon.
pub fn thread_count() -> usize {
    // On WebAssembly, rayon falls back to the calling thread by itself.
    let has_pool = HAS_POOL.get().copied().unwrap_or_else(|| {
        cfg!(target_family = "wasm")
            || rayon_core::current_thread_index().is_some()
            || start_threads(ThreadPoolBuilder::new())
    });
    if has_pool { rayon_core::current_num_threads() } else { 1 }
}
