use super::{Builtin, Corner, Direction, Square, Tiling, Topology};
use crate::values::{Bounds, Cost, Error, Pos};

/// Which sides of a map join up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Left and right: a cylinder, as in most world maps.
    X,
    /// Top and bottom.
    Y,
    /// All four: a torus.
    Both,
}

/// A built-in topology whose sides join up. A joined side is not an edge of the map.
///
/// [`TileGrid::wrapped`](crate::TileGrid::wrapped) makes one for you. For a grid of your own,
/// pass [`Wrapped::new`] the grid's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Torus")]
pub struct Wrapped {
    pub(crate) tiling: Tiling,
    pub(crate) bounds: Bounds,
    pub(crate) wrap: Wrap,
}

impl Wrapped {
    /// Joins the sides of `bounds`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if shifted hex rows or columns would not line up across the seam, or
    /// the map is within its own size of the ends of `i32`.
    pub fn new(tiling: impl Into<Tiling>, bounds: Bounds, wrap: Wrap) -> Result<Self, Error> {
        let wrapped = Self { tiling: tiling.into(), bounds, wrap };
        let (width, height) = wrapped.period();
        if let Tiling::Hex(hex) = wrapped.tiling {
            if hex.is_flat() && width % 2 == 1 {
                return Err(Error::Invalid(
                    "to wrap these hexes in x, the column count must be even",
                ));
            }
            if !hex.is_flat() && height % 2 == 1 {
                return Err(Error::Invalid("to wrap these hexes in y, the row count must be even"));
            }
        }
        let copies = [(-width, -height), (2 * width, 2 * height)];
        if copies.iter().any(|&shift| bounds.origin().offset(shift).is_none()) {
            return Err(Error::Invalid(
                "a wrapped map must lie its own size inside the ends of i32",
            ));
        }
        Ok(wrapped)
    }

    /// The shift after which the map repeats along each axis; 0 where it does not.
    #[inline]
    pub(crate) fn period(&self) -> (i32, i32) {
        let (width, height) = (self.bounds.width() as i32, self.bounds.height() as i32);
        match self.wrap {
            Wrap::X => (width, 0),
            Wrap::Y => (0, height),
            Wrap::Both => (width, height),
        }
    }

    /// Brings a cell that lies past a seam back onto the map.
    #[inline]
    pub(crate) fn fold(&self, pos: Pos) -> Pos {
        if self.bounds.contains(pos) {
            return pos;
        }
        let fold = |at: i32, first: i32, period: i32| match period {
            0 => at,
            // Most are less than once round, which spares a division.
            _ if (first - period..first).contains(&at) => at + period,
            _ if (first + period..first + 2 * period).contains(&at) => at - period,
            _ if (first..first + period).contains(&at) => at,
            _ => first + (i64::from(at) - i64::from(first)).rem_euclid(period.into()) as i32,
        };
        let (origin, (width, height)) = (self.bounds.origin(), self.period());
        Pos::new(fold(pos.x, origin.x, width), fold(pos.y, origin.y, height))
    }

    /// `to` and its copies across the seams on the side of `from`. The nearest copy is among them.
    #[inline]
    pub(crate) fn copies(&self, from: Pos, to: Pos) -> [Pos; 4] {
        let (width, height) = self.period();
        let x = to.x.saturating_add(if to.x < from.x { width } else { -width });
        let y = to.y.saturating_add(if to.y < from.y { height } else { -height });
        [to, Pos::new(x, to.y), Pos::new(to.x, y), Pos::new(x, y)]
    }

    /// The columns and the rows between two cells, the shorter way round.
    #[inline(always)]
    fn gaps(&self, from: Pos, to: Pos) -> (u32, u32) {
        let (width, height) = self.period();
        let shorter = |gap: u32, period: i32| gap.min(gap.abs_diff(period as u32));
        (shorter(from.x.abs_diff(to.x), width), shorter(from.y.abs_diff(to.y), height))
    }

    /// The part of the plane that the map tiles within `reach` of a cell, but less than once round.
    pub(crate) fn plane_around(&self, centre: Pos, reach: u64) -> Option<Bounds> {
        let span = |centre: i32, period: i32, own: (i32, u32)| match period {
            0 => own,
            _ => {
                let reach = reach.min(period as u64 - 1) as u32;
                (centre - reach as i32, 2 * reach + 1)
            }
        };
        let (bounds, period) = (self.bounds, self.period());
        let (x, width) = span(centre.x, period.0, (bounds.origin().x, bounds.width()));
        let (y, height) = span(centre.y, period.1, (bounds.origin().y, bounds.height()));
        Bounds::new(width, height).and_then(|plane| plane.with_origin((x, y))).ok()
    }

    /// A lower bound on the length of a walk that leaves the [plane](Self::plane_around) round `from`.
    pub(crate) fn estimate_beyond(&self, plane: Bounds, from: Pos, to: Pos) -> Cost {
        let out = (plane.width() / 2 + 1, plane.height() / 2 + 1);
        let (columns, rows) = self.gaps(from, to);
        let there_and_back = |out: u32, gap: u32, period: i32| {
            // The copies of `to` lie `gap` to one side and `period - gap` to the other.
            out + out.abs_diff(gap).min(out.abs_diff(period as u32 - gap))
        };
        // No step on hexes moves further than a king's.
        let square = if let Tiling::Square(square) = self.tiling { square } else { Square::King };
        let (width, height) = self.period();
        let sideways = (width != 0).then(|| (there_and_back(out.0, columns, width), rows));
        let upright = (height != 0).then(|| (columns, there_and_back(out.1, rows, height)));
        let ways = sideways.into_iter().chain(upright);
        ways.map(|(columns, rows)| square.length_across(columns, rows)).min().unwrap_or_default()
    }

    #[inline]
    fn least<M: Ord>(&self, from: Pos, to: Pos, measure: impl Fn(Pos) -> M) -> M {
        let [same, across, down, both] = self.copies(from, to);
        let least = measure(same).min(measure(both));
        if self.wrap == Wrap::Both { least.min(measure(across)).min(measure(down)) } else { least }
    }
}

impl Topology for Wrapped {
    #[inline]
    fn direction_count(&self) -> u8 {
        self.tiling.direction_count()
    }

    #[inline]
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        self.tiling.neighbour(from, direction).map(|to| self.fold(to))
    }

    #[inline]
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        match self.tiling {
            Tiling::Square(square) => {
                let (columns, rows) = self.gaps(from, to);
                square.length_across(columns, rows)
            }
            Tiling::Hex(hex) => self.least(from, to, |copy| hex.estimate(from, copy)),
        }
    }

    #[inline]
    fn length(&self, direction: Direction) -> Cost {
        self.tiling.length(direction)
    }

    #[inline]
    fn corner(&self, from: Pos, direction: Direction) -> Option<Corner> {
        let corner = self.tiling.corner(from, direction)?;
        Some(Corner { sides: corner.sides.map(|side| self.fold(side)), ..corner })
    }

    #[inline]
    fn distance_squared(&self, from: Pos, to: Pos) -> u64 {
        match self.tiling {
            Tiling::Square(_) => {
                let (columns, rows) = self.gaps(from, to);
                u64::from(columns).pow(2).saturating_add(u64::from(rows).pow(2))
            }
            Tiling::Hex(hex) => self.least(from, to, |copy| hex.distance_squared(from, copy)),
        }
    }

    #[inline]
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin { tiling: self.tiling, wrapped: Some(*self) })
    }
}
