//! Questions about one unit: the way to a target, and how far it can go.

mod best_first;
mod estimate;
mod pathfinder;
mod probe;
mod query;
mod range;

pub use pathfinder::Pathfinder;
pub use query::{Query, Target};
pub use range::MovementRange;
