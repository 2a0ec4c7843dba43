//! A slow flood from the far end of a search. If that end is walled in, the flood runs dry long
//! before the search has covered the map.

use crate::grid::{Grid, visit_steps_from, visit_steps_into};
use crate::values::Pos;
use alloc::vec::Vec;
use fixedbitset::FixedBitSet;

#[derive(Clone, Debug, Default)]
pub(super) struct Probe {
    seen: FixedBitSet,
    /// Row-major indices, in the order found.
    found: Vec<u32>,
    next: usize,
    state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    Flooding,
    Connected,
}

/// The end of the search that the probe floods from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goals,
}

impl Probe {
    /// Forgets the last search. The clearing waits until the probe is needed.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.state = State::Idle;
    }

    /// Floods `cells` further. True once no path can join `start` to the sorted `goals`.
    pub(super) fn proves_unreachable<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        (start, goals): (Pos, &[Pos]),
        end: End,
        cells: usize,
    ) -> bool {
        let (bounds, start) = (grid.bounds(), core::slice::from_ref(&start));
        let (near, far) = if end == End::Start { (start, goals) } else { (goals, start) };
        if self.state == State::Idle {
            self.found.drain(..).for_each(|index| self.seen.remove(index as usize));
            self.seen.grow(bounds.cell_count());
            (self.next, self.state) = (0, State::Flooding);
            near.iter().for_each(|&pos| self.find(grid, pos, far));
        }
        for _ in 0..cells {
            if self.state == State::Connected {
                return false;
            }
            let Some(&index) = self.found.get(self.next) else { return true };
            self.next += 1;
            let pos = bounds.pos_at(index as usize);
            match end {
                End::Start => visit_steps_from(grid, pos, |to, _| self.find(grid, to, far)),
                End::Goals => visit_steps_into(grid, pos, |from, _| self.find(grid, from, far)),
            }
        }
        false
    }

    #[inline]
    fn find<G: Grid + ?Sized>(&mut self, grid: &G, pos: Pos, far: &[Pos]) {
        if let Some(index) = grid.bounds().index_of(pos)
            && !self.seen.put(index)
        {
            self.found.push(index as u32);
            if far.binary_search(&pos).is_ok() {
                self.state = State::Connected;
            }
        }
    }
}
