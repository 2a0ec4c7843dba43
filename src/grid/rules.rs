//! The legal steps from and into a cell: along its links, and through portals.

use super::{Grid, Lattice, Link};
use crate::topology::{Direction, Topology, neighbours};
use crate::values::{Cost, Path, Pos};

/// A legal move out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The cell entered.
    pub to: Pos,
    /// What the move costs.
    pub cost: Cost,
}

/// The step from a cell in one direction, if it is legal. A unit may step out of a wall, but
/// never into one.
#[inline]
#[must_use]
pub fn step<G: Grid + ?Sized>(
    grid: &G,
    from: impl Into<Pos>,
    direction: Direction,
) -> Option<Step> {
    let from = Some(from.into()).filter(|&from| grid.bounds().contains(from))?;
    step_from(grid, from, direction).map(|(to, cost)| Step { to, cost })
}

/// Every legal step from a cell: in the topology's order, then through portals.
///
/// ```
/// use gridnav::{Pos, Square, TileGrid, grid};
///
/// let map = TileGrid::from_costs(2, 2, Square::Eight, &[1, 0, 3, 1])?;
/// let steps: Vec<_> = grid::steps(&map, (0, 0)).map(|s| (s.to, s.cost.to_f64())).collect();
/// assert_eq!(steps, [(Pos::new(0, 1), 3.0)]);
/// # Ok::<(), gridnav::Error>(())
/// ```
#[doc(alias = "neighbors", alias = "neighbours", alias = "successors")]
pub fn steps<G: Grid + ?Sized>(grid: &G, from: impl Into<Pos>) -> impl Iterator<Item = Step> {
    let from = from.into();
    let directions = (0..grid.topology().direction_count()).map(Direction);
    let portals = portals_from(grid, from).map(|(to, cost)| Step { to, cost });
    directions.filter_map(move |direction| step(grid, from, direction)).chain(portals)
}

/// The cost of the cheapest single step from one cell to another, or `None` if none is legal.
#[inline]
#[must_use]
pub fn step_cost<G: Grid + ?Sized>(
    grid: &G,
    from: impl Into<Pos>,
    to: impl Into<Pos>,
) -> Option<Cost> {
    cheapest_step(grid, &Lattice::of(grid), (from.into(), to.into()))
}

/// What it costs to walk through these cells, or `None` if a step is illegal.
#[inline]
pub(crate) fn walk_cost<G: Grid + ?Sized>(
    grid: &G,
    mut cells: impl Iterator<Item = Pos>,
) -> Option<Cost> {
    let (lattice, mut from, mut total) = (Lattice::of(grid), cells.next()?, Cost::ZERO);
    for to in cells {
        total += cheapest_step(grid, &lattice, (from, to))?;
        from = to;
    }
    Some(total)
}

#[inline(always)]
fn cheapest_step<G: Grid + ?Sized>(
    grid: &G,
    lattice: &Lattice,
    (from, to): (Pos, Pos),
) -> Option<Cost> {
    match lattice.link_between(from, to) {
        Some(link) if grid.portals().is_none_or(|portals| portals.leaving(from).is_empty()) => {
            link.price_out(grid)
        }
        _ => cheapest_of_all(grid, (from, to)),
    }
}

#[inline(never)]
fn cheapest_of_all<G: Grid + ?Sized>(grid: &G, (from, to): (Pos, Pos)) -> Option<Cost> {
    let walks = neighbours(grid.topology(), from)
        .filter(|&(_, neighbour)| neighbour == to)
        .filter_map(|(direction, _)| Some(step(grid, from, direction)?.cost));
    walks.chain(portals_from(grid, from).filter(|exit| exit.0 == to).map(|exit| exit.1)).min()
}

/// Whether a cell is on the map and has a neighbour that is not. A wrapped side is no edge. A
/// [large unit](crate::adapt::Adapt::with_size) is at the edge when any of its cells is.
#[inline]
#[must_use]
pub fn is_edge<G: Grid + ?Sized>(grid: &G, pos: impl Into<Pos>) -> bool {
    let pos = pos.into();
    let mut directions = (0..grid.topology().direction_count()).map(Direction);
    grid.bounds().contains(pos) && directions.any(|direction| leads_off_map(grid, pos, direction))
}

/// Whether a step would take any part of a unit off the map.
#[inline]
pub(crate) fn leads_off_map<G: Grid + ?Sized>(grid: &G, from: Pos, direction: Direction) -> bool {
    let topology = grid.topology();
    let leaves = |cell: Pos| match topology.neighbour(cell, direction) {
        Some(beyond) => !grid.bounds().contains(beyond),
        // A built-in topology lacks a neighbour only past the ends of `i32`, which is off the map.
        None => topology.builtin().is_some(),
    };
    grid.body().map_or_else(|| leaves(from), |body| body.shape.cells_under(from).any(leaves))
}

