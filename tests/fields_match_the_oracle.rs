//! A field has the oracle's distances and the arrows that its tie rule promises, and a repaired
//! field is identical to a fresh one.

mod support;

use fastrand::Rng;
use gridnav::field::{Flow, Goal, TieBreak};
use gridnav::topology::Tiling;
use gridnav::{Cost, FlowField, Grid, Hex, Pathfinder, Pos, Square, TileGrid};
use proptest::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use support::maps::{Map, any_map};
use support::oracle::{assert_legal, block, centre, cheapest, length, step, units};

const RULES: [TieBreak; 3] = [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight];

/// A cell's centre on a pointy-top map, or in the mirror image of a flat-top one.
fn pointy_centre(hex: Hex, pos: Pos) -> (f64, f64) {
    let (x, y) = centre(hex.into(), pos);
    if matches!(hex, Hex::OddQ | Hex::EvenQ) { (y, x) } else { (x, y) }
}

/// The neighbours of a cell, in the order in which it tries them.
fn tried_in_order(tiling: Tiling, rule: TieBreak, pos: Pos) -> Vec<Pos> {
    let (mut around, phase): (Vec<Pos>, i32) = match tiling {
        Tiling::Square(square) => {
            let ways = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
            let ways = ways.into_iter().take(if square == Square::Four { 4 } else { 8 });
            (ways.map(|(dx, dy)| Pos::new(pos.x + dx, pos.y + dy)).collect(), pos.x + 2 * pos.y)
        }
        Tiling::Hex(hex) => {
            let (x, y) = pointy_centre(hex, pos);
            let mut around: Vec<_> =
                block(pos).filter(|&to| length(tiling, |_| 1, pos, to).is_some()).collect();
            around.sort_by_cached_key(|&to| {
                let (to_x, to_y) = pointy_centre(hex, to);
                ((to_y - y).atan2(to_x - x).to_degrees().round() as i32 + 120).rem_euclid(360)
            });
            let r = (y / 0.75_f64.sqrt()).round();
            (around, (x - r / 2.0).floor() as i32 + 2 * r as i32)
        }
    };
    let reversed = match rule {
        TieBreak::Straight => false,
        TieBreak::Staircase if tiling != Square::Four.into() => phase.rem_euclid(4) >= 2,
        _ => (pos.x + pos.y) % 2 != 0,
    };
    if reversed {
        let group = if tiling == Square::King.into() { 4 } else { around.len() };
        around.chunks_mut(group).for_each(<[Pos]>::reverse);
    }
    around
}

/// What a field must say about a map.
struct Expected<'a> {
    map: &'a Map,
    /// Walls have one too, for the step out of them.
    distances: BTreeMap<Pos, u64>,
}

impl<'a> Expected<'a> {
    fn new(map: &'a Map, goals: &[Goal]) -> Self {
        let met = |goal: &Goal, pos: Pos| match goal.next_to {
            true => length(map.tiling, |side| map.cost(side), pos, goal.pos).is_some(),
            false => pos == goal.pos,
        };
        let seeds = goals.iter().flat_map(|goal| {
            let cells = block(goal.pos).filter(move |&pos| map.cost(pos) != 0 && met(goal, pos));
            cells.map(|pos| (pos, units(goal.handicap)))
        });
        let into = |to| block(to).filter_map(|from| Some((from, step(map, from, to)?))).collect();
        Self { map, distances: cheapest(seeds, into) }
    }

    fn is_cheapest(&self, from: Pos, to: Pos) -> bool {
        let through = || Some(step(self.map, from, to)? + self.distances.get(&to)?);
        through().is_some_and(|through| through == self.distances[&from])
    }

    fn flows(&self, rule: TieBreak) -> BTreeMap<Pos, Flow> {
        let around = |pos| tried_in_order(self.map.tiling, rule, pos).into_iter();
        let first = |pos| around(pos).find(|&to| self.is_cheapest(pos, to));
        let own_choice = |&pos| (pos, first(pos).map_or(Flow::Arrived, Flow::To));
        let mut flows: BTreeMap<_, _> = self.distances.keys().map(own_choice).collect();
        if rule == TieBreak::Checkerboard {
            flows.retain(|&pos, flow| *flow == Flow::Arrived || self.map.cost(pos) == 0);
            let goals = flows.iter().filter(|(_, flow)| **flow == Flow::Arrived);
            let mut queue: VecDeque<Pos> = goals.map(|(&pos, _)| pos).collect();
            while let Some(pos) = queue.pop_front() {
                for from in around(pos) {
                    if !flows.contains_key(&from) && self.is_cheapest(from, pos) {
                        flows.insert(from, Flow::To(pos));
                        queue.push_back(from);
                    }
                }
            }
        }
        flows
    }

