//! The engines that know a tiling agree with the plainest one, on maps with every kind of step rule
//! that are long enough for a search to see only part of the way round.

mod support;

use fastrand::Rng;
use gridnav::field::TieBreak;
use gridnav::grid::{Portals, step_cost};
use gridnav::topology::{Corner, Direction, Tiling, Topology, Wrap};
use gridnav::{Cost, Grid, Pathfinder, Pos, Query, Square, Target, TileGrid};
use proptest::prelude::*;
use support::maps::{Map, any_map};
use support::proof::built;
use support::ruled::{Ruled, seams};

/// A built-in topology that the crate cannot recognise.
struct Disguised<T>(T);

impl<T: Topology> Topology for Disguised<T> {
    fn direction_count(&self) -> u8 {
        self.0.direction_count()
    }
    fn neighbour(&self, from: Pos, way: Direction) -> Option<Pos> {
        self.0.neighbour(from, way)
    }
    fn estimate(&self, _: Pos, _: Pos) -> Cost {
        Cost::ZERO
    }
    fn length(&self, way: Direction) -> Cost {
        self.0.length(way)
    }
    fn corner(&self, from: Pos, way: Direction) -> Option<Corner> {
        self.0.corner(from, way)
    }
}

fn assert_agree<T: Topology + Copy>(map: &Map, topology: T, random: &mut Rng) {
    let mut grid = Ruled::random(map, topology, random);
    if random.bool() {
        (grid.fences, grid.ledges) = Default::default();
    }
    let count = [0, 0, 1, 4, 20][random.usize(..5)];
    let link = |_| (map.random_cell(random), map.random_cell(random), random.u32(1..30));
    grid.portals = Portals::new((0..count).map(link)).unwrap();
    let plain = Ruled {
        topology: Disguised(topology),
        map: map.clone(),
        fences: grid.fences.clone(),
        ledges: grid.ledges.clone(),
        portals: grid.portals.clone(),
    };
    let goals = [(); 2].map(|()| map.random_cell(random));
    let seeds = goals.map(Into::into);
    let fields =
        [built(&grid, &seeds, TieBreak::Straight), built(&plain, &seeds, TieBreak::Straight)];
    assert!(fields[0].iter().eq(fields[1].iter()));

    let mut finder = Pathfinder::new();
    for _ in 0..10 {
        let near = Pos::new(goals[0].x + random.i32(-6..=6), goals[0].y + random.i32(-6..=6));
        let is_near = random.bool() && grid.bounds().contains(near);
        let start = if is_near { near } else { map.random_cell(random) };
        for target in [goals[0].into(), Target::AnyOf(&goals), Target::Edge] {
            let query = Query::to(target);
            let cheapest = finder.search(&plain, start, query).map(|path| path.cost());
            let found = finder.search(&grid, start, query);
            assert_eq!(found.map(|path| path.cost()), cheapest, "{start} to {target:?}");
            if let Ok(cells) = found.map(|path| path.cells()) {
                let walked = cells.windows(2).map(|pair| step_cost(&grid, pair[0], pair[1])).sum();
                assert_eq!((cells[0], walked), (start, cheapest.ok()));
                assert!(target == Target::Edge || goals.contains(&cells[cells.len() - 1]));
            }
        }
    }
}

fn long_map() -> impl Strategy<Value = (Map, Rng)> {
    any::<u64>().prop_map(|seed| {
        let mut random = Rng::with_seed(seed);
        let mut sides = [2 * random.i32(30..150), 2 * random.i32(1..8)];
        random.shuffle(&mut sides);
        (Map::random(Tiling::ALL[random.usize(..9)], sides[0], sides[1], &mut random), random)
    })
}

proptest! {
    #![proptest_config(support::config(300))]

    #[test]
    fn paths_and_fields_agree((map, mut random) in prop_oneof![any_map(24), long_map()]) {
        match seams(&map, &mut random).filter(|_| random.u8(..4) != 0) {
            Some(wrapped) => assert_agree(&map, wrapped, &mut random),
            None => assert_agree(&map, map.tiling, &mut random),
        }
    }
}

#[test]
fn a_goal_behind_a_wall_is_reached_the_long_way_round() {
    for width in [20, 100, 400] {
        let mut world = TileGrid::new(width, 3, Square::Four).unwrap().wrapped(Wrap::X).unwrap();
        (0..3).for_each(|y| world.set_cost((6, y), 0).unwrap());
        let cost = Pathfinder::new().find(&world, (5, 1), (7, 1)).map(|path| path.cost());
        assert_eq!(cost, Ok(Cost::from_steps(width - 2)));

        // A way through the wall, which costs more than going round the smaller worlds.
        world.set_cost((6, 1), 255).unwrap();
        let cost = Pathfinder::new().find(&world, (5, 1), (7, 1)).map(|path| path.cost());
        assert_eq!(cost, Ok(Cost::from_steps((width - 2).min(256))));
    }
}
