//! World space: points, and units that move between cell centres.

#[cfg(feature = "glam")]
mod glam;
mod layout;
mod point;

pub use layout::Layout;
pub use point::Point;
