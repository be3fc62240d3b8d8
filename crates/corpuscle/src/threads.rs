//! Shares work among the cores. Callers cut it into tasks by its size alone, and no task sees what
//! another writes, so the bits do not depend on how many threads there are.
//!
//! Every `cost` is a rough count of nanoseconds, by which to tell whether waking a thread pays.

use crate::columns::LANES;

/// The most tasks whose results [`fold`] can hold.
const MOST_PARTS: usize = 64;

pub(crate) trait Tasks: DoubleEndedIterator + ExactSizeIterator + Send {}
impl<T: DoubleEndedIterator + ExactSizeIterator + Send> Tasks for T {}

/// How many of so many particles make one task.
#[inline]
pub(crate) fn part(particles: usize) -> usize {
    particles.div_ceil(MOST_PARTS).max(4096).next_multiple_of(LANES)
}

/// Does every task, each with any one of `scratch`, which grows to the number of threads.
#[inline]
pub(crate) fn share_with<W: Default + Send, T>(
    cost: usize,
    scratch: &mut Vec<W>,
    tasks: impl Tasks<Item = T>,
    work: impl Fn(&mut W, T) + Sync,
) {
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    if pool::pays(cost) {
        return pool::share(scratch, tasks, work);
    }
    let _ = cost;
    if scratch.is_empty() {
        scratch.push(W::default());
    }
    tasks.for_each(|task| work(&mut scratch[0], task));
}

/// The same, for tasks that need no scratch memory.
#[inline]
pub(crate) fn share<T>(cost: usize, tasks: impl Tasks<Item = T>, work: impl Fn(T) + Sync) {
    share_with(cost, &mut Vec::new(), tasks, |(), task| work(task));
}

/// Does tasks that were cut by [`part`], and combines their results in order.
#[inline]
pub(crate) fn fold<T, V: Copy + Send>(
    cost: usize,
    tasks: impl Tasks<Item = T>,
    work: impl Fn(T) -> V + Sync,
    start: V,
    combine: impl Fn(V, V) -> V,
) -> V {
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    if pool::pays(cost) {
        let results = &mut [start; MOST_PARTS][..tasks.len()];
        share(cost, tasks.zip(&mut *results), |(task, result)| *result = work(task));
        return results.iter().copied().fold(start, combine);
    }
    let _ = cost;
    tasks.map(work).fold(start, combine)
}

/// Runs a long job from inside the pool, where handing out tasks is several times cheaper, and
/// nobody waits for a thread that has not yet woken.
#[inline]
pub(crate) fn inside_pool<V: Send>(wanted: bool, job: impl FnOnce() -> V + Send) -> V {
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    if wanted && pool::size() > 1 {
        return rayon::scope(|_| job());
    }
    let _ = wanted;
    job()
}

#[cfg(all(feature = "threads", not(target_family = "wasm")))]
mod pool {
    use std::sync::{Mutex, OnceLock};

    const WORTH_INSIDE: usize = 20_000;
    const WORTH_OUTSIDE: usize = 200_000;

    pub fn size() -> usize {
        // A forked process inherits the pool without its threads, and would wait for them for ever.
        static OWNER: OnceLock<u32> = OnceLock::new();
        let process = std::process::id();
        if *OWNER.get_or_init(|| process) == process { rayon::current_num_threads() } else { 1 }
    }

    #[inline]
    pub fn pays(cost: usize) -> bool {
        cost >= WORTH_INSIDE
            && (cost >= WORTH_OUTSIDE || rayon::current_thread_index().is_some())
            && size() > 1
    }

    pub fn share<W: Default + Send, T>(
        scratch: &mut Vec<W>,
        tasks: impl super::Tasks<Item = T>,
        work: impl Fn(&mut W, T) + Sync,
    ) {
        let threads = rayon::current_num_threads().min(tasks.len()).max(1);
        scratch.resize_with(threads.max(scratch.len()), W::default);
        let queue = Mutex::new(tasks);
        // From opposite ends, so that a core mostly meets again what it has in its cache.
        let next = |own: bool| {
            let mut tasks = queue.lock().ok()?;
            if own { tasks.next() } else { tasks.next_back() }
        };
        let drain = |own: bool, scratch: &mut W| {
            while let Some(task) = next(own) {
                work(scratch, task);
            }
        };
        // This thread starts at once, while the others wake.
        let (own, others) = scratch[..threads].split_at_mut(1);
        rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|scratch| scope.spawn(|_| drain(false, scratch)));
            drain(true, &mut own[0]);
        });
    }
}
