use crate::grid::{Grid, Target, leads_off_map, step_from};
use crate::topology::{Direction, Topology};
use crate::values::{NoPath, Pos};

/// A straight run of legal steps in one direction, from [`rays`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ray {
    /// The way it runs.
    pub direction: Direction,
    /// The cell after the start; `None` if the first step is not legal.
    pub first: Option<Pos>,
    /// The last free cell, or the start if there is none.
    pub last: Pos,
    /// How many steps are free, up to the map's width plus its height.
    pub length: u32,
    /// Whether nothing but the end of the map stopped it.
    pub leaves_map: bool,
    /// After how many steps a unit on it would have arrived.
    pub meets_after: Option<u32>,
    /// The least squared distance from one of its cells, not counting the start, to the target.
    pub nearest_squared: Option<u64>,
    /// The standard score; higher is better. Towards the edge, it is `i64::MAX` for a ray that
    /// leaves the map and otherwise the length. Towards cells, it is `i64::MAX` less
    /// `meets_after`, or failing that minus `nearest_squared`. With no free step it is `i64::MIN`.
    pub score: i64,
}

/// The ray from a cell in each of the topology's directions, in order.
///
/// Rays obey corner rules, thin walls and one-way steps, and cross seams. They take no portals.
///
/// ```
/// use gridnav::{Square, Target, TileGrid, navigate::rays};
///
/// let grid = TileGrid::from_costs(5, 1, Square::Four, &[0, 1, 1, 1, 1])?;
/// let runs: Vec<_> = rays(&grid, (2, 0), Target::Edge)?.map(|r| (r.length, r.leaves_map)).collect();
/// assert_eq!(runs[2..], [(2, true), (1, false)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`NoPath::OffMap`] or [`NoPath::GoalBlocked`].
pub fn rays<'a, G: Grid + ?Sized>(
    grid: &'a G,
    from: impl Into<Pos>,
    target: impl Into<Target<'a>>,
) -> Result<impl ExactSizeIterator<Item = Ray>, NoPath> {
    let (from, target) = (from.into(), target.into());
    target.check(grid, from)?;
    let directions = (0..grid.topology().direction_count()).map(Direction);
    Ok(directions.map(move |direction| cast(grid, from, direction, target)))
}

fn cast<G: Grid + ?Sized>(grid: &G, from: Pos, direction: Direction, target: Target<'_>) -> Ray {
    let bounds = grid.bounds();
    let (mut first, mut last, mut length) = (None, from, 0);
    let (mut meets_after, mut nearest) = (None, u64::MAX);
    while length < bounds.width() + bounds.height()
        && let Some((to, _)) = step_from(grid, last, direction)
    {
        (first, last, length) = (first.or(Some(to)), to, length + 1);
        nearest = nearest.min(target.nearness(grid, to));
        if meets_after.is_none() && target.is_met(grid, to) {
            meets_after = Some(length);
        }
    }
    let leaves_map = leads_off_map(grid, last, direction);
    let score = match (target, meets_after) {
        _ if length == 0 => i64::MIN,
        (Target::Edge, _) if leaves_map => i64::MAX,
        (Target::Edge, _) => length.into(),
        (_, Some(steps)) => i64::MAX - i64::from(steps),
        (_, None) => -i64::try_from(nearest).unwrap_or(i64::MAX),
    };
    let nearest_squared = Some(nearest).filter(|&nearest| nearest != u64::MAX);
    Ray { direction, first, last, length, leaves_map, meets_after, nearest_squared, score }
}
