//! Timing a first call and a repeat call.

use crate::shared::{race, seconds};
use std::hint::black_box;
use std::time::Duration;

/// In seconds.
#[derive(Clone, Copy)]
pub struct Timing {
    pub first: f64,
    pub repeat: f64,
}

impl Timing {
    /// The share of one call, where the job made `calls`.
    pub fn per(self, calls: usize) -> Self {
        Self { first: self.first / calls as f64, repeat: self.repeat / calls as f64 }
    }
}

/// A slow job is repeated only once, which keeps the survey to minutes.
pub fn time<T>(mut job: impl FnMut() -> T) -> Timing {
    let first = seconds(&mut job);
    let mut repeat = seconds(&mut job);
    if repeat < 0.004 {
        [repeat] = race([&mut || _ = black_box(job())]);
    }
    Timing { first, repeat }
}

/// The mean over `items`.
pub fn time_each<I: Copy, T>(items: &[I], mut job: impl FnMut(I) -> T) -> Timing {
    time(|| items.iter().for_each(|&item| _ = black_box(job(item)))).per(items.len())
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1e-7 {
        return format!("{:.1}ns", seconds * 1e9);
    }
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}
