//! A smooth direction of travel, read from a flow field.
//!
//! The arrows of the nearest cells are blended, and the blend is then turned aside from any cell
//! that the unit must not enter. All of it is worked on regular cells one apart, with hexes pointy.

use super::compass::{HEX_ROW, direction_between, is_diagonal, sides_towards, unit_vector};
use super::layout::pointy;
use super::vector::{Vector, dot, minus, plus, times, unit};
use super::{Layout, Point};
use crate::field::FlowField;
use crate::grid::{Grid, step_from};
use crate::topology::{Direction, Hex, Tiling, Topology, neighbours};
use crate::values::Pos;
use core::f64::consts::FRAC_1_SQRT_2;

/// How far a unit may safely go along one heading: a quarter of a cell, and a margin for rounding.
const REACH: f64 = 0.28;
/// How far a unit keeps from a side that it must not cross, for the same reason.
const CLEARANCE: f64 = 0.02;
/// The least share of a heading that goes the arrow's way, so that no unit stalls in a cell.
const LEAST_PROGRESS: f64 = 0.25;

impl FlowField {
    /// The way that a unit at a point should move, as a vector of length 1 that turns gradually
    /// from cell to cell, so that a crowd flows instead of filing through the cells' centres.
    ///
    /// It never points into a wall. A move of up to a quarter of a cell along it stays in the same
    /// cell or ends in an open one on the way, so a unit that keeps asking arrives. On a
    /// topology of your own it points straight at the next cell's centre.
    ///
    /// `None` where there is nowhere to walk: on a goal, cut off, off the map, at the mouth of a
    /// portal, or where an out-of-date arrow is blocked. [`flow`](Self::flow) says which.
    ///
    /// ```
    /// use gridnav::world::{Layout, Point};
    /// use gridnav::{FlowField, Square, TileGrid};
    ///
    /// let grid = TileGrid::new(8, 1, Square::Eight)?;
    /// let layout = Layout::new(Square::Eight, 16.0)?;
    /// let field = FlowField::new(&grid, [(7, 0)])?;
    /// assert_eq!(field.heading(&grid, &layout, (20.0, 3.0)), Some(Point::new(1.0, 0.0)));
    /// assert_eq!(field.heading(&grid, &layout, layout.centre((7, 0))), None);
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "direction", alias = "sample", alias = "steer")]
    pub fn heading<G: Grid + ?Sized>(
        &self,
        grid: &G,
        layout: &Layout,
        point: impl Into<Point>,
    ) -> Option<Point> {
        let local = layout.to_local(point.into().widened());
        let cell = layout.local_cell(local).filter(|&cell| grid.bounds().contains(cell))?;
        let offset = minus(local, layout.local_centre(cell));
        let spot = |offset, hex| Spot { field: self, grid, cell, offset, hex };
        let [x, y] = match (grid.topology().builtin().map(|known| known.tiling), layout.tiling) {
            (Some(Tiling::Square(_)), Tiling::Square(_)) => spot(offset, None).on_squares()?,
            (Some(Tiling::Hex(hex)), Tiling::Hex(drawn)) if hex == drawn => {
                let [x, y] = pointy(hex, offset);
                let [x, y] = spot([x, y * (1.0 / HEX_ROW)], Some(hex)).on_hexes()?;
                pointy(hex, [x, y * HEX_ROW])
            }
            _ => {
                let next = self.next(cell)?;
                legal_way(grid, cell, next)?;
                minus(layout.local_centre(next), local)
            }
        };
        let scale = layout.scale();
        unit([x * scale[0], y * scale[1]]).map(Point::narrowed)
    }
}

/// A point within a cell of the map.
struct Spot<'a, G: ?Sized> {
    field: &'a FlowField,
    grid: &'a G,
    cell: Pos,
    /// From the cell's centre.
    offset: Vector,
    /// `None` on squares.
    hex: Option<Hex>,
}

