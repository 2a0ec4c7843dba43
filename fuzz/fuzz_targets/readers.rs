//! Any text is read as a map that writes and reads back, or refused with a place in the text.
#![no_main]

use gridnav::files::{Format, ParseError, Scenario};
use gridnav::{Cost, Square, TileGrid};

const FORMATS: [Format<'_>; 6] = [
    Format::Ascii,
    Format::Legend(&[('~', 20), ('é', 0), ('.', 1)]),
    Format::Legend(&[(' ', 1), ('#', 0)]),
    Format::ZeroOne,
    Format::Csv,
    Format::MovingAi,
];

fn assert_within(error: &ParseError, text: &str) {
    assert!((1..=text.len() + 2).contains(&error.line), "{error}");
    assert!((1..=text.len() + 1).contains(&error.column), "{error}");
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for format in FORMATS {
        match format.read(Square::Four, text) {
            Ok(grid) => {
                assert!(grid.bounds().cell_count() <= text.len());
                let written = format.write(&grid).unwrap();
                assert_eq!(format.read(Square::Four, &written), Ok(grid), "{format:?}");
            }
            Err(error) => assert_within(&error, text),
        }
    }
    let grid = TileGrid::new(8, 8, Square::Four).unwrap();
    match Scenario::read_all(&grid, text) {
        Ok(scenarios) => scenarios.iter().for_each(|scenario| {
            assert!(grid.is_open(scenario.start) && grid.is_open(scenario.goal));
            assert!(!(scenario.matches(None) && scenario.matches(Some(Cost::ONE))));
        }),
        Err(error) => assert_within(&error, text),
    }
});
