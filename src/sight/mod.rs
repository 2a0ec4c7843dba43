//! Straight lines over a grid: sight and path smoothing.
//!
//! Lines join the centres of cells, and are traced in exact integer arithmetic. See also
//! [`Path::turning_points`](crate::Path::turning_points) and
//! [`Path::smoothed`](crate::Path::smoothed).

mod line;
mod visibility;
mod waypoints;

pub use visibility::line_of_sight;
pub use waypoints::Waypoint;
