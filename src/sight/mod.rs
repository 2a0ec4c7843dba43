//! Straight lines over a grid: sight and path smoothing.