impl<G: Grid + ?Sized> Spot<'_, G> {
    #[inline(always)]
    fn on_squares(&self) -> Option<Vector> {
        let arrow = self.own_arrow()?;
        if is_diagonal(arrow) && self.is_squeeze(arrow) {
            return Some(self.through_corner(arrow));
        }
        let [x, y] = self.offset;
        let sides = sides_towards(self.offset);
        let beside = [self.neighbour(self.cell, sides[0]), self.neighbour(self.cell, sides[1])];
        let across = beside[0].and_then(|cell| self.neighbour(cell, sides[1]));
        let (x, y) = (x.abs(), y.abs());
        let others = [(beside[0], x * (1.0 - y)), (beside[1], (1.0 - x) * y), (across, x * y)];
        let blend = self.blend(arrow, (1.0 - x) * (1.0 - y), others);
        let through = |[first, second]: [Direction; 2]| self.descends_twice(first, second);
        let corner_is_free = || through(sides) && through([sides[1], sides[0]]);
        let safe = blend.and_then(|blend| self.steer(blend, arrow, sides, corner_is_free));
        Some(safe.unwrap_or_else(|| self.square_fallback(arrow)))
    }

    #[inline(always)]
    fn on_hexes(&self) -> Option<Vector> {
        let arrow = self.own_arrow()?;
        // The offset is a sum of two adjacent directions. Three signs tell which two.
        let [x, y] = self.offset;
        let rows = y * (0.5 / HEX_ROW);
        let (rising, falling) = (x + rows, x - rows);
        let (first, weights) = match (y < 0.0, rising < 0.0, falling < 0.0) {
            (true, true, false) => (0, [-rising, falling]),
            (true, false, _) => (1, [falling - rising, rising]),
            (false, _, false) => (2, [falling, rising - falling]),
            (false, false, true) => (3, [rising, -falling]),
            (false, true, true) => (4, [rising - falling, -rising]),
            (true, true, true) => (5, [-falling, falling - rising]),
        };
        let sides = [Direction(first), Direction((first + 1) % 6)];
        let beside = [self.neighbour(self.cell, sides[0]), self.neighbour(self.cell, sides[1])];
        let others = [(beside[0], weights[0]), (beside[1], weights[1])];
        let blend = self.blend(arrow, 1.0 - weights[0] - weights[1], others);
        // Past the corner lies the side that the two neighbours share.
        let corner_is_free = || {
            self.descends_twice(sides[0], Direction((first + 2) % 6))
                && self.descends_twice(sides[1], Direction((first + 5) % 6))
        };
        let safe = blend.and_then(|blend| self.steer(blend, arrow, sides, corner_is_free));
        Some(safe.unwrap_or_else(|| minus(self.way(arrow), self.offset)))
    }

    /// The weighted mean of the arrows. Those of walls are left out, and so are those that oppose
    /// the cell's own, which belong to the far side of a watershed.
    #[inline(always)]
    fn blend<const N: usize>(
        &self,
        arrow: Direction,
        weight: f64,
        others: [(Option<Pos>, f64); N],
    ) -> Option<Vector> {
        let own = self.way(arrow);
        let way_from = |cell: Pos| {
            self.field.distance(cell)?;
            let way = self.way(self.arrow(cell)?);
            (dot(way, own) > -0.6).then_some(way)
        };
        let mut sum = times(own, weight);
        for (cell, weight) in others {
            if let Some(way) = cell.and_then(way_from) {
                sum = plus(sum, times(way, weight));
            }
        }
        unit(sum)
    }

    /// Turns `heading` aside from the cells behind the two nearest sides that the unit must not
    /// enter. `None` if that leaves no good way.
    #[inline(always)]
    fn steer(
        &self,
        mut heading: Vector,
        arrow: Direction,
        sides: [Direction; 2],
        corner_is_free: impl Fn() -> bool,
    ) -> Option<Vector> {
        let normals = [self.way(sides[0]), self.way(sides[1])];
        // How steeply a heading may approach each side without reaching it.
        let limit = |normal| (0.5 - CLEARANCE - dot(self.offset, normal)) * (1.0 / REACH);
        let limits = [limit(normals[0]), limit(normals[1])];
        let excess = |heading, side: usize| dot(heading, normals[side]) - limits[side];
        let crosses = |heading, side: usize| excess(heading, side) > 1e-9;
        // The side that a heading must be kept from. Only one that crosses both can pass a corner.
        let offence = |heading: Vector| {
            let shut = |&side: &usize| crosses(heading, side) && !self.descends(sides[side]);
            (0..2).find(shut).or_else(|| {
                (crosses(heading, 0) && crosses(heading, 1) && !corner_is_free())
                    .then(|| usize::from(excess(heading, 1) < excess(heading, 0)))
            })
        };
        if let Some(side) = offence(heading) {
            let (normal, limit) = (normals[side], limits[side]);
            let along = [normal[1], -normal[0]];
            let speed = libm::sqrt(1.0 - limit * limit).copysign(dot(heading, along));
            heading = plus(times(normal, limit), times(along, speed));
            if offence(heading).is_some() {
                return None;
            }
        }
        (dot(heading, self.way(arrow)) >= LEAST_PROGRESS).then_some(heading)
    }

    /// The way to a centre that lies wholly within cells that the unit may enter.
    fn square_fallback(&self, arrow: Direction) -> Vector {
        if !is_diagonal(arrow) {
            return minus(self.way(arrow), self.offset);
        }
        let [across, down] = sides_towards(self.way(arrow));
        let centre = match [(across, down), (down, across)].map(|(a, b)| self.descends_twice(a, b))
        {
            [true, true] => plus(self.way(across), self.way(down)),
            [true, false] => self.way(across),
            [false, _] => self.way(down),
        };
        minus(centre, self.offset)
    }

    /// Whether a diagonal must be taken without entering the cell on either side.
    #[inline(always)]
    fn is_squeeze(&self, arrow: Direction) -> bool {
        let [across, down] = sides_towards(self.way(arrow));
        !self.descends_twice(across, down) && !self.descends_twice(down, across)
    }

    /// The way through the corner itself, or away from a side that this would skim.
    fn through_corner(&self, arrow: Direction) -> Vector {
        match minus(times(self.way(arrow), FRAC_1_SQRT_2), self.offset) {
            [x, y] if x.abs().max(y.abs()) < 1e-9 => self.way(arrow),
            [x, y] if x.abs().max(y.abs()) < 4.0 * x.abs().min(y.abs()) => [x, y],
            _ => times(self.offset, -1.0),
        }
    }

    /// Whether the step one way is legal, and ends nearer the goal.
    #[inline(always)]
    fn descends(&self, way: Direction) -> bool {
        self.descent(self.cell, way).is_some()
    }

    fn descends_twice(&self, first: Direction, second: Direction) -> bool {
        self.descent(self.cell, first).and_then(|cell| self.descent(cell, second)).is_some()
    }

    /// Where a legal step ends, if that is nearer the goal than the unit's own cell.
    #[inline(always)]
    fn descent(&self, from: Pos, way: Direction) -> Option<Pos> {
        let (to, _) = step_from(self.grid, from, way)?;
        let left = self.field.distance(to)?;
        let nearer = match self.field.distance(self.cell) {
            Some(own) if left == own => self.may_drift_into(to),
            own => own.is_none_or(|own| left < own),
        };
        nearer.then_some(to)
    }

    /// Whether a unit may enter a cell as far from the goal as its own. It cannot go round in
    /// circles if the arrow there is the same, or is straight where a king's own is diagonal.
    fn may_drift_into(&self, cell: Pos) -> bool {
        self.arrow(self.cell).zip(self.arrow(cell)).is_some_and(|(own, other)| {
            own == other || (self.hex.is_none() && is_diagonal(own) && !is_diagonal(other))
        })
    }

    /// The way that a cell's arrow points, unless it is through a portal.
    #[inline(always)]
    fn arrow(&self, cell: Pos) -> Option<Direction> {
        let next = self.field.next(cell)?;
        direction_between(self.hex, cell, next).or_else(|| ways_to(self.grid, cell, next).next())
    }

    /// The cell's own arrow, if it is a plain step and still a legal one.
    #[inline(always)]
    fn own_arrow(&self) -> Option<Direction> {
        let (arrow, next) = (self.arrow(self.cell)?, self.field.next(self.cell)?);
        match step_from(self.grid, self.cell, arrow) {
            Some((to, _)) if to == next => Some(arrow),
            _ => legal_way(self.grid, self.cell, next),
        }
    }

    #[inline(always)]
    fn neighbour(&self, cell: Pos, way: Direction) -> Option<Pos> {
        self.grid.topology().neighbour(cell, way)
    }

    #[inline(always)]
    fn way(&self, direction: Direction) -> Vector {
        unit_vector(self.hex, direction)
    }
}

/// The directions from one cell to another. Only a narrow wrapped map has more than one.
#[inline(always)]
fn ways_to<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> impl Iterator<Item = Direction> {
    neighbours(grid.topology(), from).filter(move |&(_, cell)| cell == to).map(|(way, _)| way)
}

/// The direction of an arrow, if it is a plain step and still a legal one.
#[inline(always)]
fn legal_way<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> Option<Direction> {
    ways_to(grid, from, to).find(|&way| step_from(grid, from, way).is_some())
}
