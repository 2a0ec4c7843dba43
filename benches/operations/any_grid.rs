//! The operations that take any grid.

use crate::Row;
use crate::Sizes::{All, Slow, Smallest};
use crate::by_hand::*;
use crate::scene::{Scene, Trip};
use crate::timing::{Timing, time, time_each};
use crate::views::{Ground, View};
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::world::{Follower, Layout};
use gridnav::{FlowField, Grid, NoPath, Path, Pathfinder, Pos, Query, Target, field::TieBreak};
use gridnav::{
    grid::steps,
    search::{Regions, line_of_sight},
};

/// A job that reads a finished field, averaged over the units.
macro_rules! reading {
    (|$field:ident, $grid:pat_param, $unit:ident| $read:expr) => {
        |s| {
            let ($field, $grid) = (s.field::<V>(), &V::of(&s.ground));
            time_each(&s.units, |$unit| $read)
        }
    };
}

/// A job that works on the long trip's path.
macro_rules! along {
    (|$grid:ident, $path:ident| $work:expr) => {
        |s| {
            let ($path, $grid) = (long_path::<V>(s), &V::of(&s.ground));
            time(|| $work)
        }
    };
}

#[rustfmt::skip]
pub fn rows<V: View>() -> Vec<Row> {
    vec![
        ("find long", All, LONG, |s| find::<V>(s, s.long, Ok(()))),
        ("find, mean of random trips", Slow, RANDOM, random_trips::<V>),
        ("find five steps", All, FIVE_STEPS, |s| find::<V>(s, s.five_steps, Ok(()))),
        ("find five steps round a wall", All, ROUND_WALL, |s| find::<V>(s, s.round_wall, Ok(()))),
        ("find into a sealed room", Slow, INTO_ROOM, |s| find::<V>(s, s.into_room, SEALED)),
        ("find out of a sealed room", All, OUT_OF_ROOM, |s| find::<V>(s, s.out_of_room, SEALED)),
        ("search long, AnyOf", Slow, LONG, |s| long::<V>(s, Query::to(Target::AnyOf(&[s.long.1, s.into_room.1])))),
        ("search long, NextTo", Slow, LONG, |s| long::<V>(s, Query::to(Target::NextTo(s.long.1)))),
        ("search long, max_cost", Slow, LONG, |s| long::<V>(s, Query::to(s.long.1).max_cost(u32::MAX))),
        ("search long, max_expansions", Slow, LONG, |s| long::<V>(s, Query::to(s.long.1).max_expansions(1 << 30))),
        ("search long, allow_partial", Slow, LONG, |s| long::<V>(s, Query::to(s.long.1).allow_partial())),
        ("search long, greedy", Slow, LONG, |s| long::<V>(s, Query::to(s.long.1).greedy())),
        ("search long, nearest", Slow, FIELD, |s| long::<V>(s, Query::nearest(&|at| at == s.long.1))),
        ("search from the middle, Edge", Slow, FIELD, |s| search::<V>(s, s.five_steps.0, Query::to(Target::Edge), Ok(()))),
        ("search round a wall, max_cost", All, ROUND_WALL, |s| search::<V>(s, s.round_wall.0, Query::to(s.round_wall.1).max_cost(99), Ok(()))),
        ("search into a sealed room, allow_partial", Slow, INTO_ROOM, |s| search::<V>(s, s.into_room.0, Query::to(s.into_room.1).allow_partial(), Ok(()))),
        ("range", All, RANGE, range::<V>),

        ("field rebuild", All, FIELD, |s| rebuild::<V>(&s.ground, s.long.1, TieBreak::Staircase)),
        ("field rebuild, Straight", Slow, FIELD, |s| rebuild::<V>(&s.ground, s.long.1, TieBreak::Straight)),
        ("field rebuild, Checkerboard", Slow, FIELD, |s| rebuild::<V>(&s.ground, s.long.1, TieBreak::Checkerboard)),
        ("field 11 x 11", Smallest, SMALL_FIELD, |s| small_field::<V>(s, TieBreak::Staircase)),
        ("field 11 x 11, Checkerboard", Smallest, SMALL_FIELD, |s| small_field::<V>(s, TieBreak::Checkerboard)),
        ("field fleeing", Slow, FIELD, |s| time(|| FlowField::fleeing(&V::of(&s.ground), [s.long.1]).unwrap())),
        ("field update, no edit", Slow, FIELD, idle_update::<V>),
        ("field update", Slow, FIELD, |s| repair::<V>(s, |field, ground, _| field.update(&V::of(ground)))),
        ("field update_cells", All, FIELD, |s| repair::<V>(s, |field, ground, at| field.update_cells(&V::of(ground), [at]))),
        ("field add_goal, remove_goal", Slow, FIELD, second_goal::<V>),
        ("field next", All, NEXT, reading!(|field, _, unit| field.next(unit))),
        ("field flow", All, NEXT, reading!(|field, _, unit| field.flow(unit))),
        ("field distance", All, DISTANCE, reading!(|field, _, unit| field.distance(unit))),
        ("field choices", All, NEXT, reading!(|field, grid, unit| field.choices(grid, unit).count())),
        ("field heading", All, NEXT, heading::<V>),
        ("field path", All, TRACE, |s| from_start::<V, _>(s, |field, ground, at| field.path(&V::of(ground), at).unwrap())),
        ("field goal_of", All, TRACE, |s| from_start::<V, _>(s, |field, ground, at| field.goal_of(&V::of(ground), at).unwrap())),
        ("field iter", Slow, FIELD, |s| from_start::<V, _>(s, |field, _, _| field.iter().map(std::hint::black_box).count())),

        ("Regions new", Slow, FIELD, |s| time(|| Regions::new(&V::of(&s.ground)).unwrap())),
        ("Regions update", Slow, FIELD, update_regions::<V>),
        ("Regions can_reach", Slow, DISTANCE, can_reach::<V>),

        ("Greedy step", All, GREEDY, |s| steer(s, &V::of(&s.ground), Greedy::new())),
        ("RayScoring step", All, GREEDY, |s| steer(s, &V::of(&s.ground), RayScoring::new())),
        ("AStar step", Slow, NEXT, |s| plan(s, &V::of(&s.ground), AStar::new())),
        ("BestFirst step", Slow, NEXT, |s| plan(s, &V::of(&s.ground), BestFirst::new())),
        ("SharedField step", Slow, NEXT, |s| plan(s, &V::of(&s.ground), SharedField::new())),

        ("steps", All, None, reading!(|_field, grid, unit| steps(grid, unit).count())),
        ("line_of_sight", All, SIGHT, sight::<V>),
        ("path is_walkable", All, TRACE, along!(|grid, path| assert!(path.is_walkable(grid)))),
        ("path turning_points", All, TRACE, along!(|grid, path| path.turning_points(grid).count())),
        ("path smoothed", All, LONG, along!(|grid, path| path.smoothed(grid).count())),
        ("Follower follow", All, TRACE, |s| follow::<V>(s, false)),
        ("Follower advance", All, None, |s| follow::<V>(s, true)),
    ]
}

