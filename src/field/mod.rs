//! The goals, options and answers of a [`FlowField`].

mod any_cells;
mod any_grid;
mod arrows;
mod breadth_first;
mod buckets;
mod checkerboard;
mod dangers;
mod engines;
mod flood;
pub(crate) mod flow_field;
mod forget;
mod goals;
mod linked_net;
mod links;
mod reading;
mod ties;
mod tile_cells;
mod tile_claims;
mod tile_field;
mod upkeep;

pub use goals::Goal;
pub use reading::Flow;
pub use ties::TieBreak;

pub(crate) use flow_field::FlowField;