impl Path {
    /// Whether every step of the path is still legal on `grid`. Costs may have changed.
    #[must_use]
    #[doc(alias = "is_valid")]
    pub fn is_walkable<G: Grid + ?Sized>(&self, grid: &G) -> bool {
        self.cells.last().is_some_and(|&end| cost_or_wall(grid, end) != 0)
            && walk_cost(grid, self.cells.iter().copied()).is_some()
    }
}

/// The cell's cost, with everything off the map a wall.
#[inline(always)]
pub(crate) fn cost_or_wall<G: Grid + ?Sized>(grid: &G, pos: Pos) -> u8 {
    if grid.bounds().contains(pos) { grid.cost(pos) } else { 0 }
}

/// Whether a unit on `from` can reach out to `other`: they are neighbours, with no corner or thin
/// wall in the way. What stands on `other` does not matter.
pub(crate) fn touches<G: Grid + ?Sized>(grid: &G, from: Pos, other: Pos) -> bool {
    let is_clear = |link: Link| link.is_clear(grid, (from, other), |side, _| grid.cost(side));
    neighbours(grid.topology(), from)
        .any(|(direction, to)| to == other && link(grid, from, direction).is_some_and(is_clear))
}

/// Whether a thin wall or a surcharge bears on any step from `from`.
#[inline(always)]
pub(crate) fn has_step_rules<G: Grid + ?Sized>(grid: &G, from: Pos) -> bool {
    let has_rule = |link: Link| link.has_rule(grid, (from, link.far));
    let mut directions = (0..grid.topology().direction_count()).map(Direction);
    grid.bounds().contains(from)
        && directions.any(|direction| link(grid, from, direction).is_some_and(has_rule))
}

/// The step from a cell on the map in one direction, if it is legal.
#[inline(always)]
pub(crate) fn step_from<G: Grid + ?Sized>(
    grid: &G,
    from: Pos,
    direction: Direction,
) -> Option<(Pos, Cost)> {
    let link = link(grid, from, direction)?;
    Some((link.far, link.price_out(grid)?))
}

#[inline(always)]
fn link<G: Grid + ?Sized>(grid: &G, near: Pos, direction: Direction) -> Option<Link> {
    Link::new((grid.bounds(), grid.topology()), near, direction)
}

/// The exit and price of each usable portal out of a cell.
#[inline(always)]
pub(crate) fn portals_from<G: Grid + ?Sized>(
    grid: &G,
    from: Pos,
) -> impl Iterator<Item = (Pos, Cost)> {
    let portals = grid.portals().map_or(&[][..], |portals| portals.leaving(from));
    portals.iter().filter_map(|portal| Some((portal.to, portal.price(grid)?)))
}

/// The entry and price of each usable portal into a cell.
#[inline(always)]
pub(crate) fn portals_into<G: Grid + ?Sized>(
    grid: &G,
    to: Pos,
) -> impl Iterator<Item = (Pos, Cost)> {
    let portals = grid.portals().map_or(&[][..], |portals| portals.entering(to));
    portals.iter().filter_map(|portal| Some((portal.from, portal.price(grid)?)))
}

/// Calls `visit` with each legal step out of `from`. The last direction comes first, so that a
/// last-in-first-out queue returns them in order.
#[inline(always)]
pub(crate) fn visit_steps_from<G: Grid + ?Sized>(
    grid: &G,
    from: Pos,
    mut visit: impl FnMut(Pos, Cost),
) {
    for direction in (0..grid.topology().direction_count()).rev() {
        if let Some((to, cost)) = step_from(grid, from, Direction(direction)) {
            visit(to, cost);
        }
    }
    portals_from(grid, from).for_each(|(to, cost)| visit(to, cost));
}

/// Calls `visit` with the origin of each legal step into `to`, walls included.
#[inline(always)]
pub(crate) fn visit_steps_into<G: Grid + ?Sized>(
    grid: &G,
    to: Pos,
    mut visit: impl FnMut(Pos, Cost),
) {
    for direction in 0..grid.topology().direction_count() {
        if let Some(link) = link(grid, to, Direction(direction))
            && let Some(cost) = link.price_in(grid)
        {
            visit(link.far, cost);
        }
    }
    portals_into(grid, to).for_each(|(from, cost)| visit(from, cost));
}
