use super::tokens::{Fault, lines, without_bom};
use alloc::string::String;
use core::fmt;

/// Text that could not be read: where, and why.
///
/// ```
/// use gridnav::{Square, TileGrid};
///
/// let error = TileGrid::from_ascii(Square::Four, "..#\n..").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: this row ends after 2 of 3 cells");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Runs a reader, and turns the piece of `text` that it blames into a line and a column.
pub(super) fn locating<'a, T>(
    text: &'a str,
    read: impl FnOnce(&'a str) -> Result<T, Fault<'a>>,
) -> Result<T, ParseError> {
    let text = without_bom(text);
    read(text).map_err(|Fault { at, cause }| {
        let before = &text[..at.as_ptr().addr() - text.as_ptr().addr()];
        let (index, last) = lines(before).enumerate().last().unwrap_or_default();
        ParseError { line: index + 1, column: last.chars().count() + 1, cause }
    })
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl core::error::Error for ParseError {}
