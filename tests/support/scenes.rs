//! A map with seams and adapters, as plain data, and their rules restated naively. The oracle
//! works in the unwrapped plane, and folds a cell onto the map only to look at it.

use super::maps::{Map, any_map};
use super::oracle::{STRAIGHT, block, centre, cheapest, length, units};
use fastrand::Rng;
use gridnav::adapt::Adapt;
use gridnav::grid::Portals;
use gridnav::topology::{Tiling, Topology, Wrap, Wrapped};
use gridnav::{Cost, Grid, Path, Pos, Square, TileGrid};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub enum Layer {
    Occupied(BTreeSet<Pos>),
    Tolls(BTreeMap<Pos, Cost>),
    ThinWalls(BTreeSet<(Pos, Pos)>),
    /// Climbing one level costs a step more, and two is too steep.
    Heights(BTreeMap<Pos, u32>),
    Portals(Vec<(Pos, Pos, Cost)>),
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub map: Map,
    pub wrap: Option<Wrap>,
    pub table: Option<Vec<u8>>,
    pub layers: Vec<Layer>,
    pub size: Option<u8>,
    pub tiles: TileGrid,
    pub wrapped: Option<TileGrid<Wrapped>>,
}

/// Runs `$body` with `$grid` as the scene's chain of adapters, whichever its topology.
macro_rules! on_grid {
    ($scene:expr, |$grid:ident| $body:expr) => {
        match &$scene.wrapped {
            Some(tiles) => $scene.adapt(tiles, &mut |$grid| $body),
            None => $scene.adapt(&$scene.tiles, &mut |$grid| $body),
        }
    };
}
#[allow(unused_imports, reason = "each test file uses its own part")]
pub(crate) use on_grid;

type Visit<'a, T> = &'a mut dyn FnMut(&dyn Grid<Topology = T>);

fn climb(heights: &BTreeMap<Pos, u32>, from: Pos, to: Pos) -> Option<Cost> {
    let height = |pos| heights.get(&pos).copied().unwrap_or(0);
    Some(height(to).saturating_sub(height(from))).filter(|&rise| rise < 2).map(Cost::from_steps)
}

impl Scene {
    pub fn plain(map: Map, wrap: Option<Wrap>) -> Self {
        let wrapped = wrap.and_then(|wrap| map.tiles().wrapped(wrap).ok());
        let (wrap, tiles) = (wrap.filter(|_| wrapped.is_some()), map.tiles());
        Self { map, wrap, table: None, layers: Vec::new(), size: None, tiles, wrapped }
    }

    fn random(map: Map, random: &mut Rng) -> Self {
        let wrap = [Wrap::X, Wrap::Y, Wrap::Both].get(random.usize(..6)).copied();
        let mut scene = Self::plain(map, wrap);
        if random.u8(..3) == 0 {
            let costs = [&[0, 1, 1, 3, 200][..], &[0, 4, 4, 4], &[5, 6]][random.usize(..3)];
            let length = [3, 11, 256, 256][random.usize(..4)];
            scene.table = Some((0..length).map(|_| *random.choice(costs).unwrap()).collect());
        }
        for _ in 0..[0, 0, 1, 1, 2, 3, 6][random.usize(..7)] {
            let mut layer = match random.u8(..5) {
                0 => Layer::Occupied(BTreeSet::new()),
                1 => Layer::Tolls(BTreeMap::new()),
                2 => Layer::ThinWalls(BTreeSet::new()),
                3 => Layer::Heights(BTreeMap::new()),
                _ => Layer::Portals(Vec::new()),
            };
            for _ in 0..random.usize(1..=2 + scene.map.costs.len() / 6) {
                scene.alter(&mut layer, random);
            }
            scene.layers.push(layer);
        }
        scene.size = [1, 2, 2, 2, 3].get(random.usize(..14)).copied();
        scene
    }

