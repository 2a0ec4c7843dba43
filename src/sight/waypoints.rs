//! A path as a few straight legs.

use super::line::{Gap, gap, is_clear};
use crate::grid::{Grid, cost_or_wall, step, step_cost};
use crate::topology::{Direction, Tiling, Topology, neighbours};
use crate::values::{Cost, Path, Pos};

/// The end of one leg of a path, from [`Path::turning_points`] or [`Path::smoothed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Waypoint {
    /// A cell of the path.
    pub pos: Pos,
    /// Whether the unit gets here in one step through a portal or across the seam of a wrapped
    /// map, rather than in a straight line from the waypoint before.
    pub is_jump: bool,
}

impl From<Waypoint> for Pos {
    #[inline]
    fn from(waypoint: Waypoint) -> Self {
        waypoint.pos
    }
}

impl Path {
    /// The two ends, each cell where the path changes direction, and both ends of each jump.
    ///
    /// ```
    /// use gridnav::{Pathfinder, Square, TileGrid};
    ///
    /// let grid = TileGrid::from_costs(3, 3, Square::Four, &[1, 1, 1, 0, 0, 1, 0, 0, 1])?;
    /// let mut finder = Pathfinder::new();
    /// let turns = finder.find(&grid, (0, 0), (2, 2))?.turning_points(&grid);
    /// assert!(turns.map(|turn| (turn.pos.x, turn.pos.y)).eq([(0, 0), (2, 0), (2, 2)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "waypoints", alias = "simplify", alias = "corners")]
    pub fn turning_points<G: Grid + ?Sized>(&self, grid: &G) -> impl Iterator<Item = Waypoint> {
        let steps = self.cells.windows(2).map(|pair| Leg::step(grid, pair[0], pair[1]));
        waypoints(self.cells.first().copied(), steps)
    }

    /// Waypoints to walk between at any angle, found in O(n log n) time with no allocation.
    ///
    /// A shortcut keeps to the rules of [`line_of_sight`](super::line_of_sight), and replaces only
    /// a stretch of even ground. Each cell that it enters is no dearer than that ground, by a move
    /// that is allowed and bears no surcharge. Jumps and surcharged steps stay as they are, and so
    /// does a step that an edit has made illegal; see [`is_walkable`](Self::is_walkable). A
    /// topology of your own has no lines to cut along, and gets its turning points.
    ///
    /// ```
    /// use gridnav::{Pathfinder, Pos, Square, TileGrid};
    ///
    /// let grid = TileGrid::new(9, 4, Square::Eight)?;
    /// let mut finder = Pathfinder::new();
    /// let path = finder.find(&grid, (0, 0), (8, 3))?;
    /// let waypoints: Vec<Pos> = path.smoothed(&grid).map(Pos::from).collect();
    /// assert_eq!(waypoints, [Pos::new(0, 0), Pos::new(8, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "any_angle", alias = "string_pulling", alias = "theta")]
    pub fn smoothed<G: Grid + ?Sized>(&self, grid: &G) -> impl Iterator<Item = Waypoint> {
        waypoints(self.cells.first().copied(), Shortcuts { grid, cells: &self.cells, stretch: 0 })
    }
}

/// The start, and the end of each leg that the next does not continue.
fn waypoints(
    start: Option<Pos>,
    legs: impl Iterator<Item = Leg>,
) -> impl Iterator<Item = Waypoint> {
    let start = start.map(|pos| Waypoint { pos, is_jump: false });
    let mut legs = legs.peekable();
    start.into_iter().chain(core::iter::from_fn(move || {
        let mut leg = legs.next()?;
        while let Some(next) = legs.next_if(|next| leg.course.is_kept_by(next.course)) {
            leg = next;
        }
        Some(Waypoint { pos: leg.to, is_jump: leg.course == Course::Jump })
    }))
}

#[derive(Clone, Copy)]
struct Leg {
    to: Pos,
    course: Course,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    Line(Gap),
    /// A step on a topology whose geometry is unknown.
    Ray(Direction),
    Jump,
}

