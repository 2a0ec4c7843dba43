use crate::{Outcome, read};
use gridnav::files::Scenario;
use gridnav::{Pathfinder, Square, TileGrid};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const MISMATCHES_SHOWN: u32 = 10;

/// Answers every query in `file`, and fails unless each has its published length.
pub fn check(grid: &TileGrid, file: &Path) -> Outcome {
    if *grid.topology() != Square::Eight.into() {
        return Err("a scenario's lengths are for --topology eight".into());
    }
    let queries = read(file, |text| Ok(Scenario::read_all(grid, text)?))?;
    if queries.is_empty() {
        return Err(format!("{}: there are no queries", file.display()).into());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left")?;
    let progress = ProgressBar::new(queries.len() as u64).with_style(style);
    let mut finder = Pathfinder::new();
    let (mut matched, mut mismatched, mut on_walls) = (0, 0, 0);
    let mut time = Duration::ZERO;
    for query in progress.wrap_iter(queries.iter()) {
        // Some files hold queries for boats, which start and end on what a walker takes for walls.
        if !grid.is_open(query.start) && !grid.is_open(query.goal) {
            on_walls += 1;
            continue;
        }
        let began = Instant::now();
        let found = finder.find(grid, query.start, query.goal).map(|path| path.cost());
        time += began.elapsed();
        if query.matches(found.ok()) {
            matched += 1;
            continue;
        }
        mismatched += 1;
        if mismatched <= MISMATCHES_SHOWN {
            let found = found.map_or_else(|why| why.to_string(), |cost| format!("{cost:.4}"));
            let Scenario { start, goal, length, .. } = query;
            progress.suspend(|| eprintln!("{start} to {goal}: published {length}, found {found}"));
        }
    }
    progress.finish_and_clear();

    let mut out = io::stdout().lock();
    writeln!(out, "{} queries: {matched} match, {mismatched} do not", queries.len())?;
    if on_walls > 0 {
        writeln!(out, "{on_walls} start and end on walls, water or trees: no path for a walker")?;
    }
    if let Some(each) = time.checked_div(matched + mismatched) {
        let hint = if cfg!(debug_assertions) { " (a debug build: add --release)" } else { "" };
        writeln!(out, "{each:.1?} per query{hint}")?;
    }
    if mismatched > 0 { Err("some lengths differ from the published ones".into()) } else { Ok(()) }
}
