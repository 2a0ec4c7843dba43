//! Prints how many times faster than the yardstick each job is, with every answer compared.
//!
//! `cargo bench --bench ratios -- find 8-way` runs the rows whose names hold all those words.

mod shared;

use gridnav::field::TieBreak;
use gridnav::{Cost, FlowField, FnGrid, Grid, Hex, Pathfinder, Query, Square, topology::Tiling};
use shared::maps::{Level, grid, levels, pos, tiling};
use shared::{geometric_mean, is_selected, race, seconds};
use std::hint::black_box;
use yardstick::{Cell, Map, Moves, STRAIGHT, UNREACHED, Yardstick};

type Job = fn(&Level, &Map, Moves) -> f64;

const JOBS: [(&str, Job); 10] = [
    ("find", |level, map, moves| paths(&level.queries, map, moves, &grid(map, tiling(moves)))),
    ("rebuild", |level, map, moves| {
        field(level, map, moves, &grid(map, tiling(moves)), TieBreak::Staircase)
    }),
    ("checkerboard", |level, map, moves| {
        field(level, map, moves, &grid(map, tiling(moves)), TieBreak::Checkerboard)
    }),
    ("repair", repair),
    ("next", next),
    ("five steps", five_steps),
    ("11 x 11", small_fields),
    ("first query", first_query),
    ("closure: path", |level, map, moves| paths(&level.queries, map, moves, &closure(map, moves))),
    ("closure: field", |level, map, moves| {
        field(level, map, moves, &closure(map, moves), TieBreak::Staircase)
    }),
];

const MOVES: [(&str, Moves); 3] =
    [("4-way", Moves::Four), ("hex", Moves::HexOddR), ("8-way", Moves::Eight)];

fn main() {
    let levels = levels();
    let names: Vec<_> = levels.iter().map(|level| level.name.as_str()).collect();
    println!("| Job | Mean | Worst | By map: {} |\n|---|---|---|---|", names.join(", "));
    for (job_name, job) in JOBS {
        for (moves_name, moves) in MOVES {
            print_rows(&levels, (job_name, moves_name), |level, map| job(level, map, moves));
        }
    }
    let squares = [Square::EightCut, Square::EightSqueeze, Square::King]
        .map(|rule| (format!("{rule:?}"), rule.into(), Moves::Eight));
    let hexes = [Hex::EvenR, Hex::OddQ, Hex::EvenQ]
        .map(|hex| (format!("{hex:?}"), hex.into(), Moves::HexOddR));
    for (name, tiling, nearest) in squares.into_iter().chain(hexes) {
        print_rows(&levels, ("other rules: field", &name), |level, map| {
            other_field(level, map, tiling, nearest)
        });
    }
}

/// One row for even ground and one for weighted, if they are selected.
fn print_rows(levels: &[Level], (job, moves): (&str, &str), ratio: impl Fn(&Level, &Map) -> f64) {
    for (ground, is_weighted) in [("even", false), ("weighted", true)] {
        let name = format!("{job}, {ground} {moves}");
        if !is_selected(&name) {
            continue;
        }
        let map =
            |level: &Level| if is_weighted { level.map.weighted() } else { level.map.clone() };
        let ratios: Vec<f64> = levels.iter().map(|level| ratio(level, &map(level))).collect();
        let (worst, place) = ratios.iter().zip(levels).min_by(|a, b| a.0.total_cmp(b.0)).unwrap();
        let each: Vec<_> = ratios.iter().map(|ratio| format!("{ratio:.1}")).collect();
        let (mean, place) = (geometric_mean(&ratios), &place.name);
        println!("| {name} | {mean:.2} | {worst:.2} {place} | {} |", each.join(" "));
    }
}

fn closure(map: &Map, moves: Moves) -> impl Grid {
    let bounds = gridnav::Bounds::new(map.width as u32, map.height as u32).unwrap();
    FnGrid::new(bounds, tiling(moves), |at| map.costs[at.y as usize * map.width + at.x as usize])
}

