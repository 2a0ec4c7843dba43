//! A wave of creeps reroutes as towers go up, and the tower that would seal the route is refused.
//!
//! `cargo run --example tower_defence`

use gridnav::board::Board;
use gridnav::files::Picture;
use gridnav::{Pos, Square, TileGrid};
use std::error::Error;

const SPAWN: Pos = Pos::new(0, 2);
const BASE: Pos = Pos::new(12, 2);
const WAVE: usize = 4;

/// The turn on which the player tries each tower, and the cells that it covers.
const TOWERS: [(usize, &[(i32, i32)]); 5] = [
    (2, &[(5, 1), (5, 2), (5, 3)]),
    (4, &[(5, 4)]),
    (6, &[(5, 0)]),
    (8, &[(9, 0), (10, 0), (9, 1), (10, 1)]),
    (10, &[(9, 2), (9, 3)]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut board = Board::new(TileGrid::new(13, 5, Square::Four)?, [BASE])?;
    let mut creeps: Vec<Pos> = Vec::new();

    for turn in 1.. {
        // A creep on the base has no next cell, and leaves the board.
        creeps.retain_mut(|creep| board.next(*creep).map(|next| *creep = next).is_some());
        if turn <= WAVE {
            creeps.push(SPAWN);
        }
        if creeps.is_empty() {
            println!("All {WAVE} creeps have reached the base by turn {turn}.");
            break;
        }

        if let Some((_, tower)) = TOWERS.iter().find(|(when, _)| *when == turn) {
            board.protect(creeps.iter().chain([&SPAWN]))?;
            match board.set_walls(*tower) {
                Ok(()) => {
                    let route = board.field().path(board.grid(), SPAWN)?;
                    println!("Turn {turn}: built {tower:?}. The route costs {}.", route.cost());
                }
                Err(refusal) => println!("Turn {turn}: refused {tower:?}: {refusal}."),
            }
            let arrows = Picture::new(board.grid()).arrows(board.field());
            println!(
                "{}\n",
                creeps.iter().fold(arrows, |picture, creep| picture.label(creep, "c"))
            );
        }
    }
    Ok(())
}
