//! Every reader gives the same grid however a file was saved, or says where and why it cannot.

mod support;

use gridnav::files::{Format, ParseError, Scenario};
use gridnav::{Cost, Error, Hex, Pos, Square, TileGrid};
use proptest::prelude::*;
use support::{allocations, maps::any_map};

const LEGEND: Format = Format::Legend(&[('·', 1), ('█', 0), ('~', 200)]);
const FORMATS: [Format; 5] =
    [Format::Ascii, LEGEND, Format::ZeroOne, Format::Csv, Format::MovingAi];

fn assert_reads(format: Format, text: &str, width: u32, costs: &[u8]) {
    let expected = TileGrid::from_costs(width, costs.len() as u32 / width, Square::Four, costs);
    assert_eq!(format.read(Square::Four, text), Ok(expected.unwrap()), "{format:?}: {text:?}");
}

fn assert_blames(error: &ParseError, place: (usize, usize), cause: &str) {
    assert_eq!((error.line, error.column), place, "{error}");
    assert!(error.cause.contains(cause), "{error}");
}

#[test]
fn every_format_reads_alike_however_it_was_saved() {
    let texts = [
        "S.#\n..G",
        "··█\n···",
        "001\n000",
        "1,1,0\n1,1,1",
        "type octile\nheight 2\nwidth 3\nmap\n.GT\nS..",
    ];
    for (format, text) in FORMATS.into_iter().zip(texts) {
        for ending in ["\n", "\r\n", "\r", "\r\r\n", " \t\r\n", "\n        "] {
            for (before, after) in [("", ""), ("", "\n"), ("\u{feff}", "\n\n"), ("\n \n", "\n  \n")]
            {
                let saved = format!("{before}{text}{after}").replace('\n', ending);
                assert_reads(format, &saved, 3, &[1, 1, 0, 1, 1, 1]);
            }
        }
    }
}

