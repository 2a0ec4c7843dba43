//! Maps as text.
