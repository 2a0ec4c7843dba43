//! What the test files share: seeded random maps, and a naive oracle.
#![allow(dead_code, unused_macros, reason = "each test file uses its own part")]

pub mod allocations;
pub mod maps;
pub mod oracle;
pub mod proof;
pub mod ruled;
pub mod scenes;
pub mod worlds;

use proptest::test_runner::{Config, RngSeed};

/// Seeded, so that a failure repeats. `GRIDNAV_SCALE` multiplies the number of cases, and
/// `GRIDNAV_SEED` picks other ones.
pub fn config(cases: u32) -> Config {
    let setting = |name: &str| std::env::var(name).map_or(1, |value| value.parse().expect(name));
    Config {
        cases: cases * setting("GRIDNAV_SCALE"),
        rng_seed: RngSeed::Fixed(setting("GRIDNAV_SEED").into()),
        failure_persistence: None,
        ..Config::default()
    }
}
