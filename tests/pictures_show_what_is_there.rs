//! Printed and SVG pictures agree with the map, the path and the field.

mod support;

use gridnav::files::Picture;
use gridnav::topology::Wrap;
use gridnav::{FlowField, Hex, Pathfinder, Pos, Square, TileGrid};
use proptest::prelude::*;
use support::{maps::any_map, oracle};

#[test]
fn costs_paths_and_labels_are_printed_in_place() {
    let grid = TileGrid::from_costs(4, 2, Hex::OddR, &[1, 0, 1, 1, 9, 10, 1, 1]).unwrap();
    let grid = grid.with_origin((-2, -1)).unwrap();
    assert_eq!(grid.to_string(), " . # . .\n9 + . .");
    let cells = [(0, -1), (0, 0), (1, 0)].map(Pos::from);
    let picture = Picture::new(&grid).path(&cells).label((-2, -1), "\nCat").label((9, 9), "off");
    assert_eq!(picture.to_string(), " C # S .\n9 + * G");
}

#[test]
fn an_arrow_at_a_seam_points_off_the_map() {
    let grid = TileGrid::new(5, 1, Square::Four).unwrap().wrapped(Wrap::X).unwrap();
    let field = FlowField::new(&grid, [(4, 0)]).unwrap();
    assert_eq!(Picture::new(&grid).arrows(&field).to_string(), "← ← → → G");
    let path = Pathfinder::new().find(&grid, (0, 0), (4, 0)).unwrap().clone();
    assert_eq!(Picture::new(&grid).path(&path).to_string(), "S . . . G");
    #[cfg(feature = "svg")]
    assert!(
        Picture::new(&grid).path(&path).to_svg().unwrap().contains("M26 26L-26 26M286 26L234 26")
    );
}

proptest! {
    #![proptest_config(support::config(300))]

    #[test]
    fn printed_arrows_point_at_the_next_cell((map, mut random) in any_map(8)) {
        let field = FlowField::new(&map.view(), [map.random_cell(&mut random)]).unwrap();
        let text = Picture::new(&map.view()).arrows(&field).to_string();
        let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        prop_assert_eq!(symbols.len(), map.costs.len());
        for (pos, symbol) in map.cells().into_iter().zip(symbols) {
            prop_assert_eq!(symbol == '#', map.cost(pos) == 0);
            if let Some(next) = field.next(pos).filter(|_| symbol != '#') {
                let (from, to) = (oracle::centre(map.tiling, pos), oracle::centre(map.tiling, next));
                let ways = [to.0 < from.0, to.0 > from.0, to.1 < from.1, to.1 > from.1];
                prop_assert_eq!(["↖←↙", "↗→↘", "↖↑↗", "↙↓↘"].map(|way| way.contains(symbol)), ways);
            }
        }
    }
}

#[cfg(feature = "svg")]
mod svg_pictures {
    use super::*;
    use gridnav::{Bounds, Error, FnGrid};
    use svg::node::element::path::{Command, Data};
    use svg::{node::Attributes, parser::Event};

    fn tags(text: &str, name: &str) -> Vec<Attributes> {
        let named = |event| match event {
            Event::Tag(tag, _, attributes) if tag == name => Some(attributes),
            Event::Error(error) => panic!("{error}"),
            _ => None,
        };
        svg::read(text).unwrap().filter_map(named).filter(|tag| !tag.is_empty()).collect()
    }

    /// The corners of each shape in a `d` attribute.
    fn polygons(data: &str) -> Vec<Vec<(f32, f32)>> {
        let (mut polygons, mut at) = (Vec::new(), (0.0, 0.0));
        for command in Data::parse(data).unwrap().iter() {
            at = match command {
                Command::Move(_, to) => {
                    polygons.push(Vec::new());
                    (to[0], to[1])
                }
                Command::Line(_, by) => (at.0 + by[0], at.1 + by[1]),
                Command::HorizontalLine(_, by) => (at.0 + by[0], at.1),
                Command::VerticalLine(_, by) => (at.0, at.1 + by[0]),
                _ => continue,
            };
            polygons.last_mut().unwrap().push(at);
        }
        polygons
    }

