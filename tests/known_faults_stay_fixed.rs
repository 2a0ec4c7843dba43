//! Small maps for the faults that pathfinding libraries are known for, and the laws of a topology.

mod support;

use gridnav::field::{Flow, TieBreak};
use gridnav::navigate::{AStar, Navigator, SharedField, Workspace};
use gridnav::search::line_of_sight;
use gridnav::topology::{Direction, Tiling, Topology, Wrap, Wrapped};
use gridnav::{
    Bounds, Cost, Error, FlowField, Grid, Hex, NoPath, Path, Pathfinder, Pos, Query, Square,
    Target, TileGrid,
};
use std::collections::BTreeSet;
use support::maps::Map;
use support::oracle::{assert_legal, block, centre, cheapest, length, units};

const RULES: [TieBreak; 3] = [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight];

fn cells<const N: usize>(pairs: [(i32, i32); N]) -> BTreeSet<Pos> {
    pairs.map(Pos::from).into()
}

/// Where a character stands in a drawn map.
fn marked(art: &str, mark: char) -> Vec<Pos> {
    let row = |(y, row): (i32, &str)| {
        Vec::from_iter(row.match_indices(mark).map(|(x, _)| Pos::new(x as i32, y)))
    };
    (0..).zip(art.split('/')).flat_map(row).collect()
}

fn field(grid: &impl Grid, goals: &[Pos], rule: TieBreak) -> FlowField {
    let mut field = FlowField::with_tie_break(rule);
    field.rebuild(grid, goals).unwrap();
    field
}

/// The answer of each algorithm that promises a cheapest path.
fn answers<G: Grid>(grid: &G, start: Pos, goals: &[Pos]) -> Vec<Result<Path, NoPath>> {
    let (mut finder, mut workspace) = (Pathfinder::new(), Workspace::new());
    let target = if let [goal] = goals { Target::Cell(*goal) } else { Target::AnyOf(goals) };
    let mut answers = vec![
        finder.search(grid, start, target).cloned(),
        finder.search(grid, start, Query::to(target).max_expansions(usize::MAX)).cloned(),
        finder.search(grid, start, Query::nearest(&|pos| goals.contains(&pos))).cloned(),
        AStar::new().walk(grid, start, target, &mut workspace).cloned(),
        SharedField::new().walk(grid, start, target, &mut workspace).cloned(),
    ];
    let range = finder.range(grid, start, u32::MAX).unwrap();
    let nearest = goals.iter().filter_map(|goal| range.path_to(goal)).min_by_key(Path::cost);
    answers.push(nearest.ok_or(NoPath::Unreachable));
    answers.extend(RULES.map(|rule| field(grid, goals, rule).path(grid, start)));
    answers
}

/// Every algorithm's path on both kinds of grid, each checked to be legal and to cost `expected`.
#[track_caller]
fn solve(map: &Map, start: impl Into<Pos>, goals: &[Pos], expected: &str) -> Vec<Path> {
    let start = start.into();
    let all = [answers(&map.tiles(), start, goals), answers(&map.view(), start, goals)].concat();
    for (algorithm, answer) in all.iter().enumerate() {
        let said = answer.as_ref().map_or_else(|why| format!("{why:?}"), |p| p.cost().to_string());
        assert_eq!(said, expected, "algorithm {algorithm} on {map:?}");
        answer.iter().for_each(|path| assert_legal(map, path, start));
        assert!(answer.iter().all(|path| goals.contains(path.cells().last().unwrap())));
    }
    all.into_iter().flatten().collect()
}

#[track_caller]
fn solve_drawn(tiling: Square, art: &str, expected: &str) -> Vec<Path> {
    solve(&Map::drawn(tiling, art), marked(art, 'S')[0], &marked(art, 'G'), expected)
}

fn around(topology: &impl Topology, pos: Pos) -> impl Iterator<Item = (Direction, Pos)> {
    let directions = (0..topology.direction_count()).map(Direction);
    directions.map(move |direction| (direction, topology.neighbour(pos, direction).unwrap()))
}

#[test]
fn the_cost_so_far_counts() {
    solve_drawn(Square::Four, "S22222G/.#####./.......", "10");
}

#[test]
fn a_search_does_not_stop_on_first_sight_of_the_goal() {
    solve(&Map::drawn(Square::Eight, "S./.9"), (0, 0), &[Pos::new(1, 1)], "10");
}

#[test]
fn the_estimate_does_not_assume_dear_ground() {
    solve(&Map::drawn(Square::Four, "111111/444444"), (0, 1), &[Pos::new(5, 1)], "10");
}

