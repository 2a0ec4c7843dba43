use super::line::{Gap, gap, is_clear};
use crate::grid::Grid;
use crate::topology::{Tiling, Topology, Wrapped};
use crate::values::{Error, Pos};
use smallvec::SmallVec;

/// Whether the straight line between two cells' centres is clear. The answer is the same from
/// either end, and either may be a wall.
///
/// Walls and thin walls block sight; costs, surcharges and portals play no part. A line exactly
/// through a corner follows the rule for diagonal steps, so under [`Square::Four`] and
/// [`Square::Eight`], and on hexes, touching a wall blocks it. On a wrapped map the line takes the
/// shortest way round, or any of those that tie.
///
/// ```
/// use gridnav::search::line_of_sight;
/// use gridnav::{Hex, TileGrid};
///
/// let mut grid = TileGrid::new(5, 3, Hex::OddR)?;
/// grid.set_cost((2, 0), 0)?;
/// assert!(!line_of_sight(&grid, (0, 0), (4, 0))?);
/// assert!(line_of_sight(&grid, (0, 0), (4, 2))?);
/// assert!(line_of_sight(&grid, (0, 0), (2, 0))?);
/// # Ok::<(), gridnav::Error>(())
/// ```
///
/// # Errors
/// [`Error::OffMap`], or [`Error::Invalid`] if the topology is one of your own.
///
/// [`Square::Four`]: crate::Square::Four
/// [`Square::Eight`]: crate::Square::Eight
#[doc(alias = "los", alias = "raycast", alias = "can_see")]
pub fn line_of_sight<G: Grid + ?Sized>(
    grid: &G,
    from: impl Into<Pos>,
    to: impl Into<Pos>,
) -> Result<bool, Error> {
    let bounds = grid.bounds();
    let (from, to) = (bounds.check(from.into())?, bounds.check(to.into())?);
    let geometry = grid.topology().builtin();
    let geometry = geometry.ok_or(Error::Invalid("a line of sight needs squares or hexes"))?;
    // A line may run along the ragged side of a hex map, which hides nothing.
    let is_see_through =
        |_, pos| pos == from || pos == to || !bounds.contains(pos) || grid.cost(pos) != 0;
    let is_open = |gap| is_clear(grid, geometry.tiling, (from, gap), is_see_through);
    Ok(match geometry.wrapped {
        None => is_open(gap(geometry.tiling, from, to)),
        Some(seams) => shortest_gaps(seams, from, to).into_iter().any(is_open),
    })
}

/// The gaps from `from` to the nearest copies of `to` across the seams.
fn shortest_gaps(seams: Wrapped, from: Pos, to: Pos) -> SmallVec<[Gap; 4]> {
    let (tiling, (width, height)) = (seams.tiling, seams.period());
    let squared = |(q, r): Gap| match tiling {
        Tiling::Square(_) => q * q + r * r,
        Tiling::Hex(_) => q * q + q * r + r * r,
    };
    let (mut shortest, mut gaps) = (i64::MAX, SmallVec::new());
    for dx in [0, -width, width].into_iter().take(if width == 0 { 1 } else { 3 }) {
        for dy in [0, -height, height].into_iter().take(if height == 0 { 1 } else { 3 }) {
            let Some(gap) = to.offset((dx, dy)).map(|copy| gap(tiling, from, copy)) else {
                continue;
            };
            if squared(gap) < shortest {
                shortest = squared(gap);
                gaps.clear();
            }
            gaps.extend((squared(gap) == shortest).then_some(gap));
        }
    }
    gaps
}
