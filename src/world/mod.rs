//! World space: points, and units that move between cell centres.

mod compass;
mod follower;
#[cfg(feature = "glam")]
mod glam;
mod heading;
mod layout;
mod point;
mod vector;

pub use follower::Follower;
pub use layout::Layout;
pub use point::Point;

#[cfg(feature = "serde")]
pub(crate) use follower::Leg;
