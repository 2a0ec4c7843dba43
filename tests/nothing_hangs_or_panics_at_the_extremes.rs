//! The smallest, longest, largest and furthest maps get right answers. A grid or a topology that
//! breaks its contract may get a poor one, but never a hang or a panic.
//!
//! The ignored tests are for a release build, one at a time, under a cap on memory.

mod support;

use fastrand::Rng;
use gridnav::board::Board;
use gridnav::field::{Flow, Goal};
use gridnav::files::{Format, Picture};
use gridnav::grid::Portals;
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::search::{Regions, line_of_sight};
use gridnav::topology::{Corner, Direction, Tiling, Topology};
use gridnav::world::{Follower, Layout};
use gridnav::{Bounds, Cost, FlowField, FnGrid, Grid, Hex, NoPath, Pathfinder, Pos};
use gridnav::{Query, Square, Target, TileGrid};
use proptest::prelude::*;
use std::cell::{Cell, RefCell};
use std::hint::black_box;
use support::maps::{Map, any_map};
use support::proof::{RULES, assert_cheapest, assert_proven, built, filled, serpentine};

/// Puts questions about `a` and `b` to every algorithm, and keeps none of the answers.
fn ask_everything<G: Grid>(grid: &G, [a, b]: [Pos; 2]) {
    let (mut workspace, mut finder, both) = (Workspace::new(), Pathfinder::new(), [a, b]);
    let (layout, is_b) = (Layout::new(Square::Four, 1.0).unwrap(), |pos| pos == b);
    for target in [b.into(), Target::AnyOf(&both[1..]), Target::NextTo(b), Target::Edge] {
        let query = Query::to(target);
        for query in [query, query.allow_partial(), query.greedy(), query.greedy().max_cost(40)] {
            if let Ok(path) = finder.search(grid, a, query) {
                black_box((path.smoothed(grid).count(), path.turning_points(grid).count()));
                black_box(path.is_walkable(grid));
                let mut follower = Follower::default();
                follower.follow(grid, &layout, path);
                follower.advance(f32::INFINITY);
            }
        }
        let navigators: [&mut dyn Navigator<G>; 5] = [
            &mut AStar::new(),
            &mut BestFirst::new(),
            &mut SharedField::new(),
            &mut Greedy::new(),
            &mut RayScoring::new(),
        ];
        for navigator in navigators {
            let _ = black_box(navigator.step(grid, a, target, &mut workspace));
            let _ = black_box(navigator.walk(grid, a, target, &mut workspace));
        }
    }
    let _ = black_box(finder.search(grid, a, Query::nearest(&is_b)));
    let _ = black_box(finder.range(grid, a, 30).map(|range| range.path_to(b)));
    let fleeing = FlowField::fleeing(grid, [b]).unwrap_or_default();
    for mut field in RULES.map(FlowField::with_tie_break).into_iter().chain([fleeing]) {
        let _ = field.rebuild(grid, [b]);
        field.update_cells(grid, both);
        let _ = field.add_goal(grid, Goal::next_to(a).with_handicap(2));
        field.remove_goal(grid, a);
        field.update(grid);
        let _ = black_box((field.path(grid, a), field.goal_of(grid, a), field.iter().count()));
        black_box((field.choices(grid, a).count(), field.blocked_goals(grid).count()));
        black_box((field.heading(grid, &layout, layout.centre(a)), field.is_current(grid)));
        black_box(Picture::new(grid).arrows(&field).to_string());
    }
    let _ = black_box((line_of_sight(grid, a, b), Format::Csv.write(grid)));
    let _ = black_box(Regions::new(grid).map(|regions| regions.can_reach(grid, a, b)));
}

/// Tells the truth, except for so many answers in a hundred.
struct Dice {
    random: RefCell<Rng>,
    lies_per_hundred: u8,
    /// Counts the questions, to turn a hang into a failure.
    asked: Cell<u32>,
}