fn cells(map: &Map) -> impl Iterator<Item = Cell> {
    (0..map.costs.len()).map(|index| (index % map.width, index / map.width))
}

/// The yardstick's diagonal is 0.005% off √2.
fn assert_agree(ours: Option<Cost>, theirs: Option<u32>) {
    let (ours, theirs) =
        (ours.map(Cost::to_f64), theirs.map(|cost| f64::from(cost) / f64::from(STRAIGHT)));
    let close =
        ours.zip(theirs).is_some_and(|(ours, theirs)| (ours - theirs).abs() <= theirs * 1e-4);
    assert!(close || ours == theirs, "{ours:?} against the yardstick's {theirs:?}");
}

fn assert_fields_agree(map: &Map, field: &FlowField, stick: &Yardstick) {
    for cell in cells(map) {
        assert_agree(
            field.distance(pos(cell)),
            Some(stick.distance(cell)).filter(|&d| d != UNREACHED),
        );
    }
}

fn paths(queries: &[(Cell, Cell)], map: &Map, moves: Moves, grid: &impl Grid) -> f64 {
    let (mut stick, mut finder, mut cells) =
        (Yardstick::new(map, moves), Pathfinder::new(), vec![]);
    let (mut theirs, mut ours) = (vec![], vec![]);
    let queries = || queries.iter();
    let [base, time] = race([
        &mut || {
            theirs = queries().map(|&(start, goal)| stick.path(start, goal, &mut cells)).collect()
        },
        &mut || {
            let mut cost =
                |&(start, goal)| Some(finder.find(grid, pos(start), pos(goal)).ok()?.cost());
            ours = queries().map(&mut cost).collect();
        },
    ]);
    ours.into_iter().zip(theirs).for_each(|(ours, theirs)| assert_agree(ours, theirs));
    base / time
}

fn field(level: &Level, map: &Map, moves: Moves, grid: &impl Grid, ties: TieBreak) -> f64 {
    let (mut stick, mut field) = (Yardstick::new(map, moves), FlowField::with_tie_break(ties));
    let [base, time] = race([&mut || stick.field(&[level.goal]), &mut || {
        field.rebuild(grid, [pos(level.goal)]).unwrap();
    }]);
    assert_fields_agree(map, &field, &stick);
    base / time
}

/// A field under a rule that the yardstick lacks, against its time under the nearest that it has.
/// A budget sends the searches that check the answers to the generic engine.
fn other_field(level: &Level, map: &Map, rule: Tiling, nearest: Moves) -> f64 {
    let (mut stick, mut field, grid) =
        (Yardstick::new(map, nearest), FlowField::default(), grid(map, rule));
    let [base, time] = race([&mut || stick.field(&[level.goal]), &mut || {
        field.rebuild(&grid, [pos(level.goal)]).unwrap();
    }]);
    let (mut finder, query) =
        (Pathfinder::new(), Query::to(pos(level.goal)).max_expansions(usize::MAX));
    for &(start, _) in level.queries.iter().step_by(20) {
        let cost = finder.search(&grid, pos(start), query).ok().map(|path| path.cost());
        assert_eq!(field.distance(pos(start)), cost);
    }
    base / time
}

/// 1,000 random trips whose cheapest paths have five steps.
fn five_steps(_: &Level, map: &Map, moves: Moves) -> f64 {
    let (mut stick, mut path) = (Yardstick::new(map, moves), vec![]);
    let (grid, mut finder) = (grid(map, tiling(moves)), Pathfinder::new());
    let open: Vec<_> = cells(map).filter(|&cell| grid.is_open(pos(cell))).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let trips = std::iter::repeat_with(|| {
        let (x, y) = open[random.usize(..open.len())];
        (
            (x, y),
            ((x + random.usize(..11)).wrapping_sub(5), (y + random.usize(..11)).wrapping_sub(5)),
        )
    });
    let is_five_steps = |&(start, goal): &(Cell, Cell)| {
        finder.search(&grid, pos(start), Query::to(pos(goal)).max_cost(64)).is_ok()
            && stick.path(start, goal, &mut path).is_some()
            && path.len() == 6
    };
    paths(&trips.filter(is_five_steps).take(1000).collect::<Vec<_>>(), map, moves, &grid)
}

