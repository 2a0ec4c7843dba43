//! Every navigator makes legal steps towards every kind of target, keeps the promises of its kind,
//! and copes with whatever changes between steps.

mod support;

use fastrand::Rng;
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::{Bounds, Grid, NoPath, Pathfinder, Pos, Square, Target, TileGrid, grid};
use gridnav::{FnGrid, topology::Tiling};
use proptest::prelude::*;
use support::allocations;
use support::maps::{Map, any_map};
use support::oracle::{assert_legal, block, costs_to, length, step, units};
use support::ruled::{Ruled, seams};

/// The first two are optimal, and the first three complete.
fn navigators<G: Grid>() -> [Box<dyn Navigator<G>>; 5] {
    [
        Box::new(AStar::new()),
        Box::new(SharedField::new()),
        Box::new(BestFirst::new()),
        Box::new(Greedy::new()),
        Box::new(RayScoring::new()),
    ]
}

fn targets(cells: &[Pos]) -> [Target<'_>; 5] {
    let any_of = [cells, &[]].map(Target::AnyOf);
    [Target::Cell(cells[0]), Target::NextTo(cells[1]), Target::Edge, any_of[0], any_of[1]]
}

/// The open cells where a unit has arrived.
fn goals(map: &Map, target: Target<'_>) -> Vec<Pos> {
    let touch = |a: Pos, b: Pos| length(map.tiling, |pos| map.cost(pos), a, b).is_some();
    let arrived = |pos: Pos| match target {
        Target::Cell(goal) => pos == goal,
        Target::AnyOf(goals) => goals.contains(&pos),
        Target::NextTo(solid) => touch(pos, solid),
        _ => block(pos)
            .any(|b| map.index(b).is_none() && length(map.tiling, |_| 1, pos, b).is_some()),
    };
    map.cells().into_iter().filter(|&pos| map.cost(pos) != 0 && arrived(pos)).collect()
}

fn check_walks<G: Grid>(map: &Map, grid: &G, random: &mut Rng) {
    let (cells, mut workspace) = ([(); 3].map(|()| map.random_cell(random)), Workspace::new());
    for target in targets(&cells) {
        let (start, goals) = (map.random_cell(random), goals(map, target));
        let cheapest = costs_to(map, &goals).get(&start).copied();
        for (kind, mut unit) in navigators().into_iter().enumerate() {
            match unit.walk(grid, start, target, &mut workspace).cloned() {
                Ok(path) => {
                    assert_legal(map, &path, start);
                    assert!(goals.contains(path.cells().last().unwrap()));
                    assert!(kind >= 2 || Some(units(path.cost())) == cheapest);
                    let mut next = |&at: &Pos| unit.step(grid, at, target, &mut workspace).unwrap();
                    let stepped: Vec<_> = std::iter::successors(Some(start), &mut next).collect();
                    assert_eq!(stepped, path.cells(), "navigator {kind} to {target:?}");
                }
                Err(NoPath::GoalBlocked) => assert!(goals.is_empty()),
                Err(NoPath::Unreachable) => assert!(kind < 3 && cheapest.is_none()),
                Err(reason) => assert!(kind >= 3 && reason == NoPath::Stuck),
            }
        }
    }
}

fn check_rules<G: Grid>(grid: &G, map: &Map, random: &mut Rng) {
    let (cells, mut workspace) = ([(); 3].map(|()| map.random_cell(random)), Workspace::new());
    for target in targets(&cells) {
        let start = map.random_cell(random);
        let cheapest = Pathfinder::new().search(grid, start, target).map(|path| path.cost());
        for (kind, mut unit) in navigators().into_iter().enumerate() {
            let walked = unit.walk(grid, start, target, &mut workspace).map(|path| path.cost());
            assert!(kind >= 2 || walked == cheapest);
            assert!(kind >= 3 || walked.err() == cheapest.err());
            let mut at = start;
            for _ in 0..40 {
                let Ok(Some(next)) = unit.step(grid, at, target, &mut workspace) else { break };
                assert!(grid::step_cost(grid, at, next).is_some());
                at = next;
            }
        }
    }
}

