use super::Point;
use super::vector::Vector;
use crate::grid::TileGrid;
use crate::topology::{Hex, Tiling};
use crate::values::{Bounds, Error, Pos};

/// A regular hexagon's width between two corners, over its width between two sides: 2/√3.
const HEX_ASPECT: f32 = 1.154_700_5;
/// Rows of pointy-top hexes interlock, so they are this share of a cell's height apart.
const HEX_PITCH: f64 = 0.75;

/// Corners, in cell sizes from the centre.
const SQUARE_CORNERS: &[Vector] = &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
const POINTY_CORNERS: &[Vector] =
    &[[-0.5, -0.25], [0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25]];
const FLAT_CORNERS: &[Vector] =
    &[[-0.25, -0.5], [0.25, -0.5], [0.5, 0.0], [0.25, 0.5], [-0.25, 0.5], [-0.5, 0.0]];

/// Where the cells lie in the game's world: their size, an origin, and which way y points.
///
/// The origin is the top left corner of the box round a map that starts at cell (0, 0). A cell's
/// centre converts back to that cell within two million cells of the world's zero, beyond which
/// an `f32` is too coarse.
///
/// ```
/// use gridnav::{Pos, Square, world::{Layout, Point}};
///
/// let layout = Layout::new(Square::Four, 16.0)?;
/// assert_eq!(layout.centre((2, 0)), Point::new(40.0, 8.0));
/// assert_eq!(layout.cell_at((-1.0, 20.0)), Some(Pos::new(-1, 1)));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub(crate) tiling: Tiling,
    /// The box round one cell; finite and above zero.
    pub(crate) cell_size: Point,
    /// Finite.
    pub(crate) origin: Point,
    pub(crate) y_up: bool,
}

impl Layout {
    /// Regular cells whose centres are `spacing` apart across a side: a square's width, or a
    /// hexagon's from side to side. The origin is (0, 0), and rows run towards +y.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless `spacing` is finite and above zero.
    pub fn new(tiling: impl Into<Tiling>, spacing: f32) -> Result<Self, Error> {
        let tiling = tiling.into();
        let size = match tiling {
            Tiling::Square(_) => (spacing, spacing),
            Tiling::Hex(hex) if hex.is_flat() => (spacing * HEX_ASPECT, spacing),
            Tiling::Hex(_) => (spacing, spacing * HEX_ASPECT),
        };
        Self::stretched(tiling, size)
    }

    /// Cells that each fill a box of this width and height, such as a tile's sprite.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless both are finite and above zero.
    pub fn stretched(
        tiling: impl Into<Tiling>,
        cell_size: impl Into<Point>,
    ) -> Result<Self, Error> {
        let cell_size = cell_size.into();
        if !(cell_size.is_finite() && cell_size.x > 0.0 && cell_size.y > 0.0) {
            return Err(Error::Invalid("a cell's size must be finite and above zero"));
        }
        Ok(Self { tiling: tiling.into(), cell_size, origin: Point::default(), y_up: false })
    }

    /// The same cells, moved so that the map's top left corner is at `origin`.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is finite.
    pub fn with_origin(self, origin: impl Into<Point>) -> Result<Self, Error> {
        let origin = origin.into();
        if !origin.is_finite() {
            return Err(Error::Invalid("a layout's origin must be finite"));
        }
        Ok(Self { origin, ..self })
    }

    /// For a world whose y points up the screen: rows run towards −y, so row 0 stays at the top.
    #[must_use]
    pub fn with_y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// The shape of the cells.
    #[must_use]
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The width and height of the box round one cell.
    #[must_use]
    pub fn cell_size(&self) -> Point {
        self.cell_size
    }

    /// The middle of a cell.
    #[inline]
    #[must_use]
    #[doc(alias = "center", alias = "cell_to_world")]
    pub fn centre(&self, pos: impl Into<Pos>) -> Point {
        Point::narrowed(self.to_world(self.local_centre(pos.into())))
    }

