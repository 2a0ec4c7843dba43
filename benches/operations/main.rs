//! Times every public operation on three sizes of map and on every kind of grid.
//!
//! `cargo bench --bench operations -- find closure 512x512` runs the rows whose names hold all
//! those words. `memory` and `replay` name the last two tables; the replay needs `GRIDNAV_MAPS`.

mod any_grid;
mod by_hand;
mod memory;
mod replay;
mod scene;
#[path = "../shared/mod.rs"]
mod shared;
mod tile_grid;
mod timing;
mod views;

use scene::{Recipe, Scene};
use shared::is_selected;
use std::collections::HashMap;
use timing::{Timing, duration};
use views::*;
use yardstick::Moves;

const SIDES: [usize; 3] = [16, 512, 4096];

/// Every view is timed on the first of these, and a plain `TileGrid` on all.
const RECIPES: [Recipe; 6] = [
    Recipe { name: "even 8-way blocks", kind: "blocks", moves: Moves::Eight, weighted: false },
    Recipe { name: "even 4-way blocks", kind: "blocks", moves: Moves::Four, weighted: false },
    Recipe { name: "even hex blocks", kind: "blocks", moves: Moves::HexOddR, weighted: false },
    Recipe { name: "weighted 8-way blocks", kind: "blocks", moves: Moves::Eight, weighted: true },
    Recipe { name: "even 8-way rooms", kind: "rooms", moves: Moves::Eight, weighted: false },
    Recipe { name: "even 4-way maze", kind: "maze-1", moves: Moves::Four, weighted: false },
];

type Job = fn(&mut Scene) -> Timing;
/// What an operation is compared with, by name.
type Baseline = Option<(&'static str, Job)>;
type Row = (&'static str, Sizes, Baseline, Job);

/// Where a row runs.
#[derive(Clone, Copy)]
enum Sizes {
    All,
    /// It brings its own map.
    Smallest,
    /// It takes seconds on the largest map, so runs there only for the first recipe, unadapted.
    Slow,
}

fn main() {
    println!("Each cell: first call / repeat call (the repeat's speed-up over the baseline).");
    println!("Growth is the repeat's, from 512 to 4096, which has 64 times the cells.\n");
    println!("| Operation | Grid | Map | Baseline | 16 | 512 | 4096 | Growth |");
    println!("|---|---|---|---|---|---|---|---|");
    let views = [
        ("TileGrid", [tile_grid::ROWS, &any_grid::rows::<Tiles>()].concat()),
        ("closure", any_grid::rows::<Closure>()),
        ("wrapped", any_grid::rows::<Cylinder>()),
        ("with_costs", any_grid::rows::<CostTable>()),
        ("with_occupied", one_way(any_grid::rows::<Occupied>())),
        ("with_tolls", any_grid::rows::<Tolls>()),
        ("with_thin_walls", any_grid::rows::<ThinWalls>()),
        ("with_step_rule", one_way(any_grid::rows::<StepRule>())),
        ("with_portals", one_way(any_grid::rows::<Linked>())),
        ("with_size", any_grid::rows::<Large>()),
    ];
    survey(&RECIPES[0], &views, &["TileGrid", "closure"]);
    for recipe in &RECIPES[1..] {
        survey(recipe, &views[..1], &[]);
    }
    memory::print();
    replay::print();
}

/// `Regions` refuses a grid with one-way steps.
fn one_way(mut rows: Vec<Row>) -> Vec<Row> {
    rows.retain(|row| !row.0.starts_with("Regions"));
    rows
}

/// Only the views in `thorough` run the slow rows on the largest map.
fn survey(recipe: &Recipe, views: &[(&str, Vec<Row>)], thorough: &[&str]) {
    let (mut scenes, mut baselines) = (HashMap::new(), HashMap::new());
    for (view, rows) in views {
        scenes.values_mut().for_each(Scene::forget_field);
        for &(operation, sizes, baseline, job) in rows {
            let name = format!("{operation} | {view} | {}", recipe.name);
            let results = SIDES.map(|side| {
                let runs = match sizes {
                    Sizes::All => true,
                    Sizes::Smallest => side == SIDES[0],
                    Sizes::Slow => side != SIDES[2] || thorough.contains(view),
                };
                (runs && is_selected(&format!("{name} {side}x{side}"))).then(|| {
                    let scene = scenes.entry(side).or_insert_with(|| Scene::new(recipe, side));
                    let base = baseline.map(|(name, job)| {
                        *baselines.entry((name, side)).or_insert_with(|| job(scene).repeat)
                    });
                    (job(scene), base)
                })
            });
            if results.iter().any(Option::is_some) {
                let cells = results.map(|result| result.map_or(String::new(), cell)).join(" | ");
                let growth = results[1].zip(results[2]).map(|(a, b)| b.0.repeat / a.0.repeat);
                let growth = growth.map_or(String::new(), |growth| format!("{growth:.1}"));
                let baseline = baseline.map_or("", |(name, _)| name);
                println!("| {name} | {baseline} | {cells} | {growth} |");
            }
        }
    }
}

fn cell((timing, base): (Timing, Option<f64>)) -> String {
    let ratio = base.map_or(String::new(), |base| format!(" ({:.2}×)", base / timing.repeat));
    format!("{} / {}{ratio}", duration(timing.first), duration(timing.repeat))
}
