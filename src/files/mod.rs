//! Maps as text, and pictures of them.
//!
//! A [`Format`] reads and writes a map, a [`Scenario`] is a benchmark query with its published
//! answer, and a [`Picture`] draws a map with its paths and arrows. Nothing here opens a file:
//! pass in a `&str`, from `std::fs::read_to_string` or `include_str!`.

#[cfg(feature = "svg")]
mod drawing;
mod error;
mod format;
mod moving_ai;
#[cfg(feature = "svg")]
mod palette;
mod picture;
mod rows;
mod scenario;
mod tokens;

pub use error::ParseError;
pub use format::Format;
pub use picture::Picture;
pub use scenario::Scenario;
