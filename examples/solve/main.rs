//! Finds a path or a flow field on a map file, or checks a Moving AI scenario against it.
//!
//! Run `cargo run --example solve` for a built-in map, and add `-- --help` for the rest.

mod arguments;
mod scenario;

use arguments::Arguments;
use clap::Parser;
use gridnav::files::Picture;
use gridnav::{FlowField, Pathfinder, Pos, TileGrid};
use std::error::Error;
use std::io::{self, Write};
use std::{fs, path::Path, process::ExitCode, time::Instant};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const BUILT_IN_MAP: &str = "
    ......#.........5555....
    ......#........55555....
    ..###.#..####...555..#..
    ....#.#.....#........#..
    ....#.......#..#######..
    ....#####...#.....#.....
    ............#.....#.....
";
const BUILT_IN_ENDS: [Pos; 2] = [Pos::new(1, 4), Pos::new(20, 6)];

/// A map with a longer side than this would not fit a terminal.
const MAX_PRINTED_SIDE: u32 = 120;

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Outcome {
    let tiling = arguments.topology.tiling();
    let grid = match &arguments.map {
        Some(file) => read(file, |text| Ok(arguments.format(file)?.read(tiling, text)?))?,
        None => TileGrid::from_ascii(tiling, BUILT_IN_MAP)?,
    };
    let bounds = grid.bounds();
    writeln!(io::stdout(), "{} x {} cells, {:?}", bounds.width(), bounds.height(), tiling)?;
    if let Some(file) = &arguments.scenario {
        return scenario::check(&grid, file);
    }
    let [start, goal] = BUILT_IN_ENDS;
    match (&arguments.map, &arguments.to[..]) {
        (None, []) => solve(arguments, &grid, Some(start), &[goal], true),
        (_, goals) => {
            let wants_field = !goals.is_empty() && (arguments.field || arguments.from.is_none());
            solve(arguments, &grid, arguments.from, goals, wants_field)
        }
    }
}

/// Shows a path if there is a start, a field if one is wanted, and otherwise the bare map.
fn solve(
    arguments: &Arguments,
    grid: &TileGrid,
    start: Option<Pos>,
    goals: &[Pos],
    wants_field: bool,
) -> Outcome {
    let mut finder = Pathfinder::new();
    let mut picture = Picture::new(grid);
    if let Some(start) = start {
        let began = Instant::now();
        let path = finder.search(grid, start, arguments::target(goals))?;
        let (time, steps) = (began.elapsed(), path.cells().len() - 1);
        picture = picture.path(path);
        let title =
            format!("Path from {start}: {steps} steps, cost {}, in {time:.1?}", path.cost());
        print(arguments, grid, &title, &picture)?;
    }
    let began = Instant::now();
    let field = wants_field.then(|| FlowField::new(grid, goals)).transpose()?;
    let time = began.elapsed();
    if let Some(field) = &field {
        let reached = field.iter().filter(|(_, _, distance)| distance.is_some()).count();
        let title = format!("Flow field: {reached} cells reach a goal, in {time:.1?}");
        print(arguments, grid, &title, &Picture::new(grid).arrows(field))?;
        if fits_a_terminal(grid) {
            picture = picture.arrows(field);
        }
    } else if start.is_none() {
        print(arguments, grid, "Map", &picture)?;
    }
    arguments.svg.as_ref().map_or(Ok(()), |file| write_svg(file, picture, field.as_ref()))
}

fn fits_a_terminal(grid: &TileGrid) -> bool {
    grid.bounds().width().max(grid.bounds().height()) <= MAX_PRINTED_SIDE
}

fn print(
    arguments: &Arguments,
    grid: &TileGrid,
    title: &str,
    picture: &Picture<TileGrid>,
) -> Outcome {
    let mut out = io::stdout().lock();
    if arguments.print_large || fits_a_terminal(grid) {
        writeln!(out, "\n{title}\n{picture}")?;
    } else {
        writeln!(out, "\n{title}\n(too large for a terminal: see --svg and --print-large)")?;
    }
    Ok(())
}

#[cfg(feature = "svg")]
fn write_svg<'a>(
    file: &Path,
    picture: Picture<'a, TileGrid>,
    heat: Option<&'a FlowField>,
) -> Outcome {
    let svg = heat.into_iter().fold(picture, Picture::heat).to_svg()?;
    fs::write(file, svg).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(writeln!(io::stdout(), "\nWrote {}", file.display())?)
}

#[cfg(not(feature = "svg"))]
fn write_svg(_: &Path, _: Picture<TileGrid>, _: Option<&FlowField>) -> Outcome {
    Err("--svg needs the svg feature: cargo run --features svg --example solve -- ...".into())
}

/// Reads and parses a UTF-8 file, and puts its name on any error.
fn read<T>(file: &Path, parse: impl FnOnce(&str) -> Outcome<T>) -> Outcome<T> {
    let parsed = fs::read_to_string(file).map_err(Into::into).and_then(|text| parse(&text));
    parsed.map_err(|error| format!("{}: {error}", file.display()).into())
}
