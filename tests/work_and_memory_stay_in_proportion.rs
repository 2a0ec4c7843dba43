//! Queries allocate nothing once buffers have grown, hold few bytes a cell, and do no more work
//! than the question needs.

mod support;

use fastrand::Rng;
use gridnav::board::Board;
use gridnav::field::Goal;
use gridnav::navigate::Workspace;
use gridnav::topology::{Tiling, Wrap};
use gridnav::{
    Cost, FlowField, FnGrid, Grid, NoPath, Path, Pathfinder, Pos, Query, Square, Target, TileGrid,
};
use std::cell::Cell;
use std::hint::black_box;
use support::allocations;
use support::maps::Map;
use support::oracle::block;
use support::proof::{RULES, filled, maze_and_fields, open_cell, serpentine};

const _: () = {
    const fn is_shareable<T: Send + Sync + Clone + 'static>() {}
    const fn fits_a_resource<T: Send + Sync + Clone + Default + 'static>() {}
    fits_a_resource::<Pathfinder>();
    fits_a_resource::<FlowField>();
    fits_a_resource::<Workspace>();
    fits_a_resource::<Path>();
    is_shareable::<TileGrid>();
    is_shareable::<Board>();
};

/// Open ground with a pillar in every hundred cells.
fn pillars(tiling: Tiling, side: i32, palette: &[u8]) -> Map {
    let (mut map, mut random) = (filled(tiling, side, side, 0), Rng::with_seed(1));
    for cost in &mut map.costs {
        let ground = palette[random.u32(..) as usize % palette.len()];
        *cost = if random.u8(..100) == 0 { 0 } else { ground };
    }
    map
}

/// Between them they reach every engine.
fn varied_maps(tiling: Tiling) -> [Map; 4] {
    let mut dear = serpentine(tiling, 115, 115, 255);
    dear.set(Pos::new(1, 0), 1);
    let maze = maze_and_fields(tiling, 100, &[1], &mut Rng::with_seed(1));
    [pillars(tiling, 50, &[1]), pillars(tiling, 40, &[1, 3, 9]), maze, dear]
}

/// Some buffers swap roles, so it takes two rounds for all of them to grow.
#[track_caller]
fn assert_settles(what: Tiling, mut round: impl FnMut()) {
    round();
    round();
    assert_eq!(allocations::count(round), 0, "{what:?}");
}

fn ask_everything(grid: &impl Grid, finder: &mut Pathfinder, kept: &mut Path) {
    let cells = || grid.bounds().cells().filter(|&pos| grid.cost(pos) != 0);
    let [start, near, middle] = [0, 3, 700].map(|at| cells().nth(at).unwrap());
    let (far, is_middle) = (cells().last().unwrap(), |pos| pos == middle);
    let several = [far, middle];
    for query in [
        Query::to(near),
        Query::to(far),
        Query::to(Target::AnyOf(&several)),
        Query::to(Target::NextTo(middle)),
        Query::to(Target::Edge),
        Query::nearest(&is_middle),
        Query::to(far).greedy(),
        Query::to(far).max_cost(60),
        Query::to(far).max_expansions(300).allow_partial(),
    ] {
        if let Ok(path) = finder.search(grid, start, query) {
            kept.clone_from(path);
        }
    }
    assert!(finder.range(grid, middle, 9).unwrap().write_path_to(middle, kept));
}

#[test]
fn no_query_allocates_once_buffers_have_grown() {
    for tiling in Tiling::ALL {
        let maps = varied_maps(tiling);
        let tiles = maps.each_ref().map(Map::tiles);
        let torus = maps[1].tiles().wrapped(Wrap::Both).unwrap();
        let (finder, kept) = (&mut Pathfinder::new(), &mut Path::default());
        assert_settles(tiling, || {
            tiles.iter().for_each(|tiles| ask_everything(tiles, finder, kept));
            ask_everything(&maps[2].view(), finder, kept);
            ask_everything(&tiles[0].with_costs(&[0, 5]), finder, kept);
            ask_everything(&torus, finder, kept);
        });
    }
}

#[test]
fn no_rebuild_or_update_allocates_once_buffers_have_grown() {
    for (at, tiling) in Tiling::ALL.into_iter().enumerate() {
        for (mut map, rule) in varied_maps(tiling).into_iter().zip(RULES.iter().cycle().skip(at)) {
            let (mut tiles, random) = (map.tiles(), &mut Rng::with_seed(1));
            let [goal, other, door] = [(); 3].map(|()| open_cell(&map, random));
            let [mut field, mut viewed, mut tabled] = [*rule; 3].map(FlowField::with_tie_break);
            let mut fleeing = FlowField::fleeing(&tiles, [goal]).unwrap();
            let (ground, mut path) = (map.cost(door), Path::default());
            let table: [u8; 256] = std::array::from_fn(|byte| byte.div_ceil(2) as u8);
            assert_settles(tiling, || {
                field.rebuild(&tiles, [goal]).unwrap();
                viewed.rebuild(&map.view(), [goal]).unwrap();
                tabled.rebuild(&tiles.with_costs(&table), [goal]).unwrap();
                for cost in [0, ground] {
                    map.set(door, cost);
                    tiles.set_cost(door, cost).unwrap();
                    field.update(&tiles);
                    tabled.update(&tiles.with_costs(&table));
                    match cost {
                        0 => viewed.update(&map.view()),
                        _ => viewed.update_cells(&map.view(), [door]),
                    }
                }
                fleeing.update(&tiles);
                field.add_goal(&tiles, Goal::next_to(other).with_handicap(Cost::DIAGONAL)).unwrap();
                assert!(field.remove_goal(&tiles, other));
                let _ = black_box(field.write_path(&tiles, other, &mut path));
                black_box((field.choices(&tiles, other).count(), field.goal_of(&tiles, other)));
            });
        }
    }
}

