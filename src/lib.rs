//! Pathfinding for games on square and hex grids: cheapest paths, flow fields that repair
//! themselves, and steering.
//!
//! ```
//! use gridnav::{FlowField, Pathfinder, Pos, Square, TileGrid};
//!
//! // Row by row: 0 is a wall, anything else the cost of entering.
//! let mut grid = TileGrid::from_costs(3, 2, Square::Four, &[1, 0, 1, 1, 1, 1])?;
//!
//! let mut finder = Pathfinder::new();
//! assert_eq!(finder.find(&grid, (0, 0), (2, 0))?.cost().to_f64(), 4.0);
//!
//! let mut field = FlowField::new(&grid, [(2, 0)])?;
//! assert_eq!(field.next((0, 0)), Some(Pos::new(0, 1)));
//!
//! grid.set_cost((1, 0), 1)?;
//! field.update(&grid);
//! assert_eq!(field.next((0, 0)), Some(Pos::new(1, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Describe a map | [`TileGrid`] with [`Square`] or [`Hex`]; [`FnGrid`] or [`Grid`] over your own tiles |
//! | Move one unit | [`Pathfinder`], with a [`Query`] for options |
//! | Move many units to one place | [`FlowField`] |
//! | Give units their own rules | [`adapt`] |
//! | Swap a dim monster for a clever one | [`navigate`] |
//! | Keep a tower-defence route open | [`board`] |
//! | Ask what is connected, in range or in sight | [`search`] |
//! | Work in pixels or metres | [`world`] |
//! | Read, write and draw maps | [`files`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The choice of vector instructions at run time. Without it the crate needs only `alloc`. |
//! | `serde` | Versioned saving of grids, paths, boards, fields, navigators and followers |
//! | `svg` | Pictures as SVG |
//! | `glam` | Conversions from and to `IVec2` and `Vec2` |
//!
//! # Debug builds
//!
//! The engines are about a hundred times slower unoptimised. Add this to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.gridnav]
//! opt-level = 3
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

#[cfg(test)]
mod checksum;
mod engine;
mod regions;
mod sight;
mod steer;
#[cfg(feature = "serde")]
mod stored;
mod values;

pub mod adapt;
pub mod board;
pub mod field;
pub mod files;
pub mod grid;
pub mod navigate;
pub mod search;
pub mod topology;
pub mod world;

pub use field::flow_field::FlowField;
pub use grid::{fn_grid::FnGrid, interface::Grid, target::Target, tile_grid::TileGrid};
pub use search::{pathfinder::Pathfinder, query::Query};
pub use topology::{hex::Hex, square::Square};
pub use values::{Bounds, Cost, Error, NoPath, Path, Pos};

/// Runs the manual's code blocks as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/changing-maps.md")]
    struct ChangingMaps;
    #[doc = include_str!("../docs/files.md")]
    struct Files;
    #[doc = include_str!("../docs/navigators.md")]
    struct Navigators;
    #[doc = include_str!("../docs/recipes.md")]
    struct Recipes;
    #[cfg(feature = "serde")]
    #[doc = include_str!("../docs/saving.md")]
    struct Saving;
    #[doc = include_str!("../docs/world-space.md")]
    struct WorldSpace;
}
