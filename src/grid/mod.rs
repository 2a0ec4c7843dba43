//! The legal steps on any [`Grid`], and portals between its cells.

mod body;
mod edits;
pub(crate) mod fn_grid;
pub(crate) mod interface;
mod jumps;
mod lattice;
mod layout;
mod link;
mod masked;
mod pinned;
mod portals;
mod rules;
pub(crate) mod target;
pub(crate) mod tile_grid;
mod tiles;

pub use portals::{Portal, Portals};
pub use rules::{Step, is_edge, step, step_cost, steps};

pub(crate) use body::{Body, Shape};
pub(crate) use fn_grid::FnGrid;
pub(crate) use interface::Grid;
pub(crate) use jumps::{JumpCell, Jumps, Run, Turns, is_live, live_runs, open_around, run};
pub(crate) use lattice::{Lattice, has_step_rules_anywhere};
pub(crate) use layout::{CellLayout, PITCH, WINDOW};
pub(crate) use link::Link;
pub(crate) use masked::Masked;
pub(crate) use pinned::Pinned;
pub(crate) use rules::{
    cost_or_wall, has_step_rules, leads_off_map, portals_from, portals_into, step_from, touches,
    visit_steps_from, visit_steps_into, walk_cost,
};
pub(crate) use target::{Target, steps_to_edge};
pub(crate) use tile_grid::{TileGrid, write_costs};
pub(crate) use tiles::{CostTable, Packed, Seen, Tiles};
