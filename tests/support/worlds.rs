//! Plain, wrapped and home-made topologies, each with a naive statement of what is connected.

use super::{maps::Map, oracle};
use gridnav::topology::{Corner, Direction, Topology, Wrap};
use gridnav::{Cost, Pos};
use std::collections::BTreeSet;

/// Leaps that need `open_needed` of two cells open, with or without the four straight steps.
/// Unlike a built-in diagonal, a leap has no detour through those cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaper {
    pub leap: (i32, i32),
    pub open_needed: u8,
    pub walks: bool,
}

impl Leaper {
    fn offsets(self) -> [(i32, i32); 8] {
        let (a, b) = self.leap;
        [(a, b), (-a, -b), (b, -a), (-b, a), (1, 0), (-1, 0), (0, 1), (0, -1)]
    }

    fn sides(from: Pos, to: Pos) -> [Pos; 2] {
        [Pos::new(from.x, to.y), Pos::new(to.x, from.y)]
    }
}

impl Topology for Leaper {
    fn direction_count(&self) -> u8 {
        if self.walks { 8 } else { 4 }
    }

    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let (dx, dy) = self.offsets()[usize::from(direction.0)];
        Some(Pos::new(from.x + dx, from.y + dy))
    }

    fn estimate(&self, _: Pos, _: Pos) -> Cost {
        Cost::ZERO
    }

    fn corner(&self, from: Pos, direction: Direction) -> Option<Corner> {
        let sides = Self::sides(from, self.neighbour(from, direction)?);
        (direction.0 < 4).then_some(Corner { sides, open_needed: self.open_needed })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Moves {
    Plain,
    Wrapped(Wrap),
    Leaping(Leaper),
}

impl Moves {
    fn fold(self, map: &Map, Pos { x, y }: Pos) -> Pos {
        let across = map.origin.x + (x - map.origin.x).rem_euclid(map.width);
        let down = map.origin.y + (y - map.origin.y).rem_euclid(map.height);
        match self {
            Self::Wrapped(Wrap::X) => Pos::new(across, y),
            Self::Wrapped(Wrap::Y) => Pos::new(x, down),
            Self::Wrapped(Wrap::Both) => Pos::new(across, down),
            _ => Pos::new(x, y),
        }
    }

    /// The cells on the map, walls included, that geometry and the corner rule link to `from`.
    fn linked(self, map: &Map, from: Pos) -> Vec<Pos> {
        let cost = |pos| map.cost(self.fold(map, pos));
        let mut cells: Vec<Pos> = if let Self::Leaping(leaper) = self {
            let offsets = leaper.offsets().into_iter().take(leaper.direction_count().into());
            let cells = offsets.map(|(dx, dy)| Pos::new(from.x + dx, from.y + dy));
            let open = |to| Leaper::sides(from, to).iter().filter(|&&at| cost(at) != 0).count();
            let is_clear = |to: Pos| open(to) >= leaper.open_needed.into();
            cells.filter(|&to| to.x == from.x || to.y == from.y || is_clear(to)).collect()
        } else {
            let is_clear = |&to: &Pos| oracle::length(map.tiling, cost, from, to).is_some();
            oracle::block(from).filter(is_clear).map(|to| self.fold(map, to)).collect()
        };
        cells.retain(|&to| map.index(to).is_some());
        cells
    }

    pub fn steps(self, map: &Map, from: Pos) -> Vec<Pos> {
        self.linked(map, from).into_iter().filter(|&to| map.cost(to) != 0).collect()
    }

    /// The cells, walls included, from which an open goal can be reached.
    pub fn reaching(self, map: &Map, goals: impl Iterator<Item = Pos>) -> BTreeSet<Pos> {
        let mut pending: Vec<Pos> = goals.filter(|&goal| map.cost(goal) != 0).collect();
        let mut found = BTreeSet::new();
        while let Some(pos) = pending.pop() {
            if found.insert(pos) && map.cost(pos) != 0 {
                pending.extend(self.linked(map, pos));
            }
        }
        found
    }
}

/// Runs `$body` with `$map` as a grid under a random kind of topology.
macro_rules! on_any_topology {
    ($map:ident, $random:ident, |$grid:ident, $moves:ident| $body:block) => {{
        use gridnav::topology::Wrap;
        let wrap = [Wrap::X, Wrap::Y, Wrap::Both][$random.usize(..3)];
        match ($random.u8(..3), $map.tiles().wrapped(wrap)) {
            (0, Ok($grid)) => {
                let $moves = Moves::Wrapped(wrap);
                $body
            }
            (1, _) => {
                let (leap, open_needed) = (($random.i32(1..3), 1), $random.u8(..3));
                let leaper = support::worlds::Leaper { leap, open_needed, walks: $random.bool() };
                let ($grid, $moves) = ($map.tiles().with_topology(leaper), Moves::Leaping(leaper));
                $body
            }
            _ => {
                let ($grid, $moves) = ($map.tiles(), Moves::Plain);
                $body
            }
        }
    }};
}

#[allow(unused_imports, reason = "each test file uses its own part")]
pub(crate) use on_any_topology;
