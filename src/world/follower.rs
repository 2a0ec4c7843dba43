use super::vector::{Vector, between, length, minus, plus};
use super::{Layout, Point};
use crate::grid::{Grid, touches};
use crate::topology::{Topology, neighbours};
use crate::values::{Error, Pos};
use alloc::vec::Vec;

/// How much of a step across a seam is walked on each side. Under a half, so that the point is
/// never on the map's very border, where it might count as off it.
const TO_SEAM: f64 = 0.499;

/// Moves a point along a path, from centre to centre.
///
/// At a portal the point jumps to the exit. At a seam it walks off one side of the map and on at
/// the other. Other cells that are not neighbours, as in a smoothed path, are joined by a
/// straight line.
///
/// ```
/// use gridnav::world::{Follower, Layout, Point};
/// use gridnav::{Pathfinder, Square, TileGrid};
///
/// let grid = TileGrid::from_costs(2, 2, Square::Four, &[1, 1, 0, 1])?;
/// let layout = Layout::new(Square::Four, 10.0)?;
/// let mut unit = Follower::new(layout.centre((0, 0)))?;
/// unit.follow(&grid, &layout, Pathfinder::new().find(&grid, (0, 0), (1, 1))?);
///
/// unit.advance(12.0);
/// assert_eq!(unit.position(), Point::new(15.0, 7.0));
/// assert_eq!(unit.advance(12.0), 4.0);
/// assert!(unit.is_finished());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Follower {
    /// Finite.
    pub(crate) position: Vector,
    /// The rest of the way, backwards: the last leg is the current one.
    pub(crate) legs: Vec<Leg>,
}

/// A straight piece of the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    /// Finite.
    pub(crate) end: Vector,
    /// The cell entered by the step that this leg is part of.
    pub(crate) cell: Pos,
    /// Whether the leg takes no time.
    pub(crate) jump: bool,
}

impl Follower {
    /// A follower that stands at `position`, with no path.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the position is finite.
    pub fn new(position: impl Into<Point>) -> Result<Self, Error> {
        let mut follower = Self::default();
        follower.set_position(position).map(|()| follower)
    }

    /// Where the point is.
    #[inline]
    #[must_use]
    pub fn position(&self) -> Point {
        Point::narrowed(self.position)
    }

    /// Puts the point somewhere else, as after a shove. It carries on to its next cell from there.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the position is finite.
    pub fn set_position(&mut self, position: impl Into<Point>) -> Result<(), Error> {
        let position = position.into();
        if !position.is_finite() {
            return Err(Error::Invalid("a follower's position must be finite"));
        }
        self.position = position.widened();
        Ok(())
    }

    /// The cell that the point is heading for, which is the best start for a new path. `None` at
    /// the end of the path.
    #[inline]
    #[must_use]
    pub fn next_cell(&self) -> Option<Pos> {
        self.legs.last().map(|leg| leg.cell)
    }

    /// Whether the point has reached the end of its path, or has none.
    #[inline]
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.legs.is_empty()
    }

    /// Takes a new path: a [`Path`](crate::Path) or a list of cells. An empty one stops the point.
    ///
    /// The point stays where it is, and joins the path at the first cell that it is heading for or
    /// standing in. It finishes a step into the former, and sets off from the latter without going
    /// back to its centre. If there is no such cell, it makes straight for the path's start.
    pub fn follow<G: Grid + ?Sized>(&mut self, grid: &G, layout: &Layout, path: impl AsRef<[Pos]>) {
        let (ahead, here) = (self.next_cell(), layout.local_cell(layout.to_local(self.position)));
        let cells = path.as_ref();
        let joined = cells.iter().position(|&cell| Some(cell) == ahead || Some(cell) == here);
        let cells = &cells[joined.unwrap_or(0)..];
        let Some(&first) = cells.first() else { return self.legs.clear() };

        let mut route = Route { legs: &mut self.legs, layout };
        route.legs.reverse();
        if Some(first) == ahead {
            route.legs.truncate(route.legs.iter().take_while(|leg| leg.cell == first).count());
        } else {
            route.legs.clear();
            match cells.get(1) {
                Some(&second) if joined.is_some() && !is_portal(grid, first, second) => {
                    route.leave(first, second);
                }
                _ => route.push(first, layout.local_centre(first), false),
            }
        }
        cells.windows(2).for_each(|pair| route.step(grid, pair[0], pair[1]));
        self.legs.reverse();
    }

    /// Moves the point `distance` along the path, round as many corners as that takes: pass the
    /// speed times the frame's duration. Returns what is left of it at the path's end, else zero.
    /// A negative or NaN distance counts as zero.
    pub fn advance(&mut self, distance: f32) -> f32 {
        let mut left = if distance > 0.0 { f64::from(distance) } else { return 0.0 };
        while let Some(&Leg { end, jump, .. }) = self.legs.last() {
            let length = if jump { 0.0 } else { length(minus(end, self.position)) };
            if length > left {
                self.position = between(self.position, end, left / length);
                return 0.0;
            }
            (self.position, left) = (end, left - length);
            self.legs.pop();
        }
        left as f32
    }
}

/// Turns steps into legs, first to last.
struct Route<'a> {
    legs: &'a mut Vec<Leg>,
    layout: &'a Layout,
}

impl Route<'_> {
    fn push(&mut self, cell: Pos, local: Vector, jump: bool) {
        self.legs.push(Leg { end: self.layout.to_world(local), cell, jump });
    }

    /// From off a cell's centre, a diagonal must go by the corner, as a side cell may be a wall.
    fn leave(&mut self, from: Pos, to: Pos) {
        let tiling = self.layout.tiling;
        if neighbours(&tiling, from).any(|(way, at)| at == to && tiling.corner(from, way).is_some())
        {
            let [start, end] = [from, to].map(|cell| self.layout.local_centre(cell));
            self.push(to, between(start, end, 0.5), false);
        }
    }

    fn step<G: Grid + ?Sized>(&mut self, grid: &G, from: Pos, to: Pos) {
        let (layout, portal) = (self.layout, is_portal(grid, from, to));
        let end = layout.local_centre(to);
        if !portal && let Some(copy) = beyond_seam(grid, from, to) {
            let [start, copy] = [from, copy].map(|cell| layout.local_centre(cell));
            let start_copy = plus(end, minus(start, copy));
            self.push(to, between(start, copy, TO_SEAM), false);
            self.push(to, between(end, start_copy, TO_SEAM), true);
        }
        self.push(to, end, portal);
    }
}

/// Whether a portal links two cells that a unit could not simply walk between.
fn is_portal<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> bool {
    grid.portals().is_some_and(|all| all.leaving(from).iter().any(|portal| portal.to == to))
        && !can_walk(grid, from, to)
}

/// Whether two cells are a plain step apart. A wall built since on either does not change that.
fn can_walk<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> bool {
    let on_map = grid.bounds().contains(from) && grid.bounds().contains(to);
    on_map && touches(grid, from, to) && grid.surcharge(from, to).is_some()
}

/// Where `to` would lie if the map went on, if the step to it crosses a seam.
fn beyond_seam<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> Option<Pos> {
    let wrapped = grid.topology().builtin()?.wrapped?;
    let around = neighbours(&wrapped.tiling, from).map(|(_, cell)| cell);
    // A map two cells wide has both a step across the seam and a plain one.
    let copy = around.filter(|&cell| wrapped.fold(cell) == to).min_by_key(|&cell| cell != to)?;
    // Waypoints on either side of a shut seam are joined the long way, across the map.
    (copy != to && can_walk(grid, from, to)).then_some(copy)
}
