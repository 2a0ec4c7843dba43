//! The everyday jobs under Criterion, for judging a change: `cargo bench --bench criterion`.
//!
//! Each runs with 8-way moves on every map: generated ones, or those in `GRIDNAV_MAPS`.
//! A filter such as `-- field/gridnav` picks some.

mod shared;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::{FlowField, Pathfinder, Pos, Square, TileGrid, board::Board};
use shared::maps::{Level, grid, levels, pos};
use std::hint::black_box;
use std::time::Duration;
use yardstick::{Moves, Yardstick};

/// Times one job on one map.
fn bench<T>(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    level: &Level,
    mut job: impl FnMut() -> T,
) {
    let id = BenchmarkId::new(name, &level.name);
    criterion.benchmark_group(group).bench_function(id, |bencher| bencher.iter(&mut job));
}

fn all(criterion: &mut Criterion) {
    for level in &levels() {
        let grid = grid(&level.map, Square::Eight);
        paths(criterion, level, &grid);
        fields(criterion, level, &grid);
        edits(criterion, level, grid.clone());
        navigators(criterion, level, &grid);
    }
}

fn paths(criterion: &mut Criterion, level: &Level, grid: &TileGrid) {
    let (mut stick, mut cells) = (Yardstick::new(&level.map, Moves::Eight), vec![]);
    let (mut finder, queries) = (Pathfinder::new(), || level.queries.iter().step_by(10));
    bench(criterion, ("10 paths", "yardstick"), level, || {
        queries().filter_map(|&(start, goal)| stick.path(start, goal, &mut cells)).count()
    });
    bench(criterion, ("10 paths", "gridnav"), level, || {
        queries().filter(|&&(start, goal)| finder.find(grid, pos(start), pos(goal)).is_ok()).count()
    });
}

fn fields(criterion: &mut Criterion, level: &Level, grid: &TileGrid) {
    let (mut stick, mut field) = (Yardstick::new(&level.map, Moves::Eight), FlowField::default());
    bench(criterion, ("field", "yardstick"), level, || stick.field(&[level.goal]));
    bench(criterion, ("field", "gridnav"), level, || field.rebuild(grid, [pos(level.goal)]));
}

/// By hand, each of these edits and questions would take one `field/yardstick`.
fn edits(criterion: &mut Criterion, level: &Level, mut grid: TileGrid) {
    let cells: Vec<Pos> = level.queries.iter().map(|query| pos(query.0)).collect();
    let board = Board::new(grid.clone(), [pos(level.goal)]).unwrap();
    bench(criterion, ("100 wall questions", "gridnav"), level, || {
        cells.iter().filter(|&&cell| board.check_wall(cell).is_ok()).count()
    });
    let mut field = FlowField::new(&grid, [pos(level.goal)]).unwrap();
    bench(criterion, ("100 repairs", "gridnav"), level, || {
        for &cell in &cells[..50] {
            for cost in [0, 1] {
                grid.set_cost(cell, cost).unwrap();
                field.update(&grid);
            }
        }
    });
}

/// A unit sets off afresh, so its planning counts. By hand, it would follow one A* path.
fn navigators(criterion: &mut Criterion, level: &Level, grid: &TileGrid) {
    const GROUP: &str = "up to 100 steps";
    let (start, goal) = level.queries[level.queries.len() / 2];
    let (mut stick, mut cells) = (Yardstick::new(&level.map, Moves::Eight), vec![]);
    bench(criterion, (GROUP, "yardstick"), level, || {
        stick.path(start, goal, &mut cells);
        cells.iter().take(100).map(black_box).count()
    });
    let units: [(&str, Box<dyn Navigator>); 5] = [
        ("Greedy", Box::new(Greedy::new())),
        ("RayScoring", Box::new(RayScoring::new())),
        ("BestFirst", Box::new(BestFirst::new())),
        ("AStar", Box::new(AStar::new())),
        ("SharedField", Box::new(SharedField::new())),
    ];
    let mut workspace = Workspace::new();
    for (name, mut unit) in units {
        bench(criterion, (GROUP, name), level, || {
            unit.reset();
            let step = |&at: &Pos| unit.step(grid, at, pos(goal).into(), &mut workspace).ok()?;
            std::iter::successors(Some(pos(start)), step).take(100).last()
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = all
}
criterion_main!(benches);
