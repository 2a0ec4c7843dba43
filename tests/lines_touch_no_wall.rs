//! Sight agrees with plane geometry, and waypoints join up by lines that a unit may walk.

mod support;

use gridnav::adapt::Adapt;
use gridnav::search::{Waypoint, line_of_sight};
use gridnav::topology::{Direction, Tiling, Topology};
use gridnav::{Bounds, Cost, Error, FnGrid, Hex, Path, Pathfinder, Pos, Square, TileGrid};
use proptest::prelude::*;
use std::cell::Cell;
use support::allocations;
use support::maps::any_map;
use support::oracle::{block, centre};
use support::scenes::{Scene, any_scene, on_grid};

/// Stretched along each axis so that every centre and corner is whole. Lines stay lines.
type Point = (i64, i64);

fn point(tiling: Tiling, pos: Pos) -> Point {
    let ((x, y), rows) = (centre(tiling, pos), 3.0 / 0.75_f64.sqrt());
    let (across, down) = match tiling {
        Tiling::Square(_) => (2.0, 2.0),
        Tiling::Hex(Hex::OddR | Hex::EvenR) => (2.0, rows),
        Tiling::Hex(_) => (rows, 2.0),
    };
    ((x * across).round() as i64, (y * down).round() as i64)
}

fn corners(tiling: Tiling, pos: Pos) -> Vec<Point> {
    let (x, y) = point(tiling, pos);
    let tips = match tiling {
        Tiling::Square(_) => vec![],
        Tiling::Hex(Hex::OddR | Hex::EvenR) => vec![(x, y - 2), (x, y + 2)],
        Tiling::Hex(_) => vec![(x - 2, y), (x + 2, y)],
    };
    [vec![(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)], tips].concat()
}

/// What the line between two centres meets, in the unwrapped plane.
struct Line {
    /// The cells whose inside it enters, in order.
    crossed: Vec<Pos>,
    /// Those, and the cells that it grazes.
    touched: Vec<Pos>,
    /// The pairs of cells whose shared side it meets.
    sides: Vec<(Pos, Pos)>,
}

impl Line {
    fn new(tiling: Tiling, from: Pos, to: Pos) -> Self {
        let (a, b) = (point(tiling, from), point(tiling, to));
        let along = |p: Point| (b.0 - a.0) * (p.0 - a.0) + (b.1 - a.1) * (p.1 - a.1);
        let aside = |p: &Point| (b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0);
        let signs = |shape: &[Point]| Vec::from_iter(shape.iter().map(|p| aside(p).signum()));
        let meets = |shape: &[Point]| ![-1, 1].iter().any(|s| signs(shape).iter().all(|t| t == s));
        let rows = from.y.min(to.y) - 1..=from.y.max(to.y) + 1;
        let columns = || from.x.min(to.x) - 1..=from.x.max(to.x) + 1;
        let mut touched = Vec::from_iter(rows.flat_map(|y| columns().map(move |x| Pos::new(x, y))));
        touched.retain(|&pos| {
            let is_between = (1..along(b)).contains(&along(point(tiling, pos)));
            pos == from || pos == to || (is_between && meets(&corners(tiling, pos)))
        });
        touched.sort_by_key(|&pos| along(point(tiling, pos)));
        let mut crossed = touched.clone();
        crossed.retain(|&pos| [-1, 1].iter().all(|s| signs(&corners(tiling, pos)).contains(s)));
        let pairs = touched.iter().flat_map(|&one| block(one).map(move |other| (one, other)));
        let sides = Vec::from_iter(pairs.filter(|&(one, other)| {
            let mut shared = corners(tiling, one);
            shared.retain(|corner| corners(tiling, other).contains(corner));
            touched.contains(&other) && shared.len() == 2 && meets(&shared)
        }));
        Self { crossed, touched, sides }
    }

    /// Whether the cells that count all pass `is_open`, with no thin wall or corner in the way.
    fn is_clear(&self, scene: &Scene, is_open: impl Fn(Pos) -> bool) -> bool {
        use Square::{Eight, EightCut, EightSqueeze, King};
        if let Tiling::Square(Eight | EightCut | EightSqueeze | King) = scene.map.tiling {
            return self.crossed.iter().all(|&pos| is_open(pos))
                && self.crossed.windows(2).all(|pair| scene.reach(pair[0], pair[1]).is_some());
        }
        let on_map = |a, b| scene.fold(a).and(scene.fold(b)).is_some();
        self.touched.iter().all(|&pos| is_open(pos))
            && !self.sides.iter().any(|&(a, b)| on_map(a, b) && scene.is_fenced(a, b))
    }
}