#[test]
fn the_nearest_goal_wins_over_the_nearest_looking() {
    let map = Map::drawn(Square::Four, "G#S..G/.#..../......");
    for goals in [[0, 5], [5, 0]] {
        solve(&map, (2, 0), &goals.map(|x| Pos::new(x, 0)), "3");
    }
}

#[test]
fn a_field_prices_steps_forwards_and_goals_at_zero() {
    for rule in RULES {
        let dear = field(&Map::drawn(Square::Four, "S9/.G").tiles(), &[Pos::new(1, 1)], rule);
        assert_eq!(dear.distance((1, 0)), Some(Cost::ONE));
        let row = field(&Map::drawn(Square::Four, "G...G").tiles(), &marked("G...G", 'G'), rule);
        let distances = [0, 1, 2, 3, 4].map(|x| row.distance((x, 0)));
        assert_eq!(distances, [0, 1, 2, 1, 0].map(|steps| Some(Cost::from_steps(steps))));
        assert_eq!([row.next((0, 0)), row.next((4, 0))], [None; 2]);
    }
}

#[test]
fn only_a_squeeze_passes_between_walls() {
    solve_drawn(Square::Eight, "S#./#../..G", "Unreachable");
    solve_drawn(Square::EightCut, "S#./#../..G", "Unreachable");
    solve_drawn(Square::EightSqueeze, "S#./#../..G", "2.83");
}

#[test]
fn no_arrow_crosses_a_wall() {
    for path in solve_drawn(Square::Eight, "..../.S#./.#G./....", "6") {
        assert!(cells([(1, 0), (0, 1)]).contains(&path.cells()[1]));
    }
}

#[test]
fn smoothing_does_not_graze_a_corner() {
    let grid = Map::drawn(Square::Eight, "S.../.#.G").tiles();
    for path in solve_drawn(Square::Eight, "S.../.#.G", "3.41") {
        assert_eq!(path.smoothed(&grid).count(), 3);
    }
}

#[test]
fn sight_is_not_one_way() {
    for tiling in Tiling::ALL {
        let grid = Map::drawn(tiling, "S#./..G").tiles();
        assert_eq!(line_of_sight(&grid, (0, 0), (2, 1)), line_of_sight(&grid, (2, 1), (0, 0)));
    }
}

#[test]
fn a_unit_on_its_goal_stays_there() {
    for tiling in Tiling::ALL {
        let paths = solve(&Map::drawn(tiling, ".../.5./..."), (1, 1), &[Pos::new(1, 1)], "0");
        assert!(paths.iter().all(|path| path.cells().len() == 1));
    }
}

#[test]
fn the_mover_does_not_block_itself() {
    solve(&Map::drawn(Square::Four, "#..G"), (0, 0), &[Pos::new(3, 0)], "3");
}

#[test]
fn the_closest_path_is_the_cheapest_to_the_nearest_cell() {
    for (art, goal, end, cost) in
        [("S..#.", (3, 0), (2, 0), 2), ("...../.###./.#G#./.###./...S.", (2, 2), (2, 4), 1)]
    {
        let (map, query) = (Map::drawn(Square::Four, art), Query::to(goal).allow_partial());
        let (start, mut finder) = (marked(art, 'S')[0], Pathfinder::new());
        let on_tiles = finder.search(&map.tiles(), start, query).unwrap().clone();
        for path in [&on_tiles, finder.search(&map.view(), start, query).unwrap()] {
            let found = (path.cells().last(), path.cost(), path.is_partial());
            assert_eq!(found, (Some(&end.into()), Cost::from_steps(cost), true));
        }
    }
}

#[test]
fn width_and_height_are_not_swapped() {
    solve_drawn(Square::Four, "S.#../....G", "5");
    solve_drawn(Square::Four, "S./../#./../.G", "5");
}

#[test]
fn the_last_partial_block_is_reachable() {
    let (mut finder, mut field) = (Pathfinder::new(), FlowField::default());
    for (width, height) in (1..=70).flat_map(|width| (1..=70).map(move |height| (width, height))) {
        let grid = TileGrid::new(width, height, Square::Four).unwrap();
        let (near, far) = (Pos::new(0, 0), Pos::new(width as i32 - 1, height as i32 - 1));
        let expected = Some(Cost::from_steps(width + height - 2));
        for (start, goal) in [(near, far), (far, near)] {
            assert_eq!(finder.find(&grid, start, goal).ok().map(Path::cost), expected);
            field.rebuild(&grid, [goal]).unwrap();
            assert_eq!(field.distance(start), expected, "{width} x {height}");
        }
    }
}

