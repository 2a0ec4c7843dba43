use crate::values::Pos;
use core::fmt;

/// Why a [`Board`](super::Board) refuses an edit. The board is exactly as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// This cell is not on the board.
    OffMap(Pos),
    /// A wall would replace this destination.
    Destination(Pos),
    /// A wall would land on this cell, which was passed to [`protect`](super::Board::protect).
    Protected(Pos),
    /// This protected cell, and perhaps others, would lose its way to every destination.
    CutsOff(Pos),
    /// The board would be left without a destination.
    LastDestination,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMap(pos) => write!(f, "{pos} is off the board"),
            Self::Destination(pos) => write!(f, "a wall cannot replace the destination at {pos}"),
            Self::Protected(pos) => write!(f, "a wall cannot go on the protected cell {pos}"),
            Self::CutsOff(pos) => write!(f, "{pos} would be cut off from every destination"),
            Self::LastDestination => f.write_str("the last destination cannot be removed"),
        }
    }
}

impl core::error::Error for Refusal {}
