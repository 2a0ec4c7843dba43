//! Maps too large for the oracle's search, and a check that needs none.

use super::maps::Map;
use super::oracle::{block, step, units};
use fastrand::Rng;
use gridnav::adapt::Adapt;
use gridnav::field::{Flow, Goal, TieBreak};
use gridnav::grid::Portals;
use gridnav::topology::{Tiling, Topology};
use gridnav::{Cost, FlowField, Grid, NoPath, Pathfinder, Pos};

pub const RULES: [TieBreak; 3] = [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight];

pub fn filled(tiling: impl Into<Tiling>, width: i32, height: i32, cost: u8) -> Map {
    let costs = vec![cost; (width * height) as usize];
    Map { tiling: tiling.into(), origin: Pos::new(0, 0), width, height, costs }
}

/// One corridor, which starts at the origin and runs along every other row.
pub fn serpentine(tiling: impl Into<Tiling>, width: i32, height: i32, cost: u8) -> Map {
    let mut map = filled(tiling, width, height, cost);
    for (y, row) in map.costs.chunks_mut(width as usize).enumerate().skip(1).step_by(2) {
        row.fill(0);
        row[if y % 4 == 1 { row.len() - 1 } else { 0 }] = cost;
    }
    map
}

/// A maze of one-cell corridors, with a few open fields cut out of it.
pub fn maze_and_fields(tiling: Tiling, side: i32, palette: &[u8], random: &mut Rng) -> Map {
    let mut map = filled(tiling, side, side + random.i32(-20..20), 0);
    let mut trail = vec![(0, 0)];
    while let Some(&(x, y)) = trail.last() {
        map.set(Pos::new(x, y), 1);
        let rooms = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)].map(Pos::from);
        let fresh = rooms.iter().filter(|&&room| map.index(room).is_some() && map.cost(room) == 0);
        if let Some(&room) = random.choice(fresh.collect::<Vec<_>>()) {
            map.set(Pos::new((x + room.x) / 2, (y + room.y) / 2), 1);
            trail.push((room.x, room.y));
        } else {
            trail.pop();
        }
    }
    for _ in 0..random.u8(1..4) {
        let (corner, size) = (map.random_cell(random), random.i32(side / 6..side / 2));
        for at in 0..size * size {
            map.set(Pos::new(corner.x + at % size, corner.y + at / size), 1);
        }
    }
    for cost in map.costs.iter_mut().filter(|cost| **cost != 0) {
        *cost = palette[random.usize(..palette.len())];
    }
    Map { origin: Pos::new(random.i32(-9..9), random.i32(-9..9)), ..map }
}

pub fn open_cell(map: &Map, random: &mut Rng) -> Pos {
    std::iter::repeat_with(|| map.random_cell(random)).find(|&pos| map.cost(pos) != 0).unwrap()
}

pub fn built(grid: &(impl Grid + ?Sized), goals: &[Goal], rule: TieBreak) -> FlowField {
    let mut field = FlowField::with_tie_break(rule);
    field.rebuild(grid, goals.iter().copied()).unwrap();
    field
}

fn through(map: &Map, field: &FlowField, from: Pos, to: Pos) -> Option<u64> {
    Some(units(field.distance(to)?) + step(map, from, to)?)
}

fn best_step(map: &Map, field: &FlowField, from: Pos) -> Option<u64> {
    block(from).filter_map(|to| through(map, field, from, to)).min()
}

/// Every step costs something, so only the true distances each equal the best that the cell's goal
/// and neighbours offer.
#[track_caller]
pub fn assert_proven(map: &Map, field: &FlowField) {
    for pos in map.bounds().cells() {
        let open = map.cost(pos) != 0;
        let goals = field.goals().iter().filter(|goal| goal.pos == pos && open);
        let own = goals.map(|goal| units(goal.handicap)).min();
        let stepped = best_step(map, field, pos);
        let best = own.into_iter().chain(stepped).min();
        let place = (map.tiling, pos);
        assert_eq!(field.distance(pos).map(units), best.filter(|_| open), "{place:?}");
        match field.flow(pos) {
            Flow::To(to) => assert_eq!(through(map, field, pos, to), Some(best.unwrap())),
            Flow::Arrived => assert!(best != stepped, "{place:?}"),
            flow => assert_eq!((best, flow == Flow::CutOff), (None, open), "{place:?}"),
        }
    }
}

#[track_caller]
pub fn assert_same(field: &FlowField, other: &FlowField) {
    let difference = field.iter().zip(other.iter()).find(|(one, other)| one != other);
    assert_eq!(difference, None, "{field:?}");
}

/// Checks the path from `start` to the one goal of a proven field.
#[track_caller]
pub fn assert_cheapest(
    (map, proven): (&Map, &FlowField),
    grid: &impl Grid,
    finder: &mut Pathfinder,
    start: Pos,
) {
    let goal = proven.goals()[0].pos;
    let cheapest = proven.distance(start).map(units).or_else(|| best_step(map, proven, start));
    let failure = if map.cost(goal) == 0 { NoPath::GoalBlocked } else { NoPath::Unreachable };
    let found = finder.find(grid, start, goal);
    let question = (map.tiling, start, goal);
    assert_eq!(found.map(|path| units(path.cost())), cheapest.ok_or(failure), "{question:?}");
    if let Ok(cells) = found.map(|path| path.cells()) {
        let walked = cells.windows(2).map(|pair| step(map, pair[0], pair[1])).sum();
        assert_eq!((cells[0], cells[cells.len() - 1], walked), (start, goal, cheapest));
    }
}

/// Forbidding a portal that leads nowhere changes no answer, but only the generic engine knows it.
pub fn generic_field<T: Topology>(grid: &dyn Grid<Topology = T>, like: &FlowField) -> FlowField {
    let origin = grid.bounds().origin();
    let idle = Portals::new([(origin, origin, 1)]).unwrap();
    let linked = grid.with_portals(&idle).unwrap();
    let ruled = linked.with_step_rule(|from, to| (from != to).then_some(Cost::ZERO));
    built(&ruled, like.goals(), like.tie_break())
}
