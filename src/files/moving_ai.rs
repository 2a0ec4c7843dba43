//! The `.map` files of the Moving AI benchmarks.

use super::rows::Rows;
use super::tokens::{Fault, filled_lines, is_gap, number};
use crate::grid::TileGrid;
use crate::topology::Tiling;
use crate::values::Bounds;
use alloc::format;

/// Ground and swamp are open; the void, trees and water are walls.
pub(super) const LEGEND: &[(char, u8)] =
    &[('.', 1), ('@', 0), ('T', 0), ('G', 1), ('S', 1), ('O', 0), ('W', 0)];

pub(super) fn read(tiling: Tiling, text: &str) -> Result<TileGrid, Fault<'_>> {
    let mut lines = filled_lines(text, str::trim);
    let size = read_header(text, &mut lines)?;
    Rows::sized(size).read(tiling, text, lines, |rows, row| rows.add_symbols(row, LEGEND))
}

/// Reads up to and including the line `map`.
fn read_header<'a>(
    text: &'a str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Bounds, Fault<'a>> {
    let (mut width, mut height, mut size) = (None, None, None);
    for line in lines {
        let (key, value) = line.split_at(line.find(is_gap).unwrap_or(line.len()));
        let value = value.trim_matches(is_gap);
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        if is("map") && value.is_empty() {
            let missing = if width.is_none() { "width" } else { "height" };
            return size.ok_or_else(|| Fault::new(key, format!("the header gives no {missing}")));
        } else if is("width") || is("height") {
            let side = if is("width") { &mut width } else { &mut height };
            if side.replace(number(value, "a number of cells, at most 268435456")?).is_some() {
                return Err(Fault::new(key, format!("the header gives the {key} twice")));
            }
            let bounds = width.zip(height).map(|(width, height)| Bounds::new(width, height));
            size = bounds.transpose().map_err(|error| Fault::new(value, error))?;
        } else if !is("type") {
            return Err(Fault::expected("a header line: type, height, width or map", line));
        }
    }
    Err(Fault::after(text.trim_end(), "the header ends before the line \"map\""))
}
