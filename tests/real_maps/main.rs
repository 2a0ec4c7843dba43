//! Real maps load, and paths on them have their published lengths.
//!
//! `GRIDNAV_MAPS=folder cargo test --release --test real_maps -- --ignored` reads every Moving AI
//! map under the folder, and about 40 queries of each scenario. `GRIDNAV_ALL_QUERIES=1` asks all.

mod replay;

use gridnav::files::{Format, Scenario};
use gridnav::{Cost, FlowField, NoPath, Pathfinder, Square};
use replay::Command;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SAMPLE: usize = 40;

#[test]
#[ignore = "needs GRIDNAV_MAPS"]
fn maps_load_and_lengths_are_the_published_ones() {
    let folder = env::var_os("GRIDNAV_MAPS").expect("GRIDNAV_MAPS names a folder of maps");
    let mut checked = 0;
    for file in files_under(Path::new(&folder)) {
        // Other games have `.map` files too.
        let starts = |header: &str| fs::read(&file).unwrap().starts_with(header.as_bytes());
        let count = match file.extension().and_then(|end| end.to_str()) {
            Some("map") if scenario_of(&file).exists() || starts("type") => check_map(&file),
            Some("scen") if starts("version 2") => check_replay(&file),
            _ => continue,
        };
        println!("{}: {count} queries", file.display());
        checked += 1;
    }
    assert!(checked > 0, "no Moving AI files under {folder:?}");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

fn scenario_of(map: &Path) -> PathBuf {
    map.with_extension("map.scen")
}

fn check_map(file: &Path) -> usize {
    let grid = Format::MovingAi.read(Square::Eight, &fs::read_to_string(file).unwrap());
    let grid = grid.unwrap_or_else(|error| panic!("{file:?}: {error}"));
    if !scenario_of(file).exists() {
        return 0;
    }
    let queries = Scenario::read_all(&grid, &fs::read_to_string(scenario_of(file)).unwrap());
    let queries = queries.unwrap_or_else(|error| panic!("scenario of {file:?}: {error}"));
    let all = env::var_os("GRIDNAV_ALL_QUERIES").is_some_and(|value| value != "0");
    let sample = queries.iter().step_by(if all { 1 } else { (queries.len() / SAMPLE).max(1) });
    let mut finder = Pathfinder::new();
    for (index, query) in sample.clone().enumerate() {
        let found = finder.find(&grid, query.start, query.goal);
        if !grid.is_open(query.start) && !grid.is_open(query.goal) {
            assert_eq!(found, Err(NoPath::GoalBlocked), "{file:?}: {query:?} is not for walkers");
            continue;
        }
        assert!(found.map_or(true, |path| path.is_walkable(&grid)), "{file:?}: {query:?}");
        let cost = found.ok().map(|path| path.cost());
        assert!(query.matches(cost), "{file:?}: {query:?}, but found {cost:?}");
        if index == sample.len() / 2 {
            let field = FlowField::new(&grid, [query.goal]).unwrap();
            assert_eq!(field.distance(query.start), cost, "{file:?}: field for {query:?}");
        }
    }
    sample.len()
}

/// Asks every query. A field follows the edits, and now and then is compared with a fresh one.
fn check_replay(file: &Path) -> usize {
    let (mut grid, commands) = replay::read(file);
    let (mut finder, mut field) = (Pathfinder::new(), FlowField::default());
    let (mut edits, mut queries) = (0, 0);
    for command in commands {
        match command {
            Command::Edit(cells) => {
                cells.into_iter().for_each(|(pos, cost)| grid.set_cost(pos, cost).unwrap());
                field.update(&grid);
                edits += 1;
                if edits % 8 == 0 {
                    let fresh = FlowField::new(&grid, field.goals().iter().copied()).unwrap();
                    assert!(field.iter().eq(fresh.iter()), "{file:?}: repair {edits} differs");
                }
            }
            Command::Query { start, goal, length } => {
                let found = finder.find(&grid, start, goal).map(|path| path.cost());
                let error = (found.map_or(0.0, Cost::to_f64) - length).abs();
                assert!(
                    error <= 0.01 + 0.00002 * length,
                    "{file:?}: query {queries}: {found:?}, not {length}"
                );
                // A new goal now and then, since the edits wall the old ones in.
                if queries % 200 == 0 {
                    field.rebuild(&grid, [goal]).unwrap();
                }
                queries += 1;
            }
        }
    }
    queries
}