impl Dice {
    fn new(random: &mut Rng) -> Self {
        let lies_per_hundred = [1, 10, 50, 100][random.usize(..4)];
        Self { random: random.fork().into(), lies_per_hundred, asked: Cell::new(0) }
    }

    fn answer<T>(&self, truth: T, lie: impl FnOnce(&mut Rng) -> T) -> T {
        assert!(self.asked.replace(self.asked.get() + 1) < 200_000_000, "a hang");
        let random = &mut *self.random.borrow_mut();
        if random.u8(..100) < self.lies_per_hundred { lie(random) } else { truth }
    }
}

fn wild_cost(random: &mut Rng) -> Cost {
    let huge = Cost::from_steps(u32::MAX);
    [Cost::ZERO, Cost::DIAGONAL, Cost::from_steps(random.u32(..99)), huge, huge * u32::MAX]
        [random.usize(..5)]
}

fn wild_pos(near: Pos, random: &mut Rng) -> Pos {
    let mut wild = |near: i32| match random.u8(..20) {
        0 => i32::MIN,
        1 => i32::MAX,
        _ => near.wrapping_add(random.i32(-3..=3)),
    };
    Pos::new(wild(near.x), wild(near.y))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    Bounds,
    Costs,
    Rules,
}

struct LyingGrid<'a> {
    map: &'a Map,
    lie: Lie,
    dice: Dice,
    portals: Portals,
}

impl<'a> LyingGrid<'a> {
    fn new(map: &'a Map, lie: Lie, random: &mut Rng) -> Self {
        let mut end = || wild_pos(map.random_cell(random), random);
        let portals = Portals::new([(); 4].map(|()| (end(), end(), Cost::ONE))).unwrap();
        Self { map, lie, dice: Dice::new(random), portals }
    }

    fn answer<T>(&self, about: Lie, truth: T, lie: impl FnOnce(&mut Rng) -> T) -> T {
        if about == self.lie { self.dice.answer(truth, lie) } else { truth }
    }
}

impl Grid for LyingGrid<'_> {
    type Topology = Tiling;
    fn bounds(&self) -> Bounds {
        self.answer(Lie::Bounds, self.map.bounds(), |random| {
            let size = Bounds::new(random.u32(1..30), random.u32(1..30)).unwrap();
            size.with_origin(wild_pos(self.map.origin, random)).unwrap_or(size)
        })
    }
    fn topology(&self) -> &Tiling {
        self.answer(Lie::Rules, &self.map.tiling, |random| &Tiling::ALL[random.usize(..9)])
    }
    fn cost(&self, pos: Pos) -> u8 {
        self.answer(Lie::Costs, self.map.cost(pos), |random| [0, 1, 1, 255][random.usize(..4)])
    }
    fn min_cost(&self) -> u8 {
        self.answer(Lie::Costs, 1, |random| [0, 1, 2, 255][random.usize(..4)])
    }
    fn thin_wall(&self, _: Pos, _: Pos) -> bool {
        self.answer(Lie::Rules, false, Rng::bool)
    }
    fn surcharge(&self, _: Pos, _: Pos) -> Option<Cost> {
        self.answer(Lie::Rules, Some(Cost::ZERO), |random| random.bool().then(|| wild_cost(random)))
    }
    fn portals(&self) -> Option<&Portals> {
        self.answer(Lie::Rules, None, |_| Some(&self.portals))
    }
}

struct LyingTopology {
    tiling: Tiling,
    dice: Dice,
    /// Whether the same question always gets the same lie, which makes lasting one-way links.
    is_steady: bool,
}

impl LyingTopology {
    fn new(tiling: Tiling, random: &mut Rng) -> Self {
        Self { tiling, dice: Dice::new(random), is_steady: random.bool() }
    }

    fn answer<T>(&self, question: [i32; 4], truth: T, lie: impl FnOnce(&mut Rng) -> T) -> T {
        if self.is_steady {
            let seed = question.iter().fold(7_u64, |sum, &part| sum << 15 ^ part as u64);
            self.dice.random.borrow_mut().seed(seed);
        }
        self.dice.answer(truth, lie)
    }
}

