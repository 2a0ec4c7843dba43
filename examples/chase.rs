//! A hound chases a hare across a hex map, in world space: `cargo run --example chase`.

use gridnav::navigate::{AStar, Navigator, Workspace};
use gridnav::world::{Follower, Layout, Point};
use gridnav::{Bounds, Hex, Target};
use std::error::Error;

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const HOUND_SPEED: f32 = 120.0;

/// The hare runs round the pond.
fn hare_at(seconds: f32) -> Point {
    let (sin, cos) = (seconds * 0.4).sin_cos();
    Point::new(320.0 + 180.0 * cos, 240.0 + 180.0 * sin)
}

fn main() -> Result<(), Box<dyn Error>> {
    let layout = Layout::new(Hex::OddR, 32.0)?;
    let in_pond = |point: Point| (point.x - 320.0).hypot(point.y - 240.0) < 120.0;
    let grid = layout.bake(Bounds::new(20, 18)?, |point| u8::from(!in_pond(point)));

    let (mut brain, mut workspace) = (AStar::new(), Workspace::new());
    let mut hound = Follower::new(layout.centre((0, 0)))?;
    for frame in 0..3600_u16 {
        let seconds = f32::from(frame) * FRAME_SECONDS;
        let hare = hare_at(seconds);
        let target = Target::NextTo(layout.cell_at(hare).ok_or("the hare is lost")?);

        // Distance left over at a cell's centre is spent on the next step.
        let mut stride = hound.advance(HOUND_SPEED * FRAME_SECONDS);
        while stride > 0.0 {
            let cell = layout.cell_at(hound.position()).ok_or("the hound is lost")?;
            let Some(next) = brain.step(&grid, cell, target, &mut workspace)? else {
                println!("{seconds:4.1} s  caught at {hare:3.0}");
                return Ok(());
            };
            hound.follow(&grid, &layout, [cell, next]);
            stride = hound.advance(stride);
        }
        if frame % 30 == 0 {
            println!("{seconds:4.1} s  hound {:3.0}  hare {hare:3.0}", hound.position());
        }
    }
    Err("the hare got away".into())
}
