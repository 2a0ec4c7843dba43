//! What stays connected when several nodes change at once, without visiting the rest.
//!
//! Lifting those nodes out breaks the tree into a few runs of numbers, each connected within
//! itself. The runs are then joined again by the links that remain.

use super::links::Links;
use super::tree::{ROOT, Tree};
use crate::grid::Grid;
use core::ops::Range;
use smallvec::SmallVec;

/// Up to this length, reading a run's own links is quicker than looking for links that enter it.
const SHORT_RUN: usize = 512;
/// Checking more runs than this for a reason to split a span costs more than splitting it.
const MOST_RUNS_CHECKED: usize = 32;

#[derive(Clone, Copy, Default)]
struct Run {
    start: u32,
    /// An earlier run that this one is joined to, or itself.
    leader: u32,
    /// The run that holds the parent of `start`. Back links lead only to runs on this chain.
    above: u32,
    /// Whether this is a lifted node, whose old links no longer count.
    lifted: bool,
    /// Whether all its links have been followed, in both directions.
    settled: bool,
}

pub(super) struct Pieces<'a, G> {
    grid: &'a G,
    links: &'a Links,
    tree: &'a Tree,
    runs: SmallVec<[Run; 256]>,
}

impl<'a, G: Grid> Pieces<'a, G> {
    pub(super) fn new(grid: &'a G, links: &'a Links, tree: &'a Tree, lifted: &[u32]) -> Self {
        let mut pieces = Self { grid, links, tree, runs: SmallVec::new() };
        let runs = &mut pieces.runs;
        let mut cut =
            |start, lifted| runs.push(Run { start, lifted, settled: lifted, ..Run::default() });
        cut(ROOT, false);
        for &number in lifted {
            cut(number, true);
            cut(number + 1, false);
            tree.branches(number).for_each(|branch| cut(branch.end, false));
        }
        runs.sort_unstable_by_key(|run| (run.start, !run.lifted));
        runs.dedup_by_key(|run| run.start);
        runs.retain(|run| run.start < tree.node(ROOT).end);
        for run in 0..pieces.runs.len() {
            pieces.runs[run].leader = run as u32;
            pieces.runs[run].above = pieces.run_of(tree.node(pieces.runs[run].start).parent) as u32;
        }
        pieces
    }

    /// Restores a link of a lifted node.
    pub(super) fn link(&mut self, a: u32, b: u32) {
        self.join(self.run_of(a), self.run_of(b));
    }

    /// The runs that no longer reach the root, in order.
    pub(super) fn lost(&mut self) -> impl Iterator<Item = Range<u32>> {
        // The quick pass joins most runs, which leaves the thorough one little to look for.
        for thorough in [false, true] {
            for run in 1..self.runs.len() {
                if !self.runs[run].settled {
                    self.follow(run, self.tree.node(self.runs[run].start).parent);
                    self.follow_back_links(run, thorough);
                }
            }
        }
        for run in 1..self.runs.len() {
            self.runs[run].leader = self.leader(run) as u32;
        }
        (1..self.runs.len()).filter(|&run| self.runs[run].leader != 0).map(|run| self.numbers(run))
    }

    fn follow_back_links(&mut self, run: usize, thorough: bool) {
        if thorough && !self.may_join(run, 0, run) && self.leader(run) == 0 {
            return;
        }
        let (tree, numbers) = (self.tree, self.numbers(run));
        tree.back_links.explore(tree.back_links_of(numbers.clone()), |lowest, highest| {
            lowest < numbers.start && {
                let (first, last) = (self.follow(run, lowest), self.follow(run, highest));
                thorough && self.may_join(run, first, last)
            }
        });
    }

    /// Whether a link from `run` to a run between `first` and `last` could still be news.
    fn may_join(&mut self, run: usize, first: usize, last: usize) -> bool {
        let mut other = last;
        for _ in 0..MOST_RUNS_CHECKED {
            other = self.runs[other].above as usize;
            if other <= first {
                return false;
            }
            if !self.runs[other].settled && self.leader(other) != self.leader(run) {
                if self.numbers(other).len() > SHORT_RUN {
                    return true;
                }
                self.settle(other);
            }
        }
        true
    }

    fn settle(&mut self, run: usize) {
        let (tree, numbers) = (self.tree, self.numbers(run));
        for cell in numbers.clone().map(|number| tree.node(number).cell as usize) {
            self.links.visit(self.grid, cell, |other| {
                if let Some(target) = tree.number(other).filter(|at| !numbers.contains(at)) {
                    self.follow(run, target);
                }
            });
        }
        // The root is no cell, so only back links lead to it.
        if tree.back_links.targets[tree.back_links_of(numbers)].contains(&ROOT) {
            self.join(run, 0);
        }
        self.runs[run].settled = true;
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