proptest! {
    #![proptest_config(support::config(300))]

    #[test]
    fn on_a_map_that_stays_still((map, mut random) in any_map(18)) {
        check_walks(&map, &map.tiles(), &mut random);
        check_walks(&map, &map.view(), &mut random);
    }

    #[test]
    fn with_seams_thin_walls_ledges_and_portals((map, mut random) in any_map(12)) {
        check_rules(&Ruled::random(&map, map.tiling, &mut random), &map, &mut random);
        if let Some(seams) = seams(&map, &mut random) {
            check_rules(&Ruled::random(&map, seams, &mut random), &map, &mut random);
            check_rules(&map.tiles().with_topology(seams), &map, &mut random);
        }
    }

    /// Each unit has a twin that is given a new copy of the map and a new workspace on every step.
    #[test]
    fn whatever_changes_and_whoever_shares_the_workspace((mut map, mut random) in any_map(10)) {
        let (mut tiles, mut shared) = (map.tiles(), Workspace::with_fields(2));
        let cells = [(); 3].map(|()| map.random_cell(&mut random));
        let (mut units, mut twins) = (navigators(), navigators());
        let mut states = [(cells[2], Target::Cell(cells[0])); 5];
        for _ in 0..30 {
            if random.bool() {
                let (pos, cost) = (map.random_cell(&mut random), random.u8(..3));
                map.set(pos, cost);
                tiles.set_cost(pos, cost).unwrap();
            }
            let other = random.choice(targets(&cells)).unwrap();
            _ = SharedField::new().step(&tiles, cells[1], other, &mut shared);
            for (kind, (at, target)) in states.iter_mut().enumerate() {
                let next = units[kind].step(&tiles, *at, *target, &mut shared);
                assert_eq!(next, twins[kind].step(&map.tiles(), *at, *target, &mut Workspace::new()));
                let goals = goals(&map, *target);
                assert_eq!(next == Ok(None), goals.contains(at));
                assert!(kind >= 3 || next.is_ok() == costs_to(&map, &goals).contains_key(at));
                assert!(next.ok().flatten().is_none_or(|to| step(&map, *at, to).is_some()));
                match random.u8(..12) {
                    0 => *at = map.random_cell(&mut random),
                    1 => *target = other,
                    2 | 3 => {}
                    _ => *at = next.ok().flatten().unwrap_or(*at),
                }
            }
        }
    }
}

#[test]
fn a_plan_is_kept_until_it_is_blocked_or_dropped() {
    let mut map = Map::drawn(Square::Four, "S.#.G/.###./.....");
    let (home, mut workspace) = (Target::from((4, 0)), Workspace::new());
    let (start, long_way, short_way) = (Pos::new(0, 0), Pos::new(0, 1), Pos::new(1, 0));
    for kind in 0..3 {
        let mut unit = navigators().into_iter().nth(kind).unwrap();
        let mut step_with = |unit: &mut dyn Navigator<_>, top: u8, bottom: u8| {
            map.set(Pos::new(2, 0), top);
            map.set(Pos::new(2, 2), bottom);
            unit.step(&Ruled::plain(&map, Square::Four), start, home, &mut workspace)
        };
        assert_eq!(step_with(&mut unit, 0, 1), Ok(Some(long_way)));
        assert_eq!(step_with(&mut unit, 1, 1), Ok(Some(long_way)));
        unit.reset();
        assert_eq!(step_with(&mut unit, 1, 1), Ok(Some(short_way)));
        assert_eq!(step_with(&mut unit, 0, 0), Err(NoPath::Unreachable));
        assert_eq!(step_with(&mut unit, 0, 1), Ok(Some(long_way)));
    }
}