    /// A cell's four or six corners, clockwise on the screen from the upper left.
    pub fn corners(
        &self,
        pos: impl Into<Pos>,
    ) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        let (layout, [x, y]) = (*self, self.local_centre(pos.into()));
        let corners = match self.tiling {
            Tiling::Square(_) => SQUARE_CORNERS,
            Tiling::Hex(hex) if hex.is_flat() => FLAT_CORNERS,
            Tiling::Hex(_) => POINTY_CORNERS,
        };
        corners.iter().map(move |[dx, dy]| Point::narrowed(layout.to_world([x + dx, y + dy])))
    }

    /// The cell that holds a point, on any map or none. A point on a border belongs to the later
    /// row or column. `None` for NaN, and past the ends of `i32`.
    #[inline]
    #[must_use]
    #[doc(alias = "world_to_cell", alias = "pick")]
    pub fn cell_at(&self, point: impl Into<Point>) -> Option<Pos> {
        self.local_cell(self.to_local(point.into().widened()))
    }

    /// A map of a scene: `probe` is given each cell's centre, row by row, and returns its cost.
    ///
    /// ```
    /// use gridnav::{Bounds, Square, world::Layout};
    ///
    /// let layout = Layout::new(Square::Eight, 10.0)?;
    /// let grid = layout.bake(Bounds::new(4, 1)?, |point| u8::from(point.x < 30.0));
    /// assert_eq!(grid.to_costs(), [1, 1, 1, 0]);
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[must_use]
    pub fn bake(&self, bounds: Bounds, mut probe: impl FnMut(Point) -> u8) -> TileGrid {
        TileGrid::from_fn(bounds, self.tiling, |pos| probe(self.centre(pos)))
    }

    /// What turns local coordinates, which count cell sizes with y downwards, into world ones.
    #[inline]
    pub(super) fn scale(&self) -> Vector {
        let [width, height] = self.cell_size.widened();
        [width, if self.y_up { -height } else { height }]
    }

    #[inline]
    pub(super) fn to_world(self, [x, y]: Vector) -> Vector {
        let (origin, scale) = (self.origin.widened(), self.scale());
        [origin[0] + x * scale[0], origin[1] + y * scale[1]]
    }

    #[inline]
    pub(super) fn to_local(self, [x, y]: Vector) -> Vector {
        let (origin, scale) = (self.origin.widened(), self.scale());
        [(x - origin[0]) / scale[0], (y - origin[1]) / scale[1]]
    }

    #[inline]
    pub(super) fn local_centre(&self, pos: Pos) -> Vector {
        let Tiling::Hex(hex) = self.tiling else {
            return [f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5];
        };
        let Pos { x, y } = hex.pointy(pos);
        pointy(hex, [f64::from(x) + shift(hex, y) + 0.5, f64::from(y) * HEX_PITCH + 0.5])
    }

    #[inline]
    pub(super) fn local_cell(&self, local: Vector) -> Option<Pos> {
        let Tiling::Hex(hex) = self.tiling else {
            return Some(Pos::new(floor(local[0])?, floor(local[1])?));
        };
        let [x, y] = pointy(hex, local);
        let mut row = floor(y / HEX_PITCH)?;
        // Beside the tip of a hex lie the two hexes of the row above.
        let across = x - shift(hex, row);
        let off_centre = (across - f64::from(floor(across)?) - 0.5).abs();
        if y - f64::from(row) * HEX_PITCH < off_centre / 2.0 {
            row = row.checked_sub(1)?;
        }
        Some(hex.pointy(Pos::new(floor(x - shift(hex, row))?, row)))
    }
}

/// Mirrors a flat-top place into the pointy-top frame, and back.
#[inline]
pub(super) fn pointy(hex: Hex, [x, y]: Vector) -> Vector {
    if hex.is_flat() { [y, x] } else { [x, y] }
}

/// How far along a row of the pointy-top frame is shifted.
#[inline]
fn shift(hex: Hex, row: i32) -> f64 {
    0.5 * f64::from(u8::from(hex.is_shifted(Pos::new(row, row))))
}

/// Rounds down; `None` for NaN and outside `i32`.
#[inline]
fn floor(value: f64) -> Option<i32> {
    let towards_zero = value as i32;
    let fits = (f64::from(i32::MIN)..f64::from(i32::MAX) + 1.0).contains(&value);
    fits.then(|| towards_zero - i32::from(f64::from(towards_zero) > value))
}
