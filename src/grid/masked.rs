use super::Grid;
use crate::values::{Bounds, Pos};

/// A grid's bounds and moves under other walls, to ask the step rules about a map that was or
/// might be. Only for grids that are nothing but costs.
pub(crate) struct Masked<'a, G: ?Sized, F> {
    pub(crate) grid: &'a G,
    pub(crate) is_open: F,
}

impl<G: Grid + ?Sized, F: Fn(Pos) -> bool> Grid for Masked<'_, G, F> {
    type Topology = G::Topology;

    #[inline]
    fn bounds(&self) -> Bounds {
        self.grid.bounds()
    }

    #[inline]
    fn topology(&self) -> &G::Topology {
        self.grid.topology()
    }

    #[inline]
    fn cost(&self, pos: Pos) -> u8 {
        (self.is_open)(pos).into()
    }
}