    /// Changes one thing in a layer, and returns the cells that it concerns.
    fn alter(&self, layer: &mut Layer, random: &mut Rng) -> [Pos; 2] {
        let (pos, mut other) = (self.map.random_cell(random), None);
        let price = [Cost::ONE, Cost::DIAGONAL, Cost::from_steps(7)][random.usize(..3)];
        match layer {
            Layer::Occupied(cells) => *cells = &*cells ^ &[pos].into(),
            Layer::Tolls(tolls) => _ = tolls.insert(pos, price),
            Layer::Heights(heights) => _ = heights.insert(pos, random.u32(..3)),
            Layer::ThinWalls(walls) => {
                other = self.fold(random.choice(self.sides(pos)).unwrap());
                *walls = &*walls ^ &other.map(|other| (pos, other)).into_iter().collect();
            }
            Layer::Portals(links) if random.u8(..4) == 0 => {
                return links.pop().map_or([pos; 2], |(from, to, _)| [from, to]);
            }
            Layer::Portals(links) => {
                let exit = *other.insert(self.map.random_cell(random));
                links.push((pos, exit, price));
            }
        }
        [pos, other.unwrap_or(pos)]
    }

    /// Changes a cell or a layer, and returns the cells that it concerns.
    pub fn edit(&mut self, random: &mut Rng) -> [Pos; 2] {
        let index = random.usize(..=self.layers.len());
        if let Some(mut layer) = self.layers.get(index).cloned() {
            let changed = self.alter(&mut layer, random);
            self.layers[index] = layer;
            return changed;
        }
        let (pos, byte) = (self.map.random_cell(random), [0, 0, 1, 1, 2][random.usize(..5)]);
        self.map.set(pos, byte);
        self.tiles.set_cost(pos, byte).unwrap();
        self.wrapped.iter_mut().for_each(|tiles| tiles.set_cost(pos, byte).unwrap());
        [pos; 2]
    }

    pub fn adapt<T: Topology>(&self, tiles: &TileGrid<T>, visit: Visit<'_, T>) {
        match &self.table {
            Some(table) => self.stack(&tiles.with_costs(table), &self.layers, visit),
            None => self.stack(tiles, &self.layers, visit),
        }
    }

    fn stack<T: Topology>(&self, grid: &dyn Grid<Topology = T>, rest: &[Layer], visit: Visit<T>) {
        let Some((layer, rest)) = rest.split_first() else {
            return match self.size {
                Some(size) => visit(&grid.with_size(size).unwrap()),
                None => visit(grid),
            };
        };
        let mut go_on = |grid: &dyn Grid<Topology = T>| self.stack(grid, rest, visit);
        let on_map = |pos: Pos| self.map.index(pos).map(|_| pos).expect("asked off the map");
        match layer {
            Layer::Occupied(cells) => go_on(&grid.with_occupied(|at| cells.contains(&on_map(at)))),
            Layer::Tolls(tolls) => {
                go_on(&grid.with_tolls(|at| tolls.get(&on_map(at)).copied().unwrap_or_default()));
            }
            Layer::ThinWalls(walls) => {
                go_on(&grid.with_thin_walls(|a, b| walls.contains(&(on_map(a), on_map(b)))));
            }
            Layer::Heights(heights) => {
                go_on(&grid.with_step_rule(|from, to| climb(heights, on_map(from), on_map(to))));
            }
            Layer::Portals(links) => {
                go_on(&grid.with_portals(&Portals::new(links.clone()).unwrap()).unwrap());
            }
        }
    }

    /// The cell of the map that a cell of the plane shows.
    pub fn fold(&self, Pos { mut x, mut y }: Pos) -> Option<Pos> {
        let Map { origin, width, height, .. } = self.map;
        if matches!(self.wrap, Some(Wrap::X | Wrap::Both)) {
            x = origin.x + (x - origin.x).rem_euclid(width);
        }
        if matches!(self.wrap, Some(Wrap::Y | Wrap::Both)) {
            y = origin.y + (y - origin.y).rem_euclid(height);
        }
        self.map.index(Pos::new(x, y)).map(|_| Pos::new(x, y))
    }

