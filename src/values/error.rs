use super::{Bounds, Pos};
use core::fmt;

/// Input that was refused. The call that returns it has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// A grid needs at least one column and one row.
    EmptyGrid {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// More than [`Bounds::MAX_CELLS`] cells.
    TooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The last column or row would not fit in an `i32`.
    OriginTooFar {
        /// The origin asked for.
        origin: Pos,
        /// The grid's width.
        width: u32,
        /// The grid's height.
        height: u32,
    },
    /// The slice does not hold one cost for each cell.
    WrongLength {
        /// Width times height.
        expected: usize,
        /// The slice's length.
        actual: usize,
    },
    /// A position lies outside the grid.
    OffMap {
        /// The position.
        pos: Pos,
        /// The grid's bounds.
        bounds: Bounds,
    },
    /// A value, or a combination of features, that has no right answer. The text says why.
    Invalid(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EmptyGrid { width, height } => {
                write!(f, "a {width} x {height} grid has no cells")
            }
            Self::TooLarge { width, height } => {
                let limit = Bounds::MAX_CELLS;
                write!(f, "a {width} x {height} grid is over the limit of {limit} cells")
            }
            Self::OriginTooFar { origin, width, height } => {
                write!(f, "a {width} x {height} grid from {origin} runs past the end of i32")
            }
            Self::WrongLength { expected, actual } => {
                write!(f, "the grid has {expected} cells, but {actual} costs were given")
            }
            Self::OffMap { pos, bounds } => write!(f, "{pos} is off the map ({bounds})"),
            Self::Invalid(reason) => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoPath {
    /// This start or goal lies outside the grid.
    OffMap(Pos),
    /// The goal is a wall. To walk up to it, use [`Target::NextTo`](crate::Target::NextTo).
    GoalBlocked,
    /// A complete search found that no path exists.
    Unreachable,
    /// The search met its limit on cost or work. A path may still exist.
    OverBudget,
    /// A walk that looks only a little way ahead cannot go on. A path may still exist.
    Stuck,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMap(pos) => write!(f, "no path: {pos} is off the map"),
            Self::GoalBlocked => f.write_str("no path: the goal is a wall"),
            Self::Unreachable => f.write_str("no path: the goal cannot be reached from the start"),
            Self::OverBudget => f.write_str("no path found within the budget"),
            Self::Stuck => f.write_str("the walk is stuck, though a path may exist"),
        }
    }
}

impl core::error::Error for NoPath {}
