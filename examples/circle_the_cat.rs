//! "Circle the cat" on 9 x 9 hexes: a player blocks one cell a turn, and the cat runs for the edge.
//! The ray cat and a flow-field cat play the same boards: `cargo run --example circle_the_cat`.

use gridnav::files::Picture;
use gridnav::navigate::{Navigator, RayScoring, SharedField, Workspace};
use gridnav::{Hex, Pos, Target, TileGrid};
use std::error::Error;

const MIDDLE: Pos = Pos::new(4, 4);
const GAMES: u64 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let cats: [(&str, Box<dyn Navigator>); 2] =
        [("ray", Box::new(RayScoring::new())), ("flow-field", Box::new(SharedField::new()))];
    let mut workspace = Workspace::new();
    for (name, mut cat) in cats {
        let mut escapes = 0;
        for seed in 0..GAMES {
            let mut board = random_board(seed)?;
            let (trail, escaped) = play(&mut board, cat.as_mut(), &mut workspace)?;
            escapes += u32::from(escaped);
            if seed == 0 {
                println!("{}", Picture::new(&board).path(&trail));
            }
        }
        println!("The {name} cat escapes in {escapes} of {GAMES} games.\n");
    }
    Ok(())
}

fn random_board(seed: u64) -> Result<TileGrid, Box<dyn Error>> {
    let (mut board, mut random) =
        (TileGrid::new(9, 9, Hex::EvenR)?, fastrand::Rng::with_seed(seed));
    let mut cells: Vec<Pos> = board.bounds().cells().filter(|&pos| pos != MIDDLE).collect();
    random.shuffle(&mut cells);
    for pos in &cells[..random.usize(4..=10)] {
        board.set_cost(pos, 0)?;
    }
    Ok(board)
}

/// The cat's trail, and whether it got away.
fn play(
    board: &mut TileGrid,
    cat: &mut dyn Navigator,
    workspace: &mut Workspace,
) -> Result<(Vec<Pos>, bool), Box<dyn Error>> {
    let (mut at, mut trail) = (MIDDLE, vec![MIDDLE]);
    // The player blocks the nearest way out, and wins once there is none.
    while let Ok(way_out) = workspace.pathfinder().search(board, at, Target::Edge) {
        let [_, .., exit] = *way_out.cells() else { return Ok((trail, true)) };
        board.set_cost(exit, 0)?;
        if let Ok(Some(next)) = cat.step(board, at, Target::Edge, workspace) {
            at = next;
            trail.push(at);
        }
    }
    Ok((trail, false))
}