/// The bytes that the result of `make` holds, for each cell of the map.
fn bytes_per_cell<T>(map: &Map, make: impl FnOnce() -> T) -> f64 {
    let mut kept = None;
    let held = allocation_counter::measure(|| kept = Some(make())).bytes_current;
    held as f64 / map.costs.len() as f64
}

#[test]
fn a_grid_holds_8_bytes_a_cell_a_field_6_and_a_pathfinder_16() {
    for tiling in Tiling::ALL {
        let random = &mut Rng::with_seed(1);
        let maze = maze_and_fields(tiling, 400, &[1], random);
        for map in [pillars(tiling, 400, &[1]), pillars(tiling, 400, &[1, 3, 9]), maze] {
            let (tiles, cells) = (map.tiles(), [(); 7].map(|()| open_cell(&map, random)));
            let grid = bytes_per_cell(&map, || {
                let mut edited = map.tiles();
                edited.set_cost(cells[0], 0).map(|()| edited)
            });
            let field = bytes_per_cell(&map, || FlowField::new(&tiles, [cells[0]]));
            let finder = bytes_per_cell(&map, || {
                let mut finder = Pathfinder::new();
                cells.windows(2).for_each(|ends| _ = finder.find(&tiles, ends[0], ends[1]));
                finder
            });
            assert!(grid <= 8.0 && field <= 6.0 && finder <= 16.0, "{grid} {field} {finder}");
        }
    }
}

#[test]
fn a_walled_in_end_costs_the_same_however_large_the_map() {
    fn work(grid: &impl Grid, (inside, outside): (Pos, Pos)) -> [usize; 4] {
        let mut finder = Pathfinder::new();
        [(inside, outside), (outside, inside)]
            .map(|(start, goal)| {
                [Query::to(goal), Query::to(goal).max_expansions(usize::MAX)].map(|query| {
                    assert_eq!(finder.search(grid, start, query), Err(NoPath::Unreachable));
                    finder.expansions()
                })
            })
            .concat()
            .try_into()
            .unwrap()
    }
    for (tiling, palette) in Tiling::ALL.into_iter().flat_map(|t| [(t, &[1][..]), (t, &[1, 4])]) {
        let mut map = pillars(tiling, 700, palette);
        let ends = (Pos::new(300, 300), Pos::new(420, 390));
        block(ends.0).flat_map(block).for_each(|pos| map.set(pos, 0));
        block(ends.0).chain(block(ends.1)).for_each(|pos| map.set(pos, 1));
        // A wave covers many cells in the time that the other engines expand one.
        for work in [work(&map.tiles(), ends), work(&map.view(), ends)] {
            let is_small = work.iter().zip([20_000, 600, 20_000, 600]).all(|(&n, most)| n <= most);
            assert!(is_small, "{tiling:?} {palette:?}: {work:?}");
        }
    }
}

#[test]
fn evenly_dear_ground_takes_the_same_work_as_cheap() {
    for tiling in Tiling::ALL {
        let random = &mut Rng::with_seed(1);
        for cheap in [pillars(tiling, 150, &[1]), maze_and_fields(tiling, 120, &[1], random)] {
            let dear = Map { costs: cheap.costs.iter().map(|c| c * 10).collect(), ..cheap.clone() };
            let (grids, mut finder) = ([cheap.tiles(), dear.tiles()], Pathfinder::new());
            for _ in 0..10 {
                let [start, goal] = [(); 2].map(|()| open_cell(&cheap, random));
                let mut ask = |grid, query| {
                    let path = finder.search(grid, start, query).ok().cloned();
                    (finder.expansions(), path.map(|path| path.cells().to_vec()))
                };
                assert_eq!(ask(&grids[0], Query::to(goal)), ask(&grids[1], Query::to(goal)));
                // The generic engine may break ties another way.
                let limited = Query::to(goal).max_expansions(usize::MAX);
                let [cheap, dear] = grids.each_ref().map(|grid| ask(grid, limited).0);
                assert!(dear <= 2 * cheap, "{tiling:?}: {cheap} against {dear}");
            }
        }
    }
}

