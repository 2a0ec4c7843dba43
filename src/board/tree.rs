//! A depth-first tree of the cells that reach a destination.
//!
//! Nodes are numbered as they are found, so every subtree is a run of numbers. The root is no cell:
//! it stands for "arrived" and is linked to every destination.

use super::back_links::BackLinks;
use super::links::Links;
use crate::grid::Grid;
use alloc::vec::Vec;
use core::ops::Range;
use fixedbitset::FixedBitSet;

pub(super) const ROOT: u32 = 0;
const CUT_OFF: u32 = u32::MAX - 1;
const WALL: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) cell: u32,
    pub(super) parent: u32,
    /// The first number past the subtree.
    pub(super) end: u32,
    /// The lowest number that a back link from the subtree leads to.
    low: u32,
    first_back_link: usize,
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// Each cell's node, [`CUT_OFF`] or [`WALL`].
    numbers: Vec<u32>,
    nodes: Vec<Node>,
    pub(super) back_links: BackLinks,
}

impl Tree {
    pub(super) fn rebuild(&mut self, grid: &impl Grid, links: &Links, destinations: &FixedBitSet) {
        let blank = |pos| if grid.cost(pos) == 0 { WALL } else { CUT_OFF };
        grid.bounds().collect_into(&mut self.numbers, blank);
        self.back_links.targets.clear();
        self.nodes.clear();
        self.nodes.reserve_exact(self.numbers.len() + 1);
        self.nodes.push(Node { cell: 0, parent: ROOT, end: 1, low: ROOT, first_back_link: 0 });
        for cell in destinations.ones() {
            if self.numbers[cell] == CUT_OFF {
                self.grow(grid, links, destinations, cell);
            }
        }
        self.nodes[ROOT as usize].end = self.nodes.len() as u32;
        self.back_links.index();
    }

    /// Adds all that is connected to `first`. The parents serve as the stack.
    fn grow(&mut self, grid: &impl Grid, links: &Links, destinations: &FixedBitSet, first: usize) {
        let (numbers, targets) = (&mut self.numbers[..], &mut self.back_links.targets);
        let (mut parent, mut next) = (ROOT, Some(first));
        loop {
            while let Some(cell) = next.take() {
                let (number, first_back_link) = (self.nodes.len() as u32, targets.len());
                let mut low = number;
                numbers[cell] = number;
                if destinations.contains(cell) {
                    targets.push(ROOT);
                    low = ROOT;
                }
                links.visit(grid, cell, |other| match numbers[other] {
                    CUT_OFF => next = Some(other),
                    ancestor if ancestor < parent => {
                        targets.push(ancestor);
                        low = low.min(ancestor);
                    }
                    _ => {}
                });
                self.nodes.push(Node { cell: cell as u32, parent, end: 0, low, first_back_link });
                parent = number;
            }
            self.nodes[parent as usize].end = self.nodes.len() as u32;
            let finished = self.nodes[parent as usize];
            parent = finished.parent;
            if parent == ROOT {
                return;
            }
            let node = &mut self.nodes[parent as usize];
            node.low = node.low.min(finished.low);
            links.visit(grid, node.cell as usize, |other| {
                if numbers[other] == CUT_OFF {
                    next = Some(other);
                }
            });
        }
    }

    /// The node of a cell that is open and reaches a destination.
    #[inline]
    pub(super) fn number(&self, cell: usize) -> Option<u32> {
        Some(self.numbers[cell]).filter(|&number| number < CUT_OFF)
    }

    #[inline]
    pub(super) fn node(&self, number: u32) -> Node {
        self.nodes[number as usize]
    }

    /// The subtree of each child of a node.
    #[inline]
    pub(super) fn branches(&self, number: u32) -> impl Iterator<Item = Range<u32>> {
        let end = self.node(number).end;
        let branch = move |child: u32| (child < end).then(|| child..self.node(child).end);
        core::iter::successors(branch(number + 1), move |previous| branch(previous.end))
    }

    /// The subtrees whose only way to the root is through a node. It has some if it is a cut vertex.
    #[inline]
    pub(super) fn dependants(&self, number: u32) -> impl Iterator<Item = Range<u32>> {
        self.branches(number).filter(move |branch| self.node(branch.start).low >= number)
    }

    /// The back links that leave a run of nodes.
    #[inline]
    pub(super) fn back_links_of(&self, run: Range<u32>) -> Range<usize> {
        let all = self.back_links.targets.len();
        let first = |at: u32| self.nodes.get(at as usize).map_or(all, |node| node.first_back_link);
        first(run.start)..first(run.end)
    }
}
