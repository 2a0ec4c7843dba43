//! A `version 2` scenario of the Grid-based Path Planning Competition: edits mixed with queries.
//! It stands alone, so that a benchmark can include it with `#[path]`.

use gridnav::{Pos, Square, TileGrid, files::Format};
use std::{fs, path::Path};

pub enum Command {
    /// Cells and their new costs, some of which they have already.
    Edit(Vec<(Pos, u8)>),
    Query {
        start: Pos,
        goal: Pos,
        length: f64,
    },
}

/// The open grid that the scenario starts from, and its commands. Panics on a malformed file.
pub fn read(file: &Path) -> (TileGrid, Vec<Command>) {
    let text = fs::read_to_string(file).unwrap();
    let (header, commands) = text.split_once("commands").expect("a line \"commands\"");
    let setting =
        |name: &str| header.lines().find_map(|line| line.strip_prefix(name)).expect(name).trim();
    let [width, height] = ["width", "height"].map(|side| setting(side).parse().expect(side));
    let patches = read_patches(&file.with_file_name(setting("patch")));

    let cell = |x: &str, y: &str| Pos::new(x.parse().unwrap(), y.parse().unwrap());
    let command = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["P", _, id, x, y] => {
            let patch =
                patches[id.parse::<usize>().unwrap()].clone().with_origin(cell(x, y)).unwrap();
            Command::Edit(patch.bounds().cells().zip(patch.to_costs()).collect())
        }
        ["Q", _, start_x, start_y, goal_x, goal_y, length] => Command::Query {
            start: cell(start_x, start_y),
            goal: cell(goal_x, goal_y),
            length: length.parse().unwrap(),
        },
        _ => panic!("not a command: {line:?}"),
    };
    let grid = TileGrid::new(width, height, Square::Eight).unwrap();
    (grid, commands.trim().lines().map(command).collect())
}

/// Each patch is a line with its number, then a Moving AI map.
fn read_patches(file: &Path) -> Vec<TileGrid> {
    let patch = |(index, section): (usize, &str)| {
        let (id, map) = section.split_once('\n').unwrap();
        assert_eq!(id.trim().parse(), Ok(index), "patches are numbered in order");
        Format::MovingAi.read(Square::Eight, map).unwrap()
    };
    fs::read_to_string(file).unwrap().split("\npatch ").skip(1).enumerate().map(patch).collect()
}
