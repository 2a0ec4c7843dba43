//! Every option of a query or a field is right on every stack of adapters, wrapped or not.

mod support;

use fastrand::Rng;
use gridnav::adapt::Adapt;
use gridnav::field::{Flow, Goal, TieBreak};
use gridnav::grid::{self, Portals};
use gridnav::navigate::{
    AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace, rays,
};
use gridnav::topology::{Corner, Direction, Tiling, Topology, Wrap};
use gridnav::{
    Cost, Error, FlowField, Grid, NoPath, Pathfinder, Pos, Query, Square, Target, TileGrid,
};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use support::allocations;
use support::maps::{Map, any_map};
use support::oracle::{assert_legal, units};
use support::scenes::{Graph, Scene, any_scene, on_grid};

const RULES: [TieBreak; 3] = [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight];

/// A query, as data.
#[derive(Debug)]
struct Question<'a> {
    start: Pos,
    /// `None` asks for the nearest cell that passes a test.
    target: Option<Target<'a>>,
    named: &'a [Pos],
    max_cost: Option<Cost>,
    max_expansions: Option<usize>,
    partial: bool,
    greedy: bool,
}

impl<'a> Question<'a> {
    fn random(start: Pos, cells: &'a [Pos], random: &mut Rng) -> Self {
        let some = &cells[..[0, 2, 3, cells.len()][random.usize(..4)]];
        let (target, named) = match random.u8(..6) {
            0 | 1 => (Some(Target::Cell(cells[0])), &cells[..1]),
            2 => (Some(Target::NextTo(cells[0])), &cells[..1]),
            3 => (Some(Target::AnyOf(some)), some),
            4 => (Some(Target::Edge), &[][..]),
            _ => (None, some),
        };
        let limit = Cost::from_steps(random.u32(..12) * [1, 1, 10, 255][random.usize(..4)]);
        let max_cost = (random.u8(..3) == 0).then_some(limit);
        let max_expansions = (random.u8(..4) == 0).then(|| random.usize(..20));
        let (partial, greedy) = (random.u8(..3) == 0, random.u8(..4) == 0);
        Self { start, target, named, max_cost, max_expansions, partial, greedy }
    }

    fn query<'q>(&'q self, test: &'q impl Fn(Pos) -> bool) -> Query<'q> {
        let query = self.target.map_or(Query::nearest(test), Query::to);
        let query = self.max_cost.map_or(query, |limit| query.max_cost(limit));
        let query = self.max_expansions.map_or(query, |limit| query.max_expansions(limit));
        let query = if self.partial { query.allow_partial() } else { query };
        if self.greedy { query.greedy() } else { query }
    }

    fn goals(&self, scene: &Scene) -> Vec<Pos> {
        let on_edge = |&pos: &Pos| scene.is_at_edge(pos);
        let mut goals = match self.target {
            Some(Target::NextTo(solid)) => scene.next_to(solid),
            Some(Target::Edge) => scene.map.cells().into_iter().filter(on_edge).collect(),
            _ => self.named.to_vec(),
        };
        goals.retain(|&goal| scene.cost(goal) != 0);
        goals
    }

