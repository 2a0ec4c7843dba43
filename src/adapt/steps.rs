//! Rules that leave the cells alone and change the steps between them.

use super::adapted::Rule;
use crate::grid::{Grid, Portals};
use crate::values::{Cost, Error, Pos};
use alloc::borrow::Cow;

#[derive(Clone, Copy, Debug)]
pub struct Occupied<F>(pub(super) F);

impl<G: Grid, F: Fn(Pos) -> bool> Rule<G> for Occupied<F> {
    const KEEPS_COSTS: bool = true;

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        if self.0(to) { None } else { grid.surcharge(from, to) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tolls<F>(pub(super) F);

impl<G: Grid, F: Fn(Pos) -> Cost> Rule<G> for Tolls<F> {
    const KEEPS_COSTS: bool = true;

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        Some(grid.surcharge(from, to)? + self.0(to))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StepRule<F>(pub(super) F);

impl<G: Grid, F: Fn(Pos, Pos) -> Option<Cost>> Rule<G> for StepRule<F> {
    const KEEPS_COSTS: bool = true;

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        Some(grid.surcharge(from, to)? + self.0(from, to)?)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ThinWalls<F>(pub(super) F);

impl<G: Grid, F: Fn(Pos, Pos) -> bool> Rule<G> for ThinWalls<F> {
    const KEEPS_COSTS: bool = true;

    #[inline]
    fn thin_wall(&self, grid: &G, a: Pos, b: Pos) -> bool {
        self.0(a, b) || self.0(b, a) || grid.thin_wall(a, b)
    }
}

/// All of a grid's portals: the new ones, and those that it already had.
#[derive(Clone, Debug)]
pub struct Linked<'p>(Cow<'p, Portals>);

impl<'p> Linked<'p> {
    pub(super) fn new(grid: &impl Grid, added: &'p Portals) -> Result<Self, Error> {
        for portal in added.as_slice() {
            grid.bounds().check(portal.from)?;
            grid.bounds().check(portal.to)?;
        }
        let Some(own) = grid.portals() else { return Ok(Self(Cow::Borrowed(added))) };
        let all = own.as_slice().iter().chain(added.as_slice());
        Ok(Self(Cow::Owned(Portals::new(all.map(|portal| (portal.from, portal.to, portal.cost)))?)))
    }
}

impl<G: Grid> Rule<G> for Linked<'_> {
    const KEEPS_COSTS: bool = true;

    #[inline]
    fn portals<'a>(&'a self, _grid: &'a G) -> Option<&'a Portals> {
        Some(&self.0)
    }
}