    #[track_caller]
    fn assert_matches(&self, field: &FlowField, flows: &BTreeMap<Pos, Flow>) {
        for pos in self.map.cells() {
            let open = self.map.cost(pos) != 0;
            let stranded = if open { Flow::CutOff } else { Flow::Buried };
            let flow = flows.get(&pos).copied().unwrap_or(stranded);
            let distance = self.distances.get(&pos).copied().filter(|_| open);
            let next = if let Flow::To(next) = flow { Some(next) } else { None };
            let actual = (field.distance(pos).map(units), field.flow(pos), field.next(pos));
            assert_eq!(actual, (distance, flow, next), "at {pos} of {field:?}");
        }
        let Map { origin, width, height, .. } = *self.map;
        for (dx, dy) in [(-1, 0), (0, -1), (width, 0), (0, height)] {
            let off = (origin.x + dx, origin.y + dy);
            assert_eq!((field.flow(off), field.distance(off)), (Flow::OffMap, None));
        }
    }
}

/// Half are plain. The handicaps are whole, fractional, and too large for narrow distances.
fn random_goal(map: &Map, random: &mut Rng) -> Goal {
    let pos = map.random_cell(random);
    let goal = if random.u8(..4) == 0 { Goal::next_to(pos) } else { Goal::at(pos) };
    match random.u8(..16) {
        0..3 => goal.with_handicap(random.u32(..12)),
        3 => goal.with_handicap(Cost::DIAGONAL * random.u32(..9)),
        4 => goal.with_handicap([380, 65_530, 6_400_000, u32::MAX][random.usize(..4)]),
        _ => goal,
    }
}

fn random_goals(map: &Map, random: &mut Rng) -> Vec<Goal> {
    let (count, plain) = ([0, 1, 1, 1, 2, 3, 5, 30][random.usize(..8)], random.bool());
    let goals = (0..count).map(|_| random_goal(map, random));
    goals.map(|goal| if plain { Goal::at(goal.pos) } else { goal }).collect()
}

fn built(grid: &impl Grid, goals: &[Goal], rule: TieBreak) -> FlowField {
    let mut field = FlowField::with_tie_break(rule);
    field.rebuild(grid, goals.iter().copied()).unwrap();
    field
}

/// One map, as plain data and as a grid with a history.
#[derive(Clone)]
struct World {
    map: Map,
    tiles: TileGrid,
    edited: Vec<Pos>,
}

impl World {
    fn new(map: Map) -> Self {
        Self { tiles: map.tiles(), map, edited: Vec::new() }
    }

    /// Mostly builds and clears walls; now and then brings a new cost, or hits a goal.
    fn edit(&mut self, goals: &[Goal], random: &mut Rng) {
        let pos = match (random.u8(..8), random.choice(goals), self.edited.last()) {
            (0, Some(goal), _) => goal.pos,
            (1..4, _, Some(&last)) => block(last).nth(random.usize(..9)).unwrap(),
            _ => self.map.random_cell(random),
        };
        let ground = self.map.costs.iter().cycle().skip(random.usize(..9)).take(99);
        let cost = match (random.u8(..24), self.map.cost(pos)) {
            (0, _) => [1, 2, 7, 255][random.usize(..4)],
            (_, 0) => ground.copied().find(|&cost| cost != 0).unwrap_or(1),
            _ => 0,
        };
        self.map.set(pos, cost);
        assert_eq!(self.tiles.set_cost(pos, cost).is_ok(), self.map.index(pos).is_some());
        self.edited.push(pos);
    }
}

/// A field, and what it should be a field of.
#[derive(Clone)]
struct Follower {
    field: FlowField,
    goals: Vec<Goal>,
    /// How many of the world's edits it has caught up with.
    seen: usize,
}

impl Follower {
    fn new(grid: &impl Grid, map: &Map, rule: TieBreak, random: &mut Rng) -> Self {
        let goals = random_goals(map, random);
        Self { field: built(grid, &goals, rule), goals, seen: 0 }
    }

    /// Catches up by any of the calls that promise to.
    fn catch_up(&mut self, grid: &impl Grid, world: &World, random: &mut Rng) {
        match random.u8(..10) {
            0 => {
                self.goals.push(random_goal(&world.map, random));
                self.field.add_goal(grid, *self.goals.last().unwrap()).unwrap();
            }
            1 => {
                let pos = random.choice(&self.goals).map_or(world.map.origin, |goal| goal.pos);
                let removed = self.goals.extract_if(.., |goal| goal.pos == pos).count();
                assert_eq!(self.field.remove_goal(grid, pos), removed > 0);
            }
            2 => self.field.set_tie_break(grid, RULES[random.usize(..3)]),
            3..6 => self.field.update(grid),
            _ => self.field.update_cells(grid, &world.edited[self.seen..]),
        }
        self.seen = world.edited.len();
        self.assert_fresh(&world.map);
    }

