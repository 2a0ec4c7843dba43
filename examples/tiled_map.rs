//! Loads a map made in the Tiled editor, takes its topology from the stagger settings, and finds a
//! path: `cargo run --example tiled_map -- level.tmx`.

use clap::Parser;
use gridnav::files::Picture;
use gridnav::topology::Tiling;
use gridnav::{Bounds, Cost, FlowField, Hex, Pathfinder, Pos, Square, TileGrid};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{error::Error, fs, io, io::Write, process::ExitCode};
use tiled::{ChunkData, Layer, LayerTile, LayerType, Orientation, PropertyValue};
use tiled::{StaggerAxis, StaggerIndex, TileLayer};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Finds a path on an orthogonal or hexagonal Tiled map, finite or infinite.
///
/// The topmost tile of a cell gives its cost: the tile's int property `cost` (0 for a wall), or
/// else 1. A cell with no tile is a wall. Not supported: isometric, staggered and oblique maps,
/// JSON maps, and layers compressed with Zstandard. Objects, collision shapes and layer offsets
/// are ignored.
#[derive(Parser)]
struct Arguments {
    /// A .tmx file
    map: PathBuf,
    /// A tile layer whose tiles are all walls; may be repeated
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// The start [default: the first open cell]
    #[arg(long, num_args = 2, value_names = ["X", "Y"], allow_negative_numbers = true)]
    from: Option<Vec<i32>>,
    /// The goal [default: the cell furthest from the start]
    #[arg(long, num_args = 2, value_names = ["X", "Y"], allow_negative_numbers = true)]
    to: Option<Vec<i32>>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome =
        run(&arguments).inspect_err(|error| eprintln!("{}: {error}", arguments.map.display()));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(arguments: &Arguments) -> Outcome<()> {
    if arguments.map.extension().is_some_and(|end| end == "tmj" || end == "json") {
        return Err("JSON maps are not supported: save the map as .tmx".into());
    }
    let map = tiled::Loader::with_reader(read_with_tile_counts).load_tmx_map(&arguments.map)?;
    let grid = to_grid(&map, &arguments.walls)?;
    writeln!(io::stdout(), "{}, {:?}", grid.bounds(), grid.topology())?;

    let given = |cell: &Option<Vec<i32>>| cell.as_ref().map(|xy| Pos::new(xy[0], xy[1]));
    let first_open = || grid.bounds().cells().find(|&pos| grid.is_open(pos));
    let start = given(&arguments.from).or_else(first_open).ok_or("every cell is a wall")?;
    let goal = given(&arguments.to).map_or_else(|| furthest_from(&grid, start), Ok)?;

    let mut finder = Pathfinder::new();
    let path = finder.find(&grid, start, goal)?;
    let picture = Picture::new(&grid).path(path);
    Ok(writeln!(io::stdout(), "From {start} to {goal} costs {}\n{picture}", path.cost())?)
}

/// Older maps do not state a tileset's `tilecount`, which the `tiled` crate insists on. Nothing
/// here depends on its value.
fn read_with_tile_counts(file: &Path) -> io::Result<io::Cursor<String>> {
    let counted = |tag: &str| match tag.contains("tilecount") {
        true => tag.to_owned(),
        false => tag.replace("<tileset ", "<tileset tilecount=\"0\" "),
    };
    Ok(io::Cursor::new(fs::read_to_string(file)?.split_inclusive('>').map(counted).collect()))
}

fn tiling(map: &tiled::Map) -> Outcome<Tiling> {
    match map.orientation {
        Orientation::Orthogonal => Ok(Square::Eight.into()),
        Orientation::Hexagonal => Ok(Tiling::Hex(match (map.stagger_axis, map.stagger_index) {
            (StaggerAxis::Y, StaggerIndex::Odd) => Hex::OddR,
            (StaggerAxis::Y, StaggerIndex::Even) => Hex::EvenR,
            (StaggerAxis::X, StaggerIndex::Odd) => Hex::OddQ,
            (StaggerAxis::X, StaggerIndex::Even) => Hex::EvenQ,
        })),
        other => {
            Err(format!("{other} maps are not supported, only orthogonal and hexagonal").into())
        }
    }
}

/// The smallest grid that holds every tile, in Tiled's own coordinates.
fn to_grid(map: &tiled::Map, wall_layers: &[String]) -> Outcome<TileGrid> {
    let tiling = tiling(map)?;
    let layers = tile_layers(map.layers());
    let names: Vec<&String> = layers.iter().map(|(name, _)| name).collect();
    if let Some(unknown) = wall_layers.iter().find(|name| !names.contains(name)) {
        return Err(format!("there is no tile layer {unknown:?} among {names:?}").into());
    }
    let (mut costs, mut walls) = (BTreeMap::new(), Vec::new());
    for (name, layer) in &layers {
        for (pos, tile) in tiles(layer) {
            costs.insert(pos, cost_of(&tile)?);
            walls.extend(wall_layers.contains(name).then_some((pos, 0)));
        }
    }
    costs.extend(walls);

    let span = |axis: fn(&Pos) -> i32| {
        let (low, high) = costs.keys().map(axis).min().zip(costs.keys().map(axis).max())?;
        Some((low, high.abs_diff(low).saturating_add(1)))
    };
    let ((left, width), (top, height)) =
        span(|pos| pos.x).zip(span(|pos| pos.y)).ok_or("the map has no tiles")?;
    let bounds = Bounds::new(width, height)?.with_origin((left, top))?;
    Ok(TileGrid::from_fn(bounds, tiling, |pos| costs.get(&pos).copied().unwrap_or(0)))
}

/// Each tile layer with its name, from the bottom up, those in groups included.
fn tile_layers<'map>(layers: impl Iterator<Item = Layer<'map>>) -> Vec<(String, TileLayer<'map>)> {
    let within = |layer: Layer<'map>| match layer.layer_type() {
        LayerType::Tiles(tiles) => vec![(layer.name.clone(), tiles)],
        LayerType::Group(group) => tile_layers(group.layers()),
        _ => Vec::new(),
    };
    layers.flat_map(within).collect()
}

