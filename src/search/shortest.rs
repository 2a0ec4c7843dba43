//! The shortest length found to each jump point, in a table small enough to stay in the cache.
//!
//! Cells share entries, and a newcomer takes over. Forgetting a length only costs a repeated
//! expansion, and the table doubles as a search grows, until no two cells share.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

const FIRST_SIZE: usize = 1 << 13;
const ENTRIES_PER_NODE: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Shortest {
    /// A cell and its length. Cell 0 is never open.
    entries: Vec<(u32, u32)>,
    /// One less than the number of entries in use.
    mask: usize,
}

impl Shortest {
    /// Starts on a map of so many cells. `noted` are all those of the last search.
    #[inline]
    pub(super) fn reset(&mut self, noted: impl Iterator<Item = u32>, cells: usize) {
        noted.for_each(|cell| self.entries[cell as usize & self.mask] = (0, 0));
        self.mask = FIRST_SIZE.min(cells.next_power_of_two()) - 1;
        self.entries.resize(self.entries.len().max(self.mask + 1), (0, 0));
    }

    #[inline(always)]
    pub(super) fn of(&self, cell: u32) -> u32 {
        let (holder, length) = self.entries[cell as usize & self.mask];
        select_unpredictable(holder == cell, length, u32::MAX)
    }

    #[inline(always)]
    pub(super) fn note(&mut self, cell: u32, length: u32) {
        self.entries[cell as usize & self.mask] = (cell, length);
    }

    /// Makes room for so many nodes, on a map of so many cells.
    pub(super) fn grow(&mut self, nodes: usize, cells: usize) {
        while self.mask < (nodes * ENTRIES_PER_NODE).min(cells - 1) {
            let size = self.mask + 1;
            self.entries.resize(self.entries.len().max(2 * size), (0, 0));
            let (low, high) = self.entries.split_at_mut(size);
            for (low, high) in low.iter_mut().zip(high).filter(|pair| pair.0.0 as usize & size != 0)
            {
                *high = core::mem::take(low);
            }
            self.mask += size;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_every_length_and_ends_the_sharing() {
        let (mut shortest, cells) = (Shortest::default(), 5 * FIRST_SIZE);
        let (first, rival) = (7 + 3 * FIRST_SIZE as u32, 7 + FIRST_SIZE as u32);
        shortest.reset([].into_iter(), cells);
        shortest.note(rival, 10);
        shortest.note(first, 20);
        assert_eq!([shortest.of(first), shortest.of(rival)], [20, u32::MAX]);

        shortest.grow(cells, cells);
        shortest.note(rival, 30);
        assert_eq!([shortest.of(first), shortest.of(rival)], [20, 30]);

        shortest.reset([first, rival].into_iter(), cells);
        assert!(shortest.entries.iter().all(|&entry| entry == (0, 0)));
    }
}
