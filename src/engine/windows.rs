//! Which windows are waiting to be swept, and which have been.

use super::queue::Queue;
use crate::grid::{CellLayout, PITCH};
use alloc::vec::Vec;

/// A window, by its place in the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Window {
    pub(crate) across: u32,
    pub(crate) down: u32,
}

impl Window {
    /// The stored column and row of its top left cell.
    #[inline(always)]
    pub(crate) fn corner(self) -> (usize, usize) {
        (self.across as usize * PITCH, self.down as usize * PITCH)
    }

    /// Its number, row by row, in a lattice so many windows wide.
    #[inline(always)]
    pub(super) fn index(self, windows_across: u32) -> usize {
        (self.down * windows_across + self.across) as usize
    }

    #[inline(always)]
    pub(super) fn beside(self, across: i32, down: i32) -> Self {
        Self {
            across: self.across.wrapping_add_signed(across),
            down: self.down.wrapping_add_signed(down),
        }
    }

    /// Calls `visit` with the windows that hold a cell, up to four. Some may be past the lattice.
    #[inline(always)]
    pub(super) fn visit_holders((column, row): (usize, usize), mut visit: impl FnMut(Self)) {
        let last = Self { across: (column / PITCH) as u32, down: (row / PITCH) as u32 };
        let (on_side, on_top) = (column % PITCH == 0, row % PITCH == 0);
        visit(last);
        if on_side {
            visit(last.beside(-1, 0));
        }
        if on_top {
            visit(last.beside(0, -1));
            if on_side {
                visit(last.beside(-1, -1));
            }
        }
    }
}

/// Bounds on the distances in a window that their neighbours there have yet to hear of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct News {
    pub(super) lowest: u32,
    pub(super) highest: u32,
    /// Whether the most urgent came over the left or the right border.
    pub(super) is_sideways: bool,
}

impl News {
    /// Any cell may have news.
    pub(crate) const ANY: Self = Self { lowest: 0, highest: u32::MAX, is_sideways: false };

    #[inline]
    pub(crate) fn of(distance: u64) -> Self {
        Self { lowest: distance as u32, highest: distance as u32, is_sideways: true }
    }
}

impl Default for News {
    /// No cell has news.
    fn default() -> Self {
        Self { lowest: u32::MAX, highest: 0, is_sideways: false }
    }
}

/// A window whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) window: Window,
    pub(super) news: News,
}

const UNTOUCHED: u32 = u32::MAX;
const IDLE: u32 = u32::MAX - 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Windows {
    /// The size of the lattice.
    size: (u32, u32),
    /// For a waiting window, the least that a path through its new distances can cost.
    keys: Vec<u32>,
    news: Vec<News>,
    /// Keys are ordered only down to this many bits.
    coarseness: u32,
    queue: Queue<Window>,
    pub(super) touched: Vec<Window>,
}

impl Windows {
    #[inline]
    pub(super) fn reset(&mut self, layout: &CellLayout, coarseness: u32) {
        for window in self.touched.drain(..) {
            self.keys[window.index(self.size.0)] = UNTOUCHED;
        }
        self.size = (layout.windows_across as u32, layout.windows_down as u32);
        self.keys.resize(layout.windows_across * layout.windows_down, UNTOUCHED);
        self.news.resize(self.keys.len(), News::default());
        self.coarseness = coarseness;
        self.queue.reset(0);
    }

    #[inline(always)]
    fn index(&self, window: Window) -> Option<usize> {
        let inside = window.across < self.size.0 && window.down < self.size.1;
        inside.then(|| window.index(self.size.0))
    }

    /// Records that a window's distances may change, without queueing it.
    #[inline]
    pub(super) fn touch(&mut self, window: Window) {
        if let Some(index) = self.index(window).filter(|&index| self.keys[index] == UNTOUCHED) {
            self.keys[index] = IDLE;
            self.touched.push(window);
        }
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, window: Window, key: u32, news: News) {
        let Some(index) = self.index(window) else { return };
        let (old, known) = (self.keys[index], &mut self.news[index]);
        let earlier = core::hint::select_unpredictable(old < IDLE, *known, news);
        *known = News {
            lowest: earlier.lowest.min(news.lowest),
            highest: earlier.highest.max(news.highest),
            is_sideways: if key < old { news.is_sideways } else { earlier.is_sideways },
        };
        if key < old {
            self.keys[index] = key;
            if old == UNTOUCHED {
                self.touched.push(window);
            }
            self.queue.push((key >> self.coarseness).into(), window);
        }
    }

    /// The waiting window with the lowest key, if that is below `bound`.
    #[inline(always)]
    pub(super) fn pop(&mut self, bound: u64) -> Option<Stop> {
        loop {
            let (rank, window) =
                self.queue.pop().filter(|next| next.0 << self.coarseness < bound)?;
            let key = &mut self.keys[window.index(self.size.0)];
            if u64::from(*key >> self.coarseness) == rank && u64::from(*key) < bound {
                *key = IDLE;
                return Some(Stop { window, news: self.news[window.index(self.size.0)] });
            }
        }
    }

    /// The next window, unless it is beside `other` and so likely to hear from it first.
    #[inline(always)]
    pub(super) fn pop_apart_from(&mut self, other: Window) -> Option<Stop> {
        let next = self.queue.peek()?;
        let gap = next.across.abs_diff(other.across) + next.down.abs_diff(other.down);
        if gap > 1 { self.pop(u64::MAX) } else { None }
    }

    /// Lets keys start again from zero. The queue must have been emptied.
    pub(super) fn rewind(&mut self) {
        self.queue.reset(0);
    }
}