#[test]
fn each_format_reads_its_usual_dialects() {
    let dialects = [
        (Format::Ascii, ". . #\n . 1 ."),
        (Format::ZeroOne, "0 0 1\n0  0  0"),
        (Format::ZeroOne, "0;0;1;\n0;0;0;"),
        (Format::ZeroOne, "\"001\"\n  + \"000\";"),
        (Format::ZeroOne, "\"001\\n\" +\n\"000\\n\""),
        (Format::ZeroOne, "[\n  [0, 0, 1],\n  [0, 0, 0],\n];"),
        (Format::ZeroOne, "\"0\",\"0\",\"1\"\n0.0,0.0,0.0"),
        (Format::Csv, "sep=;\n1;1;0\n;;\n1;1;1"),
        (Format::ZeroOne, "0E+00,0E+00,1E+00\n0,0,0"),
        (Format::Csv, "1\t1\t0\n1\t1\t1"),
        (Format::Csv, ";;;\n1; 1; 0;\n\"1\";\"1\";\"1\";\n;;;"),
        (Format::Csv, "1.000e+00 1.000e+00 0.000e+00\n1.0 1.0 1.0"),
        (Format::MovingAi, "TYPE Octile\nWidth\t3\nHEIGHT  2\nMap\n..W\n..."),
        (Format::Legend(&[(' ', 1), ('X', 0)]), "\n  X\n   \n"),
    ];
    for (format, text) in dialects {
        assert_reads(format, text, 3, &[1, 1, 0, 1, 1, 1]);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    let faults = [
        (Format::Ascii, "S.#\n..", (2, 3), "ends after 2 of 3 cells"),
        (Format::Ascii, "\r\n..\r\n...", (3, 3), "more than 2 cells"),
        (Format::Ascii, "\u{feff}.x", (1, 2), "found \"x\""),
        (Format::Legend(&[(' ', 1), ('X', 0)]), "X \n\nXX", (2, 1), "after 0 of 2"),
        (Format::Ascii, " \n", (1, 1), "no rows"),
        (Format::Ascii, "# ##\n## #", (1, 2), "only some cells have a space"),
        (LEGEND, "··\r·#", (2, 2), "one of \"·█~\""),
        (Format::ZeroOne, "01\n02", (2, 2), "0 or 1"),
        (Format::ZeroOne, "[\"000\", \"001\"]", (1, 3), "0 or 1"),
        (Format::Csv, "a,b\n1,1", (1, 1), "found \"a\""),
        (Format::Csv, "1,256", (1, 3), "0 to 255"),
        (Format::Csv, "1,-1", (1, 3), "0 to 255"),
        (Format::Csv, "1,1.5", (1, 3), "whole number"),
        (Format::Csv, "1,NaN", (1, 3), "whole number"),
        (Format::Csv, "1,5;2,5", (1, 1), "found \"1,5\""),
        (Format::Csv, "1,,1", (1, 3), "found nothing"),
        (Format::MovingAi, "..\n..", (1, 1), "header line"),
        (Format::MovingAi, "height 1\nmap\n.", (2, 1), "no width"),
        (Format::MovingAi, "height 1\nheight 1", (2, 1), "twice"),
        (Format::MovingAi, "height 1\nwidth 1\n", (2, 8), "header ends"),
        (Format::MovingAi, "height 0\nwidth 1\nmap", (2, 7), "no cells"),
        (Format::MovingAi, "height 2\nwidth 1\nmap\n.\n", (4, 2), "after 1 of 2 rows"),
        (Format::MovingAi, "height 1\nwidth 1\nmap\n.\n.", (5, 1), "promises only 1"),
        (Format::MovingAi, "height 1\nwidth 2\nmap\n.", (4, 2), "after 1 of 2 cells"),
    ];
    for (format, text, place, cause) in faults {
        assert_blames(&format.read(Square::Four, text).expect_err(text), place, cause);
    }
}

#[test]
fn a_huge_header_allocates_nothing_to_speak_of() {
    for (side, cause) in
        [(16_384_u64, "after 1 of 16384"), (99_999, "over the limit"), (1 << 40, "at most")]
    {
        let text = format!("height {side}\nwidth {side}\nmap\n.");
        let peak = allocations::peak_bytes(|| {
            let error = Format::MovingAi.read(Square::Eight, &text).unwrap_err();
            assert!(error.cause.contains(cause), "{error}");
        });
        assert!(peak < 1024, "{peak} bytes");
    }
}

#[test]
fn writers_spell_each_format_and_refuse_costs_that_it_lacks() {
    let mut grid = TileGrid::from_costs(2, 2, Hex::OddR, &[1, 0, 1, 1]).unwrap();
    let texts = [
        ".#\n..\n",
        "·█\n··\n",
        "01\n00\n",
        "1,0\n1,1\n",
        "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n",
    ];
    assert_eq!(FORMATS.map(|format| format.write(&grid).unwrap()), texts);
    let shadowed = Format::Legend(&[('.', 1), ('.', 0)]);
    assert!(matches!(shadowed.write(&grid), Err(Error::Invalid(_))));
    grid.set_cost((0, 0), 10).unwrap();
    assert_eq!(
        FORMATS.map(|format| format.write(&grid).is_ok()),
        [false, false, false, true, false]
    );
}

#[test]
fn scenarios_are_read_whole_or_refused_by_line() {
    let grid = TileGrid::new(4, 2, Square::Eight).unwrap();
    for text in [
        "version 1\n7\tmy maps/a.map\t4\t2\t0\t1\t3\t0\t3.41421356\n",
        "\u{feff}Version 1.0 \r\n\r\n7 my maps/a.map 4 2 0 1 3 0 3.41\r\n\r\n",
        "version;1;;\n7;a.map;4;2;0;1;3;0;3.41",
    ] {
        let [query] = Scenario::read_all(&grid, text).unwrap()[..] else { panic!("{text:?}") };
        assert_eq!((query.bucket, query.start, query.goal), (7, Pos::new(0, 1), Pos::new(3, 0)));
        let answers = [Cost::from_f64(3.414), Cost::from_f64(3.44), Cost::from_f64(3.39), None];
        assert_eq!(answers.map(|cost| query.matches(cost)), [true, false, false, false]);
    }
    for (line, column, cause) in [
        ("0 a 4 2 0 0 4 0 4", 13, "(4, 0) is off the map"),
        ("0 a 2 4 0 0 1 1 1", 5, "for 2 x 4 cells"),
        ("0 a 4 2 0 0 1 1", 16, "8 of 9 fields"),
        ("0 a 4 2 0 0 1 1 inf", 17, "a length"),
    ] {
        let text = format!("version 1\n0 a 4 2 0 0 1 0 1\n{line}");
        assert_blames(&Scenario::read_all(&grid, &text).unwrap_err(), (3, column), cause);
    }
    for text in ["", "version 2", "0 a 4 2 0 0 1 0 1"] {
        assert_blames(&Scenario::read_all(&grid, text).unwrap_err(), (1, 1), "version 1");
    }
}

#[test]
fn a_published_zero_means_no_path_unless_start_is_goal() {
    let grid = TileGrid::new(2, 1, Square::Eight).unwrap();
    let queries =
        Scenario::read_all(&grid, "version 1\n0 a 2 1 0 0 1 0 0\n0 a 2 1 1 0 1 0 0").unwrap();
    assert!(queries[0].matches(None) && !queries[0].matches(Some(Cost::ONE)));
    assert!(!queries[1].matches(None) && queries[1].matches(Some(Cost::ZERO)));
}

/// Pieces of every format, in any order.
const JUMBLE: &str =
    "(version 1|height|width|map|\\\\n|[-+.,;\"'#@·█~0129e \t\r\n\u{feff}\u{a0}]){0,24}";

proptest! {
    #![proptest_config(support::config(500))]

    #[test]
    fn what_is_written_reads_back((map, _) in any_map(9)) {
        let expected = map.tiles().with_origin((0, 0)).unwrap();
        for format in FORMATS {
            match format.write(&map.view()) {
                Ok(text) => prop_assert_eq!(&format.read(map.tiling, &text).unwrap(), &expected),
                Err(_) => prop_assert!(format != Format::Csv && map.costs.iter().any(|&cost| cost > 1)),
            }
        }
        if map.costs.iter().all(|&cost| cost <= 9) {
            prop_assert_eq!(TileGrid::from_ascii(map.tiling, &map.tiles().to_string()), Ok(expected));
        }
    }

    #[test]
    fn any_error_points_into_the_text(text in JUMBLE) {
        let grid = TileGrid::new(2, 2, Square::Eight).unwrap();
        let errors = FORMATS.map(|format| format.read(Square::Four, &text).err());
        let unix = text.replace("\r\n", "\n").replace('\r', "\n");
        for error in errors.into_iter().chain([Scenario::read_all(&grid, &text).err()]).flatten() {
            let line = unix.split('\n').nth(error.line - 1);
            prop_assert!(line.is_some_and(|line| error.column <= line.chars().count() + 1), "{error}");
        }
    }
}
