//! One number for the answers to a fixed set of queries. `.ci/checksum` builds this file too, to
//! compare platforms.

use crate::field::{Flow, Goal, TieBreak};
use crate::topology::Tiling;
use crate::world::{Follower, Layout, Point};
use crate::{Bounds, Cost, FlowField, FnGrid, Grid, Pathfinder, Pos, Query, TileGrid};
use fastrand::Rng;

/// Sums numbers one by one, since `Hash` differs between platforms.
struct Sum(u64);

impl Sum {
    fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn add_pos(&mut self, pos: Pos) {
        self.add(pos.x as u64);
        self.add(pos.y as u64);
    }

    fn add_point(&mut self, point: Point) {
        self.add(u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits()));
    }

    fn add_cost(&mut self, cost: Option<Cost>) {
        self.add(cost.map_or(u64::MAX, |cost| cost.to_f64().to_bits()));
    }

    fn add_field(&mut self, field: &FlowField) {
        for (_, flow, distance) in field.iter() {
            self.add_cost(distance);
            match flow {
                Flow::To(next) => self.add_pos(next),
                _ => {
                    self.add(u64::from(flow == Flow::Arrived) + 2 * u64::from(flow == Flow::Buried))
                }
            }
        }
    }

    /// A path, the work that it took, and a follower's positions along it.
    fn add_walk(&mut self, grid: &impl Grid, layout: &Layout, start: Pos, query: Query<'_>) {
        let mut finder = Pathfinder::new();
        let found = finder.search(grid, start, query).ok();
        self.add_cost(found.map(|path| path.cost()));
        if let Some(path) = found {
            path.cells().iter().for_each(|&pos| self.add_pos(pos));
            path.smoothed(grid).for_each(|waypoint| self.add_pos(waypoint.into()));
            let mut follower = Follower::new(layout.centre(start)).unwrap();
            follower.follow(grid, layout, path);
            while follower.advance(1.37) == 0.0 {
                self.add_point(follower.position());
            }
        }
        self.add(finder.expansions() as u64);
    }
}

/// Scattered walls, with corridors that wind through the upper `winding` rows.
fn map(tiling: Tiling, palette: &[u8], winding: i32, random: &mut Rng) -> TileGrid {
    let bounds = Bounds::new(random.u32(90..110), 140).unwrap().with_origin((-7, -3)).unwrap();
    let last = bounds.width() as i32 - 8;
    TileGrid::from_fn(bounds, tiling, |Pos { x, y }| {
        let is_wall = match y.rem_euclid(4) {
            _ if y >= winding => random.u8(..100) < 3,
            0 => x != last,
            2 => x != -7,
            _ => false,
        };
        if is_wall { 0 } else { palette[usize::from(random.u8(..)) % palette.len()] }
    })
}

pub(crate) fn checksum() -> u64 {
    let (mut sum, mut random) = (Sum(0), Rng::with_seed(1));
    let grounds: [(&[u8], i32); 4] = [(&[1], -3), (&[1], 60), (&[1, 2, 9], 20), (&[250, 255], 135)];
    for (tiling, (palette, winding)) in Tiling::ALL.iter().flat_map(|&t| grounds.map(|g| (t, g))) {
        let mut grid = map(tiling, palette, winding, &mut random);
        let layout = Layout::new(tiling, 0.7).unwrap().with_origin((0.1, -7.3)).unwrap();
        let mut cell = || Pos::new(random.i32(-7..80), random.i32(-3..137));
        for _ in 0..4 {
            let view = FnGrid::new(grid.bounds(), tiling, |pos| grid.cost(pos));
            sum.add_walk(&grid, &layout, cell(), Query::to(cell()));
            sum.add_walk(&view, &layout, cell(), Query::to(cell()));
        }
        sum.add_walk(&grid, &layout, cell(), Query::to(cell()).max_cost(900).allow_partial());
        for rule in [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight] {
            let mut field = FlowField::with_tie_break(rule);
            field.rebuild(&grid, [cell()]).unwrap();
            sum.add_field(&field);
            for pos in [(); 20].map(|()| cell()) {
                let centre = layout.centre(pos);
                let heading = field.heading(&grid, &layout, (centre.x + 0.11, centre.y - 0.07));
                sum.add_point(heading.unwrap_or(centre));
            }
            grid.set_cost(cell(), 0).unwrap();
            field.update(&grid);
            sum.add_field(&field);
            field.add_goal(&grid, Goal::at(cell()).with_handicap(Cost::DIAGONAL)).unwrap();
            sum.add_field(&field);
        }
    }
    sum.0
}

#[test]
fn every_vector_width_gives_the_same_answers() {
    use crate::engine::{FORCED, level};
    use fearless_simd::Level;

    let widest = level();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let others = [widest.as_avx2().map(Level::Avx2), widest.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let others: [Option<Level>; 0] = [];
    let expected = checksum();
    for forced in others.into_iter().flatten().chain([Level::baseline()]) {
        FORCED.set(Some(forced));
        assert_eq!(checksum(), expected, "{forced:?} against {widest:?}");
    }
}