    #[track_caller]
    fn assert_fresh(&self, map: &Map) {
        let fresh = built(&map.view(), &self.goals, self.field.tie_break());
        let difference = self.field.iter().zip(fresh.iter()).find(|(old, new)| old != new);
        assert_eq!(difference, None, "{:?} on {map:?}", self.field);
        assert_eq!(self.field.iter().count(), map.costs.len());
    }
}

fn maps() -> impl Strategy<Value = (Map, Rng)> {
    prop_oneof![2 => any_map(6), 4 => any_map(34), 1 => any_map(90)]
}

proptest! {
    #![proptest_config(support::config(300))]

    #[test]
    fn distances_and_arrows_follow_each_tie_rule((map, mut random) in maps()) {
        let goals = random_goals(&map, &mut random);
        let expected = Expected::new(&map, &goals);
        for rule in RULES {
            let flows = expected.flows(rule);
            expected.assert_matches(&built(&map.tiles(), &goals, rule), &flows);
            expected.assert_matches(&built(&map.view(), &goals, rule), &flows);
        }
    }

    #[test]
    fn arrows_arrive_for_the_cost_that_find_gives((map, mut random) in maps()) {
        let (tiles, mut finder) = (map.tiles(), Pathfinder::new());
        let goal = map.random_cell(&mut random);
        let field = built(&tiles, &[goal.into()], RULES[random.usize(..3)]);
        for start in [(); 8].map(|()| map.random_cell(&mut random)) {
            let found = finder.find(&tiles, start, goal).ok().map(|path| path.cost());
            prop_assert_eq!(field.distance(start), found.filter(|_| map.cost(start) != 0));
            let walked = field.path(&tiles, start).ok();
            prop_assert_eq!(walked.as_ref().map(|path| path.cost()), found);
            if let Some(path) = walked {
                assert_legal(&map, &path, start);
                prop_assert_eq!(path.cells().last(), Some(&goal));
            }
        }
    }

    #[test]
    fn fields_that_update_at_different_times_equal_fresh_ones((map, mut random) in maps()) {
        let (mut world, random) = (World::new(map), &mut random);
        let mut on_tiles = RULES.map(|rule| Follower::new(&world.tiles, &world.map, rule, random));
        let mut on_view = Follower::new(&world.map.view(), &world.map, TieBreak::default(), random);
        for _ in 0..12 {
            // The last is more than the grid's log of edits holds.
            for _ in 0..[0, 1, 1, 1, 1, 2, 2, 3, 5, 12, 40, 300][random.usize(..12)] {
                world.edit(&on_tiles[0].goals, random);
            }
            for follower in &mut on_tiles {
                if random.bool() {
                    follower.catch_up(&world.tiles, &world, random);
                    prop_assert!(follower.field.is_current(&world.tiles));
                }
            }
            on_view.catch_up(&world.map.view(), &world, random);
        }
    }

    #[test]
    fn a_field_follows_clones_that_diverge((map, mut random) in maps()) {
        let (mut worlds, random) = (vec![World::new(map)], &mut random);
        let rule = RULES[random.usize(..3)];
        let mut follower = Follower::new(&worlds[0].tiles, &worlds[0].map, rule, random);
        for _ in 0..8 {
            if random.bool() {
                worlds.push(random.choice(&worlds).unwrap().clone());
                follower = follower.clone();
            }
            // Equal numbers of edits, so that counting them cannot tell the clones apart.
            worlds.iter_mut().for_each(|world| world.edit(&follower.goals, random));
            let world = random.choice(&worlds).unwrap();
            follower.field.update(&world.tiles);
            follower.assert_fresh(&world.map);
        }
    }

    #[test]
    fn a_field_moves_to_a_different_grid((mut map, mut random) in maps(), (other, _) in maps()) {
        let (rule, random) = (RULES[random.usize(..3)], &mut random);
        let mut follower = Follower::new(&map.tiles(), &map, rule, random);
        for _ in 0..4 {
            let tiling = if random.bool() { map.tiling } else { Tiling::ALL[random.usize(..9)] };
            map = Map { origin: map.origin, ..Map::random(tiling, map.width, map.height, random) };
            if random.bool() {
                follower.field.update(&map.tiles());
            } else {
                follower.field.update(&map.view());
            }
            follower.assert_fresh(&map);
        }
        follower.goals = random_goals(&other, random);
        follower.field.rebuild(&other.tiles(), follower.goals.iter().copied()).unwrap();
        follower.assert_fresh(&other);
    }
}