fn sees(scene: &Scene, from: Pos, to: Pos) -> bool {
    let hides_nothing =
        |pos| scene.fold(pos).is_none_or(|cell| cell == from || cell == to) || scene.cost(pos) != 0;
    let copies = scene.nearest_copies(from, to).1;
    copies
        .iter()
        .any(|&copy| Line::new(scene.map.tiling, from, copy).is_clear(scene, hides_nothing))
}

/// The heading of each step of a path, or `None` where a portal or a seam beats walking.
fn headings(scene: &Scene, cells: &[Pos]) -> Vec<Option<Point>> {
    let heading = |pair: &[Pos]| {
        let [a, b] = [pair[0], pair[1]].map(|pos| point(scene.map.tiling, pos));
        let is_walked = scene.walk(pair[0], pair[1]) == Some(scene.steps(pair[0])[&pair[1]]);
        is_walked.then_some((b.0 - a.0, b.1 - a.1))
    };
    cells.windows(2).map(heading).collect()
}

fn check_turning_points(scene: &Scene, cells: &[Pos], waypoints: &[Waypoint]) {
    let headings = headings(scene, cells);
    let turns = headings.iter().enumerate().filter_map(|(step, heading)| {
        let turns = heading.is_none() || headings.get(step + 1) != Some(heading);
        turns.then_some((cells[step + 1], heading.is_none()))
    });
    let actual = Vec::from_iter(waypoints.iter().map(|point| (point.pos, point.is_jump)));
    assert_eq!(actual, Vec::from_iter([(cells[0], false)].into_iter().chain(turns)));
}

fn check_smoothed(scene: &Scene, cells: &[Pos], waypoints: &[Waypoint]) {
    let place = |point: &Waypoint| cells.iter().position(|&pos| pos == point.pos).unwrap();
    assert_eq!((place(&waypoints[0]), waypoints.last().map(place)), (0, Some(cells.len() - 1)));
    for leg in waypoints.windows(2) {
        let replaced = &cells[place(&leg[0])..=place(&leg[1])];
        let is_jump = headings(scene, replaced).contains(&None);
        assert_eq!(leg[1].is_jump, is_jump);
        if is_jump {
            assert_eq!(replaced.len(), 2);
            continue;
        }
        let line = Line::new(scene.map.tiling, leg[0].pos, leg[1].pos);
        assert!(line.is_clear(scene, |pos| pos == cells[0] || scene.cost(pos) != 0), "{leg:?}");
        // A leg is judged in pieces, between the cells of the path whose centres it passes.
        let [a, b] = [leg[0].pos, leg[1].pos].map(|pos| point(scene.map.tiling, pos));
        let on_line = |&index: &usize| {
            let p = point(scene.map.tiling, replaced[index]);
            (b.0 - a.0) * (p.1 - a.1) == (b.1 - a.1) * (p.0 - a.0)
        };
        let stops = Vec::from_iter((0..replaced.len()).filter(on_line));
        for piece in stops.windows(2).map(|ends| &replaced[ends[0]..=ends[1]]) {
            let ground = piece[1..].iter().map(|&pos| scene.cost(pos)).min().unwrap();
            let crossed = Line::new(scene.map.tiling, piece[0], piece[piece.len() - 1]).crossed;
            let is_plain = |pair: &[Pos]| {
                let is_move = scene.reach(pair[0], pair[1]).is_some();
                scene.cost(pair[1]) <= ground
                    && (!is_move || scene.surcharge(pair[0], pair[1]) == Some(0))
            };
            assert!(piece.len() == 2 || crossed.windows(2).all(is_plain), "{leg:?}");
        }
    }
}

