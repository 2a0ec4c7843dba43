use super::line::{Gap, gap, is_clear};
use crate::grid::Grid;
use crate::topology::{Builtin, Tiling, Topology, Wrap};
use crate::values::{Error, Pos};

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
    let mut lines = shortest_gaps(geometry, from, to);
    Ok(lines.any(|gap| is_clear(grid, geometry.tiling, (from, gap), is_see_through)))
}

/// The gaps from `from` to the nearest copies of `to` across the seams.
fn shortest_gaps(geometry: Builtin, from: Pos, to: Pos) -> impl Iterator<Item = Gap> {
    let Builtin { tiling, wrapped } = geometry;
    let shifts = |period: Option<u32>| {
        let copies = period.into_iter().flat_map(|period| [-(period as i32), period as i32]);
        core::iter::once(0).chain(copies)
    };
    let across = shifts(wrapped.filter(|w| w.wrap != Wrap::Y).map(|w| w.bounds.width()));
    let down = shifts(wrapped.filter(|w| w.wrap != Wrap::X).map(|w| w.bounds.height()));
    let copies = across.flat_map(move |dx| down.clone().filter_map(move |dy| to.offset((dx, dy))));
    let gaps = copies.map(move |copy| gap(tiling, from, copy));
    let squared = move |&(q, r): &Gap| match tiling {
        Tiling::Square(_) => q * q + r * r,
        Tiling::Hex(_) => q * q + q * r + r * r,
    };
    let shortest = gaps.clone().map(|gap| squared(&gap)).min();
    gaps.filter(move |gap| Some(squared(gap)) == shortest)
}
