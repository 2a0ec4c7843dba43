//! Connected regions: whether one cell can reach another, without a search.

mod labels;
mod race;
mod snapshot;

pub use snapshot::Regions;