#[test]
fn one_workspace_tells_maps_with_the_same_target_apart() {
    let maps = ["S#G/.../...", "S.G/#../..."].map(|art| Map::drawn(Square::Four, art).tiles());
    let mut workspace = Workspace::new();
    for (grid, next) in maps.iter().zip([(0, 1), (1, 0)]).cycle().take(4) {
        let step = SharedField::new().step(grid, Pos::new(0, 0), (2, 0).into(), &mut workspace);
        assert_eq!(step, Ok(Some(next.into())));
    }
}

#[test]
fn a_walk_ends_whatever_a_navigator_does() {
    struct Drunk(Rng, i32);
    impl Navigator for Drunk {
        fn step(
            &mut self,
            _: &TileGrid,
            from: Pos,
            _: Target<'_>,
            _: &mut Workspace,
        ) -> Result<Option<Pos>, NoPath> {
            let forwards = from.x == 0 || (from.x < 8 && self.0.bool());
            Ok(Some(Pos::new(from.x + if forwards { self.1 } else { -self.1 }, 0)))
        }
    }
    let (grid, mut workspace) = (TileGrid::new(10, 1, Square::Four).unwrap(), Workspace::new());
    for stride in [1, 2] {
        let mut unit = Drunk(Rng::with_seed(1), stride);
        let walked = unit.walk(&grid, Pos::new(0, 0), (9, 0).into(), &mut workspace);
        assert_eq!(walked, Err(NoPath::Stuck));
    }
}

#[test]
fn at_the_ends_of_i32_and_off_the_map() {
    let mut workspace = Workspace::new();
    for (tiling, first) in Tiling::ALL.into_iter().flat_map(|t| [(t, i32::MIN), (t, i32::MAX - 4)])
    {
        let grid = TileGrid::new(5, 5, tiling).unwrap().with_origin((first, first)).unwrap();
        let (middle, off) = (Pos::new(first + 2, first + 2), Pos::new(0, 0));
        for mut unit in navigators() {
            let mut steps = |from, target| {
                unit.walk(&grid, from, target, &mut workspace).map(|path| path.cells().len() - 1)
            };
            assert_eq!(steps(middle, Target::Edge), Ok(2));
            assert_eq!(steps(off, Target::Edge), Err(NoPath::OffMap(off)));
            assert_eq!(steps(middle, Target::NextTo(off)), Err(NoPath::OffMap(off)));
        }
    }
}

#[test]
fn a_walk_of_a_million_cells_ends() {
    let grid = FnGrid::new(Bounds::new(1, 1_000_000).unwrap(), Square::Four, |_| 1);
    let mut workspace = Workspace::new();
    for mut unit in navigators().into_iter().take(4) {
        let path = unit.walk(&grid, Pos::new(0, 0), (0, 999_999).into(), &mut workspace);
        assert_eq!(path.map(|path| path.cells().len()), Ok(1_000_000));
    }
}

#[test]
fn no_step_allocates_once_buffers_have_grown() {
    let mut random = Rng::with_seed(4);
    for tiling in Tiling::ALL {
        let map = Map::random(tiling, 24, 18, &mut random);
        let cells = [(); 4].map(|()| map.random_cell(&mut random));
        let (mut grid, mut workspace) = (map.tiles(), Workspace::new());
        for mut unit in navigators() {
            let mut round = || {
                for target in targets(&cells[1..]) {
                    let mut at = cells[0];
                    for turn in 0..20 {
                        grid.set_cost(cells[3], turn % 2).unwrap();
                        let next = unit.step(&grid, at, target, &mut workspace);
                        at = next.ok().flatten().unwrap_or(at);
                    }
                    _ = unit.walk(&grid, cells[0], target, &mut workspace);
                }
            };
            (0..12).for_each(|_| round());
            assert_eq!(allocations::count(round), 0, "{tiling:?}");
        }
    }
}
