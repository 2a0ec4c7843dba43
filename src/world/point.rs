use core::{fmt, ops};

/// A place, a size or a direction in the game's own units.
///
/// Calls take `impl Into<Point>`, so a tuple or an array will do, and so will a `Vec2` with the
/// `glam` feature. It converts back into all three.
///
/// ```
/// use gridnav::world::Point;
///
/// let mut point = Point::new(2.0, 1.0) - Point::new(1.0, 1.0);
/// point += Point::from((0.25, -1.0)) * 2.0;
/// assert_eq!(<[f32; 2]>::from(point), [1.5, -2.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "Vec2")]
pub struct Point {
    /// Along the rows.
    pub x: f32,
    /// Along the columns.
    pub y: f32,
}

impl Point {
    /// The point with these coordinates.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// Sums are worked in `f64` and rounded once, so they neither overflow nor drift.
    #[inline]
    pub(crate) fn widened(self) -> [f64; 2] {
        [self.x.into(), self.y.into()]
    }

    #[inline]
    pub(crate) fn narrowed([x, y]: [f64; 2]) -> Self {
        Self::new(x as f32, y as f32)
    }
}

impl ops::Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<(f32, f32)> for Point {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<[f32; 2]> for Point {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (f32, f32) {
    #[inline]
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl From<Point> for [f32; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// The format's width and precision apply to each coordinate.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}