/// The 11 x 11 cells around each query's goal, with a field towards that goal.
fn small_fields(level: &Level, map: &Map, moves: Moves) -> f64 {
    let cut_out = |&(_, (x, y)): &(Cell, Cell)| {
        let (left, top) = (x.clamp(5, map.width - 6) - 5, y.clamp(5, map.height - 6) - 5);
        let rows = map.costs.chunks(map.width).skip(top).take(11);
        let costs = rows.flat_map(|row| &row[left..left + 11]).copied().collect();
        (Map { width: 11, height: 11, costs }, (x - left, y - top))
    };
    let boards: Vec<_> = level.queries.iter().map(cut_out).collect();
    let mut sticks: Vec<_> =
        boards.iter().map(|(map, goal)| (Yardstick::new(map, moves), *goal)).collect();
    let mut fields: Vec<_> = boards
        .iter()
        .map(|(map, goal)| (FlowField::default(), grid(map, tiling(moves)), pos(*goal)))
        .collect();
    let [base, time] = race([
        &mut || sticks.iter_mut().for_each(|(stick, goal)| stick.field(&[*goal])),
        &mut || {
            fields.iter_mut().for_each(|(field, grid, goal)| field.rebuild(grid, [*goal]).unwrap())
        },
    ]);
    for (((map, _), (stick, _)), (field, ..)) in boards.iter().zip(&sticks).zip(&fields) {
        assert_fields_agree(map, field, stick);
    }
    base / time
}

/// The mean `set_cost` and `update`, over walling and reopening 1,000 cells, against a rebuild.
fn repair(level: &Level, map: &Map, moves: Moves) -> f64 {
    let (mut stick, mut grid) = (Yardstick::new(map, moves), grid(map, tiling(moves)));
    let mut field = FlowField::new(&grid, [pos(level.goal)]).unwrap();
    let open: Vec<_> = cells(map).map(pos).filter(|&cell| grid.is_open(cell)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let edits: Vec<_> = (0..1000).map(|_| open[random.usize(..open.len())]).collect();
    let [base, time] = race([&mut || stick.field(&[level.goal]), &mut || {
        for &cell in &edits {
            for cost in [0, grid.cost(cell)] {
                grid.set_cost(cell, cost).unwrap();
                field.update(&grid);
            }
        }
    }]);
    assert_fields_agree(map, &field, &stick);
    base / (time / 2000.0)
}

fn next(level: &Level, map: &Map, moves: Moves) -> f64 {
    let mut stick = Yardstick::new(map, moves);
    stick.field(&[level.goal]);
    let field = FlowField::new(&grid(map, tiling(moves)), [pos(level.goal)]).unwrap();
    let moving: Vec<_> = cells(map).filter(|&cell| stick.next(cell).is_some()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let units: Vec<_> = (0..100_000).map(|_| moving[random.usize(..moving.len())]).collect();
    let [base, time] = race([
        &mut || units.iter().for_each(|&unit| _ = black_box(stick.next(unit).unwrap())),
        &mut || units.iter().for_each(|&unit| _ = black_box(field.next(pos(unit)).unwrap())),
    ]);
    base / time
}

/// Building a grid and answering one query, against five 8-way yardstick fields.
fn first_query(level: &Level, map: &Map, moves: Moves) -> f64 {
    let (mut stick, (start, goal)) = (Yardstick::new(map, Moves::Eight), level.queries[50]);
    let [base] = race([&mut || stick.field(&[level.goal])]);
    let first = |_| {
        seconds(|| {
            let (grid, mut finder) = (grid(map, tiling(moves)), Pathfinder::new());
            black_box(finder.find(&grid, pos(start), pos(goal)).is_ok());
            (grid, finder)
        })
    };
    5.0 * base / (0..3).map(first).fold(f64::MAX, f64::min)
}
