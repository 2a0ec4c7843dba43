use crate::grid::Target;
use crate::values::{Cost, Pos};
use core::fmt;

/// A question for [`Pathfinder::search`](crate::Pathfinder::search): a target, and options that
/// combine freely. A [`Target`] or a position converts into one.
///
/// ```
/// use gridnav::{Pathfinder, Pos, Query, Square, TileGrid};
///
/// let grid = TileGrid::from_costs(5, 1, Square::Four, &[1, 1, 1, 0, 1])?;
/// let mut finder = Pathfinder::new();
/// let path = finder.search(&grid, (0, 0), Query::to((4, 0)).allow_partial())?;
/// assert!(path.is_partial());
/// assert_eq!(path.cells().last(), Some(&Pos::new(2, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'a> {
    pub(super) target: Target<'a>,
    /// Replaces the target.
    pub(super) test: Option<&'a dyn Fn(Pos) -> bool>,
    pub(super) max_cost: Option<Cost>,
    pub(super) max_expansions: Option<usize>,
    pub(super) partial: bool,
    pub(super) greedy: bool,
}

impl<'a> Query<'a> {
    /// The cheapest path to a cell, or to any other [`Target`].
    #[inline]
    pub fn to(target: impl Into<Target<'a>>) -> Self {
        Self {
            target: target.into(),
            test: None,
            max_cost: None,
            max_expansions: None,
            partial: false,
            greedy: false,
        }
    }

    /// The cheapest path to any open cell that passes `test`, the start included.
    pub fn nearest(test: &'a impl Fn(Pos) -> bool) -> Self {
        Self { test: Some(test), ..Self::to(Target::AnyOf(&[])) }
    }

    /// Gives up with [`OverBudget`](crate::NoPath::OverBudget) rather than return a path that costs more than this.
    pub fn max_cost(self, limit: impl Into<Cost>) -> Self {
        Self { max_cost: Some(limit.into()), ..self }
    }

    /// Gives up with [`OverBudget`](crate::NoPath::OverBudget) rather than look beyond more than this many cells.
    pub fn max_expansions(self, limit: usize) -> Self {
        Self { max_expansions: Some(limit), ..self }
    }

    /// If the target is solid, sealed off or over budget, returns the path to the cell found that
    /// lies nearest to it in a straight line, the cheapest among equals, marked
    /// [partial](crate::Path::is_partial).
    ///
    /// No cell is nearer than another to passing a test, so [`nearest`](Self::nearest) never
    /// returns a partial path.
    #[doc(alias = "closest", alias = "best_effort")]
    pub fn allow_partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Searches greedily: the nearest-looking cell first, and none twice. It finds a path whenever
    /// there is one within the budget, but not always the cheapest.
    #[doc(alias = "best_first")]
    pub fn greedy(self) -> Self {
        Self { greedy: true, ..self }
    }
}

impl<'a, T: Into<Target<'a>>> From<T> for Query<'a> {
    #[inline]
    fn from(target: T) -> Self {
        Self::to(target)
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("target", &self.test.is_none().then_some(self.target))
            .field("max_cost", &self.max_cost)
            .field("max_expansions", &self.max_expansions)
            .field("partial", &self.partial)
            .field("greedy", &self.greedy)
            .finish()
    }
}
