use super::{Error, Pos};
use alloc::vec::Vec;
use core::fmt;

/// The rectangle of cells that a grid covers: never empty, and at most [`Bounds::MAX_CELLS`].
///
/// ```
/// use gridnav::Bounds;
///
/// let bounds = Bounds::new(4, 3)?.with_origin((-2, -1))?;
/// assert!(bounds.contains((1, 1)) && !bounds.contains((2, 1)));
/// assert_eq!(bounds.index_of((-2, 0)), Some(4));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    origin: Pos,
    width: u32,
    height: u32,
}

impl Bounds {
    /// The most cells that a grid may hold, in any shape.
    pub const MAX_CELLS: usize = 1 << 28;

    /// Contains nothing. Stands in for the map of a field that has not been built.
    pub(crate) const NONE: Self = Self { origin: Pos::new(0, 0), width: 0, height: 0 };

    /// `width` columns and `height` rows, starting at (0, 0).
    ///
    /// # Errors
    /// [`Error::EmptyGrid`] or [`Error::TooLarge`].
    pub const fn new(width: u32, height: u32) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            Err(Error::EmptyGrid { width, height })
        } else if width as u64 * height as u64 > Self::MAX_CELLS as u64 {
            Err(Error::TooLarge { width, height })
        } else {
            Ok(Self { origin: Pos::new(0, 0), width, height })
        }
    }

    /// The same size, with its top left cell at `origin`.
    ///
    /// # Errors
    /// [`Error::OriginTooFar`] if the last column or row would not fit in an `i32`.
    pub fn with_origin(self, origin: impl Into<Pos>) -> Result<Self, Error> {
        let origin = origin.into();
        match origin.offset((self.width as i32 - 1, self.height as i32 - 1)) {
            Some(_) => Ok(Self { origin, ..self }),
            None => Err(Error::OriginTooFar { origin, width: self.width, height: self.height }),
        }
    }

    /// The top left cell.
    #[inline]
    #[must_use]
    pub const fn origin(self) -> Pos {
        self.origin
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Width times height.
    #[inline]
    #[must_use]
    pub const fn cell_count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `pos` is on the map.
    #[inline]
    #[must_use]
    pub fn contains(self, pos: impl Into<Pos>) -> bool {
        self.relative(pos.into()).is_some()
    }

    /// Where `pos` falls in a row-major array of the cells, or `None` off the map.
    #[inline]
    #[must_use]
    pub fn index_of(self, pos: impl Into<Pos>) -> Option<usize> {
        self.relative(pos.into()).map(|(column, row)| row * self.width as usize + column)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height as i32).flat_map(move |row| {
            (0..self.width as i32)
                .map(move |column| Pos::new(self.origin.x + column, self.origin.y + row))
        })
    }

    /// Fills `values` with one for each cell, row by row.
    #[inline]
    pub(crate) fn collect_into<T>(self, values: &mut Vec<T>, mut value: impl FnMut(Pos) -> T) {
        let Pos { x, y } = self.origin;
        values.clear();
        values.reserve_exact(self.cell_count());
        for row in 0..self.height as i32 {
            values
                .extend((0..self.width as i32).map(|column| value(Pos::new(x + column, y + row))));
        }
    }

    /// Column and row counted from the origin. A cell before the origin wraps to beyond the size.
    #[inline]
    pub(crate) fn relative(self, pos: Pos) -> Option<(usize, usize)> {
        let column = pos.x.wrapping_sub(self.origin.x) as u32;
        let row = pos.y.wrapping_sub(self.origin.y) as u32;
        (column < self.width && row < self.height).then_some((column as usize, row as usize))
    }

    /// [`Self::index_of`] for a cell that is known to be on the map.
    #[inline(always)]
    pub(crate) fn index_within(self, pos: Pos) -> usize {
        let (column, row) = (pos.x.wrapping_sub(self.origin.x), pos.y.wrapping_sub(self.origin.y));
        (row as u32).wrapping_mul(self.width).wrapping_add(column as u32) as usize
    }

    /// How many columns and how many rows lie between a cell on the map and the nearer side.
    #[inline]
    pub(crate) fn margins(self, pos: Pos) -> (u32, u32) {
        let (column, row) = self.relative(pos).map_or((0, 0), |(x, y)| (x as u32, y as u32));
        (column.min(self.width - 1 - column), row.min(self.height - 1 - row))
    }

    /// The cells that are not in the first or last row or column, which may be none.
    #[inline]
    pub(crate) fn without_rim(self) -> Self {
        let origin = Pos::new(self.origin.x.wrapping_add(1), self.origin.y.wrapping_add(1));
        Self { origin, width: self.width.saturating_sub(2), height: self.height.saturating_sub(2) }
    }

    /// The inverse of [`Self::index_of`].
    #[inline]
    pub(crate) fn pos_at(self, index: usize) -> Pos {
        let (column, row) = (index as u32 % self.width, index as u32 / self.width);
        Pos::new(self.origin.x + column as i32, self.origin.y + row as i32)
    }

    /// `pos` itself, or the error that says it is off the map.
    #[inline]
    pub(crate) fn check(self, pos: Pos) -> Result<Pos, Error> {
        if self.contains(pos) { Ok(pos) } else { Err(Error::OffMap { pos, bounds: self }) }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} cells from {}", self.width, self.height, self.origin)
    }
}
