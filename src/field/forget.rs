//! The first half of a repair: forgetting the distances that an edit has made too low.

use crate::engine::{Distance, Net};
use alloc::vec::Vec;

/// Forgets each distance that no step or goal still bears out, starting from `suspects`, which it
/// empties, and appends those cells to `forgotten`. `seed` gives a cell's own distance if it is a
/// goal. Returns false, with the work half done, once more than `limit` cells are forgotten.
///
/// The order does not matter: a cell that leaned on a forgotten one is always checked again.
#[inline]
pub(super) fn forget_unsupported<D: Distance>(
    net: &impl Net,
    distances: &mut [D],
    (suspects, forgotten): (&mut Vec<u32>, &mut Vec<u32>),
    seed: impl Fn(usize, u64) -> Option<u64>,
    limit: usize,
) -> bool {
    while let Some(cell) = suspects.pop() {
        let cell = cell as usize;
        if distances[cell] == D::FAR {
            continue;
        }
        let distance = distances[cell].into();
        if net.is_open(cell)
            && (net.best_through(distances, cell) <= distance
                || seed(cell, distance).is_some_and(|own| own <= distance))
        {
            continue;
        }
        if forgotten.len() >= limit {
            return false;
        }
        distances[cell] = D::FAR;
        forgotten.push(cell as u32);
        net.visit_steps_into(cell, |from, cost| {
            if distances[from] != D::FAR && distances[from].into() >= distance.saturating_add(cost)
            {
                suspects.push(from as u32);
            }
        });
    }
    true
}