    fn check(&self, scene: &Scene, graph: &Graph, grid: &impl Grid, finder: &mut Pathfinder) {
        let (costs, goals) = (graph.costs_from(self.start), self.goals(scene));
        let limit = self.max_cost.map_or(u64::MAX, units);
        let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
        let test = |pos: Pos| self.named.contains(&pos);
        let found = finder.search(grid, self.start, self.query(&test)).cloned();
        let context = format!("{self:?} gave {found:?}, and the best is {best:?}");
        assert!(self.max_expansions.is_none_or(|most| finder.expansions() <= most), "{context}");

        let ran_out = self.max_expansions == Some(finder.expansions());
        let may_fail = ran_out || best.is_none_or(|best| best > limit);
        let is_next_to = matches!(self.target, Some(Target::NextTo(_)));
        let aims = if is_next_to || goals.is_empty() { self.named } else { &goals };
        let rank = |pos: Pos, cost: u64| {
            let own = if is_next_to { scene.under(pos) } else { vec![pos] };
            let gaps = own.iter().flat_map(|&from| aims.iter().map(move |&to| (from, to)));
            let nearness = gaps.map(|(from, to)| scene.nearest_copies(from, to).0).min();
            (nearness, if self.greedy { 0 } else { cost })
        };
        let within = costs.iter().filter(|&(&pos, &cost)| cost <= limit && scene.cost(pos) != 0);
        let ranks = within.map(|(&pos, &cost)| rank(pos, cost));
        let has_bearing = self.target.is_some() && !self.named.is_empty();
        let is_solid = has_bearing && !is_next_to;
        let is_right = match &found {
            Ok(path) => {
                let (end, cost) = (graph.end_of(path, self.start), units(path.cost()));
                let is_closest = || ran_out || !has_bearing || ranks.min() == Some(rank(end, cost));
                cost <= limit
                    && match path.is_partial() {
                        true => self.partial && may_fail && is_closest(),
                        false => goals.contains(&end) && (self.greedy || Some(cost) == best),
                    }
            }
            Err(_) if self.partial && has_bearing => ran_out || ranks.count() == 0,
            Err(reason) if is_solid && goals.is_empty() => *reason == NoPath::GoalBlocked,
            Err(NoPath::Unreachable) => best.is_none(),
            Err(NoPath::OverBudget) => ran_out || (self.max_cost.is_some() && may_fail),
            Err(_) => false,
        };
        assert!(is_right, "{context}");
    }
}

fn random_goals(scene: &Scene, random: &mut Rng) -> Vec<Goal> {
    let goals = (0..random.usize(1..4)).map(|_| {
        let pos = scene.map.random_cell(random);
        let goal = if random.u8(..3) == 0 { Goal::next_to(pos) } else { Goal::at(pos) };
        goal.with_handicap([0, 0, 0, 1, 4][random.usize(..5)])
    });
    goals.collect()
}

/// The cells where a goal is met.
fn cells_of(scene: &Scene, goal: Goal) -> Vec<Pos> {
    let on = Vec::from_iter(Some(goal.pos).filter(|&pos| scene.cost(pos) != 0));
    if goal.next_to { scene.next_to(goal.pos) } else { on }
}

fn distances(scene: &Scene, graph: &Graph, goals: &[Goal]) -> BTreeMap<Pos, u64> {
    graph.costs_to(goals.iter().flat_map(|&goal| {
        cells_of(scene, goal).into_iter().map(move |pos| (pos, units(goal.handicap)))
    }))
}

/// Checks distances, arrows and choices everywhere.
fn check_field(
    (scene, graph): (&Scene, &Graph),
    grid: &impl Grid,
    field: &FlowField,
    expected: &BTreeMap<Pos, u64>,
) {
    for (&pos, steps) in &graph.0 {
        let (here, open) = (expected.get(&pos).copied(), scene.cost(pos) != 0);
        assert_eq!(field.distance(pos).map(units), here.filter(|_| open), "at {pos}");
        let through = |to: &Pos| Some(steps.get(to)? + expected.get(to)?);
        match field.flow(pos) {
            Flow::To(next) => assert!(here.is_some() && through(&next) == here, "at {pos}"),
            Flow::Arrived => {
                assert!(steps.keys().filter_map(through).all(|on| on > here.unwrap()), "at {pos}");
            }
            flow => {
                assert_eq!((here, flow), (None, if open { Flow::CutOff } else { Flow::Buried }))
            }
        }
        let choices: Vec<_> = field.choices(grid, pos).collect();
        assert_eq!(choices.first().map(|step| step.to), field.next(pos));
        assert!(choices.is_sorted_by_key(|step| through(&step.to)));
        let improves = |to: &Pos| expected.get(to).is_some_and(|&left| !open || Some(left) < here);
        let improving = steps.iter().filter(|step| field.next(pos).is_some() && improves(step.0));
        let mut offered: Vec<_> = choices.iter().map(|step| (step.to, units(step.cost))).collect();
        offered.sort();
        assert_eq!(offered, Vec::from_iter(improving.map(|(&to, &cost)| (to, cost))), "at {pos}");
    }
}

