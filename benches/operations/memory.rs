//! The heap that each type holds after plain use.

use crate::shared::is_selected;
use crate::shared::maps::{generated, grid, levels, pos, tiling};
use gridnav::{FlowField, Pathfinder, board::Board, search::Regions};
use yardstick::Moves;

pub fn print() {
    if !is_selected("memory") {
        return;
    }
    println!(
        "\nBytes per cell. The pathfinder has answered 100 queries, or 3 on the largest map.\n"
    );
    println!("| Map | Moves | Grid | Pathfinder | Field | Regions | Board |");
    println!("|---|---|---|---|---|---|---|");
    for level in levels().into_iter().chain(crate::SIDES.map(|side| generated("blocks", side))) {
        let (width, height) = (level.map.width, level.map.height);
        let queries = &level.queries[..if width < crate::SIDES[2] { 100 } else { 3 }];
        for (name, map, moves) in [
            ("even 8-way", &level.map, Moves::Eight),
            ("even 4-way", &level.map, Moves::Four),
            ("weighted 8-way", &level.map.weighted(), Moves::Eight),
        ] {
            let (tiles, grid_bytes) = held(|| grid(map, tiling(moves)));
            let search = || {
                let mut finder = Pathfinder::new();
                for &(start, goal) in queries {
                    finder.find(&tiles, pos(start), pos(goal)).unwrap();
                }
                finder
            };
            let bytes = [
                grid_bytes,
                held(search).1,
                held(|| FlowField::new(&tiles, [pos(level.goal)]).unwrap()).1,
                held(|| Regions::new(&tiles).unwrap()).1,
                held(|| Board::new(tiles.clone(), [pos(level.goal)]).unwrap()).1,
            ];
            let cells = bytes.map(|bytes| format!("{:.1}", bytes as f64 / (width * height) as f64));
            println!("| {} {width}x{height} | {name} | {} |", level.name, cells.join(" | "));
        }
    }
}

/// What `make` returns, and the bytes that it leaves allocated.
fn held<T>(make: impl FnOnce() -> T) -> (T, i64) {
    let mut made = None;
    let bytes = allocation_counter::measure(|| made = Some(make())).bytes_current;
    (made.unwrap(), bytes)
}
