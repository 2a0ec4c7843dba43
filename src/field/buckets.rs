//! A queue for Dijkstra's algorithm that orders cells only to within a step.
//!
//! No step can improve a cell in its own bucket, so their order does not matter. Where a portal
//! or a step is shorter than a bucket is wide, the improved cell is simply queued again.

use crate::values::{Cost, Pos};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, ops::Range};

/// The distances that share a bucket differ only in this many bits.
const WIDTH_BITS: u32 = Cost::ONE.0.ilog2();
const BUCKETS: usize = 4096;
/// Buckets are lists of chunks from one pool, so memory follows the number of cells waiting.
const CHUNK: usize = 64;

/// A cell, and enough of its distance to tell whether that has improved since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Waiting {
    pub(super) pos: Pos,
    stamp: u32,
}

impl Waiting {
    #[inline(always)]
    pub(super) fn is_current(self, distance: u64) -> bool {
        self.stamp == distance as u32
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// The ring holds buckets from this one on, and `beyond` the rest.
    floor: u64,
    /// The slot after each bucket's last cell; 0 if it has none.
    ends: Vec<u32>,
    /// One bit for each bucket that has cells.
    occupied: Vec<u64>,
    slots: Vec<Waiting>,
    /// For each chunk, what its bucket's end was before it.
    earlier_ends: Vec<u32>,
    free_chunks: Vec<u32>,
    /// The chunk that the caller is reading.
    lent: Option<u32>,
    beyond: BinaryHeap<Reverse<(u64, Pos)>>,
}

impl Buckets {
    /// Empties the queue. Must precede the first push.
    pub(super) fn reset(&mut self) {
        if self.ends.is_empty() || self.occupied.iter().any(|&word| word != 0) {
            self.ends.clear();
            self.ends.resize(BUCKETS, 0);
            self.occupied.clear();
            self.occupied.resize(BUCKETS / 64, 0);
        }
        self.earlier_ends.clear();
        self.free_chunks.clear();
        self.beyond.clear();
        (self.floor, self.lent) = (0, None);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, pos: Pos, distance: u64) {
        let key = self.floor.max(distance >> WIDTH_BITS);
        if key - self.floor >= BUCKETS as u64 {
            return self.push_beyond(pos, distance);
        }
        let bucket = key as usize % BUCKETS;
        let mut end = self.ends[bucket] as usize;
        if end.is_multiple_of(CHUNK) {
            end = self.add_chunk(bucket);
        }
        self.ends[bucket] = end as u32 + 1;
        self.slots[end] = Waiting { pos, stamp: distance as u32 };
    }

    #[cold]
    fn push_beyond(&mut self, pos: Pos, distance: u64) {
        self.beyond.push(Reverse((distance, pos)));
    }

    /// Returns the chunk's first slot.
    #[cold]
    fn add_chunk(&mut self, bucket: usize) -> usize {
        let chunk = self.free_chunks.pop().map_or(self.earlier_ends.len(), |chunk| chunk as usize);
        if chunk == self.earlier_ends.len() {
            self.earlier_ends.push(0);
            self.slots.resize(self.slots.len().max((chunk + 1) * CHUNK), Waiting::default());
        }
        self.earlier_ends[chunk] = self.ends[bucket];
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        chunk * CHUNK
    }

    /// The slots of some of the nearest cells, to [`read`](Self::read) until the next call.
    pub(super) fn take(&mut self) -> Option<Range<usize>> {
        self.free_chunks.extend(self.lent.take());
        if self.ends[self.floor as usize % BUCKETS] == 0 {
            self.advance()?;
        }
        let bucket = self.floor as usize % BUCKETS;
        let end = self.ends[bucket] as usize;
        let chunk = (end - 1) / CHUNK;
        (self.ends[bucket], self.lent) = (self.earlier_ends[chunk], Some(chunk as u32));
        self.occupied[bucket / 64] ^= u64::from(self.ends[bucket] == 0) << (bucket % 64);
        Some(chunk * CHUNK..end)
    }

    #[inline(always)]
    pub(super) fn read(&self, slot: usize) -> Waiting {
        self.slots[slot]
    }

    /// Raises the floor to the next bucket that has cells, if there is one.
    fn advance(&mut self) -> Option<()> {
        let mut next = self.floor;
        self.floor = loop {
            let ahead = self.occupied[next as usize % BUCKETS / 64] >> (next % 64);
            if ahead != 0 {
                break next + u64::from(ahead.trailing_zeros());
            }
            next = (next | 63) + 1;
            if next >= self.floor + BUCKETS as u64 {
                break self.beyond.peek()?.0.0 >> WIDTH_BITS;
            }
        };
        while let Some(&Reverse((distance, pos))) = self.beyond.peek()
            && (distance >> WIDTH_BITS) - self.floor < BUCKETS as u64
        {
            self.beyond.pop();
            self.push(pos, distance);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_every_cell_once_and_the_lowest_bucket_first() {
        let (mut random, mut queue) = (fastrand::Rng::with_seed(1), Buckets::default());
        for spread in [50, 1000, 600_000, 1 << 40] {
            queue.reset();
            let (mut distances, mut last, mut taken) = (alloc::vec![0], 0, 0);
            queue.push(Pos::new(0, 0), 0);
            while let Some(slots) = queue.take() {
                for waiting in slots.map(|slot| queue.read(slot)).collect::<Vec<_>>() {
                    let distance = distances[waiting.pos.x as usize];
                    assert!(waiting.is_current(distance) && distance >> WIDTH_BITS >= last);
                    (last, taken) = (distance >> WIDTH_BITS, taken + 1);
                    for _ in 0..if distances.len() < 20_000 { random.u8(1..4) } else { 0 } {
                        distances.push(distance + random.u64(..spread));
                        let newest = distances.len() - 1;
                        queue.push(Pos::new(newest as i32, 0), distances[newest]);
                    }
                }
            }
            assert_eq!(taken, distances.len());
            queue.push(Pos::new(0, 0), last << WIDTH_BITS);
        }
    }
}
