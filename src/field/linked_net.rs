//! Plain costs and their links as one net, for the routines that serve every kind of storage.

use super::links::{Link, Links, Passage};
use crate::engine::{Net, TileNet};
use crate::values::Pos;

pub(super) struct LinkedNet<'a, const N: usize> {
    pub(super) tiles: TileNet<'a, N>,
    pub(super) links: &'a Links,
}

impl<const N: usize> LinkedNet<'_, N> {
    #[inline(always)]
    fn seam(&self, cell: usize, way: u8) -> Option<&Link> {
        let mut links = self.links.at(cell).iter();
        links.find(
            |link| matches!(link.passage, Passage::Seam { direction, .. } if direction == way),
        )
    }

    #[inline(always)]
    fn portals(&self, cell: usize) -> impl Iterator<Item = &Link> {
        self.links.at(cell).iter().filter(|link| !matches!(link.passage, Passage::Seam { .. }))
    }
}

impl<const N: usize> Net for LinkedNet<'_, N> {
    #[inline(always)]
    fn index(&self, pos: Pos) -> Option<usize> {
        self.tiles.index(pos)
    }

    #[inline(always)]
    fn pos(&self, cell: usize) -> Pos {
        self.tiles.pos(cell)
    }

    #[inline(always)]
    fn is_open(&self, cell: usize) -> bool {
        self.tiles.is_open(cell)
    }

    #[inline(always)]
    fn directions(&self) -> u8 {
        self.tiles.directions()
    }

    #[inline(always)]
    fn step_from(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        match self.seam(cell, direction) {
            Some(link) => link.step_out(self.tiles.costs, &self.tiles.moves),
            None => self.tiles.step_from(cell, direction),
        }
    }

    #[inline(always)]
    fn step_into(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        match self.seam(cell, direction) {
            Some(link) => link.step_in(self.tiles.costs, &self.tiles.moves),
            None => self.tiles.step_into(cell, direction),
        }
    }

    #[inline(always)]
    fn portals_from(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        self.portals(cell).filter_map(|link| link.step_out(self.tiles.costs, &self.tiles.moves))
    }

    #[inline(always)]
    fn portals_into(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        self.portals(cell).filter_map(|link| link.step_in(self.tiles.costs, &self.tiles.moves))
    }
}