/// Steps each navigator to its end. The first two must take a cheapest way, and the third any.
fn check_navigators<G: Grid>(question: &Question, scene: &Scene, graph: &Graph, grid: &G) {
    let Some(target) = question.target else { return };
    let (costs, goals) = (graph.costs_from(question.start), question.goals(scene));
    let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
    let navigators: [&mut dyn Navigator<G>; 5] = [
        &mut AStar::new(),
        &mut SharedField::new(),
        &mut BestFirst::new(),
        &mut Greedy::new(),
        &mut RayScoring::new(),
    ];
    for (kind, navigator) in navigators.into_iter().enumerate() {
        let (mut at, mut paid, mut workspace) = (question.start, 0, Workspace::new());
        for _ in 0..graph.0.len() {
            let Ok(Some(next)) = navigator.step(grid, at, target, &mut workspace) else { break };
            (at, paid) = (next, paid + graph.0[&at][&next]);
        }
        let arrival = goals.contains(&at).then_some(paid);
        assert!(kind > 1 || arrival == best, "navigator {kind}: {question:?}");
        assert!(kind > 2 || arrival.is_some() == best.is_some(), "navigator {kind}: {question:?}");
    }
}

proptest! {
    #![proptest_config(support::config(400))]

    #[test]
    fn each_cell_has_the_oracles_cost_and_steps((scene, _) in any_scene(12)) {
        on_grid!(scene, |grid| for pos in scene.map.cells() {
            assert_eq!(grid.cost(pos), scene.cost(pos), "at {pos}");
            assert!(grid.cost(pos) == 0 || grid.cost(pos) >= grid.min_cost());
            let priced = |to| (to, units(grid::step_cost(grid, pos, to).unwrap()));
            let steps = BTreeMap::from_iter(grid::steps(grid, pos).map(|step| priced(step.to)));
            assert_eq!(steps, scene.steps(pos), "from {pos}");
        });
    }

    #[test]
    fn every_query_is_answered_rightly((scene, mut random) in any_scene(20)) {
        let (graph, mut finder) = (scene.graph(), Pathfinder::new());
        on_grid!(scene, |grid| for _ in 0..10 {
            let cells = [(); 24].map(|()| scene.map.random_cell(&mut random));
            let question = Question::random(cells[0], &cells[1..], &mut random);
            question.check(&scene, &graph, &grid, &mut finder);
        });
    }

    #[test]
    fn navigators_keep_every_rule((scene, mut random) in any_scene(10)) {
        let graph = scene.graph();
        on_grid!(scene, |grid| for _ in 0..4 {
            let cells = [(); 5].map(|()| scene.map.random_cell(&mut random));
            let question = Question::random(cells[0], &cells[1..], &mut random);
            check_navigators(&question, &scene, &graph, &grid);
        });
    }

    #[test]
    fn a_cost_table_answers_as_a_map_of_those_costs_would((mut map, mut random) in any_map(70)) {
        let costs = [&[1][..], &[0, 1, 1, 1], &[0, 3, 3], &[0, 1, 2, 255]][random.usize(..4)];
        let table = [(); 256].map(|()| *random.choice(costs).unwrap());
        let (mut tiles, mut finder) = (map.tiles(), Pathfinder::new());
        let goal = map.random_cell(&mut random);
        let mut field = FlowField::new(&tiles.with_costs(&table), [goal]).unwrap();
        for _ in 0..4 {
            let costs = map.costs.iter().map(|&byte| table[usize::from(byte)]).collect();
            let (read, unit) = (Map { costs, ..map.clone() }, tiles.with_costs(&table));
            field.update(&unit);
            prop_assert!(field.iter().eq(FlowField::new(&read.view(), [goal]).unwrap().iter()));
            let start = map.random_cell(&mut random);
            let found = finder.find(&unit, start, goal).ok();
            found.iter().for_each(|path| assert_legal(&read, path, start));
            let arrows = field.path(&read.view(), start).ok();
            prop_assert_eq!(found.map(|path| path.cost()), arrows.map(|path| path.cost()));
            let byte = random.u8(..3);
            map.set(start, byte);
            tiles.set_cost(start, byte).unwrap();
        }
    }

    #[test]
    fn a_range_holds_every_affordable_cell((scene, mut random) in any_scene(12)) {
        let (graph, mut finder) = (scene.graph(), Pathfinder::new());
        on_grid!(scene, |grid| for points in [0, random.u32(..9), random.u32(..900)] {
            let start = scene.map.random_cell(&mut random);
            let mut expected = graph.costs_from(start);
            expected.retain(|_, cost| *cost <= units(points.into()));
            let range = finder.range(grid, start, points).unwrap();
            assert!(range.iter().map(|(pos, cost)| (pos, units(cost))).eq(expected.clone()));
            for pos in scene.map.cells() {
                let path = range.path_to(pos);
                let walked = path.map(|path| (graph.end_of(&path, start), units(path.cost())));
                assert_eq!(walked, expected.get(&pos).map(|&cost| (pos, cost)));
                assert_eq!(range.cost_to(pos).map(units), expected.get(&pos).copied());
            }
            assert!(finder.expansions() <= expected.len(), "work beyond the range");
        });
    }

    #[test]
    fn a_field_leads_to_the_best_goal((scene, mut random) in any_scene(14)) {
        let (graph, goals) = (scene.graph(), random_goals(&scene, &mut random));
        let expected = distances(&scene, &graph, &goals);
        let mut field = FlowField::with_tie_break(RULES[random.usize(..3)]);
        on_grid!(scene, |grid| {
            field.rebuild(grid, goals.clone()).unwrap();
            check_field((&scene, &graph), &grid, &field, &expected);
            let blocked = goals.iter().copied().filter(|&goal| cells_of(&scene, goal).is_empty());
            assert!(field.blocked_goals(grid).eq(BTreeSet::from_iter(blocked)));
            for start in [(); 6].map(|()| scene.map.random_cell(&mut random)) {
                let total = field.goal_of(grid, start).map(|goal| {
                    let path = field.path(grid, start).unwrap();
                    assert!(cells_of(&scene, goal).contains(&graph.end_of(&path, start)));
                    units(path.cost() + goal.handicap)
                });
                assert_eq!(total, expected.get(&start).copied());
            }
        });
    }

    #[test]
    fn a_fleeing_field_weighs_danger_against_distance((scene, mut random) in any_scene(12)) {
        let (graph, threats) = (scene.graph(), random_goals(&scene, &mut random));
        let solid = threats.iter().filter(|t| !t.next_to && graph.costs_to([(t.pos, 0)]).len() == 1);
        let around = solid.map(|t| Goal::next_to(t.pos).with_handicap(t.handicap + Cost::ONE));
        let mut away = distances(&scene, &graph, &Vec::from_iter(around.chain(threats.clone())));
        away.retain(|&pos, _| scene.cost(pos) != 0);
        let furthest = away.values().copied().max().unwrap_or(0);
        let expected = graph.costs_to(away.iter().map(|(&pos, far)| (pos, (furthest - far) * 6 / 5)));
        on_grid!(scene, |grid| {
            let field = FlowField::fleeing(grid, threats.clone()).unwrap();
            check_field((&scene, &graph), &grid, &field, &expected);
        });
    }

    #[test]
    fn a_field_repaired_through_adapters_equals_a_fresh_one((mut scene, mut random) in any_scene(24)) {
        let mut goals = random_goals(&scene, &mut random);
        let mut field = FlowField::with_tie_break(RULES[random.usize(..3)]);
        on_grid!(scene, |grid| field.rebuild(grid, goals.clone()).unwrap());
        let mut fresh = field.clone();
        for _ in 0..10 {
            let edited = Vec::from_iter((0..random.u8(1..4)).flat_map(|_| scene.edit(&mut random)));
            on_grid!(scene, |grid| {
                if random.u8(..4) == 0 { field.update(grid) } else { field.update_cells(grid, &edited) }
                if random.u8(..4) == 0 {
                    let goal = random_goals(&scene, &mut random)[0];
                    field.add_goal(grid, goal).unwrap();
                    goals.push(goal);
                } else if random.u8(..6) == 0 && let Some(Goal { pos, .. }) = goals.pop() {
                    field.remove_goal(grid, pos);
                    goals.retain(|goal| goal.pos != pos);
                }
                fresh.rebuild(grid, goals.clone()).unwrap();
            });
            prop_assert_eq!(field.iter().zip(fresh.iter()).find(|(old, new)| old != new), None);
        }
    }
}

