//! Spreads distances outwards from goals over plain costs, for fields and for paths alike: by
//! vector sweeps, one window at a time, and by a scalar queue wherever those stall in corridors.

use super::aim::Aim;
use super::borders::{BESIDE, NO_KEY};
use super::corridors::{Band, Corridors};
use super::lanes::{Lane, prefetch, vectorised};
use super::net::{Cross, Crossings, Net};
use super::source::CostSource;
use super::tile_net::{Moves, TileNet};
use super::visit::{Settled, Visit};
use super::visitor::{Visitor, has_room_for_pairs};
use super::windows::{News, Stop, Window, Windows};
use crate::grid::{CellLayout, PITCH, WINDOW};
use alloc::vec::Vec;

/// Below this many improved cells a sweep, the scalar queue is the faster.
const CELLS_PER_SWEEP: usize = 7;
/// The same with an aim, which that queue does not head for.
const CELLS_PER_AIMED_SWEEP: usize = 4;
/// How many sweeps are watched before that is first judged.
const PATIENCE: usize = 48;
/// An aim is asked whether to give up after each so many windows.
const WINDOWS_PER_CHECK: usize = 32;

/// Distances and costs that take more bytes than this are fetched ahead of their visit.
const CACHE: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Settled,
    /// The distances do not fit their lanes.
    Overflowed,
    GaveUp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    windows: Windows,
    corridors: Corridors,
    band_bits: u32,
    /// How many times a cell's distance has been lowered.
    pub(crate) improved: usize,
}

impl Wave {
    /// Starts afresh. The distances are the caller's to clear, with the help of [`Self::touched`].
    #[inline]
    pub(crate) fn reset(&mut self, layout: &CellLayout, moves: &Moves, min_cost: u8) {
        let step_bits = (moves.straight * u32::from(min_cost.max(1))).ilog2();
        self.windows.reset(layout, step_bits);
        (self.band_bits, self.improved) = (step_bits + 6, 0);
    }

    /// Every window that holds a changed distance or a neighbour of one.
    #[inline]
    pub(crate) fn touched(&self) -> &[Window] {
        &self.windows.touched
    }

    /// Undoes the last wave, which ran on `layout`.
    pub(crate) fn forget<L: Lane>(&self, layout: &CellLayout, distances: &mut [L]) {
        vectorised!(_simd => for window in self.touched() {
            layout.fill_window(distances, window.corner(), L::FAR);
        });
    }

    /// Queues the windows of a cell that has changed. No path through it costs less than `key`.
    #[inline]
    pub(crate) fn wake(&mut self, place: (usize, usize), key: u64, news: News) {
        let key = key.min(u64::from(u32::MAX >> 2)) as u32;
        Window::visit_holders(place, |window| self.windows.wake(window, key, news));
    }

