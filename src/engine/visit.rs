//! One visit to a window, or to two at once: loads it, settles it and stores it.

use super::aim::Aim;
use super::borders::{Borders, Keys};
use super::fold::{HALF, Strip, Strips};
use super::frame::Frame;
use super::lanes::{Lane, align_stack, each_depth};
use super::net::Distance;
use super::rows::Row;
use super::sweep::{EVEN, Ground, settle};
use super::tile_net::Moves;
use super::windows::{News, Stop};
use crate::grid::{CellLayout, PITCH, WINDOW};
use core::array::from_fn;
use fearless_simd::prelude::*;

/// What all the visits of a wave work on.
pub(super) struct Visit<'a> {
    pub(super) layout: &'a CellLayout,
    pub(super) moves: &'a Moves,
    pub(super) costs: &'a [u8],
    pub(super) aim: Option<&'a Aim>,
}

/// What a visit changed in one window.
#[derive(Default)]
pub(super) struct Settled {
    pub(super) keys: Keys,
    /// Covers the improved cells on the borders.
    pub(super) news: News,
    pub(super) sweeps: usize,
    /// How many cells improved, judged from one row in four.
    pub(super) improved: usize,
}

/// Where the `K` windows of a visit are stored, and how their distances become lanes.
struct Places<F, M, const K: usize> {
    firsts: [usize; K],
    stride: usize,
    frames: [F; K],
    /// Every other band of hexes is held upside down, which keeps the shifted rows odd.
    is_flipped: M,
}

impl<F: Frame, M: Copy, const K: usize> Places<F, M, K> {
    #[inline(always)]
    fn span(&self, k: usize) -> core::ops::Range<usize> {
        self.firsts[k]..self.firsts[k] + PITCH * self.stride + WINDOW
    }

    #[inline(always)]
    fn load<S: Simd, R: Row<S, Mask = M>, T>(
        &self,
        entries: &[T],
        depth: usize,
        lanes: impl Fn(F, &[T]) -> R::Share,
    ) -> Strip<R> {
        let row = |k: usize, row: usize| &entries[self.span(k)][row * self.stride..][..WINDOW];
        let upper = R::from_shares(
            #[inline(always)]
            |k| lanes(self.frames[k], row(k, depth)),
        );
        let lower = R::from_shares(
            #[inline(always)]
            |k| lanes(self.frames[k], row(k, PITCH - depth)),
        );
        Strip::fold(R::swap_if(self.is_flipped, (upper, lower)))
    }

    #[inline(always)]
    fn store<S: Simd, R: Row<S, Mask = M, Share = F::Row<S>>>(
        &self,
        strips: &Strips<R>,
        distances: &mut [F::Stored],
    ) {
        each_depth!(R, depth => {
            let (upper, lower) = R::swap_if(self.is_flipped, strips[depth].unfold());
            for (k, frame) in self.frames.iter().enumerate() {
                let distances = &mut distances[self.span(k)];
                frame.lower::<S>(upper.share(k), &mut distances[depth * self.stride..]);
                frame.lower::<S>(lower.share(k), &mut distances[(PITCH - depth) * self.stride..]);
            }
        });
    }
}

impl Visit<'_> {
    /// Returns false, and stores nothing, if distances come too near the limit of the lanes for
    /// their neighbours' to be held.
    #[inline(always)]
    pub(super) fn make<S, F, R, const K: usize, const N: usize, const RULE: u8>(
        &self,
        simd: S,
        stops: &[Stop; K],
        distances: &mut [F::Stored],
        settled: &mut [Settled; K],
    ) -> bool
    where
        S: Simd,
        F: Frame,
        R: Row<S, Element = F::Lane, Share = F::Row<S>>,
    {
        align_stack();
        let moves = *self.moves;
        let flips: [bool; K] = from_fn(|k| N == 6 && moves.is_shifted(stops[k].window.corner().1));
        let flip = |k: usize| F::Lane::wrapped(flips[k].into());
        let places = Places::<F, R::Mask, K> {
            // Narrowing shows the compiler that no index within a span overflows.
            firsts: from_fn(|k| self.layout.index_at(stops[k].window.corner()) as u32 as usize),
            stride: self.layout.stride as u32 as usize,
            frames: from_fn(|k| F::new(stops[k].news)),
            is_flipped: R::from_shares(
                #[inline(always)]
                |k| R::Share::splat(simd, flip(k)),
            )
            .simd_ne(F::Lane::default()),
        };

        let (zero, far) =
            (Strip::splat(simd, F::Lane::default()), Strip::splat(simd, F::Lane::FAR));
        let mut ground = [Ground { entry: zero, extra: zero, corner: zero }; HALF];
        let (mut before, mut dearest) = ([zero; HALF], zero);
        each_depth!(R, depth => {
            let costs = places.load::<S, R, _>(self.costs, depth, #[inline(always)] |_, row| R::from_bytes_of(simd, row));
            let held = places.load::<S, R, _>(distances, depth, #[inline(always)] |frame, row| frame.load(simd, row));
            ground[depth] = Ground::new::<RULE>(costs, &moves, F::Stored::NARROW);
            (before[depth], dearest) = (held.plus(ground[depth].entry).min(far), dearest.max(costs));
        });

        let mut new = before;
        let sideways = stops.iter().fold(false, |any, stop| any | stop.news.is_sideways);
        let sweeps = settle::<S, R, N, RULE>(&ground, &mut new, sideways);

        // From here on, `new` holds the improved distances and `FAR` elsewhere.
        let (mut highest, mut kept) = (zero, zero);
        each_depth!(R, depth => {
            let same = new[depth].far_if_equal(before[depth]);
            new[depth] = new[depth].minus(ground[depth].entry).or(same).and(far);
            highest = highest.max(new[depth].xor(same));
            if depth % 4 == 2 {
                kept = kept.minus(same);
            }
        });
        let dearest =
            if RULE == EVEN { 1 } else { dearest.even.max(dearest.odd).reduce_max().into() };
        let longest_step = dearest.min(moves.cap.into()) * u64::from(moves.diagonal);
        for (k, settled) in settled.iter_mut().enumerate() {
            let highest = highest.even.max(highest.odd).share(k).reduce_max().into() as u32;
            let base = places.frames[k].base();
            let needed = if F::IS_RELATIVE {
                u64::from(highest.max(stops[k].news.highest.wrapping_sub(base))) + 2 * longest_step
            } else {
                u64::from(highest) + moves.headroom()
            };
            if needed >= F::Lane::FAR.into() {
                return false;
            }
            let kept = (kept.even + kept.odd).share(k).reduce_sum() & F::Lane::FAR;
            settled.improved = WINDOW * WINDOW - 4 * kept.into() as usize;
            settled.news.highest = highest.wrapping_add(base);
            settled.sweeps = if k == 0 { sweeps } else { 0 };
        }
        places.store::<S, R>(&new, distances);

        let borders = Borders::of(&new, places.is_flipped);
        for (k, settled) in settled.iter_mut().enumerate() {
            let (borders, base) = (borders.share(k), places.frames[k].base());
            if N == 8 {
                settled.news.lowest = borders.lowest(base);
            }
            settled.keys = match self.aim.filter(|_| K == 1) {
                Some(aim) => {
                    borders.aimed_keys::<N>(base, (stops[k].window, flips[k]), (aim, &moves))
                }
                None => borders.keys(base),
            };
        }
        true
    }
}
