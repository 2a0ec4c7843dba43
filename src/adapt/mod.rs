//! Grids that wrap a grid and change its rules.
