//! All five navigators on the same random maps: `cargo run --release --example compare`.

use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::{Bounds, Pathfinder, Pos, Square, Target, TileGrid};
use std::{error::Error, time::Instant};

const TRIPS: usize = 2000;

struct Trip {
    grid: TileGrid,
    start: Pos,
    goal: Pos,
    cheapest: f64,
}

/// A map with 40% walls and two cells on it, if they are connected.
fn random_trip(bounds: Bounds, seed: u64) -> Option<Trip> {
    let mut random = fastrand::Rng::with_seed(seed);
    let grid = TileGrid::from_fn(bounds, Square::Four, |_| u8::from(random.f32() >= 0.4));
    let open: Vec<Pos> = bounds.cells().filter(|&pos| grid.is_open(pos)).collect();
    let (start, goal) = (*random.choice(&open)?, *random.choice(&open)?);
    let cheapest = Pathfinder::new().find(&grid, start, goal).ok()?.cost().to_f64();
    (start != goal).then_some(Trip { grid, start, goal, cheapest })
}

fn main() -> Result<(), Box<dyn Error>> {
    let bounds = Bounds::new(24, 18)?;
    let trips: Vec<Trip> = (0..).filter_map(|seed| random_trip(bounds, seed)).take(TRIPS).collect();
    let navigators: [(&str, Box<dyn Navigator>); 5] = [
        ("AStar", Box::new(AStar::new())),
        ("SharedField", Box::new(SharedField::new())),
        ("BestFirst", Box::new(BestFirst::new())),
        ("Greedy", Box::new(Greedy::new())),
        ("RayScoring", Box::new(RayScoring::new())),
    ];
    let mut workspace = Workspace::new();

    println!("{TRIPS} possible trips. Costs are of the trips that arrived.");
    println!("navigator    arrivals  mean cost  over cheapest  µs a trip");
    for (name, mut navigator) in navigators {
        let (mut arrivals, mut cost, mut cheapest) = (0, 0.0, 0.0);
        let clock = Instant::now();
        for trip in &trips {
            let target = Target::Cell(trip.goal);
            if let Ok(path) = navigator.walk(&trip.grid, trip.start, target, &mut workspace) {
                arrivals += 1;
                cost += path.cost().to_f64();
                cheapest += trip.cheapest;
            }
        }
        let micros = clock.elapsed().as_secs_f64() * 1e6 / TRIPS as f64;
        let (mean, excess) = (cost / f64::from(arrivals), (cost / cheapest - 1.0) * 100.0);
        println!("{name:12} {arrivals:8} {mean:10.1} {excess:13.1}% {micros:10.2}");
    }
    Ok(())
}
