//! Benchmark maps: those in the folder named by `GRIDNAV_MAPS`, or else generated ones.

use fastrand::Rng;
use gridnav::{FlowField, Hex, Pos, Square, TileGrid, topology::Tiling};
use std::{env, fs, path::PathBuf};
use yardstick::{Cell, Map, Moves};

pub struct Level {
    pub name: String,
    pub map: Map,
    /// 100 starts and goals.
    pub queries: Vec<(Cell, Cell)>,
    /// The goal of fields.
    pub goal: Cell,
}

pub fn pos((x, y): Cell) -> Pos {
    Pos::new(x as i32, y as i32)
}

pub fn tiling(moves: Moves) -> Tiling {
    match moves {
        Moves::Four => Square::Four.into(),
        Moves::Eight => Square::Eight.into(),
        Moves::HexOddR => Hex::OddR.into(),
    }
}

pub fn grid(map: &Map, tiling: impl Into<Tiling>) -> TileGrid {
    TileGrid::from_costs(map.width as u32, map.height as u32, tiling, &map.costs).unwrap()
}

pub fn levels() -> Vec<Level> {
    let Some(folder) = env::var_os("GRIDNAV_MAPS").map(PathBuf::from) else {
        return KINDS.iter().map(|kind| generated(kind, 384)).collect();
    };
    let folder = Some(folder.join("bench")).filter(|inner| inner.is_dir()).unwrap_or(folder);
    let entries = fs::read_dir(&folder).expect("GRIDNAV_MAPS names a folder");
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(".map.scen"));
    files.sort();
    assert!(!files.is_empty(), "no .map.scen files in {}", folder.display());
    let level = |scenario: PathBuf| {
        let (file, text) = (scenario.with_extension(""), fs::read_to_string(&scenario).unwrap());
        Level {
            name: file.file_stem().unwrap().to_string_lossy().into_owned(),
            map: Map::moving_ai(&fs::read_to_string(file).unwrap()),
            queries: yardstick::queries(&text, 100)
                .iter()
                .map(|query| (query.0, query.1))
                .collect(),
            goal: yardstick::queries(&text, 1)[0].1,
        }
    };
    files.into_iter().map(level).collect()
}

pub const KINDS: [&str; 9] =
    ["open", "blocks", "caves", "rooms", "scatter-10", "scatter-35", "aisles", "maze-1", "maze-3"];

/// A seeded map, with queries between cells that 4-way moves connect.
pub fn generated(kind: &str, side: usize) -> Level {
    let mut random = Rng::with_seed(side as u64);
    let cells = (0..side * side).map(|index| (index % side, index / side));
    let open: Vec<bool> = match kind {
        "open" => vec![true; side * side],
        "blocks" => blocks(side, &mut random),
        "caves" => caves(side, &mut random),
        "rooms" => {
            cells.map(|(x, y)| (x % 11 != 10 && y % 11 != 10) || random.u8(..6) == 0).collect()
        }
        "scatter-10" => cells.map(|_| random.u8(..100) >= 10).collect(),
        "scatter-35" => cells.map(|_| random.u8(..100) >= 35).collect(),
        "aisles" => cells.map(|(x, y)| x % 11 == 0 || y % 3 == 0).collect(),
        "maze-1" => maze(side, 1, &mut random),
        "maze-3" => maze(side, 3, &mut random),
        _ => panic!("no map of kind {kind}"),
    };
    let map = Map { width: side, height: side, costs: open.into_iter().map(u8::from).collect() };
    let tiles = grid(&map, Square::Four);
    let mut any_cell = || (random.usize(..side), random.usize(..side));
    let mainland = loop {
        let field = FlowField::new(&tiles, [pos(any_cell())]).unwrap();
        if field.iter().filter(|cell| cell.2.is_some()).count() > side * side / 8 {
            break field;
        }
    };
    let mut land =
        std::iter::repeat_with(any_cell).filter(|&cell| mainland.distance(pos(cell)).is_some());
    let mut next = || land.next().unwrap();
    Level {
        name: kind.into(),
        queries: (0..100).map(|_| (next(), next())).collect(),
        goal: next(),
        map,
    }
}

fn blocks(side: usize, random: &mut Rng) -> Vec<bool> {
    let (mut open, largest) = (vec![true; side * side], (side / 4).clamp(2, 30));
    for _ in 0..side * side / (largest * largest) {
        let (x, y) = (random.usize(..side), random.usize(..side));
        let (right, bottom) = (x + random.usize(1..=largest), y + random.usize(1..=largest));
        (y..bottom.min(side)).for_each(|row| open[row * side..][x..right.min(side)].fill(false));
    }
    open
}

/// Noise, smoothed by majority vote.
fn caves(side: usize, random: &mut Rng) -> Vec<bool> {
    let mut open: Vec<bool> = (0..side * side).map(|_| random.u8(..100) >= 46).collect();
    for _ in 0..4 {
        let near =
            |at: usize| (0..9).map(move |n| (at + n / 3 * side + n % 3).wrapping_sub(side + 1));
        let vote = |at: usize| near(at).filter(|&cell| open.get(cell) == Some(&true)).count() >= 5;
        open = (0..side * side).map(vote).collect();
    }
    open
}

fn maze(side: usize, corridor: usize, random: &mut Rng) -> Vec<bool> {
    let (pitch, mut open) = (corridor + 1, vec![false; side * side]);
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(x, y)) = trail.last() {
        let ways = [
            (x + pitch, y),
            (x.wrapping_sub(pitch), y),
            (x, y + pitch),
            (x, y.wrapping_sub(pitch)),
        ];
        let fresh = |&(x, y): &Cell| x.max(y) <= side - corridor && !open[y * side + x];
        let Some(next) = random.choice(ways.into_iter().filter(fresh).collect::<Vec<_>>()) else {
            trail.pop();
            continue;
        };
        for row in y.min(next.1)..y.max(next.1) + corridor {
            open[row * side..][x.min(next.0)..x.max(next.0) + corridor].fill(true);
        }
        trail.push(next);
    }
    open
}
