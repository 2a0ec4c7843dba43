//! Machinery that searches and fields share.

mod net;
mod queue;

pub(crate) use net::{Distance, GridNet, Net};
pub(crate) use queue::Queue;
