//! The saved form of each type, behind the `serde` feature.
