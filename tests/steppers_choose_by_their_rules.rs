//! Greedy and ray steppers choose exactly as naive restatements of their rules do.

mod support;

use gridnav::navigate::{Greedy, Navigator, RayScoring, Workspace, rays};
use gridnav::topology::{Tiling, Wrap};
use gridnav::{Cost, Hex, NoPath, Pathfinder, Pos, Square, Target, TileGrid, grid::Portals};
use proptest::prelude::*;
use std::collections::BTreeSet;
use support::maps::{Map, any_map};
use support::oracle::{block, centre, length, step};
use support::ruled::Ruled;

/// The neighbours in tie-breaking order, found from the angles between centres.
fn around(tiling: Tiling, pos: Pos) -> Vec<Pos> {
    let degrees: &[i32] = match tiling {
        Tiling::Square(Square::Four) => &[90, -90, 0, 180],
        Tiling::Square(_) => &[90, -90, 0, 180, 45, -135, -45, 135],
        Tiling::Hex(Hex::OddR | Hex::EvenR) => &[-120, -60, 0, 60, 120, 180],
        Tiling::Hex(_) => &[-150, 150, 90, 30, -30, -90],
    };
    let angle = |to: Pos| {
        let (a, b) = (centre(tiling, pos), centre(tiling, to));
        (b.1 - a.1).atan2(b.0 - a.0).to_degrees().round() as i32
    };
    let touching = || block(pos).filter(|&to| length(tiling, |_| 1, pos, to).is_some());
    degrees.iter().map(|&way| touching().find(|&to| angle(to) == way).unwrap()).collect()
}

fn apart(map: &Map, a: Pos, b: Pos) -> i64 {
    let (a, b) = (centre(map.tiling, a), centre(map.tiling, b));
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).round() as i64
}

/// The free cells of each ray, and whether it leaves the map.
fn naive_rays(map: &Map, from: Pos) -> Vec<(Vec<Pos>, bool)> {
    let cast = |way: usize| {
        let (mut cells, mut at) = (Vec::new(), from);
        loop {
            let next = around(map.tiling, at)[way];
            if step(map, at, next).is_none() {
                return (cells, map.index(next).is_none());
            }
            cells.push(next);
            at = next;
        }
    };
    (0..around(map.tiling, from).len()).map(cast).filter(|ray| !ray.0.is_empty()).collect()
}

proptest! {
    #![proptest_config(support::config(1000))]

    #[test]
    fn greedy_takes_the_nearest_and_is_stuck_only_in_a_dead_end_or_a_loop(
        (map, mut random) in any_map(16)
    ) {
        let (grid, mut unit, mut workspace) = (map.tiles(), Greedy::new(), Workspace::new());
        let cells = [(); 2].map(|()| map.random_cell(&mut random));
        let cells = &cells[..random.usize(1..=2)];
        let target = if let [goal] = cells { Target::Cell(*goal) } else { Target::AnyOf(cells) };
        let goals: Vec<_> = cells.iter().filter(|&&goal| map.cost(goal) != 0).collect();
        let (mut left, mut at) = (None, map.random_cell(&mut random));
        let (mut seen, mut repeats) = (BTreeSet::new(), 0);
        while !goals.is_empty() && !goals.contains(&&at) {
            repeats += usize::from(!seen.insert((left, at)));
            prop_assert!(repeats <= 2 * seen.len() + 2, "the loop went unnoticed");
            let open = around(map.tiling, at).into_iter().filter(|&to| step(&map, at, to).is_some());
            let nearness = |to: &Pos| goals.iter().map(|&&goal| apart(&map, *to, goal)).min();
            let expected = open.filter(|&to| Some(to) != left).min_by_key(nearness);
            let chosen = unit.step(&grid, at, target, &mut workspace);
            prop_assert_eq!(chosen, unit.step(&grid, at, target, &mut workspace), "asked twice");
            if chosen == Err(NoPath::Stuck) {
                prop_assert!(expected.is_none() || repeats > 0);
                break;
            }
            prop_assert_eq!(chosen, Ok(expected));
            (left, at) = (Some(at), expected.unwrap());
        }
    }

    #[test]
    fn rays_prefer_a_way_out_then_length_and_a_hit_then_a_near_miss((map, mut random) in any_map(14)) {
        let [from, goal] = [(); 2].map(|()| map.random_cell(&mut random));
        let (grid, rays) = (map.tiles(), naive_rays(&map, from));
        let chosen = |target| RayScoring::new().step(&grid, from, target, &mut Workspace::new());
        let along = |ray: Option<&(Vec<Pos>, bool)>| ray.map(|ray| Some(ray.0[0])).ok_or(NoPath::Stuck);

        let on_edge = around(map.tiling, from).iter().any(|&pos| map.index(pos).is_none());
        let longest = rays.iter().rev().max_by_key(|ray| ray.0.len());
        let escape = along(rays.iter().find(|ray| ray.1).or(longest));
        prop_assert_eq!(chosen(Target::Edge), if on_edge && map.cost(from) != 0 { Ok(None) } else { escape });

        if from != goal && map.cost(goal) != 0 {
            let miss = |cells: &[Pos]| cells.iter().map(|&pos| apart(&map, pos, goal)).min();
            prop_assert_eq!(chosen(Target::Cell(goal)), along(rays.iter().min_by_key(|ray| miss(&ray.0))));
        }
    }
}

