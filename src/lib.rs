//! Pathfinding for games on square and hex grids.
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
