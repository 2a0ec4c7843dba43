//! Gathers rows of cells into a rectangle, whatever the format of a row.

use super::tokens::{Fault, byte, characters, fields, is_gap};
use crate::grid::TileGrid;
use crate::topology::Tiling;
use crate::values::Bounds;
use alloc::{format, string::String, vec::Vec};

/// The cells read so far. Memory follows the text, never a size that the text claims.
#[derive(Default)]
pub(super) struct Rows {
    costs: Vec<u8>,
    width: Option<usize>,
    height: usize,
    stated_height: Option<usize>,
}

impl Rows {
    /// Rows that must come to the size that a header states.
    pub(super) fn sized(size: Bounds) -> Self {
        let (width, height) = (size.width() as usize, size.height() as usize);
        Self { width: Some(width), stated_height: Some(height), ..Self::default() }
    }

    /// Passes each of the `rows` of `text` to `add`.
    pub(super) fn read<'a>(
        mut self,
        tiling: Tiling,
        text: &'a str,
        rows: impl Iterator<Item = &'a str>,
        add: impl Fn(&mut Self, &'a str) -> Result<(), Fault<'a>>,
    ) -> Result<TileGrid, Fault<'a>> {
        for row in rows {
            if self.stated_height == Some(self.height) {
                let cause = format!("the header promises only {} rows", self.height);
                return Err(Fault::new(row, cause));
            }
            add(&mut self, row)?;
        }
        let end = |cause: &str| Fault::after(text.trim_end(), cause);
        if let Some(stated) = self.stated_height.filter(|&stated| stated != self.height) {
            return Err(end(&format!("the map ends after {} of {stated} rows", self.height)));
        }
        let width = self.width.ok_or_else(|| end("there are no rows of cells"))?;
        TileGrid::from_costs(width as u32, self.height as u32, tiling, &self.costs)
            .map_err(|error| Fault::after(text, error))
    }

    /// A row of one character per cell. Spaces that the legend does not name are skipped.
    pub(super) fn add_symbols<'a>(
        &mut self,
        row: &'a str,
        legend: &[(char, u8)],
    ) -> Result<(), Fault<'a>> {
        // Spaces between all the cells are layout. Between only some, they may be meant as floor.
        let is_gap =
            |symbol: char| symbol.is_whitespace() && legend.iter().all(|entry| entry.0 != symbol);
        let (cells, mut groups) = (row.trim_matches(is_gap), row.split(is_gap));
        if let Some(gap) = cells.find(is_gap)
            && groups.any(|group| group.chars().nth(1).is_some())
        {
            let cause = "only some cells have a space between them; give spaces a cost in a legend, or remove them";
            return Err(Fault::new(&cells[gap..], cause));
        }
        let cells = characters(row).zip(row.chars()).filter_map(|(token, symbol)| {
            let cost = legend.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
            (cost.is_some() || !symbol.is_whitespace()).then_some((token, cost))
        });
        self.add(row, cells, || {
            format!("one of {:?}", legend.iter().map(|entry| entry.0).collect::<String>())
        })
    }

    /// A row of separated costs.
    pub(super) fn add_costs<'a>(&mut self, row: &'a str) -> Result<(), Fault<'a>> {
        let cells = fields(row).map(|field| (field, byte(field)));
        self.add(row, cells, || "a whole number from 0 to 255".into())
    }

    /// A row of 0 for open and 1 for blocked, either all separated or all run together.
    pub(super) fn add_bits<'a>(&mut self, row: &'a str) -> Result<(), Fault<'a>> {
        let cell = |token: &'a str| {
            // "001" among separated cells is a whole row on the wrong line, not the number 1.
            let bit = byte(token).filter(|_| token.len() == 1 || token.contains(['.', 'e', 'E']));
            (token, bit.and_then(|bit| 1_u8.checked_sub(bit)))
        };
        if row.contains(is_gap) {
            self.add(row, fields(row).map(cell), || "0 or 1".into())
        } else {
            self.add(row, characters(row).map(cell), || "0 or 1".into())
        }
    }

    fn add<'a>(
        &mut self,
        row: &'a str,
        cells: impl Iterator<Item = (&'a str, Option<u8>)>,
        expected: impl Fn() -> String,
    ) -> Result<(), Fault<'a>> {
        let mut count = 0;
        for (token, cost) in cells {
            let cost = cost.ok_or_else(|| Fault::expected(expected(), token))?;
            if self.width == Some(count) {
                return Err(Fault::new(token, format!("this row has more than {count} cells")));
            }
            if self.costs.len() == Bounds::MAX_CELLS {
                let cause = format!("the map is over the limit of {} cells", Bounds::MAX_CELLS);
                return Err(Fault::new(token, cause));
            }
            self.costs.push(cost);
            count += 1;
        }
        let width = *self.width.get_or_insert(count);
        if count < width {
            return Err(Fault::after(row, format!("this row ends after {count} of {width} cells")));
        }
        self.height += 1;
        Ok(())
    }
}