impl Topology for LyingTopology {
    fn direction_count(&self) -> u8 {
        let truth = self.tiling.direction_count();
        self.answer([truth.into(); 4], truth, |random| random.u8(..20))
    }
    fn neighbour(&self, from: Pos, way: Direction) -> Option<Pos> {
        let lie = |random: &mut Rng| Some(wild_pos(from, random));
        self.answer([0, from.x, from.y, way.0.into()], self.tiling.neighbour(from, way), lie)
    }
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        self.answer([from.x, from.y, to.x, to.y], self.tiling.estimate(from, to), wild_cost)
    }
    fn length(&self, way: Direction) -> Cost {
        self.answer([way.0.into(); 4], self.tiling.length(way), wild_cost)
    }
    fn corner(&self, from: Pos, way: Direction) -> Option<Corner> {
        self.answer([1, from.x, from.y, way.0.into()], self.tiling.corner(from, way), |random| {
            let sides = [(); 2].map(|()| wild_pos(from, random));
            Some(Corner { sides, open_needed: random.u8(..4) })
        })
    }
    fn distance_squared(&self, from: Pos, to: Pos) -> u64 {
        let truth = self.tiling.distance_squared(from, to);
        self.answer([to.x, to.y, from.x, from.y], truth, |random| random.u64(..))
    }
}

fn ask_a_liar(map: &Map, lie: Lie, random: &mut Rng) {
    let ends = [(); 2].map(|()| map.random_cell(random));
    ask_everything(&LyingGrid::new(map, lie, random), ends);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..support::config(60) })]

    #[test]
    fn a_grid_may_change_its_costs_at_random((map, mut random) in any_map(24)) {
        ask_a_liar(&map, Lie::Costs, &mut random);
    }

    #[test]
    fn a_grid_may_change_its_moves_and_rules_at_random((map, mut random) in any_map(12)) {
        ask_a_liar(&map, Lie::Rules, &mut random);
    }

    #[test]
    fn a_grid_may_change_its_bounds_at_random((map, mut random) in any_map(20)) {
        ask_a_liar(&map, Lie::Bounds, &mut random);
    }

    #[test]
    fn a_topology_may_break_every_law((map, mut random) in any_map(12)) {
        let grid = map.tiles().with_topology(LyingTopology::new(map.tiling, &mut random));
        ask_everything(&grid, [(); 2].map(|()| map.random_cell(&mut random)));
    }

    #[test]
    fn a_board_survives_a_lawless_topology((map, mut random) in any_map(12)) {
        let grid = map.tiles().with_topology(LyingTopology::new(map.tiling, &mut random));
        let Ok(mut board) = Board::new(grid, [map.random_cell(&mut random)]) else { return Ok(()) };
        for pos in [(); 20].map(|()| map.random_cell(&mut random)) {
            match random.u8(..8) {
                0 => _ = board.toggle_destination(pos),
                1 => _ = board.protect([pos]),
                2 => _ = black_box(board.forbidden_walls().count()),
                _ => _ = board.toggle_wall(pos),
            }
            prop_assert!(board.destinations().len() > 0);
        }
    }

    #[test]
    fn a_map_at_the_ends_of_i32_is_like_any_other((map, mut random) in any_map(20)) {
        // Moving by a multiple of eight keeps hex parity and the phase of ties.
        let mut far = |size: i32| if random.bool() { i32::MIN } else { i32::MAX - (size - 1) };
        let origin = Pos::new(far(map.width), far(map.height));
        let map = Map { origin: Pos::new(origin.x.rem_euclid(8), origin.y.rem_euclid(8)), ..map };
        let moved = |pos: Pos| Pos::new(origin.x + (pos.x - map.origin.x), origin.y + (pos.y - map.origin.y));
        let (near, far) = (map.tiles(), map.tiles().with_origin(origin).unwrap());
        let last = Pos::new(map.origin.x + map.width - 1, map.origin.y + map.height - 1);
        let mut finder = Pathfinder::new();
        for (start, goal) in [(map.origin, last), (last, map.origin), (last, map.random_cell(&mut random))] {
            let expected = finder.find(&near, start, goal).map(|path| path.cells().iter().copied().map(moved).collect());
            prop_assert_eq!(finder.find(&far, moved(start), moved(goal)).map(|path| path.cells().to_vec()), expected);
            let rule = RULES[random.usize(..3)];
            let (here, there) = (built(&near, &[goal.into()], rule), built(&far, &[moved(goal).into()], rule));
            for pos in map.cells() {
                let expected = (here.next(pos).map(moved), here.distance(pos));
                prop_assert_eq!((there.next(moved(pos)), there.distance(moved(pos))), expected);
            }
        }
        ask_everything(&far, [moved(map.origin), moved(last)]);
        ask_everything(&far, [moved(last), Pos::new(!origin.x, !origin.y)]);
    }
}

