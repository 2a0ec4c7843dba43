//! Connected regions: whether one cell can reach another, without a search.

mod labels;
mod masked;
mod race;
mod snapshot;

pub use snapshot::Regions;

pub(crate) use masked::Masked;
