//! Counts this thread's allocations.

/// How many times `work` allocates or grows an allocation.
pub fn count(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// The most bytes that `work` holds at once.
pub fn peak_bytes(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}
