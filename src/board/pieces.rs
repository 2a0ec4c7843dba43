//! What stays connected when several nodes change at once, without visiting the rest.
//!
//! Lifting those nodes out breaks the tree into a few runs of numbers, each connected within
//! itself. The runs are then joined again by the links that remain.

use super::tree::{ROOT, Tree};
use core::ops::Range;
use smallvec::SmallVec;

/// Looking through more runs than this for a reason to split a span costs more than splitting it.
const MOST_RUNS_CHECKED: usize = 32;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    /// An earlier run that this one is joined to, or itself.
    leader: u32,
    /// Whether this is a lifted node, whose old links no longer count.
    lifted: bool,
}

pub(super) struct Pieces<'a> {
    tree: &'a Tree,
    runs: SmallVec<[Run; 256]>,
}

impl<'a> Pieces<'a> {
    /// `lifted` is sorted.
    pub(super) fn new(tree: &'a Tree, lifted: &[u32]) -> Self {
        let mut runs = SmallVec::<[Run; 256]>::new();
        let mut cut = |start: u32, lifted: bool| runs.push(Run { start, leader: 0, lifted });
        cut(ROOT, false);
        for &number in lifted {
            cut(number, true);
            cut(number + 1, false);
            tree.branches(number).for_each(|branch| cut(branch.end, false));
        }
        runs.sort_unstable_by_key(|run| (run.start, !run.lifted));
        runs.dedup_by_key(|run| run.start);
        runs.retain(|run| run.start < tree.node(ROOT).end);
        runs.iter_mut().zip(0..).for_each(|(run, index)| run.leader = index);
        Self { tree, runs }
    }

    /// Restores a link of a lifted node.
    pub(super) fn link(&mut self, a: u32, b: u32) {
        self.join(self.run_of(a), self.run_of(b));
    }

    /// The runs that no longer reach the root, in order.
    pub(super) fn lost(&mut self) -> impl Iterator<Item = Range<u32>> {
        for run in 1..self.runs.len() {
            if !self.runs[run].lifted {
                self.follow(run, self.tree.node(self.runs[run].start).parent);
                self.follow_back_links(run);
            }
        }
        for run in 1..self.runs.len() {
            self.runs[run].leader = self.leader(run) as u32;
        }
        (1..self.runs.len()).filter(|&run| self.runs[run].leader != 0).map(|run| self.numbers(run))
    }

    fn follow_back_links(&mut self, run: usize) {
        let (tree, numbers) = (self.tree, self.numbers(run));
        tree.back_links.explore(tree.back_links_of(numbers.clone()), |lowest, highest| {
            if lowest >= numbers.start {
                return false;
            }
            let first = self.follow(run, lowest);
            if lowest == highest {
                return false;
            }
            let between = first + 1..self.follow(run, highest);
            between.len() > MOST_RUNS_CHECKED
                || between
                    .into_iter()
                    .any(|other| !self.runs[other].lifted && self.leader(other) != self.leader(run))
        });
    }

    /// Follows an old link from `run`, and returns the run that it leads to.
    #[inline]
    fn follow(&mut self, run: usize, target: u32) -> usize {
        let other = self.run_of(target);
        if !self.runs[other].lifted {
            self.join(run, other);
        }
        other
    }

    #[inline]
    fn run_of(&self, number: u32) -> usize {
        self.runs.partition_point(|run| run.start <= number) - 1
    }

    fn numbers(&self, run: usize) -> Range<u32> {
        let end = self.runs.get(run + 1).map_or(self.tree.node(ROOT).end, |next| next.start);
        self.runs[run].start..end
    }

    #[inline]
    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.runs[a.max(b)].leader = a.min(b) as u32;
    }

    #[inline]
    fn leader(&mut self, mut run: usize) -> usize {
        let runs = &mut self.runs[..];
        while runs[run].leader as usize != run {
            runs[run].leader = runs[runs[run].leader as usize].leader;
            run = runs[run].leader as usize;
        }
        run
    }
}