#[test]
fn short_paths_and_small_repairs_read_few_cells_of_a_large_view() {
    let (map, reads) = (pillars(Square::Eight.into(), 600, &[1, 2]), Cell::new(0));
    let (door, is_shut) = (Pos::new(590, 580), Cell::new(false));
    let view = FnGrid::new(map.bounds(), map.tiling, |pos| {
        reads.set(reads.get() + 1);
        if pos == door && is_shut.get() { 0 } else { map.cost(pos) }
    });
    Pathfinder::new().find(&view, (300, 300), (320, 310)).unwrap();
    assert!(reads.get() < 10_000, "{reads:?}");
    let mut field = FlowField::new(&view, [(300, 300)]).unwrap();
    reads.set(0);
    for shut in [true, false] {
        is_shut.set(shut);
        field.update_cells(&view, [door]);
        assert_eq!(field.distance(door).is_none(), shut);
    }
    assert!(reads.get() < 1000, "{reads:?}");
}

#[test]
fn on_open_ground_a_search_looks_at_little_but_its_path() {
    for tiling in Tiling::ALL {
        let (grid, mut finder) = (filled(tiling, 41, 41, 3).tiles(), Pathfinder::new());
        let start = Pos::new(20, 20);
        for goal in grid.bounds().cells() {
            let path = finder.find(&grid, start, goal).unwrap();
            let (steps, is_near) =
                (path.cells().len() - 1, path.cost() <= Cost::from_steps(3 * 16));
            assert!(!is_near || finder.expansions() == steps, "{tiling:?} {goal}");
            let limited = Query::to(goal).max_expansions(2 * steps);
            assert!(finder.search(&grid, start, limited).is_ok(), "{tiling:?} {goal}");
        }
    }
}

#[test]
fn jumps_pass_over_most_cells() {
    for square in [Square::Eight, Square::EightCut, Square::EightSqueeze] {
        let (map, random) = (pillars(square.into(), 300, &[1]), &mut Rng::with_seed(1));
        let (tiles, mut finder, mut steps, mut work) = (map.tiles(), Pathfinder::new(), 0, 0);
        for _ in 0..40 {
            let [start, goal] = [(); 2].map(|()| open_cell(&map, random));
            steps += finder.find(&tiles, start, goal).unwrap().cells().len();
            work += finder.expansions();
        }
        assert!(work < 3 * steps, "{square:?}: {work} expansions for {steps} steps");
    }
}

#[test]
fn a_sealed_hall_costs_in_proportion_to_its_size() {
    let mut map = filled(Square::Four, 500, 500, 1);
    (0..=70).for_each(|at| [(at, 70), (70, at)].into_iter().for_each(|pos| map.set(pos.into(), 0)));
    let (mut finder, query) = (Pathfinder::new(), Query::to((9, 9)).max_expansions(9 * 70 * 70));
    assert_eq!(finder.search(&map.tiles(), (400, 400), query), Err(NoPath::Unreachable));
}

#[test]
fn a_greedy_search_goes_back_to_a_cell_only_to_stay_within_a_limit() {
    let (random, mut finder) = (&mut Rng::with_seed(1), Pathfinder::new());
    for tiling in Tiling::ALL {
        let map = maze_and_fields(tiling, 40, &[1, 1, 2, 9], random);
        let (tiles, open) = (map.tiles(), map.costs.iter().filter(|&&cost| cost != 0).count());
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| open_cell(&map, random));
            let (greedy, least) = (Query::to(goal).greedy(), finder.find(&tiles, start, goal));
            let least = least.unwrap().cost();
            let limited = finder.search(&tiles, start, greedy.max_cost(least));
            assert_eq!(limited.map(|path| path.cost()), Ok(least), "{tiling:?} {start} {goal}");
            assert!(finder.search(&tiles, start, greedy.max_expansions(open)).is_ok());
        }
    }
}

#[test]
fn a_wall_with_an_equal_way_round_is_mended_on_the_spot() {
    let (map, reads) = (filled(Square::Four, 300, 300, 1), Cell::new(0));
    let (wall, stands) = (Pos::new(20, 20), Cell::new(false));
    let view = FnGrid::new(map.bounds(), map.tiling, |pos| {
        reads.set(reads.get() + 1);
        u8::from(pos != wall || !stands.get())
    });
    let mut field = FlowField::new(&view, [(0, 0)]).unwrap();
    reads.set(0);
    stands.set(true);
    field.update_cells(&view, [wall]);
    assert!(field.distance(wall).is_none() && reads.get() < 100, "{reads:?}");
}

#[test]
fn a_range_is_kept_without_allocating() {
    let (grid, mut finder) = (filled(Square::Four, 9, 9, 1).tiles(), Pathfinder::new());
    let mut kept = finder.range(&grid, (4, 4), 3).unwrap().clone();
    let smaller = finder.range(&grid, (0, 0), 2).unwrap();
    assert_eq!(allocations::count(|| kept.clone_from(smaller)), 0);
    assert_eq!(&kept, smaller);
}