#[test]
fn a_large_unit_meets_a_target_with_any_of_its_cells() {
    let (rock, start) = (Pos::new(5, 5), Pos::new(2, 2));
    for tiling in Tiling::ALL {
        let mut map = TileGrid::new(11, 11, tiling).unwrap();
        map.set_cost(rock, 0).unwrap();
        let unit = map.with_size(2).unwrap();
        let field = FlowField::new(&unit, [Goal::next_to(rock)]).unwrap();
        let places = field.iter().filter(|cell| cell.1 == Flow::Arrived).count();
        assert_eq!(places, if tiling == Square::Four.into() { 8 } else { 12 }, "{tiling:?}");

        let rays = rays(&unit, (2, 8), Target::Edge).unwrap();
        let blocked = rays.filter(|ray| !ray.leaves_map || ray.meets_after.is_none());
        assert!(blocked.map(|ray| ray.last).all(|end| !grid::is_edge(&unit, end)), "{tiling:?}");
        let (target, mut workspace) = (Target::NextTo(rock), Workspace::new());
        let walk = Greedy::new().walk(&unit, start, target, &mut workspace).unwrap();
        assert_eq!(field.flow(walk.cells().last().unwrap()), Flow::Arrived, "{tiling:?}");
    }
}

#[test]
fn a_field_follows_what_a_large_unit_can_touch() {
    // The unit fits on the left alone, and reaches the bench past a corner where it never fits.
    let mut map = TileGrid::from_ascii(Square::Eight, "..#\n...\n#.#").unwrap();
    let mut field = FlowField::new(&map.with_size(2).unwrap(), [Goal::next_to((2, 2))]).unwrap();
    assert_eq!(field.flow((0, 0)), Flow::Arrived);
    map.set_cost((1, 2), 0).unwrap();
    let mut told = field.clone();
    told.update_cells(&map.with_size(2).unwrap(), [(1, 2)]);
    field.update(&map.with_size(2).unwrap());
    assert_eq!([field.flow((0, 0)), told.flow((0, 0))], [Flow::CutOff; 2]);
}