    /// The copies of `to` in the plane that lie nearest to `from`, and their squared distance.
    pub fn nearest_copies(&self, from: Pos, to: Pos) -> (u64, Vec<Pos>) {
        let (map, mut by_distance) = (&self.map, BTreeMap::<u64, Vec<Pos>>::new());
        for shift in block(Pos::new(0, 0)) {
            let copy = Pos::new(to.x + shift.x * map.width, to.y + shift.y * map.height);
            let (a, b) = (centre(map.tiling, from), centre(map.tiling, copy));
            let squared = ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).round() as u64;
            if self.fold(copy).is_some() {
                by_distance.entry(squared).or_default().push(copy);
            }
        }
        by_distance.pop_first().unwrap()
    }

    /// The cells of the plane that share a side with `pos`.
    pub fn sides(&self, pos: Pos) -> Vec<Pos> {
        let is_hex = matches!(self.map.tiling, Tiling::Hex(_));
        let tiling = if is_hex { self.map.tiling } else { Square::Four.into() };
        block(pos).filter(|&other| length(tiling, |_| 1, pos, other).is_some()).collect()
    }

    /// The cells of the plane under a unit, in an order that does not depend on where it stands.
    pub fn body(&self, anchor: Pos) -> Vec<Pos> {
        let mut cells = vec![anchor];
        for _ in 1..self.size.unwrap_or(1) {
            let grown = cells.iter().flat_map(|&pos| match self.map.tiling {
                Tiling::Hex(_) => self.sides(pos),
                _ => block(pos).filter(|at| at.x >= pos.x && at.y >= pos.y).collect(),
            });
            cells = grown.chain([anchor]).collect();
            let place = |pos: &Pos| centre(self.map.tiling, *pos);
            cells.sort_by(|a, b| place(a).partial_cmp(&place(b)).unwrap());
            cells.dedup();
        }
        cells
    }

    /// The move of each cell under a unit, where both ends are on the map.
    fn moves(&self, from: Pos, to: Pos) -> impl Iterator<Item = (Pos, Pos)> {
        let pairs = self.body(from).into_iter().zip(self.body(to));
        pairs.filter_map(|(from, to)| self.fold(from).zip(self.fold(to)))
    }

    fn stands(&self, (a, b): (Pos, Pos)) -> bool {
        self.layers.iter().any(|layer| match layer {
            Layer::ThinWalls(walls) => walls.contains(&(a, b)) || walls.contains(&(b, a)),
            _ => false,
        })
    }

    pub fn is_fenced(&self, a: Pos, b: Pos) -> bool {
        self.moves(a, b).any(|pair| self.stands(pair))
    }

    pub fn cost(&self, anchor: Pos) -> u8 {
        let body = self.body(anchor);
        let terrain = |&pos: &Pos| match (self.fold(pos).map(|pos| self.map.cost(pos)), &self.table)
        {
            (Some(byte), Some(table)) => table.get(usize::from(byte)).copied().unwrap_or(0),
            (byte, _) => byte.unwrap_or(0),
        };
        let is_split = |&a: &Pos| {
            let mut within = self.sides(a).into_iter().filter(|b| body.contains(b));
            within.any(|b| self.fold(a).zip(self.fold(b)).is_some_and(|pair| self.stands(pair)))
        };
        let costs = body.iter().map(terrain);
        let fits = costs.clone().all(|cost| cost != 0) && !body[1..].iter().any(is_split);
        if fits { costs.max().unwrap() } else { 0 }
    }

    pub fn surcharge(&self, from: Pos, to: Pos) -> Option<u64> {
        let charge = |(from, to): (Pos, Pos)| {
            let charges = self.layers.iter().map(|layer| match layer {
                Layer::Occupied(cells) if cells.contains(&to) => None,
                Layer::Tolls(tolls) => Some(tolls.get(&to).copied().map_or(0, units)),
                Layer::Heights(heights) => climb(heights, from, to).map(units),
                _ => Some(0),
            });
            charges.sum::<Option<u64>>()
        };
        self.moves(from, to).map(charge).try_fold(0, |most, charge| Some(charge?.max(most)))
    }

    /// The length of a step in the plane, if no corner or thin wall is in its way.
    pub fn reach(&self, from: Pos, to: Pos) -> Option<u64> {
        let tiling = self.map.tiling;
        let full = length(tiling, |_| 1, from, to)?;
        if matches!(tiling, Tiling::Hex(_)) || from.x == to.x || from.y == to.y {
            return (!self.is_fenced(from, to)).then_some(STRAIGHT);
        }
        let unfenced = |side| !self.is_fenced(from, side) && !self.is_fenced(side, to);
        length(tiling, |side| u8::from(self.cost(side) != 0 && unfenced(side)), from, to)?;
        (unfenced(Pos::new(from.x, to.y)) || unfenced(Pos::new(to.x, from.y))).then_some(full)
    }

    /// The cost of a step in the plane, if it is legal.
    pub fn walk(&self, from: Pos, to: Pos) -> Option<u64> {
        let ground = Some(u64::from(self.cost(to))).filter(|&cost| cost != 0)?;
        Some(self.reach(from, to)? * ground + self.surcharge(from, to)?)
    }

    /// Every legal move out of a cell of the map, with its lowest cost.
    pub fn steps(&self, from: Pos) -> BTreeMap<Pos, u64> {
        let walks = block(from).filter_map(|to| Some((self.fold(to)?, self.walk(from, to)?)));
        let portals = self.layers.iter().flat_map(|layer| match layer {
            Layer::Portals(links) => &links[..],
            _ => &[],
        });
        let jumps = portals
            .filter(|link| link.0 == from && self.cost(link.1) != 0)
            .filter_map(|&(_, to, cost)| Some((to, units(cost) + self.surcharge(from, to)?)));
        let mut steps = BTreeMap::new();
        for (to, cost) in walks.chain(jumps) {
            steps.entry(to).and_modify(|best: &mut u64| *best = cost.min(*best)).or_insert(cost);
        }
        steps
    }

    pub fn graph(&self) -> Graph {
        Graph(self.map.cells().into_iter().map(|pos| (pos, self.steps(pos))).collect())
    }

    /// The cells of the map under a unit.
    pub fn under(&self, anchor: Pos) -> Vec<Pos> {
        self.body(anchor).into_iter().filter_map(|pos| self.fold(pos)).collect()
    }

    /// The places where a unit fits and touches `solid`. A large one must not cover it.
    pub fn next_to(&self, solid: Pos) -> Vec<Pos> {
        let small = Self { size: None, ..self.clone() };
        let touching = block(solid).filter(|&pos| small.reach(pos, solid).is_some());
        let touching = Vec::from_iter(touching.filter_map(|pos| self.fold(pos)));
        let mut anchors = self.map.cells();
        anchors.retain(|&anchor| {
            let under = self.under(anchor);
            under.iter().any(|pos| touching.contains(pos))
                && (under.len() == 1 || !under.contains(&solid))
                && self.cost(anchor) != 0
        });
        anchors
    }

    /// Whether a side of any cell of the unit faces off the map.
    pub fn is_at_edge(&self, anchor: Pos) -> bool {
        let mut beyond = self.body(anchor).into_iter().flat_map(|pos| self.sides(pos));
        beyond.any(|pos| self.fold(pos).is_none())
    }
}