#[test]
fn hex_parity_is_right_in_every_layout_and_below_zero() {
    let touching = |hex, x, y| BTreeSet::from_iter(around(&hex, Pos::new(x, y)).map(|way| way.1));
    for (hex, own) in [
        (Hex::OddR, [(2, 0), (2, 2)]),
        (Hex::EvenR, [(0, 0), (0, 2)]),
        (Hex::OddQ, [(0, 2), (2, 2)]),
        (Hex::EvenQ, [(0, 0), (2, 0)]),
    ] {
        assert_eq!(touching(hex, 1, 1), &cells([(0, 1), (2, 1), (1, 0), (1, 2)]) | &cells(own));
    }
    let below_zero = cells([(-1, -1), (1, -1), (0, -2), (1, -2), (0, 0), (1, 0)]);
    assert_eq!(touching(Hex::OddR, 0, -1), below_zero);
}

#[test]
fn a_range_includes_detours() {
    let (grid, mut finder) = (Map::drawn(Hex::OddR, "S9../....").tiles(), Pathfinder::new());
    let range = finder.range(&grid, (0, 0), 3).unwrap().iter().map(|(pos, _)| pos);
    assert!(range.eq(cells([(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)])));
}

#[test]
fn the_estimate_knows_the_seam() {
    let grid = Map::drawn(Square::Four, ".S....G.").tiles().wrapped(Wrap::X).unwrap();
    for answer in answers(&grid, Pos::new(1, 0), &[Pos::new(6, 0)]) {
        assert_eq!(answer.unwrap().cells(), [1, 0, 7, 6].map(|x| Pos::new(x, 0)));
    }
}

#[test]
fn a_hex_seam_that_cannot_line_up_is_refused() {
    let refusal = TileGrid::new(4, 3, Hex::OddR).unwrap().wrapped(Wrap::Y).unwrap_err();
    assert!(refusal.to_string().contains("the row count must be even"), "{refusal}");
}

#[test]
fn no_path_takes_needless_diagonals() {
    for tiling in [Square::Eight, Square::King] {
        for path in solve_drawn(tiling, "...../S...G/.....", "4") {
            assert!(path.cells().iter().all(|pos| pos.y == 1), "{tiling:?}: {path:?}");
        }
    }
}

#[test]
fn a_staircase_keeps_to_the_diagonal() {
    let grid = TileGrid::new(4, 4, Square::Four).unwrap();
    for rule in [TieBreak::Checkerboard, TieBreak::Staircase] {
        let path = field(&grid, &[Pos::new(3, 3)], rule).path(&grid, (0, 0)).unwrap();
        assert!(path.cells().iter().all(|pos| pos.x.abs_diff(pos.y) <= 1), "{path:?}");
    }
}

#[test]
fn ties_do_not_flood_the_map() {
    let (map, mut finder) = (Map::drawn(Square::Four, &["......"; 6].join("/")), Pathfinder::new());
    finder.find(&map.tiles(), (0, 0), (5, 5)).unwrap();
    assert!(finder.expansions() <= 11);
    finder.find(&map.view(), (0, 0), (5, 5)).unwrap();
    assert!(finder.expansions() <= 11);
}

#[test]
fn a_search_gets_round_a_wall_that_traps_a_greedy_walk() {
    solve_drawn(Square::Four, "...../..#../.S#G./..#../.....", "6");
}

#[test]
fn nobody_flees_into_a_dead_end() {
    let grid = Map::drawn(Square::Four, "##.####/T.S....").tiles();
    assert_eq!(FlowField::fleeing(&grid, [(0, 1)]).unwrap().next((2, 1)), Some(Pos::new(3, 1)));
}

#[test]
fn nothing_is_stale_after_an_edit() {
    let mut grid = Map::drawn(Square::Four, "S...G/.###./.....").tiles();
    let mut fields = RULES.map(|rule| field(&grid, &[Pos::new(4, 0)], rule));
    let mut finder = Pathfinder::new();
    for (y, cost, steps) in [(0, 1, Some(4)), (0, 0, Some(8)), (2, 0, None), (0, 1, Some(4))] {
        grid.set_cost((2, y), cost).unwrap();
        let expected = steps.map(Cost::from_steps);
        let found = finder.find(&grid, (0, 0), (4, 0)).map(Path::cost);
        assert_eq!(found, expected.ok_or(NoPath::Unreachable));
        for field in &mut fields {
            field.update(&grid);
            assert_eq!(field.distance((0, 0)), expected);
        }
    }
}