#[test]
fn greedy_does_not_bounce_for_ever() {
    let grid = Map::drawn(Square::Four, "...../..#../.S#G./..#../.....").tiles();
    let (start, goal) = (Pos::new(1, 2), Pos::new(3, 2));
    assert_eq!(Pathfinder::new().find(&grid, start, goal).unwrap().cost(), Cost::from_steps(6));
    let walked = Greedy::new().walk(&grid, start, goal.into(), &mut Workspace::new()).cloned();
    assert!(matches!(walked, Ok(_) | Err(NoPath::Stuck)));
}

#[test]
fn greedy_is_not_stuck_in_a_loop_that_has_since_opened() {
    let shut = Map::drawn(Square::Four, "...#G/.#.#./...#.").tiles();
    let open = Map::drawn(Square::Four, "....G/.#.#./...#.").tiles();
    let (goal, mut workspace) = (Target::from((4, 0)), Workspace::new());
    let (mut unit, mut at, mut steps) = (Greedy::new(), Pos::new(0, 0), 0);
    loop {
        let next = unit.step(&shut, at, goal, &mut workspace);
        // Whenever the gate opens, even after the unit has given up, it gets through.
        let (mut freed, mut end) = (unit.clone(), at);
        while let Some(next) = freed.step(&open, end, goal, &mut workspace).unwrap() {
            end = next;
        }
        let Ok(Some(next)) = next else { break };
        (at, steps) = (next, steps + 1);
    }
    assert!((8..32).contains(&steps));
    assert_eq!(unit.step(&shut, at, goal, &mut workspace), Err(NoPath::Stuck));
}

#[test]
fn a_new_target_or_a_push_lets_greedy_step_back() {
    let (grid, mut workspace) = (TileGrid::new(9, 1, Square::Four).unwrap(), Workspace::new());
    let mut unit = Greedy::new();
    let mut step = |x, goal| {
        unit.step(&grid, Pos::new(x, 0), (goal, 0).into(), &mut workspace).unwrap().unwrap().x
    };
    assert_eq!([step(3, 8), step(4, 8), step(5, 0), step(6, 0), step(7, 0)], [4, 5, 4, 5, 6]);
}

#[test]
fn a_ray_walk_notices_circling_but_a_step_does_not() {
    let grid = Map::drawn(Square::Four, "#####/#...#/#####").tiles();
    let (mut cat, mut at, mut workspace) = (RayScoring::new(), Pos::new(1, 1), Workspace::new());
    assert_eq!(cat.walk(&grid, at, Target::Edge, &mut workspace), Err(NoPath::Stuck));
    for _ in 0..100 {
        at = cat.step(&grid, at, Target::Edge, &mut workspace).unwrap().unwrap();
    }
}

#[test]
fn rays_cross_seams_stop_at_thin_walls_and_take_no_portals() {
    let map = Map::drawn(Square::Four, "...../...../.....");
    let torus = map.tiles().wrapped(Wrap::Both).unwrap();
    assert!(rays(&torus, (2, 1), (0, 0)).unwrap().all(|ray| ray.length == 8 && !ray.leaves_map));

    let mut grid = Ruled::plain(&map, Square::Four);
    grid.fences.insert((Pos::new(3, 1), Pos::new(4, 1)));
    grid.portals = Portals::new([((3, 1), (4, 1), Cost::ONE)]).unwrap();
    let east = rays(&grid, (1, 1), (4, 1)).unwrap().nth(2).unwrap();
    assert_eq!((east.last, east.leaves_map, east.meets_after), (Pos::new(3, 1), false, None));
}
