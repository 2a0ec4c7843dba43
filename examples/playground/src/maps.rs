//! Maps to start from.

use fastrand::Rng;
use gridnav::topology::Tiling;
use gridnav::{Bounds, Pos, TileGrid};

pub const FOREST: u8 = 3;
pub const SWAMP: u8 = 9;

/// What the sandbox opens with.
pub const GARDEN: &str = "
    ........#.............3333......
    ........#............333333.....
    ........#....#.......3333333....
    ........#....#........33333.....
    ........#....#..........33......
    ...######....#..................
    .............#......#######.....
    .............#............#.....
    .............#....99......#..###
    ######...#####...9999.....#.....
    .............#..399993....#.....
    ..333........#..3399993...#.....
    .33333.......#...339933...####..
    .333333......#....3333....#.....
    ..33333...#..#............#.....
    ....33....#...............#.....
    ..........#......######...#..###
    ..........#...........#...#.....
    ...#####..######......#...#.....
    .......#..............#...#.....
    .......#..............#...#.....
    .......#..............#...#.....
";

/// Winding ridges with passes through them, and woods if `wooded`. Features are about `grain`
/// cells across.
pub fn landscape(
    size: (u32, u32),
    tiling: Tiling,
    grain: f32,
    wooded: bool,
    seed: u64,
) -> TileGrid {
    let bounds = Bounds::new(size.0, size.1).expect("a modest size");
    TileGrid::from_fn(bounds, tiling, |pos| {
        let [ridge, pass, woods] = [0, 1, 2].map(|layer| noise(pos, grain, seed ^ (layer << 60)));
        match woods {
            _ if (ridge - 0.5).abs() < 0.09 && pass < 0.5 => 0,
            0.82.. if wooded => SWAMP,
            0.68.. if wooded => FOREST,
            _ => 1,
        }
    })
}

/// Smooth values from 0 to 1.
fn noise(pos: Pos, grain: f32, seed: u64) -> f32 {
    let (x, y) = (pos.x as f32 / grain, pos.y as f32 / grain);
    let corner = |dx: u64, dy: u64| {
        let place = (x as u64 + dx) << 24 | (y as u64 + dy);
        Rng::with_seed(seed ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
    };
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let [top, bottom] = [0, 1].map(|dy| blend(corner(0, dy), corner(1, dy), x.fract()));
    blend(top, bottom, y.fract())
}

/// The candidate nearest to a place given in shares of the map's width and height.
pub fn nearest(bounds: Bounds, (x, y): (f32, f32), candidate: impl Fn(Pos) -> bool) -> Pos {
    let wanted = Pos::new((bounds.width() as f32 * x) as i32, (bounds.height() as f32 * y) as i32);
    let gap = |pos: &Pos| (pos.x - wanted.x).pow(2) + (pos.y - wanted.y).pow(2);
    bounds.cells().filter(|&pos| candidate(pos)).min_by_key(gap).unwrap_or(wanted)
}
