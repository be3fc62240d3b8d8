//! Shares work among the cores. Callers cut it into tasks by its size alone, and no task sees what
//! another writes, so the bits do not depend on how many threads there are.

/// Does every task, each with any one of `scratch`, which grows to the number of threads.
/// A single task is done on the spot.
#[inline]
pub(crate) fn share_with<W: Default + Send, T>(
    scratch: &mut Vec<W>,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let threads = if tasks.len() > 1 { available().min(tasks.len()) } else { 1 };
    if scratch.len() < threads {
        scratch.resize_with(threads, W::default);
    }
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    if threads > 1 {
        let queue = std::sync::Mutex::new(tasks);
        let drain = |scratch: &mut W| {
            while let Some(task) = queue.lock().ok().and_then(|mut tasks| tasks.next()) {
                work(scratch, task);
            }
        };
        // This thread starts at once, while the others wake.
        let (own, others) = scratch[..threads].split_at_mut(1);
        return rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|scratch| scope.spawn(|_| drain(scratch)));
            drain(&mut own[0]);
        });
    }
    tasks.for_each(|task| work(&mut scratch[0], task));
}

/// The same, for tasks that need no scratch memory.
#[inline]
pub(crate) fn share<T>(tasks: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    share_with(&mut Vec::new(), tasks, |(), task| work(task));
}

#[cfg(all(feature = "threads", not(target_family = "wasm")))]
fn available() -> usize {
    // A forked process inherits the pool without its threads, and would wait for them for ever.
    static OWNER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    let process = std::process::id();
    if *OWNER.get_or_init(|| process) == process { rayon::current_num_threads() } else { 1 }
}

#[cfg(not(all(feature = "threads", not(target_family = "wasm"))))]
fn available() -> usize {
    1
}