fn tiles<'map>(layer: &TileLayer<'map>) -> Vec<(Pos, LayerTile<'map>)> {
    let area = |(left, top): (i32, i32), width: u32, height: u32| {
        (0..height as i32)
            .flat_map(move |y| (0..width as i32).map(move |x| Pos::new(left + x, top + y)))
    };
    let cells: Vec<Pos> = match layer {
        TileLayer::Finite(layer) => area((0, 0), layer.width(), layer.height()).collect(),
        TileLayer::Infinite(layer) => {
            let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
            let corners = layer.chunks().map(|((x, y), _)| (x * width as i32, y * height as i32));
            corners.flat_map(|corner| area(corner, width, height)).collect()
        }
    };
    cells.into_iter().filter_map(|pos| Some((pos, layer.get_tile(pos.x, pos.y)?))).collect()
}

fn cost_of(tile: &LayerTile) -> Outcome<u8> {
    match tile.get_tile().and_then(|tile| tile.properties.get("cost").cloned()) {
        None => Ok(1),
        Some(PropertyValue::IntValue(cost @ 0..=255)) => Ok(cost as u8),
        Some(other) => {
            Err(format!("tile {} has the cost {other:?}, not an int from 0 to 255", tile.id())
                .into())
        }
    }
}

fn furthest_from(grid: &TileGrid, start: Pos) -> Outcome<Pos> {
    let field = FlowField::new(grid, [start])?;
    let reached = field.iter().filter_map(|(pos, _, distance)| Some((distance?, pos)));
    Ok(reached.max().unwrap_or((Cost::ZERO, start)).1)
}