proptest! {
    #![proptest_config(support::config(1000))]

    #[test]
    fn sight_is_exact_and_the_same_both_ways((scene, mut random) in any_scene(16)) {
        on_grid!(scene, |grid| for _ in 0..16 {
            let [from, to] = [(); 2].map(|()| scene.map.random_cell(&mut random));
            let seen = [line_of_sight(grid, from, to), line_of_sight(grid, to, from)];
            assert_eq!(seen, [Ok(sees(&scene, from, to)); 2], "{from} to {to}");
        });
    }

    #[test]
    fn waypoints_keep_every_rule((scene, mut random) in any_scene(24)) {
        let mut finder = Pathfinder::new();
        on_grid!(scene, |grid| for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| scene.map.random_cell(&mut random));
            let Ok(path) = finder.find(grid, from, to) else { continue };
            check_turning_points(&scene, path.cells(), &Vec::from_iter(path.turning_points(grid)));
            check_smoothed(&scene, path.cells(), &Vec::from_iter(path.smoothed(grid)));
        });
    }

    #[test]
    fn on_even_ground_a_clear_line_is_one_leg((mut map, mut random) in any_map(24)) {
        map.costs.iter_mut().for_each(|cost| *cost = 3 * u8::from(*cost != 0));
        let (scene, mut finder) = (Scene::plain(map, None), Pathfinder::new());
        for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| scene.map.random_cell(&mut random));
            let line = Line::new(scene.map.tiling, from, to);
            if from != to && line.is_clear(&scene, |pos| scene.cost(pos) != 0) {
                let path = finder.find(&scene.tiles, from, to).unwrap();
                prop_assert!(path.smoothed(&scene.tiles).map(Pos::from).eq([from, to]));
            }
        }
    }
}

#[test]
fn smoothing_a_long_path_reads_few_cells_and_allocates_nothing() {
    // Two long corridors, then a comb of short ones.
    let (length, reads) = (20_000, Cell::new(0));
    let grid = FnGrid::new(Bounds::new(length as u32, 6).unwrap(), Square::Eight, |pos| {
        reads.set(reads.get() + 1);
        u8::from(match pos.y {
            1 => pos.x == length - 1,
            3 => pos.x == 0,
            4 | 5 => pos.x % 8 != 4 * pos.y - 14,
            _ => true,
        })
    });
    let path = Pathfinder::new().find(&grid, (0, 0), (length - 1, 5)).unwrap().clone();
    reads.set(0);
    let allocated = allocations::count(|| assert!(path.smoothed(&grid).count() > 1000));
    assert_eq!(allocated, 0);
    assert!(reads.get() < 40 * path.cells().len(), "{} reads", reads.get());
}

#[test]
fn lines_reach_the_ends_of_i32_and_refuse_cells_off_the_map() {
    for (tiling, corner) in Tiling::ALL.into_iter().flat_map(|t| [(t, i32::MIN), (t, i32::MAX - 4)])
    {
        let grid = TileGrid::new(5, 5, tiling).unwrap().with_origin((corner, corner)).unwrap();
        let (bounds, mut finder) = (grid.bounds(), Pathfinder::new());
        for (from, to) in bounds.cells().flat_map(|from| bounds.cells().map(move |to| (from, to))) {
            assert_eq!(line_of_sight(&grid, from, to), Ok(true));
            let path = finder.find(&grid, from, to).unwrap();
            assert_eq!(path.smoothed(&grid).last().map(Pos::from), Some(to));
        }
        let off_map = Error::OffMap { pos: Pos::new(0, 0), bounds };
        assert_eq!(line_of_sight(&grid, bounds.origin(), (0, 0)), Err(off_map));
        assert_eq!(Path::default().smoothed(&grid).count(), 0);
    }
}

#[test]
fn a_topology_without_geometry_has_turning_points_but_no_sight_or_size() {
    struct Leaper;
    impl Topology for Leaper {
        fn direction_count(&self) -> u8 {
            4
        }
        fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
            Square::Four.neighbour(Square::Four.neighbour(from, direction)?, direction)
        }
        fn estimate(&self, _: Pos, _: Pos) -> Cost {
            Cost::ZERO
        }
    }
    let grid = FnGrid::new(Bounds::new(5, 5).unwrap(), Leaper, |p| u8::from(p.y == 0 || p.x == 4));
    let path = Pathfinder::new().find(&grid, (0, 0), (4, 4)).unwrap().clone();
    let turns = [(0, 0), (4, 0), (4, 4)].map(Pos::from);
    assert!(path.turning_points(&grid).map(Pos::from).eq(turns));
    assert!(path.smoothed(&grid).map(Pos::from).eq(turns));
    assert!(matches!(line_of_sight(&grid, (0, 0), (4, 0)), Err(Error::Invalid(_))));
    assert!(matches!(grid.with_size(2), Err(Error::Invalid(_))));
}
