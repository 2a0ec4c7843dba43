//! Many paths on many threads, and 100,000 units on one field:
//! `cargo run --release --example crowd`.

use gridnav::{Bounds, FlowField, Pathfinder, Pos, Square, TileGrid};
use rayon::{ThreadPoolBuilder, prelude::*};
use std::error::Error;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const SIDE: u32 = 512;
const TRIPS: usize = 20_000;
const UNITS: usize = 100_000;
const FRAMES: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    let rubble = |_| u8::from(random.u8(..100) >= 15);
    let grid = TileGrid::from_fn(Bounds::new(SIDE, SIDE)?, Square::Eight, rubble);
    let open: Vec<Pos> = grid.bounds().cells().filter(|&cell| grid.is_open(cell)).collect();
    let mut any_cell = || open[random.usize(..open.len())];

    let trips: Vec<_> = (0..TRIPS).map(|_| (any_cell(), any_cell())).collect();
    let mut alone = None;
    for threads in 1..=std::thread::available_parallelism()?.get() {
        let (found, time) = find_all(&grid, &trips, threads)?;
        let scaling = alone.get_or_insert(time).div_duration_f64(time);
        println!("{found} paths on {threads} thread(s): {time:.2?}, {scaling:.2} times as fast");
    }

    let mut units: Vec<_> = (0..UNITS).map(|_| any_cell()).collect();
    let field = FlowField::new(&grid, [any_cell()])?;
    let begun = Instant::now();
    for _ in 0..FRAMES {
        for unit in &mut units {
            *unit = field.next(*unit).unwrap_or(*unit);
        }
    }
    let frame = begun.elapsed() / FRAMES;
    let walking = units.iter().filter(|&&unit| field.next(unit).is_some()).count();
    println!("{UNITS} units on one thread: {frame:.2?} a frame, {walking} still walking");
    Ok(())
}

/// How many of the trips have a path, and how long it took to find them.
fn find_all(
    grid: &TileGrid,
    trips: &[(Pos, Pos)],
    threads: usize,
) -> Result<(usize, Duration), Box<dyn Error>> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    // Keep these from frame to frame, since a pathfinder reuses its memory. Each thread locks
    // only its own, so none waits.
    let finders: Vec<Mutex<Pathfinder>> = (0..threads).map(|_| Mutex::default()).collect();
    let has_path = |&&(start, goal): &&(Pos, Pos)| {
        let mut finder = finders[rayon::current_thread_index().unwrap()].lock().unwrap();
        finder.find(grid, start, goal).is_ok()
    };
    let begun = Instant::now();
    let found = pool.install(|| trips.par_iter().filter(has_path).count());
    Ok((found, begun.elapsed()))
}