const SEALED: Result<(), NoPath> = Err(NoPath::Unreachable);

fn search<V: View>(s: &Scene, start: Pos, query: Query, expected: Result<(), NoPath>) -> Timing {
    let (grid, mut finder) = (V::of(&s.ground), Pathfinder::new());
    time(|| assert_eq!(finder.search(&grid, start, query).map(drop), expected))
}

fn long<V: View>(s: &Scene, query: Query) -> Timing {
    search::<V>(s, s.long.0, query, Ok(()))
}

fn find<V: View>(s: &Scene, (start, goal): Trip, expected: Result<(), NoPath>) -> Timing {
    let (grid, mut finder) = (V::of(&s.ground), Pathfinder::new());
    time(|| assert_eq!(finder.find(&grid, start, goal).map(drop), expected))
}

fn random_trips<V: View>(s: &mut Scene) -> Timing {
    let (grid, mut finder) = (V::of(&s.ground), Pathfinder::new());
    time_each(&s.trips(), |(start, goal)| finder.find(&grid, start, goal).is_ok())
}

fn range<V: View>(s: &mut Scene) -> Timing {
    let (grid, mut finder) = (V::of(&s.ground), Pathfinder::new());
    time(|| finder.range(&grid, s.five_steps.0, POINTS).unwrap().iter().len())
}

fn rebuild<V: View>(ground: &Ground, goal: Pos, ties: TieBreak) -> Timing {
    let (grid, mut field) = (V::of(ground), FlowField::with_tie_break(ties));
    time(|| field.rebuild(&grid, [goal]).unwrap())
}

