//! World space: points, and units that move between cell centres.
