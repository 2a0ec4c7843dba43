//! Picks the kernel for a visit: by the width of its lanes, the number of windows and the rule for
//! diagonals.

use super::frame::{Frame, Narrow, Pairable, Relative, Wide};
use super::lanes::{Lane, Width, vectorised};
use super::net::Distance;
use super::sweep::{ANY, CUT, EVEN};
use super::visit::{Settled, Visit};
use super::windows::Stop;
use core::array::{from_mut, from_ref};
use fearless_simd::prelude::*;

/// Whether one vector holds the narrow lanes of two windows.
#[inline]
pub(super) fn has_room_for_pairs() -> bool {
    fn holds_pairs<S: Simd>(_: S) -> bool {
        S::u16s::LEN >= 32
    }
    vectorised!(simd => holds_pairs(simd))
}

#[derive(Default)]
pub(super) struct Visitor {
    /// How often wide distances were tried in narrow lanes, and how often they did not fit.
    tries: usize,
    misfits: usize,
}

impl Visitor {
    /// Settles one window or two. Returns false if the distances do not fit their storage.
    #[inline(always)]
    pub(super) fn visit<L: Lane, const N: usize>(
        &mut self,
        visit: &Visit<'_>,
        stops: &[Stop],
        distances: &mut [L],
        settled: &mut [Settled; 2],
    ) -> bool {
        // The constant guards keep kernels that cannot be reached from being compiled.
        match L::named(distances) {
            Width::Narrow(distances) if const { L::NARROW } => {
                all::<Narrow, N>(visit, stops, distances, settled)
            }
            Width::Wide(distances) if const { !L::NARROW } => {
                if const { N == 8 } && self.is_worth_narrowing(visit, stops) {
                    self.tries += 1;
                    if all::<Relative, N>(visit, stops, distances, settled) {
                        return true;
                    }
                    self.misfits += 1;
                }
                let mut each = stops.iter().zip(settled);
                each.all(|(stop, settled)| one::<Wide, N>(visit, stop, distances, settled))
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn is_worth_narrowing(&self, visit: &Visit<'_>, stops: &[Stop]) -> bool {
        let ceiling = u64::from(u32::FAR - u32::from(u16::FAR)) - visit.moves.headroom();
        let may_fit = |Stop { news, .. }: &Stop| {
            news.highest - news.lowest < u16::FAR.into() && u64::from(news.highest) < ceiling
        };
        self.misfits <= 8 + self.tries / 4 && stops.iter().all(may_fit)
    }
}

/// Evaluates `$work` with the constant `$rule` set, and `$simd` bound as by `vectorised!`.
macro_rules! with_rule {
    ($moves:expr, $simd:ident, $rule:ident => $work:expr) => {
        if const { N == 8 && !F::Stored::NARROW } && $moves.open_needed == 1 {
            const $rule: u8 = CUT;
            vectorised!($simd => $work)
        } else if const { F::IS_RELATIVE } && $moves.open_needed == 2 && $moves.cap == 1 {
            const $rule: u8 = EVEN;
            vectorised!($simd => $work)
        } else {
            const $rule: u8 = ANY;
            vectorised!($simd => $work)
        }
    };
}

#[inline(always)]
fn all<F: Pairable, const N: usize>(
    visit: &Visit<'_>,
    stops: &[Stop],
    distances: &mut [F::Stored],
    settled: &mut [Settled; 2],
) -> bool {
    match stops.first_chunk() {
        Some(stops) => {
            with_rule!(visit.moves, simd, RULE => two::<_, F, N, RULE>(simd, visit, stops, distances, settled))
        }
        None => one::<F, N>(visit, &stops[0], distances, &mut settled[0]),
    }
}

#[inline(never)]
fn one<F: Frame, const N: usize>(
    visit: &Visit<'_>,
    stop: &Stop,
    distances: &mut [F::Stored],
    settled: &mut Settled,
) -> bool {
    let (stops, settled) = (from_ref(stop), from_mut(settled));
    with_rule!(visit.moves, simd, RULE => visit.make::<_, F, F::Row<_>, 1, N, RULE>(simd, stops, distances, settled))
}

#[inline(always)]
fn two<S: Simd, F: Pairable, const N: usize, const RULE: u8>(
    simd: S,
    visit: &Visit<'_>,
    stops: &[Stop; 2],
    distances: &mut [F::Stored],
    settled: &mut [Settled; 2],
) -> bool {
    (const { S::u16s::LEN >= 32 })
        && visit.make::<S, F, F::Pair<S>, 2, N, RULE>(simd, stops, distances, settled)
}
