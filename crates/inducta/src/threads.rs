//! The pool of threads, kept small enough for any cap on the address space (`ulimit -v`).
//!
//! A thread reserves far more than it usually touches: its stack, an arena of the allocator, and room
//! for a Prolog search that runs away. Results never depend on the threads, so using fewer is safe.

use std::num::NonZeroUsize;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Searches recurse once for each variable of a clause, and clauses can have thousands.
const STACK_BYTES: usize = 64 << 20;

/// The address space that each thread may come to need, with its share of the data.
const BYTES_PER_THREAD: u64 = 768 << 20;

/// A pool of the `wanted` size, or with a thread for each core.
pub(crate) fn pool(wanted: Option<usize>) -> Result<ThreadPool, ThreadPoolBuildError> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let wanted = wanted.filter(|&threads| threads > 0);
    let threads = address_space().map_or(wanted.unwrap_or(0), |bytes| {
        wanted.unwrap_or_else(cores).min((bytes / BYTES_PER_THREAD) as usize).max(1)
    });
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
