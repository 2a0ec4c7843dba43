//! A tower-defence board: a map that refuses any edit that would seal the route.

mod back_links;
mod editing;
mod links;
mod pieces;
mod protected;
mod questions;
mod refusal;
mod state;
mod tree;

pub use refusal::Refusal;
pub use state::{Board, Tile};
