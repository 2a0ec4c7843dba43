//! An exact priority queue for integer keys that mostly grow a little at a time.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

const BUCKETS: usize = 64 * 64;
const END: u32 = u32::MAX;

/// Keys just above the last one popped go to a ring of last-in-first-out buckets, one for each
/// key, found through two levels of bits. Any other key goes to a heap.
///
/// With `KEEPS`, items are numbered as they are pushed and can be read until the next reset.
/// Otherwise their room is used again.
#[derive(Clone, Debug)]
pub(crate) struct Queue<T, const KEEPS: bool = false> {
    /// The ring holds keys from here on.
    floor: u64,
    /// One bit for each nonzero word of `occupied`.
    summary: u64,
    occupied: [u64; 64],
    /// The top slot of each bucket. Meaningless unless the bucket is occupied.
    tops: Vec<u32>,
    /// Linked lists of an item and the slot below it.
    slots: Vec<(T, u32)>,
    free: u32,
    outliers: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<T, const KEEPS: bool> Default for Queue<T, KEEPS> {
    fn default() -> Self {
        Self {
            floor: 0,
            summary: 0,
            occupied: [0; 64],
            tops: Vec::new(),
            slots: Vec::new(),
            free: END,
            outliers: BinaryHeap::new(),
        }
    }
}

impl<T: Copy> Queue<T, true> {
    #[inline(always)]
    pub(crate) fn item(&self, number: u32) -> T {
        self.slots[number as usize].0
    }

    pub(crate) fn items(&self) -> impl ExactSizeIterator<Item = &T> {
        self.slots.iter().map(|slot| &slot.0)
    }
}

impl<T: Copy, const KEEPS: bool> Queue<T, KEEPS> {
    /// Empties the queue, to expect keys from `floor` on. Must precede the first push.
    #[inline]
    pub(crate) fn reset(&mut self, floor: u64) {
        self.tops.resize(BUCKETS, END);
        while self.summary != 0 {
            self.occupied[self.summary.trailing_zeros() as usize % 64] = 0;
            self.summary &= self.summary - 1;
        }
        self.slots.clear();
        self.outliers.clear();
        (self.floor, self.free) = (floor, END);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u64, item: T) {
        if key < self.floor || key - self.floor >= BUCKETS as u64 {
            let slot = self.store(item, END);
            return self.push_outlier(key, slot);
        }
        let bucket = key as usize % BUCKETS;
        let (word, bit) = (&mut self.occupied[bucket / 64], 1 << (bucket % 64));
        let below = core::hint::select_unpredictable(*word & bit != 0, self.tops[bucket], END);
        *word |= bit;
        self.summary |= 1 << (bucket / 64);
        self.tops[bucket] = self.store(item, below);
    }

    #[inline(always)]
    fn store(&mut self, item: T, below: u32) -> u32 {
        if !KEEPS && let Some(slot) = self.slots.get_mut(self.free as usize) {
            let (_, next_free) = core::mem::replace(slot, (item, below));
            core::mem::replace(&mut self.free, next_free)
        } else {
            let slot = self.slots.len() as u32;
            self.slots.push((item, below));
            slot
        }
    }

    #[inline(never)]
    fn push_outlier(&mut self, key: u64, slot: u32) {
        self.outliers.push(Reverse((key, slot)));
    }

    /// The item with the lowest key.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        let (key, number) = self.pop_number()?;
        let slot = &mut self.slots[number as usize];
        if !KEEPS {
            slot.1 = core::mem::replace(&mut self.free, number);
        }
        Some((key, slot.0))
    }

    /// The lowest key, and the number of its item.
    #[inline(always)]
    pub(crate) fn pop_number(&mut self) -> Option<(u64, u32)> {
        if self.summary == 0 {
            return self.pop_outlier();
        }
        let bucket = self.first_bucket();
        let key = self.floor + (bucket.wrapping_sub(self.floor as usize) % BUCKETS) as u64;
        if self.outliers.peek().is_some_and(|outlier| outlier.0.0 < key) {
            return self.pop_outlier();
        }
        self.floor = key;
        let top = &mut self.tops[bucket];
        let (slot, below) = (*top, self.slots[*top as usize].1);
        *top = below;
        let word = &mut self.occupied[bucket / 64];
        *word ^= u64::from(below == END) << (bucket % 64);
        self.summary ^= u64::from(*word == 0) << (bucket / 64);
        Some((key, slot))
    }

    /// The item with the lowest key in the ring.
    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<T> {
        (self.summary != 0).then(|| self.slots[self.tops[self.first_bucket()] as usize].0)
    }

    #[inline(never)]
    fn pop_outlier(&mut self) -> Option<(u64, u32)> {
        let Reverse((key, slot)) = self.outliers.pop()?;
        self.floor = self.floor.max(key);
        Some((key, slot))
    }

    /// The first occupied bucket round the ring from the floor.
    #[inline(always)]
    fn first_bucket(&self) -> usize {
        let start = self.floor as usize % BUCKETS;
        let ahead = self.occupied[start / 64] & (u64::MAX << (start % 64));
        let later = start / 64 + 1;
        let next = (later + self.summary.rotate_right(later as u32).trailing_zeros() as usize) % 64;
        let (word, bits) = core::hint::select_unpredictable(
            ahead != 0,
            (start / 64, ahead),
            (next, self.occupied[next]),
        );
        word * 64 + bits.trailing_zeros() as usize % 64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_the_lowest_key_whatever_was_pushed() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut queue = Queue::<_>::default();
        for spread in [3, 100, 5000, 100_000] {
            queue.reset(7);
            let (mut waiting, mut last) = (Vec::new(), 0_u64);
            for item in 0..5000 {
                let key = (last + random.u64(..spread)).saturating_sub(spread / 10);
                queue.push(key, item);
                waiting.push((key, item));
                while random.u8(..100) < 45 && !waiting.is_empty() {
                    let popped = queue.pop().unwrap();
                    last = waiting.iter().min().unwrap().0;
                    assert_eq!(popped.0, last);
                    waiting.swap_remove(waiting.iter().position(|&w| w == popped).unwrap());
                }
            }
            assert_eq!(core::iter::from_fn(|| queue.pop()).count(), waiting.len());
        }
    }
}
