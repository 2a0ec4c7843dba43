//! The specialised engines stay right where one hands over to another, which takes maps larger,
//! dearer or longer than the other tests draw.

mod support;

use fastrand::Rng;
use gridnav::field::{Goal, TieBreak};
use gridnav::topology::{Tiling, Wrap, Wrapped};
use gridnav::{
    Bounds, Cost, FlowField, FnGrid, Grid, Hex, Pathfinder, Pos, Query, Square, Target, TileGrid,
};
use proptest::prelude::*;
use support::maps::{Map, any_map};
use support::oracle::{STRAIGHT, block, cheapest, step, units};
use support::proof::{RULES, assert_cheapest, assert_proven, assert_same, built, generic_field};
use support::proof::{filled, maze_and_fields, open_cell, serpentine};

/// Where 16-bit distances end, in 169ths. They count whole steps.
const NARROW_LIMIT: u64 = STRAIGHT << 16;
/// Where 28-bit distances end, when they count 169ths.
const WIDE_LIMIT: u64 = 1 << 28;

/// One map as tiles, as a closure and through a cost table, with a field over each.
struct Trial {
    map: Map,
    tiles: TileGrid,
    /// Holds the complement of each cost, so that walls are not byte 0.
    terrain: TileGrid,
    fields: [FlowField; 3],
    finder: Pathfinder,
}

fn complements() -> [u8; 256] {
    std::array::from_fn(|byte| !(byte as u8))
}

impl Trial {
    fn new(map: Map, rule: TieBreak) -> Self {
        let terrain = TileGrid::from_fn(map.bounds(), map.tiling, |pos| !map.cost(pos));
        let fields = [rule; 3].map(FlowField::with_tie_break);
        Self { tiles: map.tiles(), map, terrain, fields, finder: Pathfinder::new() }
    }

    #[track_caller]
    fn rebuild(&mut self, goals: &[Goal]) {
        let (goals, table) = (|| goals.iter().copied(), self.terrain.with_costs(&complements()));
        self.fields[0].rebuild(&self.tiles, goals()).unwrap();
        self.fields[1].rebuild(&self.map.view(), goals()).unwrap();
        self.fields[2].rebuild(&table, goals()).unwrap();
        self.check_fields();
    }

    #[track_caller]
    fn edit(&mut self, edits: &[(Pos, u8)]) {
        for &(pos, cost) in edits {
            self.map.set(pos, cost);
            self.tiles.set_cost(pos, cost).unwrap();
            self.terrain.set_cost(pos, !cost).unwrap();
        }
        self.fields[0].update(&self.tiles);
        self.fields[1].update_cells(&self.map.view(), edits.iter().map(|edit| edit.0));
        self.fields[2].update(&self.terrain.with_costs(&complements()));
        self.check_fields();
    }

    #[track_caller]
    fn check_fields(&self) {
        let first = &self.fields[0];
        assert_proven(&self.map, first);
        let generic = generic_field(&self.tiles, first);
        self.fields.iter().for_each(|field| assert_same(field, &generic));
    }

    /// The fields must have one goal, without a handicap.
    #[track_caller]
    fn check_paths(&mut self, starts: impl IntoIterator<Item = Pos>) {
        let (truth, finder) = ((&self.map, &self.fields[0]), &mut self.finder);
        for start in starts {
            assert_cheapest(truth, &self.tiles, finder, start);
            assert_cheapest(truth, &self.map.view(), finder, start);
            assert_cheapest(truth, &self.terrain.with_costs(&complements()), finder, start);
        }
    }

    /// The cells that the goal can be reached from, nearest first.
    fn by_distance(&self) -> Vec<(u64, Pos)> {
        let reached = self.fields[0].iter().filter_map(|(pos, _, far)| Some((units(far?), pos)));
        let mut reached: Vec<_> = reached.collect();
        reached.sort_unstable();
        reached
    }
}

