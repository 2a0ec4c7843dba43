//! Navigators: interchangeable ways to choose a unit's next step.
//!
//! | [`Navigator`] | Arrives if there is a way | Cheapest way | Work |
//! |---|---|---|---|
//! | [`AStar`] | yes | yes | one search for each plan |
//! | [`SharedField`] | yes | yes | one field for each target |
//! | [`BestFirst`] | yes, within its cap | no | one greedy search for each plan |
//! | [`Greedy`] | no | no | a look at each neighbour, every step |
//! | [`RayScoring`] | no | no | a ray in each direction, every step |

mod greedy;
mod kept_target;
mod navigator;
mod plan;
mod ray_scoring;
mod searchers;
mod shared_field;
mod workspace;

pub use crate::steer::{Ray, rays};
pub use greedy::Greedy;
pub use navigator::Navigator;
pub use ray_scoring::RayScoring;
pub use searchers::{AStar, BestFirst};
pub use shared_field::SharedField;
pub use workspace::Workspace;

pub(crate) use kept_target::KeptTarget;
pub(crate) use plan::Plan;
