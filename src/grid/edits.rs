//! A bounded record of recent edits, so that whatever was derived from a grid can catch up.

use crate::values::Pos;
use alloc::collections::VecDeque;
use core::sync::atomic::{AtomicUsize, Ordering};

/// One state of one grid. Equal revisions mean equal cells, even between clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    /// The grid value that made the last edit. Clones that diverge differ here.
    author: usize,
    edits: u64,
}

#[derive(Debug)]
pub(super) struct EditLog {
    author: usize,
    current: Revision,
    /// Each edited cell, with the author of the revision before that edit.
    recent: VecDeque<(Pos, usize)>,
    capacity: usize,
}

fn new_author() -> usize {
    static AUTHORS: AtomicUsize = AtomicUsize::new(0);
    AUTHORS.fetch_add(1, Ordering::Relaxed)
}

impl EditLog {
    /// Past one edit for every 64 cells a rebuild is as quick as a repair, so no more are kept.
    pub(super) fn new(cells: usize) -> Self {
        let author = new_author();
        let capacity = (cells / 64).clamp(64, 1 << 16).next_power_of_two();
        Self { author, current: Revision { author, edits: 0 }, recent: VecDeque::new(), capacity }
    }

    #[inline]
    pub(super) fn revision(&self) -> Revision {
        self.current
    }

    pub(super) fn record(&mut self, pos: Pos) {
        if self.recent.len() == self.capacity {
            self.recent.pop_front();
        }
        self.recent.reserve_exact(self.capacity - self.recent.len());
        self.recent.push_back((pos, self.current.author));
        self.current = Revision { author: self.author, edits: self.current.edits + 1 };
    }

    /// The cells edited since `then`, or `None` if that is not a recent ancestor of this grid.
    pub(super) fn since(&self, then: Revision) -> Option<impl ExactSizeIterator<Item = Pos>> {
        let missed = usize::try_from(self.current.edits.checked_sub(then.edits)?).ok()?;
        let first = self.recent.len().checked_sub(missed)?;
        let author = self.recent.get(first).map_or(self.current.author, |edit| edit.1);
        (author == then.author).then(|| self.recent.range(first..).map(|edit| edit.0))
    }
}

impl Clone for EditLog {
    fn clone(&self) -> Self {
        Self { author: new_author(), recent: self.recent.clone(), ..*self }
    }
}
