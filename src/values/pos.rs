use core::{cmp::Ordering, fmt, num::TryFromIntError};

/// A cell, named by the map's own column and row, on hex maps too. `y` grows downwards.
///
/// Most calls take `impl Into<Pos>`, so a tuple or an array will do. Positions sort row by row.
///
/// ```
/// use gridnav::Pos;
///
/// assert_eq!(Pos::from((3, -1)), Pos { x: 3, y: -1 });
/// assert_eq!(Pos::try_from((3_usize, 1)), Ok(Pos::new(3, 1)));
/// assert!(Pos::new(9, 0) < Pos::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "Cell", alias = "Coord", alias = "Point")]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    #[inline]
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// `None` past the ends of `i32`.
    #[inline]
    pub(crate) fn offset(self, (dx, dy): (i32, i32)) -> Option<Self> {
        Some(Self::new(self.x.checked_add(dx)?, self.y.checked_add(dy)?))
    }

    #[inline]
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Ord for Pos {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i32, i32)> for Pos {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Pos {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<&Pos> for Pos {
    #[inline]
    fn from(pos: &Pos) -> Self {
        *pos
    }
}

impl From<&(i32, i32)> for Pos {
    #[inline]
    fn from(pair: &(i32, i32)) -> Self {
        Self::from(*pair)
    }
}

/// For coordinates that also index arrays.
macro_rules! try_from_unsigned {
    ($($int:ty),*) => {$(
        impl TryFrom<($int, $int)> for Pos {
            type Error = TryFromIntError;
            #[inline]
            fn try_from((x, y): ($int, $int)) -> Result<Self, Self::Error> {
                Ok(Self::new(x.try_into()?, y.try_into()?))
            }
        }
    )*};
}

try_from_unsigned!(u32, usize);

impl From<Pos> for (i32, i32) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

impl From<Pos> for [i32; 2] {
    #[inline]
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
