//! What the benchmarks share: maps, and timing side by side.
#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod maps;

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Seconds for one call of each job. They take turns, and each keeps its best of at least three.
pub fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (begun, mut best) = (Instant::now(), [f64::MAX; N]);
    let mut repeats = [1; N];
    for round in 0..15 {
        if round >= 3 && begun.elapsed() > Duration::from_millis(60) {
            break;
        }
        for ((job, best), repeats) in jobs.iter_mut().zip(&mut best).zip(&mut repeats) {
            let each = seconds(|| (0..*repeats).for_each(|_| job())) / f64::from(*repeats);
            *best = best.min(each);
            // A job too quick for the clock is timed in batches.
            *repeats = (20e-6 / each).clamp(1.0, 1000.0) as u32;
        }
    }
    best
}

pub fn seconds<T>(job: impl FnOnce() -> T) -> f64 {
    let begun = Instant::now();
    let result = black_box(job());
    let elapsed = begun.elapsed().as_secs_f64();
    drop(result);
    elapsed
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Whether `name` holds every word on the command line.
pub fn is_selected(name: &str) -> bool {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| name.contains(&word))
}
