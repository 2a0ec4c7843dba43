//! Machinery that searches and fields share. `docs/design.md` explains how it fits together.

mod corridors;
mod lanes;
mod net;
mod queue;
mod source;
mod sweep;
mod tile_net;
mod wave;
mod windows;

#[cfg(test)]
pub(crate) use lanes::testing::FORCED;
pub(crate) use lanes::{Lane, level};
pub(crate) use net::{Distance, GridNet, Net};
pub(crate) use queue::Queue;
pub(crate) use source::{CostSource, LazyCosts, copy_costs};
pub(crate) use tile_net::{Moves, TileNet, with_directions};
pub(crate) use wave::{Aim, Outcome, Wave};
