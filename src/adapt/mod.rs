//! Grids that wrap a grid and change its rules, so that every unit can share one map.
//!
//! An adapter copies no cells, so make one for each query. Start from a map, or from
//! [`TileGrid::with_costs`](crate::TileGrid::with_costs), and chain the methods of [`Adapt`].
//!
//! ```
//! use gridnav::{Cost, Pathfinder, Pos, Square, TileGrid, adapt::Adapt};
//!
//! // 0 is a chasm, 1 grass and 2 forest.
//! let map = TileGrid::from_costs(3, 2, Square::Four, &[1, 1, 1, 2, 0, 2])?;
//! let enemy = Pos::new(1, 0);
//! let flyer = map.with_costs(&[1, 1, 1]).with_occupied(|pos| pos == enemy);
//! assert_eq!(Pathfinder::new().find(&flyer, (0, 0), (2, 0))?.cost(), Cost::from_steps(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapted;
mod cost_table;
mod methods;
mod size;
mod steps;

pub use adapted::Adapted;
pub use methods::Adapt;
