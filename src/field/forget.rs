//! The first half of a repair: forgetting the distances that an edit has made too low.

use crate::engine::{Distance, Net};
use alloc::vec::Vec;

/// Raises each distance that no step still bears out, starting from `suspects`, which it empties.
///
/// `floor` is told of each such cell and its old distance. It answers with the cell's own distance
/// if it is a goal and `u64::MAX` if not, or `None` to abandon the work, which then returns false.
/// The order does not matter: a cell that leaned on a raised one is always checked again.
#[inline]
pub(super) fn forget_unsupported<D: Distance>(
    net: &impl Net,
    distances: &mut [D],
    suspects: &mut Vec<u32>,
    mut floor: impl FnMut(usize, u64) -> Option<u64>,
) -> bool {
    while let Some(cell) = suspects.pop() {
        let cell = cell as usize;
        let distance = distances[cell].into();
        if distances[cell] == D::FAR
            || (net.is_open(cell) && net.best_through(distances, cell) <= distance)
        {
            continue;
        }
        let Some(own) = floor(cell, distance) else { return false };
        if own <= distance {
            continue;
        }
        distances[cell] = D::clamped(own);
        net.visit_steps_into(cell, |from, cost| {
            if distances[from] != D::FAR && distances[from].into() >= distance.saturating_add(cost)
            {
                suspects.push(from as u32);
            }
        });
    }
    true
}
