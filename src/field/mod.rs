//! Flow fields: the way to the nearest goal from every cell at once.

mod any_grid;
mod arrows;
mod breadth_first;
mod checkerboard;
mod engines;
mod flow_field;
mod forget;
mod goals;
mod reading;
mod ties;
mod tile_field;

pub use flow_field::FlowField;
pub use goals::Goal;
pub use reading::Flow;
pub use ties::TieBreak;
