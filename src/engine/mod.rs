//! Machinery that searches and fields share. `docs/design.md` explains how it fits together.

mod aim;
mod block;
mod borders;
mod corridors;
mod fold;
mod frame;
mod lanes;
mod net;
mod queue;
mod rows;
mod source;
mod steps;
mod sweep;
mod tile_net;
mod visit;
mod visitor;
mod wave;
mod windows;
mod x86;

pub(crate) use aim::Aim;
pub(crate) use block::short_vectors;
#[cfg(test)]
pub(crate) use lanes::testing::FORCED;
pub(crate) use lanes::{Lane, level, prefetch, vectorised};
pub(crate) use net::{Distance, GridNet, Net};
pub(crate) use queue::Queue;
pub(crate) use source::{CostSource, LazyCosts, copy_costs};
pub(crate) use steps::{Fan, Order, Steps, Way};
pub(crate) use tile_net::{Moves, TileNet, with_directions};
pub(crate) use wave::{Outcome, Wave, forget_all};
pub(crate) use windows::News;