#[test]
fn a_field_is_repaired_when_a_distant_cell_gates_one_step() {
    /// The step between the first two cells needs a far cell open.
    struct Drawbridge;
    impl Topology for Drawbridge {
        fn direction_count(&self) -> u8 {
            4
        }
        fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
            Square::Four.neighbour(from, direction)
        }
        fn estimate(&self, from: Pos, to: Pos) -> Cost {
            Square::Four.estimate(from, to)
        }
        fn corner(&self, from: Pos, direction: Direction) -> Option<Corner> {
            let to = self.neighbour(from, direction)?;
            (from.x + to.x == 1).then_some(Corner { sides: [Pos::new(8, 0); 2], open_needed: 2 })
        }
    }
    let mut map = TileGrid::new(9, 1, Square::Four).unwrap().with_topology(Drawbridge);
    let mut field = FlowField::new(&map, [(3, 0)]).unwrap();
    for (cost, flow) in [(0, Flow::CutOff), (1, Flow::To(Pos::new(1, 0)))] {
        map.set_cost((8, 0), cost).unwrap();
        field.update(&map);
        assert_eq!(field.flow((0, 0)), flow);
    }
}

#[test]
fn a_field_notices_a_new_size_or_seam_where_no_cost_has_changed() {
    let map = TileGrid::new(8, 8, Square::Four).unwrap();
    let torus = map.clone().wrapped(Wrap::Both).unwrap();
    let mut field = FlowField::new(&map.with_size(1).unwrap(), [Goal::next_to((0, 0))]).unwrap();
    assert_eq!(field.distance((5, 0)), Some(Cost::from_steps(4)));
    for (size, steps) in [(1, 2), (2, 1), (3, 0), (1, 2)] {
        field.update(&torus.with_size(size).unwrap());
        assert_eq!(field.distance((5, 0)), Some(Cost::from_steps(steps)), "size {size}");
    }
}

