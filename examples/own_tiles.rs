//! A game's own storage and its own topology, here triangles: `cargo run --example own_tiles`.

use gridnav::files::Picture;
use gridnav::navigate::{Greedy, Navigator, Workspace};
use gridnav::topology::{Direction, Topology};
use gridnav::{Bounds, Cost, FlowField, Grid, Pathfinder, Pos, Target};
use std::{collections::HashMap, error::Error};

/// Rows of triangles that point up and down by turns. Each touches the two beside it, and the one
/// across its base.
struct Triangles;

impl Topology for Triangles {
    fn direction_count(&self) -> u8 {
        3
    }

    fn neighbour(&self, Pos { x, y }: Pos, direction: Direction) -> Option<Pos> {
        let points_up = (x ^ y) & 1 == 0;
        match direction.0 {
            0 => Some(Pos::new(x + 1, y)),
            1 => Some(Pos::new(x - 1, y)),
            2 => Some(Pos::new(x, if points_up { y + 1 } else { y - 1 })),
            _ => None,
        }
    }

    /// A step changes one coordinate by one, so this never overshoots.
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        Cost::from_steps(from.x.abs_diff(to.x) + from.y.abs_diff(to.y))
    }
}

enum Obstacle {
    Rock,
    Bog,
}

/// Stores only the cells that are not grass.
struct Meadow {
    bounds: Bounds,
    obstacles: HashMap<Pos, Obstacle>,
}

impl Grid for Meadow {
    type Topology = Triangles;

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn topology(&self) -> &Triangles {
        &Triangles
    }

    fn cost(&self, pos: Pos) -> u8 {
        match self.obstacles.get(&pos) {
            Some(Obstacle::Rock) => 0,
            Some(Obstacle::Bog) => 9,
            None => 1,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut meadow = Meadow { bounds: Bounds::new(14, 5)?, obstacles: HashMap::new() };
    meadow.obstacles.extend((0..2).map(|y| (Pos::new(6, y), Obstacle::Rock)));
    meadow.obstacles.extend((2..4).map(|y| (Pos::new(6, y), Obstacle::Bog)));
    let (start, goal) = (Pos::new(0, 2), Pos::new(13, 2));

    let mut finder = Pathfinder::new();
    let path = finder.find(&meadow, start, goal)?;
    println!("The cheapest path costs {}:\n{}\n", path.cost(), Picture::new(&meadow).path(path));

    let mut workspace = Workspace::new();
    let walk = Greedy::new().walk(&meadow, start, Target::Cell(goal), &mut workspace)?;
    println!("A greedy walk costs {}:\n{}\n", walk.cost(), Picture::new(&meadow).path(walk));

    let field = FlowField::new(&meadow, [goal])?;
    println!("The way from everywhere:\n{}", Picture::new(&meadow).arrows(&field));
    Ok(())
}
