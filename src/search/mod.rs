//! Questions about one unit: the way to a target, and how far it can go.

mod beeline;
mod best_first;
mod estimate;
mod jump;
mod pathfinder;
mod probe;
mod query;
mod range;
mod shortcuts;
mod sweeps;

pub use pathfinder::Pathfinder;
pub use query::{Query, Target};
pub use range::MovementRange;
