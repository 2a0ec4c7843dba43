//! A recorded game: 8-way queries on a map that keeps changing.

#[path = "../../tests/real_maps/replay.rs"]
mod scenario;

use crate::by_hand::cell;
use crate::shared::{is_selected, race, seconds};
use crate::timing::duration;
use gridnav::{Pathfinder, TileGrid};
use scenario::Command;
use std::path::Path;
use yardstick::{Map, Moves, STRAIGHT, Yardstick};

pub fn print() {
    let Some(folder) = std::env::var_os("GRIDNAV_MAPS").filter(|_| is_selected("replay")) else {
        return;
    };
    let (grid, commands) = scenario::read(&Path::new(&folder).join("formats/dao_arena2.scen"));
    let (mut finder, mut base) = (Pathfinder::new(), f64::MAX);
    let [_, ours] = race([&mut || base = base.min(by_yardstick(&grid, &commands)), &mut || {
        by_gridnav(grid.clone(), &mut finder, &commands);
    }]);
    println!("\n| Replay | Yardstick, queries only | gridnav, edits and queries | Speed-up |");
    println!("|---|---|---|---|");
    println!("| dao_arena2 | {} | {} | {:.1} |", duration(base), duration(ours), base / ours);
}

fn by_gridnav(mut grid: TileGrid, finder: &mut Pathfinder, commands: &[Command]) {
    for command in commands {
        match *command {
            Command::Edit(ref cells) => {
                cells.iter().for_each(|&(at, cost)| grid.set_cost(at, cost).unwrap());
            }
            Command::Query { start, goal, length } => {
                check(
                    finder.find(&grid, start, goal).ok().map(|path| path.cost().to_f64()),
                    length,
                );
            }
        }
    }
}

/// Seconds spent on queries. The yardstick has no edits, so it is rebuilt off the clock.
fn by_yardstick(grid: &TileGrid, commands: &[Command]) -> f64 {
    let (width, height) = (grid.bounds().width() as usize, grid.bounds().height() as usize);
    let mut map = Map { width, height, costs: grid.to_costs() };
    let (mut stick, mut path, mut total) = (None, vec![], 0.0);
    for command in commands {
        match *command {
            Command::Edit(ref cells) => {
                for &(at, cost) in cells {
                    map.costs[at.y as usize * width + at.x as usize] = cost;
                }
                stick = None;
            }
            Command::Query { start, goal, length } => {
                let stick = stick.get_or_insert_with(|| Yardstick::new(&map, Moves::Eight));
                total += seconds(|| {
                    let cost = stick.path(cell(start), cell(goal), &mut path);
                    check(cost.map(|cost| f64::from(cost) / f64::from(STRAIGHT)), length);
                });
            }
        }
    }
    total
}

/// A recorded length of 0 or less means that there is no path.
fn check(found: Option<f64>, recorded: f64) {
    let close = |found: f64| (found - recorded).abs() <= recorded * 1e-4;
    assert!(found.map_or(recorded <= 0.0, close), "{found:?} against the recorded {recorded}");
}
