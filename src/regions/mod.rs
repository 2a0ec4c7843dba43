//! Connected regions.
