//! Fields with seams or portals, and no other rule, on maps from one cell to many windows across:
//! their distances are the oracle's and their arrows the generic engine's, built or repaired.

mod support;

use fastrand::Rng;
use gridnav::field::{Goal, TieBreak};
use gridnav::grid::Portals;
use gridnav::topology::{Tiling, Wrap};
use gridnav::{Cost, FlowField, Pos, Square, adapt::Adapt};
use proptest::prelude::*;
use support::maps::Map;
use support::oracle::units;
use support::proof::{assert_same, filled, generic_field, maze_and_fields, serpentine};
use support::scenes::{Layer, Scene, on_grid};

fn assert_generic(scene: &Scene, field: &FlowField) {
    on_grid!(scene, |grid| assert_same(field, &generic_field(grid, field)));
}

fn assert_oracle(scene: &Scene, field: &FlowField) {
    let open_goals = field.goals().iter().filter(|goal| scene.cost(goal.pos) != 0);
    let costs = scene.graph().costs_to(open_goals.map(|goal| (goal.pos, units(goal.handicap))));
    for pos in scene.map.cells() {
        let expected = costs.get(&pos).copied().filter(|_| scene.cost(pos) != 0);
        assert_eq!(field.distance(pos).map(units), expected, "{pos}");
    }
}

/// Mostly a few steps; else a fraction, or enough to outgrow each width of distance.
fn price(random: &mut Rng) -> Cost {
    let rare = [1.5, 0.01, 700.0, 65_000.0, 1_588_000.0, 4e9].get(random.usize(..40));
    rare.map_or(Cost::from_steps(random.u32(1..6)), |&steps| Cost::from_f64(steps).unwrap())
}

fn joined(map: Map, random: &mut Rng) -> Scene {
    let wrap = [Wrap::X, Wrap::Y, Wrap::Both].get(random.usize(..4)).copied();
    let mut scene = Scene::plain(map, wrap);
    if random.u8(..5) == 0 {
        scene.table = Some((0..256).map(|byte| [0, 2, 1, 7][byte % 4]).collect());
    }
    if scene.wrap.is_none() || random.bool() {
        let (mut portals, map) = (Vec::new(), &scene.map);
        for _ in 0..random.usize(1..6) {
            // Portals that share a way in and a cost may tie.
            let (from, cost) = (map.random_cell(random), price(random));
            portals.extend((0..random.u8(1..4)).map(|_| (from, map.random_cell(random), cost)));
        }
        scene.layers.push(Layer::Portals(portals));
    }
    scene
}

fn goals(map: &Map, random: &mut Rng) -> Vec<Goal> {
    let goal = |_| {
        let handicap = if random.u8(..4) == 0 { price(random) } else { Cost::ZERO };
        Goal::from(map.random_cell(random)).with_handicap(handicap)
    };
    (0..3).map(goal).collect()
}

/// Toggles a cell on the rim, where a seam may be.
fn edit_rim(scene: &mut Scene, random: &mut Rng) -> Pos {
    let (Pos { x, y }, Map { origin, width, height, .. }) =
        (scene.map.random_cell(random), &scene.map);
    let rim = [(origin.x, y), (origin.x + width - 1, y), (x, origin.y), (x, origin.y + height - 1)];
    let pos = rim[random.usize(..4)].into();
    let cost = u8::from(scene.map.cost(pos) == 0);
    scene.map.set(pos, cost);
    scene.tiles.set_cost(pos, cost).unwrap();
    scene.wrapped.iter_mut().for_each(|tiles| tiles.set_cost(pos, cost).unwrap());
    pos
}

fn assert_right_throughout(mut scene: Scene, edits: usize, random: &mut Rng) {
    let rule = if random.bool() { TieBreak::Staircase } else { TieBreak::Straight };
    let mut field = FlowField::with_tie_break(rule);
    for _ in 0..2 {
        let goals = goals(&scene.map, random);
        on_grid!(scene, |grid| field.rebuild(grid, goals.iter().copied()).unwrap());
        assert_generic(&scene, &field);
    }
    for _ in 0..edits {
        let cells =
            if random.bool() { scene.edit(random) } else { [edit_rim(&mut scene, random); 2] };
        match random.u8(..3) {
            0 => on_grid!(scene, |grid| field.update(grid)),
            _ => on_grid!(scene, |grid| field.update_cells(grid, cells)),
        }
        assert_generic(&scene, &field);
    }
    assert_oracle(&scene, &field);
}

proptest! {
    #![proptest_config(support::config(200))]

    #[test]
    fn maps_of_every_shape(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let [width, height] = [(); 2].map(|()| [1, 2, 3, 4, 15, 16, 17, 32, 50][random.usize(..9)]);
        let map = Map::random(Tiling::ALL[random.usize(..9)], width, height, random);
        assert_right_throughout(joined(map, random), 8, random);
    }
}

proptest! {
    #![proptest_config(support::config(18))]

    #[test]
    fn mazes_with_open_ground(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (tiling, side) = (Tiling::ALL[random.usize(..9)], random.i32(70..110));
        let palette = [&[1][..], &[1], &[1, 2, 9], &[255]][random.usize(..4)];
        let map = maze_and_fields(tiling, side, palette, random);
        assert_right_throughout(joined(map, random), 4, random);
    }
}

#[test]
fn a_corridor_may_cross_the_seam_on_every_lap() {
    for (tiling, cost) in Tiling::ALL.into_iter().zip([1, 255].into_iter().cycle()) {
        let mut map = filled(tiling, 60, 90, 0);
        for pos in map.cells().into_iter().filter(|pos| (pos.y - pos.x / 20).rem_euclid(3) == 0) {
            map.set(pos, cost);
            if pos.x % 20 == 19 {
                map.set(Pos::new(pos.x, pos.y + 1), cost);
            }
        }
        let (scene, mut field) = (Scene::plain(map, Some(Wrap::X)), FlowField::default());
        on_grid!(scene, |grid| field.rebuild(grid, [(0, 0)]).unwrap());
        assert!(field.distance((0, 87)) > Some(Cost::from_steps(29 * 59)));
        assert_generic(&scene, &field);
    }
}

#[test]
fn a_rebuild_forgets_a_cell_that_only_a_portal_reached() {
    let (mut map, cupboard) = (serpentine(Square::Four, 200, 300, 1), Pos::new(99, 290));
    map.costs[200 * 41..].fill(0);
    map.set(cupboard, 1);
    let (tiles, hatch) = (map.tiles(), Portals::new([(cupboard, Pos::new(99, 38), 1)]).unwrap());
    let mut field = FlowField::new(&tiles.with_portals(&hatch).unwrap(), [(0, 0)]).unwrap();
    assert_eq!(field.next(cupboard), Some(Pos::new(99, 38)));
    field.rebuild(&tiles, [(0, 0)]).unwrap();
    assert_eq!(field.distance(cupboard), None);
}

#[test]
fn links_are_listed_again_in_the_same_memory() {
    let world = serpentine(Square::Eight, 60, 60, 1).tiles().wrapped(Wrap::Both).unwrap();
    let (stairs, mut field) =
        (Portals::new([((0, 0), (30, 30), 2)]).unwrap(), FlowField::default());
    let linked = world.with_portals(&stairs).unwrap();
    let mut rebuild_both = || {
        field.rebuild(&world, [(30, 30)]).unwrap();
        field.rebuild(&linked, [(30, 30)]).unwrap();
    };
    rebuild_both();
    assert_eq!(support::allocations::count(rebuild_both), 0);
}
