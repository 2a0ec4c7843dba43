//! Maps as plain data, drawn by hand or at random.

use fastrand::Rng;
use gridnav::{Bounds, FnGrid, Pos, TileGrid, topology::Tiling};
use proptest::prelude::*;
use std::fmt;

#[derive(Clone)]
pub struct Map {
    pub tiling: Tiling,
    pub origin: Pos,
    pub width: i32,
    pub height: i32,
    pub costs: Vec<u8>,
}

impl Map {
    /// Rows split by `/`: `#` is a wall, a digit a cost, and all else costs 1.
    pub fn drawn(tiling: impl Into<Tiling>, art: &str) -> Self {
        let cost = |c: char| if c == '#' { 0 } else { c.to_digit(10).unwrap_or(1) as u8 };
        let costs: Vec<u8> = art.chars().filter(|&c| c != '/').map(cost).collect();
        let height = art.split('/').count() as i32;
        let width = costs.len() as i32 / height;
        Self { tiling: tiling.into(), origin: Pos::new(0, 0), width, height, costs }
    }

    /// Noise, rooms or a maze, with even, mild or extreme costs, at an origin of either parity.
    pub fn random(tiling: Tiling, width: i32, height: i32, random: &mut Rng) -> Self {
        let origin = Pos::new(random.i32(-9..9), random.i32(-9..9));
        let palettes: [&[u8]; 7] =
            [&[1], &[1], &[1], &[10], &[1, 1, 2, 3, 9], &[1, 40, 255], &[254, 255]];
        let palette = palettes[random.usize(..palettes.len())];
        let costs = (0..width * height).map(|_| palette[random.usize(..palette.len())]).collect();
        let mut map = Self { tiling, origin, width, height, costs };
        match random.u8(..5) {
            0 => map.carve_maze(random),
            1 => (0..random.i32(0..=width * height / 40)).for_each(|_| map.add_block(random)),
            _ => {
                let share = [0, 2, 10, 25, 40][random.usize(..5)];
                map.costs.iter_mut().filter(|_| random.u8(..100) < share).for_each(|c| *c = 0);
            }
        }
        map
    }

    fn add_block(&mut self, random: &mut Rng) {
        let (corner, long, short) = (self.random_cell(random), random.i32(1..14), random.i32(1..4));
        let (width, height) = if random.bool() { (long, short) } else { (short, long) };
        for at in 0..width * height {
            self.set(Pos::new(corner.x + at % width, corner.y + at / width), 0);
        }
    }

    /// One-cell corridors, with a few loops.
    fn carve_maze(&mut self, random: &mut Rng) {
        let ground = self.clone();
        self.costs.fill(0);
        self.set(self.origin, ground.cost(self.origin));
        let mut trail = vec![self.origin];
        while let Some(&Pos { x, y }) = trail.last() {
            let ways = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            let rooms = ways.map(|(dx, dy)| [1, 2].map(|far| Pos::new(x + dx * far, y + dy * far)));
            let fresh = |room: Pos| ground.cost(room) != 0 && self.cost(room) == 0;
            let fresh: Vec<_> = rooms.into_iter().filter(|way| fresh(way[1])).collect();
            if let Some(way) = random.choice(fresh) {
                way.iter().for_each(|&pos| self.set(pos, ground.cost(pos)));
                trail.push(way[1]);
            } else {
                trail.pop();
            }
        }
        for _ in 0..random.i32(0..=self.width / 2) {
            let pos = self.random_cell(random);
            self.set(pos, ground.cost(pos));
        }
    }

    pub fn index(&self, pos: Pos) -> Option<usize> {
        let (x, y) = (pos.x.checked_sub(self.origin.x)?, pos.y.checked_sub(self.origin.y)?);
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    /// 0 off the map.
    pub fn cost(&self, pos: Pos) -> u8 {
        self.index(pos).map_or(0, |index| self.costs[index])
    }

    /// Does nothing off the map.
    pub fn set(&mut self, pos: Pos, cost: u8) {
        if let Some(index) = self.index(pos) {
            self.costs[index] = cost;
        }
    }

    pub fn cells(&self) -> Vec<Pos> {
        let at = |i: i32| Pos::new(self.origin.x + i % self.width, self.origin.y + i / self.width);
        (0..self.width * self.height).map(at).collect()
    }

    pub fn random_cell(&self, random: &mut Rng) -> Pos {
        Pos::new(
            self.origin.x + random.i32(0..self.width),
            self.origin.y + random.i32(0..self.height),
        )
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.width as u32, self.height as u32)
            .unwrap()
            .with_origin(self.origin)
            .unwrap()
    }

    pub fn tiles(&self) -> TileGrid {
        TileGrid::from_fn(self.bounds(), self.tiling, |pos| self.cost(pos))
    }

    /// Panics if asked about a cell off the map.
    pub fn view(&self) -> FnGrid<Tiling, impl Fn(Pos) -> u8> {
        FnGrid::new(self.bounds(), self.tiling, |pos| self.costs[self.index(pos).unwrap()])
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?} from {}", self.tiling, self.origin)?;
        self.costs.chunks(self.width as usize).try_for_each(|row| writeln!(f, "{row:?}"))
    }
}

/// A map of any tiling, up to `side` each way, and a generator for whatever else the test draws.
pub fn any_map(side: i32) -> impl Strategy<Value = (Map, Rng)> {
    (0..Tiling::ALL.len(), 1..=side, 1..=side, any::<u64>().no_shrink()).prop_map(
        |(tiling, width, height, seed)| {
            let mut random = Rng::with_seed(seed);
            (Map::random(Tiling::ALL[tiling], width, height, &mut random), random)
        },
    )
}