    proptest! {
        #![proptest_config(support::config(200))]

        #[test]
        fn each_cell_is_a_regular_polygon_in_its_place((mut map, _) in any_map(6)) {
            map.costs.fill(1);
            let text = Picture::new(&map.view()).to_svg().unwrap();
            let cells = polygons(&tags(&text, "path")[0]["d"]);
            prop_assert_eq!(cells.len(), map.costs.len());
            let view = tags(&text, "svg")[0]["viewBox"].to_string();
            let view: Vec<f32> = view.split(' ').map(|number| number.parse().unwrap()).collect();
            let middle = |corners: &[(f32, f32)]| {
                let count = corners.len() as f32;
                corners.iter().fold((0.0, 0.0), |sum, c| (sum.0 + c.0 / count, sum.1 + c.1 / count))
            };
            let (first, origin) = (middle(&cells[0]), oracle::centre(map.tiling, map.origin));
            for (pos, corners) in map.cells().into_iter().zip(&cells) {
                let (drawn, real) = (middle(corners), oracle::centre(map.tiling, pos));
                prop_assert!((f64::from(drawn.0 - first.0) / 52.0 - (real.0 - origin.0)).abs() < 0.02);
                prop_assert!((f64::from(drawn.1 - first.1) / 52.0 - (real.1 - origin.1)).abs() < 0.02);
                let radius = if corners.len() == 6 { 30.0 } else { 36.8 };
                for &(x, y) in corners {
                    prop_assert!(((x - drawn.0).hypot(y - drawn.1) - radius).abs() < 0.1);
                    prop_assert!((view[0]..=view[0] + view[2]).contains(&x));
                    prop_assert!((view[1]..=view[1] + view[3]).contains(&y));
                }
            }
        }
    }

    #[test]
    fn a_label_is_text_and_never_markup() {
        let grid = TileGrid::new(1, 1, Square::Four).unwrap();
        let text = Picture::new(&grid).label((0, 0), "</text><b>R&D\0").to_svg().unwrap();
        assert!(text.contains("&lt;/text&gt;&lt;b&gt;R&amp;D "), "{text}");
    }

    #[test]
    fn a_map_is_drawn_alike_at_the_ends_of_i32() {
        let draw = |origin: Pos| {
            let grid = TileGrid::new(2, 2, Hex::OddQ).unwrap().with_origin(origin).unwrap();
            let field = FlowField::new(&grid, [origin]).unwrap();
            let path = field.path(&grid, (origin.x + 1, origin.y + 1)).unwrap();
            Picture::new(&grid).heat(&field).arrows(&field).path(&path).to_svg().unwrap()
        };
        assert_eq!(draw(Pos::new(i32::MAX - 1, i32::MIN)), draw(Pos::new(254, 0)));
    }

    #[test]
    fn large_maps_stay_small_or_are_refused() {
        let halves = |pos: Pos| u8::from(pos.x < 300);
        let bounds = Bounds::new(1024, 1024).unwrap();
        let squares = Picture::new(&FnGrid::new(bounds, Square::Four, halves)).to_svg();
        assert!(squares.unwrap().len() < 100_000);
        let hexes = Picture::new(&FnGrid::new(bounds, Hex::OddR, halves)).to_svg();
        assert!(matches!(hexes, Err(Error::Invalid(why)) if why.contains("8 MiB")));
        let strip = FnGrid::new(Bounds::new(1, 1_000_000).unwrap(), Square::Four, halves);
        assert!(
            matches!(Picture::new(&strip).to_svg(), Err(Error::Invalid(why)) if why.contains("65,536"))
        );
    }
}