    /// Settles every distance, or only as many as the aim needs. With an aim, `give_up` is called
    /// now and then with the number of cells that the wave has covered since.
    #[inline]
    pub(crate) fn spread<L: Lane, const N: usize>(
        &mut self,
        ground: (&CellLayout, &Moves, &mut CostSource<'_>),
        distances: &mut [L],
        aim: Option<&Aim>,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Outcome {
        self.spread_across::<L, N>(ground, (distances, None), aim, give_up)
    }

    /// [`Self::spread`] with crossings. A window's are taken after each visit to it, so that they
    /// keep pace with the wave.
    pub(crate) fn spread_across<L: Lane, const N: usize>(
        &mut self,
        (layout, moves, source): (&CellLayout, &Moves, &mut CostSource<'_>),
        (distances, crossings): (&mut [L], Crossings<'_, L>),
        aim: Option<&Aim>,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Outcome {
        let (mut visits, mut patience) = (0, PATIENCE);
        // Which of several cheapest paths is found depends on the order of visits, so an aimed wave
        // keeps one order on every processor.
        let (mut visitor, takes_pairs) =
            (Visitor::default(), aim.is_none() && has_room_for_pairs());
        let (mut sweeps, mut improved, mut settled) = (0, 0, Default::default());
        loop {
            let bound = bound(&TileNet::<N>::new(layout, source.costs(), moves), distances, aim);
            let Some(stop) = self.windows.pop(bound) else { return Outcome::Settled };
            let second = if takes_pairs { self.windows.pop_apart_from(stop.window) } else { None };
            let stops = &[stop, second.unwrap_or(stop)][..1 + usize::from(second.is_some())];
            stops.iter().for_each(|stop| source.prepare(stop.window));
            let visit = Visit { layout, moves, costs: source.costs(), aim };
            if !visitor.visit::<L, N>(&visit, stops, distances, &mut settled) {
                return Outcome::Overflowed;
            }
            let known = self.touched().len();
            for (stop, settled) in stops.iter().zip(&settled) {
                self.wake_neighbours::<N>(stop.window, settled);
                self.improved += settled.improved;
                (sweeps, improved) = (sweeps + settled.sweeps, improved + settled.improved);
            }
            if let Some((_, cross)) = crossings
                && !stops.iter().all(|stop| self.cross_from(layout, stop.window, distances, cross))
            {
                return Outcome::Overflowed;
            }
            if layout.len * (size_of::<L>() + 1) > CACHE {
                self.touched()[known..]
                    .iter()
                    .for_each(|window| fetch(layout, *window, (distances, source.costs())));
            }
            visits += stops.len();
            if visits % WINDOWS_PER_CHECK == 0 && give_up(WINDOWS_PER_CHECK * PITCH * PITCH) {
                return Outcome::GaveUp;
            }
            if sweeps < patience {
                continue;
            }
            // Handing over costs time for each waiting window, and for each one still to be copied.
            let least = if aim.is_some() { CELLS_PER_AIMED_SWEEP } else { CELLS_PER_SWEEP };
            if improved < sweeps * least
                && visits >= self.touched().len()
                && source.prepare_all(layout, 4 * visits)
            {
                let net = TileNet::<N>::new(layout, &source.costs()[..layout.len], moves);
                let outcome = self.follow_corridors(&net, (distances, crossings), aim, give_up);
                if let Some(outcome) = outcome {
                    return outcome;
                }
                patience *= 2;
            }
            (sweeps, improved) = (0, 0);
        }
    }

    #[inline(always)]
    fn wake_neighbours<const N: usize>(&mut self, window: Window, settled: &Settled) {
        let mut wake = |border: usize| {
            let (key, (across, down)) = (settled.keys[border], BESIDE[border]);
            if key != NO_KEY {
                let news = News { is_sideways: down == 0, ..settled.news };
                self.windows.wake(window.beside(across, down), key, news);
            }
        };
        (0..if N == 4 { 4 } else { 8 }).for_each(&mut wake);
    }

    /// Takes a window's crossings. False if a distance does not fit.
    #[inline(never)]
    fn cross_from<L>(
        &mut self,
        layout: &CellLayout,
        window: Window,
        distances: &mut [L],
        cross: Cross<'_, L>,
    ) -> bool {
        cross((layout.index_at(window.corner()), WINDOW), distances, &mut |far, distance| {
            self.wake(layout.place_of(far), distance, News::of(distance));
        })
    }

    /// Takes over the waiting windows' work. Returns `None` if it has handed the work back.
    #[inline(never)]
    fn follow_corridors<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        (distances, crossings): (&mut [L], Crossings<'_, L>),
        aim: Option<&Aim>,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Option<Outcome> {
        let layout = net.layout;
        self.corridors.reset(net, self.band_bits);
        while let Some(Stop { window, .. }) = self.windows.pop(u64::MAX) {
            let corner = layout.index_at(window.corner());
            for first in (0..WINDOW).map(|row| corner + row * layout.stride) {
                for (cell, &distance) in (first..).zip(&distances[first..first + WINDOW]) {
                    let may_cross = || crossings.is_some_and(|(ends, _)| ends.contains(cell));
                    if distance != L::FAR && (has_news(net, distances, cell) || may_cross()) {
                        self.corridors.postpone(cell, distance.into());
                    }
                }
            }
        }
        let outcome = loop {
            let (bound, before) = (bound(net, distances, aim), self.corridors.expansions);
            match self.corridors.settle_band(net, (distances, crossings), bound) {
                Band::None => break Some(Outcome::Settled),
                Band::Overflowed => break Some(Outcome::Overflowed),
                _ if give_up(self.corridors.expansions - before) => break Some(Outcome::GaveUp),
                Band::Open => break None,
                Band::Corridor => {}
            }
        };
        self.improved += self.corridors.expansions;
        let (first, last) = self.corridors.extent;
        if first <= last {
            let band = |cell: u32| layout.place_of(cell as usize).1 / PITCH;
            for down in band(first).saturating_sub(1) as u32..=band(last) as u32 {
                (0..layout.windows_across as u32)
                    .for_each(|across| self.windows.touch(Window { across, down }));
            }
        }
        if outcome.is_none() {
            self.windows.rewind();
            for cell in self.corridors.waiting() {
                let key = distances[cell].into() as u32;
                Window::visit_holders(layout.place_of(cell), |window| {
                    self.windows.wake(window, key, News::of(key.into()))
                });
            }
        }
        outcome
    }
}

/// Leaves `len` distances, all of them `FAR`.
pub(crate) fn forget_all<L: Lane>(distances: &mut Vec<L>, len: usize) {
    distances.truncate(len);
    vectorised!(_simd => distances.fill(L::FAR));
    distances.resize(len, L::FAR);
}

/// Whether a cell can lower a neighbour's distance.
#[inline]
fn has_news<L: Lane>(net: &impl Net, distances: &[L], cell: usize) -> bool {
    let mut found = false;
    net.visit_steps_into(cell, |from, cost| {
        found |= net.is_open(from) && distances[cell].into() + cost < distances[from].into();
    });
    found
}

#[inline]
fn fetch<L>(layout: &CellLayout, window: Window, (distances, costs): (&[L], &[u8])) {
    let corner = layout.index_at(window.corner());
    for first in (0..WINDOW).map(|row| corner + row * layout.stride) {
        prefetch(distances, first);
        prefetch(distances, first + PITCH);
        prefetch(costs, first + PITCH / 2);
    }
}

#[inline(always)]
fn bound<L: Lane, const N: usize>(net: &TileNet<'_, N>, distances: &[L], aim: Option<&Aim>) -> u64 {
    aim.map_or(u64::MAX, |aim| aim.bound(net, distances))
}
