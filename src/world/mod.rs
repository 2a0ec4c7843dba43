//! World space: points, and units that move between cell centres.

mod follower;
#[cfg(feature = "glam")]
mod glam;
mod layout;
mod point;

pub use follower::Follower;
pub use layout::Layout;
pub use point::Point;

#[cfg(feature = "serde")]
pub(crate) use follower::Leg;
