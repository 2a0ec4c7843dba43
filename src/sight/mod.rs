//! Straight lines over a grid: sight and path smoothing.
//!
//! Lines join the centres of cells, and are traced in exact integer arithmetic.

mod line;
mod visibility;
mod waypoints;

pub use visibility::line_of_sight;
pub use waypoints::Waypoint;