fn any_tiling_and_rule() -> impl Strategy<Value = (Tiling, TieBreak, Rng)> {
    (0..9_usize, 0..3_usize, any::<u64>())
        .prop_map(|(tiling, rule, seed)| (Tiling::ALL[tiling], RULES[rule], Rng::with_seed(seed)))
        .no_shrink()
}

/// Builds a field along a serpentine and opens a door at each limit, so that builds, repairs and
/// paths each end just short of the limit and run past it.
fn cross_limits(map: Map, rule: TieBreak, limits: &[u64]) {
    let mut trial = Trial::new(map, rule);
    trial.rebuild(&[Goal::at((0, 0))]);
    let cells = trial.by_distance();
    for &limit in limits {
        let past = cells.partition_point(|cell| cell.0 < limit);
        let near = [past - 9, past - 3, past - 1, past, past + 1, cells.len() - 1];
        trial.check_paths(near.map(|at| cells[at].1));
        let is_mid_row = |pos: &Pos| (2..trial.map.width - 2).contains(&pos.x);
        let door = cells[..past - 9].iter().rev().map(|cell| cell.1).find(is_mid_row).unwrap();
        let cost = trial.map.cost(door);
        trial.edit(&[(door, 0)]);
        trial.rebuild(&[Goal::at((0, 0))]);
        trial.edit(&[(door, cost)]);
    }
}

#[test]
fn dear_corridors_outgrow_16_bits_and_then_28() {
    for (tiling, rule) in Tiling::ALL.into_iter().zip(RULES.into_iter().cycle()) {
        let mut map = serpentine(tiling, 110, 121, 255);
        // An evenly dear map would be searched as one of cost 1.
        map.set(Pos::new(1, 0), 1);
        cross_limits(map, rule, &[NARROW_LIMIT, WIDE_LIMIT]);
    }
}

#[test]
fn an_even_corridor_outgrows_16_bits() {
    cross_limits(serpentine(Square::Four, 363, 363, 1), TieBreak::Checkerboard, &[NARROW_LIMIT]);
}

#[test]
#[ignore = "large"]
fn large_corridors_of_whole_steps_outgrow_28_bits() {
    for (tiling, rule) in [Square::Four.into(), Square::King.into(), Tiling::Hex(Hex::OddQ)]
        .into_iter()
        .zip(RULES.into_iter().rev())
    {
        let mut map = serpentine(tiling, 1460, 1461, 255);
        map.set(Pos::new(1, 0), 1);
        cross_limits(map, rule, &[WIDE_LIMIT * STRAIGHT]);
    }
}

/// Sixteen bits hold a range of 387 steps with diagonals. Walls keep the goals from evening out.
#[test]
fn goals_hundreds_of_steps_apart_can_share_a_window() {
    let random = &mut Rng::with_seed(1);
    for square in [Square::Eight, Square::EightCut, Square::EightSqueeze].repeat(20) {
        let mut map = filled(square, 12, 40, [1, 1, 9][random.usize(..3)]);
        map.cells().into_iter().filter(|pos| pos.x % 3 == 2).for_each(|pos| map.set(pos, 0));
        let goal =
            |aisle: i32| Goal::at((3 * aisle, random.i32(0..15))).with_handicap(random.u32(..600));
        let goals: Vec<_> = (0..4).map(goal).collect();
        Trial::new(map, TieBreak::Staircase).rebuild(&goals);
    }
}

#[test]
fn an_even_corridor_can_fill_one_window() {
    for (tiling, cost) in Tiling::ALL.into_iter().flat_map(|tiling| [(tiling, 1), (tiling, 255)]) {
        let mut trial = Trial::new(serpentine(tiling, 16, 16, cost), TieBreak::Staircase);
        trial.rebuild(&[Goal::at((0, 0))]);
        let furthest = trial.by_distance().last().unwrap().0;
        assert!(furthest > 100 * STRAIGHT * u64::from(cost));
        trial.edit(&[(Pos::new(8, 7), 3)]);
    }
}

