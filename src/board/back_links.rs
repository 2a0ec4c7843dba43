//! The links that a depth-first tree leaves out, indexed so that long runs can be skipped.

use alloc::vec::Vec;
use core::ops::Range;
use smallvec::SmallVec;

const BLOCK: usize = 16;

#[derive(Clone, Default)]
pub(super) struct BackLinks {
    /// The ancestor that each link leads to, in the order of the nodes that they leave.
    pub(super) targets: Vec<u32>,
    /// A binary heap of the lowest and highest target, whose leaves are the whole blocks.
    spans: Vec<(u32, u32)>,
}

impl BackLinks {
    /// Call once `targets` is complete.
    pub(super) fn index(&mut self) {
        let widen = |a: (u32, u32), b: (u32, u32)| (a.0.min(b.0), a.1.max(b.1));
        let blocks = self.targets.chunks_exact(BLOCK);
        let leaves = blocks.len();
        self.spans.clear();
        self.spans.resize(leaves, (0, 0));
        self.spans.extend(
            blocks.map(|block| block.iter().fold((u32::MAX, 0), |span, &to| widen(span, (to, to)))),
        );
        for span in (1..leaves).rev() {
            self.spans[span] = widen(self.spans[2 * span], self.spans[2 * span + 1]);
        }
    }

    /// Tells `visit` the lowest and highest target of runs that cover `links`. Where it returns
    /// true, the run is split and told again, down to single links.
    pub(super) fn explore(&self, links: Range<usize>, mut visit: impl FnMut(u32, u32) -> bool) {
        let leaves = self.spans.len() / 2;
        let (first, last) = (links.start.div_ceil(BLOCK), links.end / BLOCK);
        if first >= last {
            return self.each(links, &mut visit);
        }
        let mut pending = SmallVec::<[usize; 96]>::new();
        let (mut left, mut right) = (first + leaves, last + leaves);
        while left < right {
            pending.extend((left % 2 == 1).then_some(left));
            pending.extend((right % 2 == 1).then_some(right - 1));
            (left, right) = (left.div_ceil(2), right / 2);
        }
        while let Some(span) = pending.pop() {
            if visit(self.spans[span].0, self.spans[span].1) {
                match span.checked_sub(leaves) {
                    Some(block) => self.each(block * BLOCK..(block + 1) * BLOCK, &mut visit),
                    None => pending.extend([2 * span, 2 * span + 1]),
                }
            }
        }
        self.each(links.start..first * BLOCK, &mut visit);
        self.each(last * BLOCK..links.end, &mut visit);
    }

    #[inline]
    fn each(&self, links: Range<usize>, visit: &mut impl FnMut(u32, u32) -> bool) {
        for &target in &self.targets[links] {
            visit(target, target);
        }
    }
}
