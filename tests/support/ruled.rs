//! A grid with every kind of rule on its steps: seams, thin walls, ledges and portals.

use super::maps::Map;
use fastrand::Rng;
use gridnav::grid::Portals;
use gridnav::topology::{Topology, Wrap, Wrapped};
use gridnav::{Bounds, Cost, Grid, Pos};
use std::collections::BTreeSet;

pub struct Ruled<T> {
    pub map: Map,
    pub topology: T,
    pub fences: BTreeSet<(Pos, Pos)>,
    pub ledges: BTreeSet<(Pos, Pos)>,
    pub portals: Portals,
}

impl<T> Ruled<T> {
    pub fn plain(map: &Map, topology: T) -> Self {
        let (fences, ledges, portals) = Default::default();
        Self { map: map.clone(), topology, fences, ledges, portals }
    }

    pub fn random(map: &Map, topology: T, random: &mut Rng) -> Self {
        let mut grid = Self::plain(map, topology);
        for _ in 0..map.costs.len() / 6 {
            let a = map.random_cell(random);
            let b = if random.bool() { Pos::new(a.x + 1, a.y) } else { Pos::new(a.x, a.y + 1) };
            match random.u8(..4) {
                0 => grid.ledges.insert((a, b)),
                1 => grid.ledges.insert((b, a)),
                _ => grid.fences.insert((a, b)),
            };
        }
        let link = |()| (map.random_cell(random), map.random_cell(random), Cost::ONE);
        Self { portals: Portals::new([(); 2].map(link)).unwrap(), ..grid }
    }
}

/// A random way to join the map's sides, if they line up.
pub fn seams(map: &Map, random: &mut Rng) -> Option<Wrapped> {
    Wrapped::new(map.tiling, map.bounds(), random.choice([Wrap::X, Wrap::Y, Wrap::Both])?).ok()
}

impl<T: Topology> Grid for Ruled<T> {
    type Topology = T;

    fn bounds(&self) -> Bounds {
        self.map.bounds()
    }

    fn topology(&self) -> &T {
        &self.topology
    }

    fn cost(&self, pos: Pos) -> u8 {
        self.map.costs[self.map.index(pos).expect("asked about a cell off the map")]
    }

    fn thin_wall(&self, a: Pos, b: Pos) -> bool {
        self.fences.contains(&(a.min(b), a.max(b)))
    }

    fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
        (!self.ledges.contains(&(from, to))).then_some(Cost::ZERO)
    }

    fn portals(&self) -> Option<&Portals> {
        Some(&self.portals)
    }
}