#[test]
fn long_thin_maps_are_right_on_both_sides_of_the_padding_limit() {
    let random = &mut Rng::with_seed(1);
    let sizes = [(1, 3000), (1, 5000), (2, 4000), (3, 7000), (17, 1200)];
    for (at, tiling) in Tiling::ALL.into_iter().chain(Tiling::ALL).enumerate() {
        let (short, long) = sizes[at % sizes.len()];
        let (width, height) = if at < 9 { (short, long) } else { (long, short) };
        let mut map = filled(tiling, width, height, [1, 255][at % 2]);
        for _ in 0..long / 100 {
            let (pos, cost) = (map.random_cell(random), [0, 0, 7][at % 3]);
            map.set(pos, if short < 3 { cost.max(map.cost(pos) / 2).max(1) } else { cost });
        }
        let mut trial = Trial::new(map, RULES[at / 3 % 3]);
        trial.rebuild(&[open_cell(&trial.map, random).into()]);
        trial.check_paths([(0, 0), (width - 1, height - 1)].map(Pos::from));
        trial.edit(&[(trial.map.random_cell(random), 0)]);
    }
}

/// The least cost, and then the fewest diagonals, of a king's paths to `goal`.
fn straightest(map: &Map, start: Pos, goal: Pos) -> Option<(u64, u64)> {
    let priced = |from: Pos, to: Pos| {
        Some((from, step(map, from, to)? << 20 | u64::from(from.x != to.x && from.y != to.y)))
    };
    let all = cheapest([(goal, 0)], |to| block(to).filter_map(|from| priced(from, to)).collect());
    all.get(&start).map(|both| (both >> 20, both % (1 << 20)))
}

fn assert_king_goes_straight(length: i32, seed: u64) {
    let (mut map, random) = (filled(Square::King, length, 9, 1), &mut Rng::with_seed(seed));
    (0..length / 4).for_each(|_| map.set(map.random_cell(random), 0));
    let (start, goal) = (Pos::new(0, 4), Pos::new(length - 1, 4));
    map.set(start, 1);
    map.set(goal, 1);
    let mut finder = Pathfinder::new();
    let path = finder.find(&map.tiles(), start, goal).unwrap();
    let diagonals = path.cells().windows(2).filter(|w| w[0].x != w[1].x && w[0].y != w[1].y);
    let found = (units(path.cost()), diagonals.count() as u64);
    assert_eq!(Some(found), straightest(&map, start, goal), "length {length}");
}

#[test]
fn a_king_takes_no_needless_diagonal() {
    [30, 300, 2100, 7000].into_iter().for_each(|length| assert_king_goes_straight(length, 1));
}

#[test]
fn a_king_keeps_to_its_row_on_open_ground() {
    for (length, far_cost) in [(2100, 1), (9000, 1), (40, 255), (300, 255)] {
        let mut map = filled(Square::King, length, 40, 1);
        map.set(Pos::new(0, 0), far_cost);
        let (tiles, mut finder) = (map.tiles(), Pathfinder::new());
        for (from, to) in [(20, 20), (15, 15), (14, 31), (31, 14), (30, 30)] {
            let (start, goal) = (Pos::new(0, from), Pos::new(length - 1, to));
            for query in [Query::to(goal), Query::to(goal).max_expansions(usize::MAX)] {
                let cells = finder.search(&tiles, start, query).unwrap().cells();
                let diagonals = cells.windows(2).filter(|pair| pair[0].y != pair[1].y).count();
                assert_eq!(diagonals as u32, from.abs_diff(to), "{start} {query:?}");
            }
        }
    }
}