/// Neighbouring windows share cells, so a wave reads those twice.
#[test]
fn a_search_ends_when_cells_turn_to_walls_behind_it() {
    let (random, mut finder) = (&mut Rng::with_seed(1), Pathfinder::new());
    for tiling in Tiling::ALL.into_iter().cycle().take(3000) {
        let (map, dice) = (filled(tiling, 64, 64, 1), Dice::new(random));
        let is_read = vec![Cell::new(false); map.costs.len()];
        let crumbling = FnGrid::new(map.bounds(), tiling, |pos| {
            if is_read[map.index(pos).unwrap()].replace(true) { dice.answer(1, |_| 0) } else { 1 }
        });
        let found = finder.find(&crumbling, map.random_cell(random), map.random_cell(random));
        assert!(found.map_or(0, |path| path.cells().len()) <= map.costs.len());
    }
}

#[test]
fn one_cell_and_all_walls() {
    for (tiling, side) in Tiling::ALL.into_iter().flat_map(|tiling| [(tiling, 1), (tiling, 17)]) {
        let (walls, corner) = (filled(tiling, side, side, 0).tiles(), Pos::new(side - 1, side - 1));
        assert_eq!(Pathfinder::new().find(&walls, (0, 0), corner), Err(NoPath::GoalBlocked));
        for rule in RULES {
            assert!(
                built(&walls, &[corner.into()], rule).iter().all(|cell| cell.1 == Flow::Buried)
            );
        }
        ask_everything(&walls, [Pos::new(0, 0), corner]);
        ask_everything(&filled(tiling, 1, 1, 255).tiles(), [Pos::new(0, 0), corner]);
    }
}

fn assert_every_cell_can_be_a_goal(tiling: Tiling, side: i32) {
    let (grid, mut finder) = (filled(tiling, side, side, 3).tiles(), Pathfinder::new());
    let cells: Vec<Pos> = grid.bounds().cells().collect();
    assert_eq!(finder.search(&grid, (9, 9), Target::AnyOf(&cells)).unwrap().cells().len(), 1);
    for mut field in RULES.map(FlowField::with_tie_break) {
        field.rebuild(&grid, cells.iter().copied()).unwrap();
        assert!(field.iter().all(|cell| (cell.1, cell.2) == (Flow::Arrived, Some(Cost::ZERO))));
        field.remove_goal(&grid, (9, 9));
        assert_eq!(field.distance((9, 9)), Some(Cost::from_steps(3)));
    }
}

#[test]
fn every_cell_a_goal() {
    Tiling::ALL.into_iter().for_each(|tiling| assert_every_cell_can_be_a_goal(tiling, 70));
}

