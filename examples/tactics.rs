//! Two kinds of unit on one hex map: how far each can move this turn, and its way round the other
//! units to an enemy. `cargo run --example tactics`, or add the path of a Wesnoth map.

use clap::Parser;
use gridnav::adapt::Adapt;
use gridnav::files::{Format, Picture};
use gridnav::search::line_of_sight;
use gridnav::{Cost, Hex, Pathfinder, Pos, Query, Target, TileGrid, grid};
use std::{error::Error, fs, io, io::Write, path::PathBuf, process::ExitCode};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Shows the movement range of a soldier and of a gryphon, and the way of each to an enemy.
#[derive(Parser)]
struct Arguments {
    /// A Battle for Wesnoth .map file with starting places 1 and 2 [default: a built-in map]
    map: Option<PathBuf>,
    /// The points that a unit may spend in one turn
    #[arg(long, default_value_t = 6)]
    points: u32,
}

// The map holds kinds of terrain. What they cost is each unit's own business.
const CHASM: u8 = 0;
const FLAT: u8 = 1;
const ROUGH: u8 = 2;
const HARD: u8 = 3;
const ROCK: u8 = 4;

/// The cost of each terrain, in the order above; 0 keeps the unit out.
const UNITS: [(&str, [u8; 5]); 2] = [("soldier", [0, 1, 2, 3, 0]), ("gryphon", [1, 1, 1, 2, 0])];

const LEGEND: &[(char, u8)] = &[('~', CHASM), ('.', FLAT), ('f', ROUGH), ('^', HARD), ('#', ROCK)];
const VALLEY: &str = "
    . . . f f . . ~ ~ . . . ^ ^ # #
     . . f f f . . . . . . . ^ ^ ^ #
    . . . f . . . ~ ~ . f f . . ^ ^
     . . . . . . ~ ~ . f f f . . . .
    . . . . . . . ~ ~ . f f . . . .
     ^ . . . f . . ~ ~ . . . . . . .
    ^ ^ . f f f . ~ ~ . . . # . . .
     # ^ ^ f f . . ^ ^ . . # # . . .
    # # ^ . . . . ~ ~ . . . . . . .
";

struct Battle {
    terrain: TileGrid,
    start: Pos,
    enemy: Pos,
}

fn main() -> ExitCode {
    let outcome = run(&Arguments::parse()).inspect_err(|error| eprintln!("tactics: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(arguments: &Arguments) -> Outcome<()> {
    let Battle { terrain, start, enemy } = match &arguments.map {
        Some(file) => (fs::read_to_string(file).map_err(Into::into))
            .and_then(|text| read_wesnoth(&text))
            .map_err(|error| format!("{}: {error}", file.display()))?,
        None => Battle {
            terrain: Format::Legend(LEGEND).read(Hex::OddR, VALLEY)?,
            start: Pos::new(1, 4),
            enemy: Pos::new(14, 4),
        },
    };
    let (mut finder, mut out) = (Pathfinder::new(), io::stdout().lock());
    writeln!(out, "S start, E enemy, X guard, o in range, * way, G end, digits cost, # no entry")?;

    // Guards take the three best cells next to the enemy, so the attack must go round them.
    let mut posts: Vec<_> = grid::steps(&terrain.with_costs(&UNITS[0].1), enemy).collect();
    posts.sort_by_key(|post| (post.cost, post.to.x.abs_diff(start.x)));
    let guards: Vec<Pos> = posts.iter().take(3).map(|post| post.to).collect();
    let is_taken = |pos: Pos| pos == enemy || guards.contains(&pos);

    for (name, costs) in &UNITS {
        let unit = terrain.with_costs(costs).with_occupied(is_taken);
        let range = finder.range(&unit, start, arguments.points)?.clone();
        let path = finder.search(&unit, start, Query::to(Target::NextTo(enemy)).allow_partial())?;

        let points = Cost::from_steps(arguments.points);
        let in_range = path.cells().iter().take_while(|&cell| range.cost_to(cell).is_some());
        let stop = in_range.last().unwrap_or(&start);
        let goal = if path.is_partial() { "as near as it can get" } else { "next to the enemy" };
        let eyes = terrain.with_costs(&[1, 1, 0, 0, 0]);
        let view = if line_of_sight(&eyes, stop, enemy)? { "in sight" } else { "hidden" };
        writeln!(out, "\nWith {points} points the {name} can reach {} cells.", range.iter().len())?;
        writeln!(out, "It costs {} to get {goal}.", path.cost())?;
        writeln!(out, "This turn it stops at {stop}, with the enemy {view}.")?;

        let others = range.iter().map(|(pos, _)| pos).filter(|pos| !path.cells().contains(pos));
        let labels = others.map(|pos| (pos, "o")).chain(guards.iter().map(|&pos| (pos, "X")));
        let picture = Picture::new(&unit).path(path).label(enemy, "E");
        writeln!(out, "{}", labels.fold(picture, |picture, (pos, text)| picture.label(pos, text)))?;
    }
    Ok(())
}

/// Rows of `[side ]Base[^Overlay]` between commas, after any `key=value` lines.
fn read_wesnoth(text: &str) -> Outcome<Battle> {
    let rows = (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty());
    let (mut kinds, mut sides, mut width, mut height) = (Vec::new(), Vec::new(), 0, 0);
    for (line, row) in rows.filter(|(_, row)| !row.contains('=')) {
        let count = row.split(',').count();
        if height > 0 && count != width {
            return Err(format!("line {line} has {count} cells, not {width}").into());
        }
        for (x, cell) in (0..).zip(row.split(',')) {
            let mut words = cell.split_whitespace();
            let code = words.next_back().unwrap_or_default();
            kinds.push(kind(code).ok_or_else(|| format!("line {line}: unknown terrain {code:?}"))?);
            sides.extend(words.map(|side| (side, Pos::new(x, height))));
        }
        (width, height) = (count, height + 1);
    }
    let place = |wanted: &str| {
        let found = sides.iter().find(|(side, _)| *side == wanted);
        found.map(|&(_, pos)| pos).ok_or_else(|| format!("side {wanted} has no starting place"))
    };
    let terrain = TileGrid::from_costs(width.try_into()?, height.try_into()?, Hex::EvenQ, &kinds)?;
    Ok(Battle { terrain, start: place("1")?, enemy: place("2")? })
}

fn kind(code: &str) -> Option<u8> {
    let (base, overlay) = code.split_once('^').unwrap_or((code, ""));
    Some(match (base.as_bytes(), overlay.as_bytes()) {
        ([b'X' | b'_', ..], _) | (_, [b'X', ..]) => ROCK,
        (_, [b'B', ..]) => FLAT,
        ([b'Q', ..] | [b'W', b'o', ..], _) => CHASM,
        ([b'M' | b'S' | b'A' | b'W', ..], _) => HARD,
        ([b'H' | b'D' | b'U' | b'T', ..], _) | (_, [b'F', ..]) => ROUGH,
        ([b'G' | b'R' | b'C' | b'K' | b'I', ..], _) => FLAT,
        _ => return None,
    })
}