#[test]
fn the_hairs_that_break_a_kings_ties_never_add_up_to_a_step() {
    let mut map = filled(Square::King, 70, 70, 255);
    map.set(Pos::new(69, 0), 1);
    let mut trial = Trial::new(map, TieBreak::Straight);
    trial.rebuild(&[Goal::at((0, 0))]);
    trial.check_paths((30..70).step_by(3).map(|at| Pos::new(at, at)));
}

#[test]
fn a_field_too_far_for_28_bits_notices_a_door_in_a_view_shut_and_reopen() {
    let mut map = filled(Square::Four, 9, 1, 1);
    let goal = Goal::at((0, 0)).with_handicap(u32::MAX);
    let mut field = built(&map.view(), &[goal], TieBreak::default());
    for cost in [0, 1] {
        map.set(Pos::new(4, 0), cost);
        field.update(&map.view());
        assert_proven(&map, &field);
    }
}

#[test]
fn a_fresh_field_can_change_between_any_two_tie_rules() {
    for tiling in Tiling::ALL {
        let map = maze_and_fields(tiling, 40, &[1, 2], &mut Rng::with_seed(1));
        let (tiles, goals) = (map.tiles(), [Goal::at(map.origin)]);
        for (old, new) in RULES.into_iter().flat_map(|old| RULES.map(|new| (old, new))) {
            let mut field = built(&tiles, &goals, old);
            field.set_tie_break(&tiles, new);
            assert_same(&field, &built(&tiles, &goals, new));
        }
    }
}

#[test]
fn a_field_notices_that_a_view_has_begun_to_wrap() {
    let bounds = Bounds::new(8, 1).unwrap();
    let mut field = FlowField::new(&FnGrid::new(bounds, Square::Four, |_| 1), [(0, 0)]).unwrap();
    let ring = Wrapped::new(Square::Four, bounds, Wrap::X).unwrap();
    field.update(&FnGrid::new(bounds, ring, |_| 1));
    assert_eq!(field.distance((7, 0)), Some(Cost::ONE));
}