#[test]
fn only_a_cost_table_lets_a_field_trust_the_maps_record_of_edits() {
    let mut map = TileGrid::from_costs(3, 1, Square::Four, &[1, 0, 2]).unwrap();
    let (flyer, walker) = ([7, 5, 9, 2], [0, 5, 9]);
    assert_eq!(map.with_costs(&flyer).min_cost(), 5, "no cell is of terrain 3");
    let mut field = FlowField::new(&map.with_costs(&flyer), [(2, 0)]).unwrap();
    assert_eq!(field.distance((0, 0)), Some(Cost::from_steps(16)));

    // With no cells named, only the record can tell it what changed.
    map.set_cost((1, 0), 3).unwrap();
    field.update_cells(&map.with_costs(&flyer), None::<Pos>);
    assert_eq!(field.distance((0, 0)), Some(Cost::from_steps(11)));
    field.update(&map.with_costs(&flyer).with_tolls(|_| Cost::ONE));
    assert_eq!(field.distance((0, 0)), Some(Cost::from_steps(13)));
    field.update(&map.with_costs(&walker));
    assert_eq!(field.distance((0, 0)), None);
}

#[test]
fn a_unit_flees_from_a_threat_whose_cell_is_occupied() {
    let (map, threat) = (TileGrid::new(60, 1, Square::King).unwrap(), Pos::new(2, 0));
    let field = FlowField::fleeing(&map.with_occupied(|pos| pos == threat), [threat]).unwrap();
    assert!(field.is_fleeing());
    assert_eq!([1, 3].map(|x| field.next((x, 0))), [0, 4].map(|x| Some(Pos::new(x, 0))));
}

#[test]
fn adapters_refuse_what_has_no_meaning() {
    let map = TileGrid::new(3, 3, Square::Four).unwrap();
    assert!(matches!(map.with_size(0), Err(Error::Invalid(_))));
    let large = map.with_size(2).unwrap();
    assert!(matches!((&large).with_size(2), Err(Error::Invalid(_))));
    let stray = Portals::new([((0, 0), (3, 0), Cost::ONE)]).unwrap();
    let off_map = Error::OffMap { pos: Pos::new(3, 0), bounds: map.bounds() };
    assert_eq!(map.with_portals(&stray).err(), Some(off_map));
}

#[test]
fn a_unit_does_not_hang_over_the_ends_of_i32() {
    for tiling in Tiling::ALL {
        for corner in [i32::MIN, i32::MAX - 2] {
            let map = TileGrid::new(3, 3, tiling).unwrap().with_origin((corner, corner)).unwrap();
            let fitting = |size| {
                let unit = map.with_thin_walls(|_, _| false).with_size(size).unwrap();
                map.bounds().cells().filter(|&anchor| unit.cost(anchor) != 0).count()
            };
            let is_hex = matches!(tiling, Tiling::Hex(_));
            assert_eq!([1, 2, 255].map(fitting), [9, if is_hex { 1 } else { 4 }, 0]);
        }
    }
}

#[test]
fn a_chain_made_for_each_query_allocates_nothing() {
    let map = TileGrid::new(20, 20, Square::Eight).unwrap();
    let stairs = Portals::new([((1, 1), (9, 9), Cost::ONE)]).unwrap();
    let mut finder = Pathfinder::new();
    let mut query = || {
        let rules = map.with_costs(&[0, 2]).with_occupied(|pos| pos == Pos::new(12, 12));
        let unit = rules.with_portals(&stairs).unwrap().with_size(2).unwrap();
        finder.find(&unit, (0, 0), (18, 18)).unwrap();
    };
    query();
    assert_eq!(allocations::count(query), 0);
}
