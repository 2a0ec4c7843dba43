//! The one statement of which steps are legal and what they cost.

use super::{Grid, Lattice};
use crate::topology::{Corner, Direction, Topology, neighbours};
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
    neighbours(grid.topology(), from)
        .any(|(direction, to)| to == other && is_clear(grid, (from, to), (from, direction)))
}

/// Whether a thin wall or a surcharge bears on any step from `from`.
#[inline(always)]
pub(crate) fn has_step_rules<G: Grid + ?Sized>(grid: &G, from: Pos) -> bool {
    let (bounds, topology) = (grid.bounds(), grid.topology());
    neighbours(topology, from).fold(false, |found, (direction, to)| {
        let on_map = bounds.contains(from) && bounds.contains(to);
        found || (on_map && is_ruled(grid, (from, to), topology.corner(from, direction).is_some()))
    })
}

/// Whether a step between cells on the map has a surcharge, or crosses a side with a thin wall.
#[inline(always)]
pub(super) fn is_ruled<G: Grid + ?Sized>(
    grid: &G,
    (from, to): (Pos, Pos),
    is_diagonal: bool,
) -> bool {
    grid.surcharge(from, to) != Some(Cost::ZERO) || (!is_diagonal && grid.thin_wall(from, to))
}

/// The step from a cell on the map in one direction, if it is legal.
#[inline(always)]
pub(crate) fn step_from<G: Grid + ?Sized>(
    grid: &G,
    from: Pos,
    direction: Direction,
) -> Option<(Pos, Cost)> {
    let to = grid.topology().neighbour(from, direction)?;
    Some((to, price(grid, (from, to), cost_or_wall(grid, to), (from, direction))?))
}

/// The step into a cell on the map from its neighbour in one direction, which may be a wall.
#[inline(always)]
fn step_into<G: Grid + ?Sized>(grid: &G, to: Pos, direction: Direction) -> Option<(Pos, Cost)> {
    let from = grid.topology().neighbour(to, direction).filter(|&at| grid.bounds().contains(at))?;
    Some((from, price(grid, (from, to), grid.cost(to), (to, direction))?))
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
        if let Some((from, cost)) = step_into(grid, to, Direction(direction)) {
            visit(from, cost);
        }
    }
    portals_into(grid, to).for_each(|(from, cost)| visit(from, cost));
}

/// The cost of a step between neighbours. `link` names it from either end, as links are mutual.
#[inline(always)]
fn price<G: Grid + ?Sized>(
    grid: &G,
    (from, to): (Pos, Pos),
    entered: u8,
    link: (Pos, Direction),
) -> Option<Cost> {
    if entered == 0 || !is_clear(grid, (from, to), link) {
        return None;
    }
    Some(step_length(grid.topology(), link.1) * entered.into() + grid.surcharge(from, to)?)
}

/// Never zero, since a free step would let a field's arrows point at each other.
#[inline(always)]
pub(super) fn step_length(topology: &impl Topology, direction: Direction) -> Cost {
    topology.length(direction).max(Cost(1))
}

#[inline(always)]
fn is_clear<G: Grid + ?Sized>(grid: &G, step: (Pos, Pos), link: (Pos, Direction)) -> bool {
    is_clear_beside(
        grid,
        step,
        grid.topology().corner(link.0, link.1),
        #[inline(always)]
        |side| grid.bounds().contains(side).then(|| grid.cost(side)),
    )
}

/// The corner rule, with thin walls. `cost_of` gives `None` for a cell off the map.
#[inline(always)]
pub(super) fn is_clear_beside<G: Grid + ?Sized>(
    grid: &G,
    (from, to): (Pos, Pos),
    corner: Option<Corner>,
    cost_of: impl Fn(Pos) -> Option<u8>,
) -> bool {
    let Some(Corner { sides: [a, b], open_needed }) = corner else {
        return !grid.thin_wall(from, to);
    };
    let by_first = is_passable(grid, (from, to), (a, cost_of(a)), open_needed);
    if by_first == (open_needed < 2) {
        return by_first;
    }
    is_passable(grid, (from, to), (b, cost_of(b)), open_needed)
}

/// Whether a diagonal may go by way of one of its side cells.
#[inline(always)]
fn is_passable<G: Grid + ?Sized>(
    grid: &G,
    (from, to): (Pos, Pos),
    (side, cost): (Pos, Option<u8>),
    open_needed: u8,
) -> bool {
    cost.is_some_and(|cost| open_needed == 0 || cost != 0)
        && !grid.thin_wall(from, side)
        && !grid.thin_wall(side, to)
}