/// Builds and searches from `start` to the origin, and then cuts the origin off.
fn assert_crossing_costs(mut grid: TileGrid, start: (i32, i32), cost: Cost) {
    let (mut finder, question) = (Pathfinder::new(), format!("{grid:?}"));
    assert_eq!(finder.find(&grid, start, (0, 0)).map(|path| path.cost()), Ok(cost), "{question}");
    let mut field = FlowField::new(&grid, [(0, 0)]).unwrap();
    assert_eq!(field.distance(start), Some(cost), "{question}");
    assert_eq!(field.path(&grid, start).map(|path| path.cost()), Ok(cost), "{question}");
    [(1, 0), (0, 1), (1, 1)].into_iter().for_each(|pos| _ = grid.set_cost(pos, 0));
    field.update(&grid);
    assert_eq!(field.flow(start), Flow::CutOff, "{question}");
    assert_eq!(finder.find(&grid, start, (0, 0)), Err(NoPath::Unreachable), "{question}");
}

#[test]
fn a_million_cells_in_a_line() {
    for (tiling, width, height) in
        [(Square::Eight.into(), 1, 1_000_000), (Tiling::Hex(Hex::EvenQ), 1_000_000, 1)]
    {
        let (grid, end) = (filled(tiling, width, height, 255).tiles(), (width - 1, height - 1));
        assert_crossing_costs(grid, end, Cost::from_steps(255 * 999_999));
    }
}

/// More queries than a 16-bit stamp could count, so that the first one's marks would come back.
#[test]
fn a_pathfinder_and_a_field_never_wear_out() {
    for tiling in [Square::Eight.into(), Tiling::Hex(Hex::OddR)] {
        let (large, small) = (serpentine(tiling, 40, 9, 1), Map::drawn(tiling, ".#./.#./..."));
        let (tiles, tiny) = (large.tiles(), small.tiles());
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::default());
        for round in 0..66_000 {
            if round % 256 == 0 {
                field.rebuild(&tiles, [(round / 256 % 40, 0)]).unwrap();
                assert_proven(&large, &field);
                assert_cheapest((&large, &field), &tiles, &mut finder, Pos::new(39, 8));
            } else {
                let plain = finder.find(&tiny, (0, 0), (2, 0)).unwrap().cost();
                let query = Query::to((2, 0)).max_expansions(9);
                assert_eq!(finder.search(&tiny, (0, 0), query).map(|path| path.cost()), Ok(plain));
            }
        }
    }
}

#[test]
#[ignore = "large"]
fn large_8192_a_side() {
    for tiling in [Square::Four.into(), Square::Eight.into(), Tiling::Hex(Hex::OddQ)] {
        let mut grid = TileGrid::new(8192, 8192, tiling).unwrap();
        let cost = tiling.estimate(Pos::new(0, 0), Pos::new(8191, 8191));
        // Out of the way, but it makes the ground uneven for the last tiling.
        grid.set_cost((8191, 0), if tiling == Hex::OddQ.into() { 9 } else { 0 }).unwrap();
        assert_crossing_costs(grid, (8191, 8191), cost);
    }
}

#[test]
#[ignore = "large"]
fn large_serpentine_at_cost_255() {
    for (square, first_cost) in [(Square::Four, 255), (Square::Four, 1), (Square::Eight, 255)] {
        let mut grid = serpentine(square, 4096, 4096, 255).tiles();
        grid.set_cost((0, 0), first_cost).unwrap();
        let steps = 2048 * 4095 + 2047 * 2;
        let cost = Cost::from_steps(steps - 1) * 255 + Cost::from_steps(first_cost.into());
        assert_crossing_costs(grid, (0, 4094), cost);
    }
}

/// Jump point search keeps lengths in 32 bits, which hold 25 million steps.
#[test]
#[ignore = "large"]
fn large_serpentine_too_long_to_jump() {
    let (grid, mut finder) = (serpentine(Square::Eight, 7200, 7199, 1).tiles(), Pathfinder::new());
    let cost = finder.find(&grid, (0, 7198), (0, 0)).map(|path| path.cost());
    assert_eq!(cost, Ok(Cost::from_steps(3600 * 7199 + 3599 * 2)));
}

#[test]
#[ignore = "large"]
fn large_every_cell_a_goal() {
    assert_every_cell_can_be_a_goal(Square::Eight.into(), 2048);
}
