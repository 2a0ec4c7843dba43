//! Layouts, followers and headings agree with plain geometry, and keep units out of walls.

mod support;

use fastrand::Rng;
use gridnav::topology::{Tiling, Wrap};
use gridnav::world::{Follower, Layout, Point};
use gridnav::{Cost, FlowField, Grid, Pathfinder, Pos, Square, TileGrid, field::Flow, grid};
use proptest::prelude::*;
use support::allocations;
use support::maps::{Map, any_map};
use support::oracle::{block, centre};
use support::ruled::{Ruled, seams};

fn gap(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

fn moved(from: Point, by: Point, times: f32) -> Point {
    Point::new(from.x + by.x * times, from.y + by.y * times)
}

/// Regular cells 8 apart.
fn any_layout(tiling: Tiling, random: &mut Rng) -> Layout {
    let origin = [(); 2].map(|()| random.f32() * 200.0 - 100.0);
    let layout = Layout::new(tiling, 8.0).unwrap().with_origin(origin).unwrap();
    if random.bool() { layout.with_y_up() } else { layout }
}

fn near(layout: &Layout, pos: Pos, random: &mut Rng) -> Point {
    moved(layout.centre(pos), Point::new(random.f32() - 0.5, random.f32() - 0.5), 8.0)
}

/// Follows headings from a random point, checking every cell on the way.
fn check_headings<G: Grid>(grid: &G, map: &Map, random: &mut Rng) {
    let layout = any_layout(map.tiling, random);
    let field = FlowField::new(grid, [(); 2].map(|()| map.random_cell(random))).unwrap();
    let mut at = near(&layout, map.random_cell(random), random);
    let stride = random.choice([0.3, 1.0, 2.0]).unwrap();
    let (mut cell, mut lingered) = (layout.cell_at(at).unwrap(), 0.0);
    let mut crossings = 0;
    while let Some(heading) = field.heading(grid, &layout, at) {
        assert!((gap(heading, Point::default()) - 1.0).abs() < 1e-5);
        at = moved(at, heading, stride);
        let raw = layout.cell_at(at).unwrap();
        let fold = |at: i32, first: i32, size: i32| first + (at - first).rem_euclid(size);
        let next =
            Pos::new(fold(raw.x, map.origin.x, map.width), fold(raw.y, map.origin.y, map.height));
        at = moved(moved(at, layout.centre(raw), -1.0), layout.centre(next), 1.0);
        lingered = if raw == cell { lingered + stride } else { 0.0 };
        assert!(lingered < 32.0, "stalled in {cell}");
        if raw != cell {
            let reaches = |from| grid::step_cost(grid, from, next).is_some();
            assert!(reaches(cell) || grid::steps(grid, cell).any(|via| reaches(via.to)));
            let left = field.distance(next).expect("walked into a wall");
            assert!(field.distance(cell).is_none_or(|before| left <= before), "{cell} to {next}");
            crossings += 1;
            assert!(crossings <= 2 * map.costs.len(), "going round in circles");
        }
        cell = next;
    }
    if let Flow::To(exit) = field.flow(cell) {
        assert!(grid.portals().unwrap().as_slice().iter().any(|p| (p.from, p.to) == (cell, exit)));
    }
}

proptest! {
    #![proptest_config(support::config(1000))]

    #[test]
    fn a_centre_converts_back_to_its_cell((map, mut random) in any_map(1)) {
        let size = [(); 2].map(|()| 0.01 + random.f32() * 90.0);
        let layout = Layout::stretched(map.tiling, size).unwrap().with_origin((-3.0, 7.5)).unwrap();
        for reach in [5, 1_990_000] {
            let pos = Pos::new(random.i32(-reach..reach), random.i32(-reach..reach));
            for layout in [layout, layout.with_y_up()] {
                prop_assert_eq!(layout.cell_at(layout.centre(pos)), Some(pos));
            }
        }
    }

    #[test]
    fn a_point_belongs_to_the_nearest_centre((map, mut random) in any_map(9)) {
        let (layout, pos) = (any_layout(map.tiling, &mut random), map.random_cell(&mut random));
        let nearest = |point| block(pos).map(|p| gap(point, layout.centre(p))).fold(f32::MAX, f32::min);
        let point = near(&layout, pos, &mut random);
        prop_assert!(gap(point, layout.centre(layout.cell_at(point).unwrap())) < nearest(point) + 1e-3);
        for other in block(pos) {
            let (a, b) = (centre(map.tiling, pos), centre(map.tiling, other));
            let expected = 8.0 * (a.0 - b.0).hypot(a.1 - b.1) as f32;
            prop_assert!((gap(layout.centre(pos), layout.centre(other)) - expected).abs() < 1e-3);
        }
        for corner in layout.corners(pos) {
            let sharing = block(pos).filter(|&p| gap(corner, layout.centre(p)) < nearest(corner) + 1e-3);
            prop_assert_eq!(sharing.count(), if layout.corners(pos).len() == 4 { 4 } else { 3 });
        }
    }

    #[test]
    fn a_follower_keeps_its_speed_round_corners((map, mut random) in any_map(12)) {
        let (grid, layout) = (map.tiles(), any_layout(map.tiling, &mut random));
        let [start, goal] = [(); 2].map(|()| map.random_cell(&mut random));
        if let Ok(path) = Pathfinder::new().find(&grid, start, goal) {
            let centres: Vec<_> = path.cells().iter().map(|pos| layout.centre(pos)).collect();
            let total: f32 = centres.windows(2).map(|pair| gap(pair[0], pair[1])).sum();
            let (mut unit, speed) = (Follower::new(centres[0]).unwrap(), 0.5 + random.f32() * 20.0);
            unit.follow(&grid, &layout, path);
            let mut walked = 0.0;
            while !unit.is_finished() {
                walked += speed - unit.advance(speed);
            }
            prop_assert!((walked - total).abs() < 0.05);
            prop_assert_eq!(unit.position(), layout.centre(goal));
        }
    }

    #[test]
    fn a_follower_given_a_new_path_every_frame_arrives_without_jumps((map, mut random) in any_map(12)) {
        let (grid, layout) = (map.tiles(), any_layout(map.tiling, &mut random));
        let [start, mut goal] = [(); 2].map(|()| map.random_cell(&mut random));
        let (mut unit, mut finder) = (Follower::new(layout.centre(start)).unwrap(), Pathfinder::new());
        let (speed, from_ahead) = (0.9 + random.f32(), random.bool());
        for frame in 0.. {
            prop_assert!(frame < 2000, "never arrived");
            if frame < 40 && random.u8(..8) == 0 {
                goal = map.random_cell(&mut random);
            }
            let before = unit.position();
            let here = layout.cell_at(before).unwrap();
            prop_assert!(here == start || map.cost(here) != 0);
            let from = unit.next_cell().filter(|_| from_ahead).unwrap_or(here);
            let Ok(path) = finder.find(&grid, from, goal) else { break };
            unit.follow(&grid, &layout, path);
            unit.advance(speed);
            prop_assert!(gap(before, unit.position()) < speed + 1e-3);
            if unit.is_finished() {
                prop_assert_eq!(unit.position(), layout.centre(goal));
                break;
            }
        }
    }

    #[test]
    fn headings_lead_to_the_goal_and_never_into_a_wall((map, mut random) in any_map(16)) {
        check_headings(&map.tiles(), &map, &mut random);
        check_headings(&Ruled::random(&map, map.tiling, &mut random), &map, &mut random);
        if let Some(seams) = seams(&map, &mut random) {
            check_headings(&map.tiles().with_topology(seams), &map, &mut random);
        }
    }
}

#[test]
fn negative_positions_round_down() {
    let layout = Layout::new(Square::Four, 16.0).unwrap();
    let cells = [(-1.0, -1.0), (-16.0, 15.0), (-17.0, 16.0)].map(|point| layout.cell_at(point));
    assert_eq!(cells, [(-1, -1), (-1, 0), (-2, 1)].map(|pos| Some(pos.into())));
    assert_eq!(layout.with_y_up().centre((0, 1)), Point::new(8.0, -24.0));
}

#[test]
fn headings_turn_gradually_on_open_ground() {
    for tiling in Tiling::ALL {
        let (grid, layout) =
            (TileGrid::new(30, 30, tiling).unwrap(), Layout::new(tiling, 1.0).unwrap());
        let field = FlowField::new(&grid, [(25, 20)]).unwrap();
        let (mut at, mut last) = (Point::new(3.3, 4.1), None);
        while gap(at, layout.centre((25, 20))) > 2.0 {
            let heading = field.heading(&grid, &layout, at).unwrap();
            assert!(gap(heading, last.unwrap_or(heading)) < 0.3, "{tiling:?} at {at}");
            (at, last) = (moved(at, heading, 0.02), Some(heading));
        }
    }
}

#[test]
fn an_old_field_gives_no_heading_into_a_new_wall() {
    let (mut grid, layout) =
        (TileGrid::new(4, 1, Square::Four).unwrap(), Layout::new(Square::Four, 1.0).unwrap());
    let field = FlowField::new(&grid, [(3, 0)]).unwrap();
    grid.set_cost((1, 0), 0).unwrap();
    assert_eq!(field.heading(&grid, &layout, (0.9, 0.5)), None);
}

#[test]
fn a_path_from_the_cell_just_left_does_not_turn_a_follower_back() {
    let (grid, layout) =
        (TileGrid::new(4, 1, Square::Four).unwrap(), Layout::new(Square::Four, 10.0).unwrap());
    let mut unit = Follower::new(layout.centre((0, 0))).unwrap();
    for frame in 1..=10 {
        unit.follow(&grid, &layout, [0, 1, 2, 3].map(|x| Pos::new(x, 0)));
        unit.advance(3.0);
        assert_eq!(unit.position(), Point::new(5.0 + 3.0 * frame as f32, 5.0));
    }
}

#[test]
fn a_follower_jumps_through_portals_and_walks_across_seams() {
    let (map, layout) =
        (Map::drawn(Square::Four, "........"), Layout::new(Square::Four, 10.0).unwrap());
    fn track(grid: &impl Grid, layout: &Layout, columns: &[i32]) -> [f32; 4] {
        let cells: Vec<_> = columns.iter().map(|&x| Pos::new(x, 0)).collect();
        let mut unit = Follower::new(layout.centre(cells[0])).unwrap();
        unit.follow(grid, layout, cells);
        [(); 4].map(|()| {
            unit.advance(4.0);
            unit.position().x.round()
        })
    }
    let mut linked = Ruled::plain(&map, Square::Four);
    linked.portals = grid::Portals::new([((1, 0), (6, 0), Cost::ONE)]).unwrap();
    assert_eq!(track(&linked, &layout, &[0, 1, 6, 7]), [9.0, 13.0, 67.0, 71.0]);
    assert_eq!(track(&map.tiles(), &layout, &[0, 1, 6, 7]), [9.0, 13.0, 17.0, 21.0]);
    let ring = map.tiles().wrapped(Wrap::X).unwrap();
    assert_eq!(track(&ring, &layout, &[0, 7, 6]), [1.0, 77.0, 73.0, 69.0]);
    let mut fenced = Ruled::plain(&map, *ring.topology());
    fenced.fences.insert((Pos::new(0, 0), Pos::new(7, 0)));
    assert_eq!(track(&fenced, &layout, &[0, 7]), [9.0, 13.0, 17.0, 21.0]);
}

#[test]
fn wild_numbers_are_refused_or_survived() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-45, 0.0, -1.0];
    let ends = [Pos::new(i32::MIN, i32::MAX), Pos::new(i32::MAX, i32::MIN), Pos::new(1, 1)];
    for (tiling, a, b) in Tiling::ALL
        .into_iter()
        .flat_map(|t| wild.into_iter().flat_map(move |a| wild.map(|b| (t, a, b))))
    {
        let (grid, finite) = (TileGrid::new(3, 3, tiling).unwrap(), a.is_finite() && b.is_finite());
        let sized = Layout::stretched(tiling, (a, b));
        assert_eq!(sized.is_ok(), finite && a > 0.0 && b > 0.0);
        let layout = sized.unwrap_or(Layout::new(tiling, 1.0).unwrap());
        assert_eq!(layout.with_origin((a, b)).is_ok(), finite);
        assert!(finite || layout.cell_at((a, b)).is_none());
        let heading = FlowField::new(&grid, [(2, 2)]).unwrap().heading(&grid, &layout, (a, b));
        assert!(heading.is_none_or(|way| way.x.is_finite() && way.y.is_finite()));

        let mut unit = Follower::default();
        assert_eq!(unit.set_position((a, b)).is_ok(), finite);
        unit.follow(&grid, &layout, ends);
        assert!(unit.advance(b) >= 0.0 && !unit.position().x.is_nan());
        unit.advance(f32::INFINITY);
        assert_eq!((unit.is_finished(), unit.position()), (true, layout.centre((1, 1))));
    }
}

#[test]
fn moving_allocates_nothing() {
    let (grid, layout) =
        (TileGrid::new(9, 9, Square::Eight).unwrap(), Layout::new(Square::Eight, 1.0).unwrap());
    let field = FlowField::new(&grid, [(8, 5)]).unwrap();
    let (path, mut unit) = (field.path(&grid, (0, 0)).unwrap(), Follower::default());
    let mut frame = || {
        unit.follow(&grid, &layout, &path);
        unit.advance(0.1);
        assert!(field.heading(&grid, &layout, unit.position()).is_some());
    };
    frame();
    assert_eq!(allocations::count(|| (0..50).for_each(|_| frame())), 0);
}

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_stand_for_points_and_cells() {
    let layout = Layout::new(Square::Four, 2.0).unwrap();
    let cell = glam::IVec2::from(layout.cell_at(glam::Vec2::new(-1.5, 4.5)).unwrap());
    assert_eq!(cell, glam::IVec2::new(-1, 2));
    assert_eq!(glam::Vec2::from(layout.centre(cell)), glam::Vec2::new(-1.0, 5.0));
}
