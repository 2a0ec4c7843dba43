//! Plain values that every other layer shares.

mod bounds;
mod cost;
mod error;
mod path;
mod pos;

pub use bounds::Bounds;
pub use cost::Cost;
pub use error::{Error, NoPath};
pub use path::Path;
pub use pos::Pos;
