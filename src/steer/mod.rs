//! Steppers that look only a little way ahead.

mod greedy;
mod lap;
mod rays;
mod window;

pub use rays::{Ray, rays};

pub(crate) use greedy::{circles, greedy_step};
pub(crate) use lap::Lap;