proptest! {
    #![proptest_config(support::config(12))]

    #[test]
    fn mazes_beside_open_ground((tiling, rule, mut random) in any_tiling_and_rule()) {
        let palettes: [&[u8]; 5] = [&[1], &[10], &[1, 1, 2, 3], &[1, 9, 40], &[200, 255]];
        let (palette, random) = (palettes[random.usize(..5)], &mut random);
        let map = maze_and_fields(tiling, random.i32(130..220), palette, random);
        let mut trial = Trial::new(map, rule);
        trial.rebuild(&[open_cell(&trial.map, random).into()]);
        trial.check_paths([(); 6].map(|()| trial.map.random_cell(random)));

        // A door shut before a build and opened after it leaves the repair much to learn.
        let cells = trial.by_distance();
        let doors = [(); 3].map(|()| cells[random.usize(1..cells.len())].1);
        trial.edit(&doors.map(|door| (door, 0)));
        trial.check_paths([(); 3].map(|()| trial.map.random_cell(random)));
        trial.edit(&doors.map(|door| (door, palette[0])));

        let handicaps = [Cost::ZERO, Cost::from_steps(random.u32(..900)), Cost::DIAGONAL * 77];
        let goals = handicaps.map(|cost| Goal::at(open_cell(&trial.map, random)).with_handicap(cost));
        trial.rebuild(&goals[..random.usize(2..=3)]);
        trial.edit(&[(); 4].map(|()| (trial.map.random_cell(random), palette[0])));
    }

    #[test]
    fn jumps_longer_than_a_stored_run(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        for square in [Square::Eight, Square::EightCut, Square::EightSqueeze] {
            let (long, short, cost) = (random.i32(250..420), random.i32(2..12), random.u8(1..4));
            let (width, height) = if random.bool() { (long, short) } else { (short, long) };
            let mut map = filled(square, width, height, cost);
            let (mut tiles, mut finder) = (map.tiles(), Pathfinder::new());
            let mut walls = vec![Pos::new(0, 0)];
            for _ in 0..12 {
                // Runs are stored up to 126 cells, so aim at gaps of about that and twice that.
                let mut near_a_multiple = |from: Pos| {
                    let (gap, any) = (random.i32(-2..=2) * 126, map.random_cell(random));
                    let along = (from.x.max(from.y) + gap + random.i32(-3..=3)).rem_euclid(long);
                    if width > height { Pos::new(along, any.y) } else { Pos::new(any.x, along) }
                };
                let [wall, goal, starts @ ..] = [walls[walls.len() - 1]; 10].map(&mut near_a_multiple);
                let edit = match walls.len() > 1 && random.u8(..3) == 0 {
                    true => (walls.swap_remove(random.usize(1..walls.len())), cost),
                    false => (wall, 0),
                };
                walls.extend((edit.1 == 0).then_some(wall));
                map.set(edit.0, edit.1);
                tiles.set_cost(edit.0, edit.1).unwrap();
                let (field, fresh) = (FlowField::new(&tiles, [goal]).unwrap(), map.tiles());
                assert_proven(&map, &field);
                for start in starts {
                    assert_cheapest((&map, &field), &tiles, &mut finder, start);
                    let edited = finder.find(&tiles, start, goal).cloned();
                    prop_assert_eq!(edited, finder.find(&fresh, start, goal).cloned());
                }
            }
        }
    }

    #[test]
    fn one_pathfinder_and_one_field_serve_every_map((_, rule, mut random) in any_tiling_and_rule()) {
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::with_tie_break(rule));
        let random = &mut random;
        for _ in 0..14 {
            let tiling = Tiling::ALL[random.usize(..9)];
            let map = match random.u8(..8) {
                0 => maze_and_fields(tiling, 110, &[1, 200], random),
                1 => serpentine(tiling, 40, 41, 255),
                _ => Map::random(tiling, random.i32(1..70), random.i32(1..70), random),
            };
            let tiles = map.tiles();
            for on_tiles in [random.bool(), true, random.bool()] {
                let (grid, view): (&dyn Grid<Topology = Tiling>, _) = (&tiles, map.view());
                let grid = if on_tiles { grid } else { &view };
                let [start, goals @ ..] = [(); 4].map(|()| map.random_cell(random));
                let goals = &goals[..random.usize(1..=3)];
                field.rebuild(grid, goals.iter().copied()).unwrap();
                assert_same(&field, &built(&grid, field.goals(), rule));
                let found = finder.search(grid, start, Target::AnyOf(goals)).cloned();
                let fresh = Pathfinder::new().search(grid, start, Target::AnyOf(goals)).cloned();
                prop_assert_eq!(&found, &fresh);
                prop_assert_eq!(found.ok().map(|path| path.cost()), field.path(grid, start).ok().map(|path| path.cost()));
            }
        }
    }
}

proptest! {
    #![proptest_config(support::config(150))]

    #[test]
    fn handicaps_put_each_limit_in_the_middle_of_the_map((map, mut random) in any_map(40)) {
        let (mut trial, random) = (Trial::new(map, RULES[random.usize(..3)]), &mut random);
        let goal = Goal::at(trial.map.random_cell(random));
        trial.rebuild(&[goal]);
        let farthest = trial.by_distance().last().map_or(0, |cell| cell.0);
        let limit = [NARROW_LIMIT, WIDE_LIMIT, WIDE_LIMIT * STRAIGHT][random.usize(..3)];
        let steps = limit.saturating_sub(random.u64(..farthest + 900 * STRAIGHT)) / STRAIGHT;
        let fraction = if limit == WIDE_LIMIT { Cost::DIAGONAL } else { Cost::ZERO };
        trial.rebuild(&[goal.with_handicap(Cost::from_steps(steps as u32) + fraction)]);
        for _ in 0..4 {
            let cost = [0, 1, 255][random.usize(..3)];
            trial.edit(&[(trial.map.random_cell(random), cost)]);
        }
    }
}
