use super::{Body, Packed, Portals};
use crate::topology::Topology;
use crate::values::{Bounds, Cost, Pos};

/// A map that every algorithm can read. [`TileGrid`](crate::TileGrid) is the fastest and
/// [`FnGrid`](crate::FnGrid) the quickest to write; three methods make your own.
///
/// A step costs the entered cell's [`cost`](Self::cost) times the step's length. The provided
/// methods add rules to steps. All of them are asked only about cells within the bounds, and must
/// give the same answers throughout a call.
///
/// ```
/// use gridnav::{Bounds, Grid, Pathfinder, Pos, Square};
///
/// struct Level {
///     bounds: Bounds,
///     rows: Vec<&'static str>,
/// }
///
/// impl Grid for Level {
///     type Topology = Square;
///     fn bounds(&self) -> Bounds {
///         self.bounds
///     }
///     fn topology(&self) -> &Square {
///         &Square::Four
///     }
///     fn cost(&self, pos: Pos) -> u8 {
///         u8::from(self.rows[pos.y as usize].as_bytes()[pos.x as usize] != b'T')
///     }
/// }
///
/// let level = Level { bounds: Bounds::new(3, 2)?, rows: vec![".T.", "..."] };
/// assert_eq!(Pathfinder::new().find(&level, (0, 0), (2, 0))?.cost().to_f64(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Map")]
pub trait Grid {
    /// The kind of moves.
    type Topology: Topology;

    /// The cells that exist.
    fn bounds(&self) -> Bounds;

    /// Which cells touch.
    fn topology(&self) -> &Self::Topology;

    /// 0 for a wall, otherwise the cost of entering the cell.
    fn cost(&self, pos: Pos) -> u8;

    /// A lower bound on the cost of every open cell. A tight one makes searches faster; one that
    /// is too high makes paths longer than they need be.
    #[inline]
    fn min_cost(&self) -> u8 {
        1
    }

    /// Whether a thin wall stands between two cells that share a side. It must be the same both
    /// ways. It stops steps and sight, and diagonals treat its ends as corners.
    #[inline]
    fn thin_wall(&self, _a: Pos, _b: Pos) -> bool {
        false
    }

    /// What an otherwise legal step or portal costs on top of its price, or `None` to forbid it.
    /// It may differ by direction, as on ledges and slopes.
    #[inline]
    fn surcharge(&self, _from: Pos, _to: Pos) -> Option<Cost> {
        Some(Cost::ZERO)
    }

    /// Links between distant cells.
    #[inline]
    fn portals(&self) -> Option<&Portals> {
        None
    }

    /// The unit's cells, if it has several. Only this crate can name the return type.
    #[doc(hidden)]
    #[inline]
    fn body(&self) -> Option<Body<'_, Self::Topology>> {
        None
    }

    /// Only this crate can name the return type, so no other grid can claim that its costs are
    /// all there is to it.
    #[doc(hidden)]
    #[inline]
    fn packed(&self) -> Option<Packed<'_>> {
        None
    }

    /// The stored bytes that [`cost`](Self::cost) reads, whatever other rules the grid has.
    #[doc(hidden)]
    #[inline]
    fn terrain(&self) -> Option<Packed<'_>> {
        self.packed()
    }

    /// Spares a field asking about every step, which is slow in a debug build.
    #[doc(hidden)]
    #[inline]
    fn costs_only(&self) -> Option<CostsOnly> {
        None
    }
}

/// Proof that a grid has no thin walls, surcharges or portals. Only this crate can name it.
#[derive(Clone, Copy, Debug)]
pub struct CostsOnly;

/// Lets a pointer to a grid stand for the grid.
macro_rules! grid_by_pointer {
    ($($pointer:ty),*) => {$(
        impl<G: Grid + ?Sized> Grid for $pointer {
            type Topology = G::Topology;

            #[inline]
            fn bounds(&self) -> Bounds {
                G::bounds(self)
            }
            #[inline]
            fn topology(&self) -> &Self::Topology {
                G::topology(self)
            }
            #[inline]
            fn cost(&self, pos: Pos) -> u8 {
                G::cost(self, pos)
            }
            #[inline]
            fn min_cost(&self) -> u8 {
                G::min_cost(self)
            }
            #[inline]
            fn thin_wall(&self, a: Pos, b: Pos) -> bool {
                G::thin_wall(self, a, b)
            }
            #[inline]
            fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
                G::surcharge(self, from, to)
            }
            #[inline]
            fn portals(&self) -> Option<&Portals> {
                G::portals(self)
            }
            #[inline]
            fn body(&self) -> Option<Body<'_, Self::Topology>> {
                G::body(self)
            }
            #[inline]
            fn packed(&self) -> Option<Packed<'_>> {
                G::packed(self)
            }
            #[inline]
            fn terrain(&self) -> Option<Packed<'_>> {
                G::terrain(self)
            }
            #[inline]
            fn costs_only(&self) -> Option<CostsOnly> {
                G::costs_only(self)
            }
        }
    )*};
}

grid_by_pointer!(&G, &mut G, alloc::boxed::Box<G>, alloc::rc::Rc<G>, alloc::sync::Arc<G>);
