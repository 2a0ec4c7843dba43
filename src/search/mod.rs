//! Beyond a [`Pathfinder`]'s paths: how far a unit can go, what it can reach, and what it can see.

mod aimed_wave;
mod beeline;
mod best_first;
mod estimate;
mod jump;
mod legs;
mod nearby;
pub(crate) mod pathfinder;
mod probe;
pub(crate) mod query;
mod range;
mod shortcuts;
mod shortest;
mod unrolled;

pub use crate::regions::Regions;
pub use crate::sight::{Waypoint, line_of_sight};
pub use range::MovementRange;

pub(crate) use pathfinder::Pathfinder;
pub(crate) use query::Query;
