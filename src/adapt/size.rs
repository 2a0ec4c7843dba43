//! Units that cover several cells. Nothing is cached, so edits to the map show at once.

use super::adapted::Rule;
use crate::grid::{Body, Grid, Shape};
use crate::values::{Cost, Pos};

#[derive(Clone, Copy, Debug)]
pub struct Size(pub(super) Shape);

/// A packed grid has no thin walls or surcharges to look for.
impl<G: Grid> Rule<G> for Size {
    const IS_BODY: bool = true;

    #[inline]
    fn cost(&self, grid: &G, anchor: Pos) -> u8 {
        let dearest = self.0.places(anchor).try_fold(0, |dearest: u8, cell| {
            let cost = grid.cost(cell?);
            (cost != 0).then_some(dearest.max(cost))
        });
        let is_split = || self.0.inner_sides(anchor).any(|(a, b)| grid.thin_wall(a, b));
        dearest.filter(|_| grid.packed().is_some() || !is_split()).unwrap_or(0)
    }

    #[inline]
    fn thin_wall(&self, grid: &G, a: Pos, b: Pos) -> bool {
        grid.packed().is_none() && self.0.moves(a, b).any(|(a, b)| grid.thin_wall(a, b))
    }

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        if grid.packed().is_some() {
            return Some(Cost::ZERO);
        }
        let dearer = |most: Cost, (from, to)| Some(most.max(grid.surcharge(from, to)?));
        self.0.moves(from, to).try_fold(Cost::ZERO, dearer)
    }

    #[inline]
    fn body<'a>(&'a self, grid: &'a G) -> Option<Body<'a, G::Topology>> {
        (self.0.size() > 1).then_some(Body { shape: &self.0, map: grid })
    }
}
