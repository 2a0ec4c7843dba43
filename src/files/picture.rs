use super::format::{ASCII, symbol_for};
use crate::field::{Flow, FlowField};
use crate::grid::{Grid, TileGrid};
use crate::topology::{Hex, Tiling, Topology, neighbours};
use crate::values::Pos;
use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt::{self, Write};

/// Any grid, with paths, arrows and labels on it. Print it, or with the feature `svg` call `to_svg`.
///
/// ```
/// use gridnav::{FlowField, Pathfinder, Square, TileGrid, files::Picture};
///
/// let grid = TileGrid::from_ascii(Square::Four, ".#.5\n....")?;
/// let path = Pathfinder::new().find(&grid, (0, 0), (2, 0))?.clone();
/// assert_eq!(Picture::new(&grid).path(&path).to_string(), "S # G 5\n* * * .");
///
/// let field = FlowField::new(&grid, [(2, 0)])?;
/// assert_eq!(Picture::new(&grid).arrows(&field).to_string(), "↓ # G ←\n→ → ↑ ←");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// As text, cells are as in [`Format::Ascii`](super::Format::Ascii), with `+` for a cost above 9
/// and `@` for a step through a portal. Rows of pointy-top hexes are shifted; columns of flat-top
/// ones are not. Whatever lies off the map is left out.
#[must_use]
#[doc(alias = "draw", alias = "render", alias = "print")]
pub struct Picture<'a, G: ?Sized> {
    pub(super) grid: &'a G,
    pub(super) paths: Vec<&'a [Pos]>,
    pub(super) arrows: Option<&'a FlowField>,
    #[cfg(feature = "svg")]
    pub(super) heat: Option<&'a FlowField>,
    pub(super) labels: Vec<(Pos, &'a str)>,
}

impl<'a, G: Grid + ?Sized> Picture<'a, G> {
    /// The bare map.
    pub fn new(grid: &'a G) -> Self {
        Self {
            grid,
            paths: Vec::new(),
            arrows: None,
            #[cfg(feature = "svg")]
            heat: None,
            labels: Vec::new(),
        }
    }

    /// Adds a [`Path`](crate::Path), or any list of cells.
    pub fn path(mut self, cells: &'a (impl AsRef<[Pos]> + ?Sized)) -> Self {
        self.paths.push(cells.as_ref());
        self
    }

    /// Shows a field's arrows on the open cells, and where they end.
    pub fn arrows(self, field: &'a FlowField) -> Self {
        Self { arrows: Some(field), ..self }
    }

    /// Writes on a cell. A printed picture has room for the first character only.
    pub fn label(mut self, pos: impl Into<Pos>, text: &'a str) -> Self {
        self.labels.push((pos.into(), text));
        self
    }

    /// The shape of the cells. A topology of the user's own is drawn on squares.
    pub(super) fn tiling(&self) -> Tiling {
        self.grid.topology().builtin().map(|builtin| builtin.tiling).unwrap_or_default()
    }

    /// What the field tells a unit on an open cell.
    pub(super) fn flow(&self, pos: Pos) -> Option<Flow> {
        self.arrows.filter(|_| self.grid.cost(pos) != 0).map(|field| field.flow(pos))
    }

    /// Where a step would land if the map had no seams, or `None` if `to` is no neighbour.
    pub(super) fn unwrapped(&self, from: Pos, to: Pos) -> Option<Pos> {
        let topology = self.grid.topology();
        let (direction, _) = neighbours(topology, from).find(|&(_, other)| other == to)?;
        topology.builtin().map_or(Some(to), |builtin| builtin.tiling.neighbour(from, direction))
    }

    fn arrow(&self, from: Pos, to: Pos) -> char {
        let Some(to) = self.unwrapped(from, to) else { return '@' };
        // Counted in half cells, a hex's neighbours lie the way they look.
        let place = |pos: Pos| {
            let (x, y) = (2 * i64::from(pos.x), 2 * i64::from(pos.y));
            match self.tiling() {
                Tiling::Hex(hex) if hex.is_shifted(pos) && hex.is_flat() => [x, y + 1],
                Tiling::Hex(hex) if hex.is_shifted(pos) => [x + 1, y],
                _ => [x, y],
            }
        };
        let [column, row] = [0, 1].map(|axis| (place(to)[axis] - place(from)[axis]).signum() + 1);
        [['↖', '↑', '↗'], ['←', '@', '→'], ['↙', '↓', '↘']][row as usize][column as usize]
    }

    /// The characters of paths and labels, which hide what lies under them.
    fn marks(&self) -> BTreeMap<Pos, char> {
        let mut marks = BTreeMap::new();
        marks.extend(self.paths.iter().copied().flatten().map(|&pos| (pos, '*')));
        for cells in &self.paths {
            marks.extend(cells.first().map(|&start| (start, 'S')));
            marks.extend(cells.last().map(|&goal| (goal, 'G')));
        }
        let initial = |text: &str| text.chars().find(|c| !c.is_control());
        marks.extend(self.labels.iter().filter_map(|&(pos, text)| Some((pos, initial(text)?))));
        marks
    }
}

impl<G: Grid + ?Sized> fmt::Display for Picture<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bounds, marks) = (self.grid.bounds(), self.marks());
        for pos in bounds.cells() {
            let starts_row = pos.x == bounds.origin().x;
            if starts_row && pos != bounds.origin() {
                f.write_char('\n')?;
            }
            let indented = |hex: Hex| !hex.is_flat() && hex.is_shifted(pos);
            if !starts_row || matches!(self.tiling(), Tiling::Hex(hex) if indented(hex)) {
                f.write_char(' ')?;
            }
            f.write_char(match (marks.get(&pos), self.flow(pos)) {
                (Some(&mark), _) => mark,
                (None, Some(Flow::To(next))) => self.arrow(pos, next),
                (None, Some(Flow::Arrived)) => 'G',
                (None, _) => symbol_for(ASCII, self.grid.cost(pos)).unwrap_or('+'),
            })?;
        }
        Ok(())
    }
}

impl<G: ?Sized> Clone for Picture<'_, G> {
    fn clone(&self) -> Self {
        Self { paths: self.paths.clone(), labels: self.labels.clone(), ..*self }
    }
}

impl<G: Grid + ?Sized> fmt::Debug for Picture<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("bounds", &self.grid.bounds()).finish_non_exhaustive()
    }
}

/// The map as a bare [`Picture`].
impl<T: Topology> fmt::Display for TileGrid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Picture::new(self), f)
    }
}