impl Course {
    fn is_kept_by(self, next: Self) -> bool {
        match (self, next) {
            (Self::Line(a), Self::Line(b)) => a.0 * b.1 == a.1 * b.0 && a.0 * b.0 + a.1 * b.1 > 0,
            _ => self == next && self != Self::Jump,
        }
    }
}

fn tiling_of<G: Grid + ?Sized>(grid: &G) -> Option<Tiling> {
    grid.topology().builtin().map(|builtin| builtin.tiling)
}

impl Leg {
    /// One step of a path. It is a jump unless no portal or seam beats walking.
    fn step<G: Grid + ?Sized>(grid: &G, from: Pos, to: Pos) -> Self {
        let (tiling, cheapest) = (tiling_of(grid), step_cost(grid, from, to));
        let walk = neighbours(grid.topology(), from).find(|&(direction, neighbour)| {
            neighbour == to
                && tiling.is_none_or(|tiling| tiling.neighbour(from, direction) == Some(to))
                && step(grid, from, direction).map(|step| step.cost) == cheapest
        });
        let course = match (walk, tiling) {
            (None, _) => Course::Jump,
            (Some(_), Some(tiling)) => Course::Line(gap(tiling, from, to)),
            (Some((direction, _)), None) => Course::Ray(direction),
        };
        Self { to, course }
    }
}

/// The legs of a smoothed path.
struct Shortcuts<'g, 'p, G: ?Sized> {
    grid: &'g G,
    /// The rest of the path, from the last waypoint.
    cells: &'p [Pos],
    /// How many of its steps are known to be plain walks over even ground.
    stretch: usize,
}

impl<G: Grid + ?Sized> Shortcuts<'_, '_, G> {
    /// Whether a move is allowed and free of surcharge, onto ground that costs at most `limit`.
    fn is_plain(&self, from: Pos, to: Pos, limit: u8) -> bool {
        (1..=limit).contains(&cost_or_wall(self.grid, to))
            && self.grid.bounds().contains(from)
            && self.grid.surcharge(from, to) == Some(Cost::ZERO)
    }

    fn measure_stretch(&self, ground: u8) -> usize {
        let is_even = |pair: &&[Pos]| {
            cost_or_wall(self.grid, pair[1]) == ground
                && self.is_plain(pair[0], pair[1], ground)
                && Leg::step(self.grid, pair[0], pair[1]).course != Course::Jump
        };
        self.cells.windows(2).take_while(is_even).count()
    }

    /// How many steps the next leg replaces. Doubling and then halving keeps the work for a leg
    /// within a logarithm of its length.
    fn span(&mut self, tiling: Tiling) -> usize {
        let (from, ground) = (self.cells[0], cost_or_wall(self.grid, self.cells[1]));
        let is_new = self.stretch == 0;
        if is_new {
            self.stretch = self.measure_stretch(ground);
        }
        let reaches = |steps: usize| {
            let line = (from, gap(tiling, from, self.cells[steps]));
            is_clear(self.grid, tiling, line, |from, to| self.is_plain(from, to, ground))
        };
        if self.stretch < 2 || (is_new && reaches(self.stretch)) {
            return self.stretch.max(1);
        }
        let (mut clear, mut blocked) = (1, self.stretch + 1);
        while clear + 1 < blocked {
            let guess = (2 * clear).min(clear.midpoint(blocked));
            if reaches(guess) { clear = guess } else { blocked = guess }
        }
        clear
    }
}

impl<G: Grid + ?Sized> Iterator for Shortcuts<'_, '_, G> {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        let &[from, next, ..] = self.cells else { return None };
        let shortcut = tiling_of(self.grid).map(|tiling| (tiling, self.span(tiling)));
        let (span, leg) = match shortcut {
            Some((tiling, span @ 2..)) => {
                let to = self.cells[span];
                (span, Leg { to, course: Course::Line(gap(tiling, from, to)) })
            }
            _ => (1, Leg::step(self.grid, from, next)),
        };
        self.cells = &self.cells[span..];
        self.stretch = self.stretch.saturating_sub(span);
        Some(leg)
    }
}