fn small_field<V: View>(s: &Scene, ties: TieBreak) -> Timing {
    rebuild::<V>(&Ground::new(s.small_map(), s.moves), Pos::new(5, 5), ties)
}

fn idle_update<V: View>(s: &mut Scene) -> Timing {
    let (mut field, grid) = (s.field::<V>(), V::of(&s.ground));
    time(|| field.update(&grid))
}

/// The mean edit and catching up, over walling and reopening a few cells.
fn edit<V: View>(s: &mut Scene, mut catch_up: impl FnMut(&Ground, Pos)) -> Timing {
    let edit = |at| {
        for cost in [0, s.ground.tiles.cost(at)] {
            V::set_cost(&mut s.ground, at, cost);
            catch_up(&s.ground, at);
        }
    };
    time_each(&s.units[..4], edit).per(2)
}

fn repair<V: View>(s: &mut Scene, update: fn(&mut FlowField, &Ground, Pos)) -> Timing {
    let mut field = s.field::<V>();
    edit::<V>(s, |ground, at| update(&mut field, ground, at))
}

fn second_goal<V: View>(s: &mut Scene) -> Timing {
    let (mut field, grid) = (s.field::<V>(), V::of(&s.ground));
    let add_and_remove = || {
        field.add_goal(&grid, s.long.0).unwrap();
        assert!(field.remove_goal(&grid, s.long.0));
    };
    time(add_and_remove).per(2)
}

fn heading<V: View>(s: &mut Scene) -> Timing {
    let (field, grid, layout) = (s.field::<V>(), V::of(&s.ground), layout(s));
    let centres = s.units.iter().map(|&unit| layout.centre(unit));
    let points: Vec<_> = centres.map(|centre| (centre.x + 3.0, centre.y - 2.0)).collect();
    time_each(&points, |point| field.heading(&grid, &layout, point))
}

fn from_start<V: View, T>(s: &mut Scene, read: fn(&FlowField, &Ground, Pos) -> T) -> Timing {
    let field = s.field::<V>();
    time(|| read(&field, &s.ground, s.long.0))
}

fn update_regions<V: View>(s: &mut Scene) -> Timing {
    let mut regions = Regions::new(&V::of(&s.ground)).unwrap();
    edit::<V>(s, |ground, _| regions.update(&V::of(ground)).unwrap())
}

fn can_reach<V: View>(s: &mut Scene) -> Timing {
    let grid = V::of(&s.ground);
    let regions = Regions::new(&grid).unwrap();
    time_each(&s.units[..100], |unit| regions.can_reach(&grid, unit, s.long.1))
}

fn steer<G: Grid>(s: &Scene, grid: &G, mut unit: impl Navigator<G>) -> Timing {
    let (target, mut workspace) = (Target::Cell(s.long.1), Workspace::new());
    time_walks(&s.units, |start| {
        unit.reset();
        let step = |&at: &Pos| unit.step(grid, at, target, &mut workspace).ok()?;
        std::iter::successors(Some(start), step).take(WALK).count()
    })
}

/// The first step plans the long trip, and the others follow the plan, there and back.
fn plan<G: Grid>(s: &Scene, grid: &G, mut unit: impl Navigator<G>) -> Timing {
    let ((mut home, mut goal), mut workspace) = (s.long, Workspace::new());
    let mut at = home;
    time(|| match unit.step(grid, at, Target::Cell(goal), &mut workspace).unwrap() {
        Some(next) => at = next,
        None => (home, goal) = (goal, home),
    })
}

fn sight<V: View>(s: &mut Scene) -> Timing {
    let grid = V::of(&s.ground);
    time_each(&s.units[..1000], |from| line_of_sight(&grid, from, sight_target(from)).unwrap())
}

fn layout(s: &Scene) -> Layout {
    Layout::new(s.ground.tiling, 16.0).unwrap()
}

fn long_path<V: View>(s: &mut Scene) -> Path {
    s.field::<V>().path(&V::of(&s.ground), s.long.0).unwrap()
}

fn follow<V: View>(s: &mut Scene, advance: bool) -> Timing {
    let (path, grid, layout) = (long_path::<V>(s), V::of(&s.ground), layout(s));
    let mut follower = Follower::new(layout.centre(s.long.0)).unwrap();
    let following = time(|| follower.follow(&grid, &layout, &path));
    if advance { time(|| follower.advance(0.01)) } else { following }
}