#[test]
fn checkerboard_arrows_are_the_classic_ones() {
    let open = ">vvvvvvvvv</>>vvvvvvv<</>>>vvvvv<<</>>>>vvv<<<</>>>>>v<<<<</>>>>>D<<<<</\
                >>>>>^<<<<</>>>>^^^<<<</>>>^^^^^<<</>>^^^^^^^<</>^^^^^^^^^<";
    let walled = "vvv#vv<<<vv/vvv#v<<#vvv/>D<<<<<#vvv/^^^##^^vv>v/^^^<<<vv<>v/#^^<<#vv##v/\
                  >^^^v#>>>v</^##>>>>>>D</^<>>>^^#>^</^<^^#^^#^^^/^^^^#>>>^^^";
    for art in [open, walled] {
        let (map, goals, rule) =
            (Map::drawn(Square::Four, art), marked(art, 'D'), TieBreak::Checkerboard);
        for field in [field(&map.tiles(), &goals, rule), field(&map.view(), &goals, rule)] {
            let drawn = field.iter().map(|(pos, flow, distance)| match (flow, distance) {
                (_, None) => '#',
                (Flow::To(to), _) if to.y == pos.y => ['<', '>'][usize::from(to.x > pos.x)],
                (Flow::To(to), _) => ['^', 'v'][usize::from(to.y > pos.y)],
                _ => 'D',
            });
            assert_eq!(String::from_iter(drawn), art.replace('/', ""));
        }
    }
}

/// Checks that links are mutual, and that the estimate is never above the shortest walk.
fn assert_lawful(topology: &impl Topology, bounds: Bounds) {
    let link = |from: Pos, (direction, to): (Direction, Pos)| {
        let corner = topology.corner(from, direction);
        (to, topology.length(direction), corner.map(|c| (BTreeSet::from(c.sides), c.open_needed)))
    };
    let within = |from| around(topology, from).filter(|way| bounds.contains(way.1));
    for from in bounds.cells() {
        for (to, length, corner) in within(from).map(|way| link(from, way)) {
            assert!(within(to).any(|way| link(to, way) == (from, length, corner.clone())));
        }
        let steps = |at| within(at).map(|(way, to)| (to, units(topology.length(way)))).collect();
        let walks = cheapest([(from, 0)], steps);
        assert_eq!(walks.len(), bounds.cell_count());
        for (to, walk) in walks {
            assert_eq!(units(topology.estimate(from, to)), walk, "{from} to {to} in {bounds}");
            assert_eq!(topology.distance_squared(from, to), topology.distance_squared(to, from));
        }
    }
}

#[test]
fn neighbours_are_mutual_and_estimates_exact_across_any_seam() {
    let sizes = (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height)));
    for (tiling, (width, height)) in sizes.flat_map(|size| Tiling::ALL.map(|t| (t, size))) {
        for origin in [(0, 0), (-3, -1)] {
            let bounds = Bounds::new(width, height).unwrap().with_origin(origin).unwrap();
            assert_lawful(&tiling, bounds);
            for wrap in [Wrap::X, Wrap::Y, Wrap::Both] {
                let is_ragged = match tiling {
                    Tiling::Hex(Hex::OddR | Hex::EvenR) => wrap != Wrap::X && height % 2 == 1,
                    Tiling::Hex(_) => wrap != Wrap::Y && width % 2 == 1,
                    Tiling::Square(_) => false,
                };
                let wrapped = Wrapped::new(tiling, bounds, wrap);
                assert_eq!(matches!(wrapped, Err(Error::Invalid(_))), is_ragged);
                wrapped.iter().for_each(|wrapped| assert_lawful(wrapped, bounds));
            }
        }
    }
}

#[test]
fn neighbours_and_distances_match_the_geometry() {
    let bounds = Bounds::new(7, 7).unwrap().with_origin((-3, -3)).unwrap();
    for (tiling, from) in bounds.cells().flat_map(|pos| Tiling::ALL.map(|tiling| (tiling, pos))) {
        let ways = around(&tiling, from).map(|(way, to)| (to, units(tiling.length(way))));
        let drawn = block(from).filter_map(|to| Some((to, length(tiling, |_| 1, from, to)?)));
        assert_eq!(BTreeSet::from_iter(ways), BTreeSet::from_iter(drawn));
        for to in bounds.cells() {
            let (a, b) = (centre(tiling, from), centre(tiling, to));
            let squared = (a.0 - b.0).powi(2) + (a.1 - b.1).powi(2);
            assert_eq!(tiling.distance_squared(from, to), squared.round() as u64);
        }
    }
}
