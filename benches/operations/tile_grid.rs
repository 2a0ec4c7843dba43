//! The operations that make, edit or own a `TileGrid`.

use crate::Row;
use crate::Sizes::{All, Slow};
use crate::by_hand::*;
use crate::scene::Scene;
use crate::shared::maps::grid;
use crate::timing::{Timing, time, time_each};
use gridnav::{Pathfinder, Pos, TileGrid, board::Board, files::Format, world::Layout};

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    ("grid new", Slow, BUILD, |s| time(|| TileGrid::new(side(s), side(s), s.ground.tiling))),
    ("grid from_costs", All, BUILD, |s| time(|| grid(&s.ground.map, s.ground.tiling))),
    ("grid from_costs and find", All, FIELD, first_query),
    ("grid from_fn", Slow, BUILD, |s| time(|| TileGrid::from_fn(s.ground.tiles.bounds(), s.ground.tiling, |at| s.ground.map.costs[s.ground.index(at)]))),
    ("grid bake", Slow, BUILD, bake),
    ("grid clone", Slow, COPY, |s| time(|| s.ground.tiles.clone())),
    ("grid to_costs", Slow, COPY, |s| time(|| s.ground.tiles.to_costs())),
    ("grid cost", All, DISTANCE, |s| time_each(&s.units, |at| s.ground.tiles.cost(at))),
    ("grid set_cost twice", All, None, |s| edit(s, |_| {})),
    ("grid set_cost twice and find round a wall", All, ROUND_WALL, edit_and_find),

    ("Board new", Slow, FIELD, |s| time(|| board(s))),
    ("Board check_wall", Slow, FIELD, |s| ask(s, 1000, |board, at| board.check_wall(at).is_ok())),
    ("Board check_walls, 2 x 2", Slow, FIELD, |s| ask(s, 100, |board, at| board.check_walls(square(at)).is_ok())),
    ("Board forbidden_walls", Slow, FIELD, |s| ask(s, 1, |board, _| board.forbidden_walls().count())),
    ("Board next", Slow, NEXT, |s| ask(s, 10_000, |board, at| board.next(at))),
    ("Board toggle_wall", Slow, FIELD, toggle_wall),
    ("Board toggle_destination", Slow, FIELD, |s| ask(s, 1, |board, at| board.toggle_destination(at).unwrap())),
    ("Board set_terrain", Slow, FIELD, |s| ask(s, 1, |board, at| board.set_terrain(at, board.terrain(at).unwrap() % 2 + 1).unwrap())),
    ("Board protect", Slow, FIELD, |s| ask(s, 1, |board, at| board.protect([at]).unwrap())),

    ("read MovingAi", Slow, READ, |s| read(s, Format::MovingAi)),
    ("read Ascii", Slow, READ, |s| read(s, Format::Ascii)),
    ("read ZeroOne", Slow, READ, |s| read(s, Format::ZeroOne)),
    ("read Csv", Slow, READ, |s| read(s, Format::Csv)),
    ("write Ascii", Slow, READ, |s| time(|| s.text(Format::Ascii))),
    ("write Csv", Slow, READ, |s| time(|| s.text(Format::Csv))),
];

fn side(s: &Scene) -> u32 {
    s.ground.tiles.bounds().width()
}

fn first_query(s: &mut Scene) -> Timing {
    time(|| {
        let grid = grid(&s.ground.map, s.ground.tiling);
        Pathfinder::new().find(&grid, s.long.0, s.long.1).unwrap().cost()
    })
}

fn bake(s: &mut Scene) -> Timing {
    let layout = Layout::new(s.ground.tiling, 16.0).unwrap();
    time(|| layout.bake(s.ground.tiles.bounds(), |point| u8::from(point.x < point.y)))
}

/// The mean over walling and reopening cells, with `then` called after each reopening.
fn edit(s: &mut Scene, mut then: impl FnMut(&TileGrid)) -> Timing {
    let tiles = &mut s.ground.tiles;
    time_each(&s.units[..100], |at| {
        for cost in [0, tiles.cost(at)] {
            tiles.set_cost(at, cost).unwrap();
        }
        then(tiles);
    })
}

fn edit_and_find(s: &mut Scene) -> Timing {
    let (mut finder, (start, goal)) = (Pathfinder::new(), s.round_wall);
    edit(s, |tiles| _ = finder.find(tiles, start, goal).unwrap())
}

fn board(s: &Scene) -> Board {
    Board::new(s.ground.tiles.clone(), [s.long.1]).unwrap()
}

/// The mean over `count` cells.
fn ask<T>(s: &Scene, count: usize, job: impl Fn(&mut Board, Pos) -> T) -> Timing {
    let mut board = board(s);
    time_each(&s.units[..count], |at| job(&mut board, at))
}

fn toggle_wall(s: &mut Scene) -> Timing {
    let mut board = board(s);
    time(|| board.toggle_wall(s.five_steps.1).unwrap())
}

fn square(Pos { x, y }: Pos) -> [(i32, i32); 4] {
    [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
}

fn read(s: &Scene, format: Format) -> Timing {
    let text = s.text(format);
    time(|| format.read(s.ground.tiling, &text).unwrap())
}