/// The legal moves out of each cell.
pub struct Graph(pub BTreeMap<Pos, BTreeMap<Pos, u64>>);

impl Graph {
    pub fn costs_from(&self, start: Pos) -> BTreeMap<Pos, u64> {
        cheapest([(start, 0)], |from| self.0[&from].clone().into_iter().collect())
    }

    pub fn costs_to(&self, seeds: impl IntoIterator<Item = (Pos, u64)>) -> BTreeMap<Pos, u64> {
        let mut into = BTreeMap::<Pos, Vec<_>>::new();
        for (&from, steps) in &self.0 {
            steps.iter().for_each(|(&to, &cost)| into.entry(to).or_default().push((from, cost)));
        }
        cheapest(seeds, |to| into.get(&to).cloned().unwrap_or_default())
    }

    /// Panics unless the path is legal from `start` and states its true cost. Returns its end.
    #[track_caller]
    pub fn end_of(&self, path: &Path, start: Pos) -> Pos {
        assert_eq!(path.cells().first(), Some(&start));
        let steps = path.cells().windows(2).map(|pair| self.0[&pair[0]].get(&pair[1]));
        assert_eq!(steps.sum::<Option<u64>>(), Some(units(path.cost())), "{path:?}");
        *path.cells().last().unwrap()
    }
}

/// Many are only a cell or two across, where a seam makes a cell its own neighbour.
pub fn any_scene(side: i32) -> impl Strategy<Value = (Scene, Rng)> {
    prop_oneof![1 => any_map(3), 3 => any_map(side)]
        .prop_map(|(map, mut random)| (Scene::random(map, &mut random), random))
}
