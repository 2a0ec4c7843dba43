//! Draws the pictures in the documentation: `cargo run --features svg --example pictures`.

#[cfg(not(feature = "svg"))]
fn main() -> Result<(), &'static str> {
    Err("run this with `--features svg`")
}

#[cfg(feature = "svg")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    svg::save(folder.join("hero.svg"), &pictures::hero()?)?;
    svg::save(folder.join("hex-layouts.svg"), &pictures::hex_layouts()?)?;
    println!("Wrote hero.svg and hex-layouts.svg in {}", folder.display());
    Ok(())
}

#[cfg(feature = "svg")]
mod pictures {
    use gridnav::files::Picture;
    use gridnav::{FlowField, Hex, Pathfinder, Square, TileGrid, grid};
    use std::error::Error;
    use svg::Document;
    use svg::node::Blob;
    use svg::node::element::{Group, Text};

    const SQUARES: &str = "
        ....#......88....
        ....#.....8888...
        ....#..#..8888...
        ....#..#...88..#.
        .......#.......#.
        .####..#..######.
        ....#..#.....#...
        ....#..#.....#...
    ";

    const HEXES: &str = "
        . . . . . . . . # . . . . . . . .
         . . . # # . . . # . . . . . . . .
        . . . . . # . . . # . . # # # . .
         . . . . . # . . . . . # . . . . .
        . . . . . # . . . . . # . . . . .
         . 4 4 . # . . # # . . # . . . . .
        . 4 4 4 . . . . . # . . # # . . .
         . 4 4 4 . . . . # . . . . # . . .
        . . 4 4 . . . . # . . . . . . . .
    ";

    /// A path on squares, beside a flow field on hexes.
    pub fn hero() -> Result<Document, Box<dyn Error>> {
        let squares = TileGrid::from_ascii(Square::Eight, SQUARES)?;
        let path = Pathfinder::new().find(&squares, (1, 1), (14, 7))?.clone();
        let hexes = TileGrid::from_ascii(Hex::OddR, HEXES)?;
        let field = FlowField::new(&hexes, [(13, 4)])?;
        let walk = field.path(&hexes, (1, 3))?;
        let flow = Picture::new(&hexes).heat(&field).arrows(&field).path(&walk);
        Ok(sheet(921, 210)
            .add(placed((0, 1), 1.0, Picture::new(&squares).path(&path).to_svg()?))
            .add(placed((466, 0), 1.0, flow.to_svg()?)))
    }

    /// Each layout with its coordinates, and the neighbours of (1, 1) tinted.
    pub fn hex_layouts() -> Result<Document, Box<dyn Error>> {
        let mut document = sheet(900, 225);
        for (hex, left) in [(Hex::OddR, 0), (Hex::EvenR, 235), (Hex::OddQ, 480), (Hex::EvenQ, 715)]
        {
            let mut map = TileGrid::new(4, 4, hex)?;
            for step in grid::steps(&map.clone(), (1, 1)) {
                map.set_cost(step.to, 2)?;
            }
            map.set_cost((1, 1), 0)?;
            let cells = map.bounds().cells();
            let names: Vec<_> = cells.map(|pos| (pos, format!("{},{}", pos.x, pos.y))).collect();
            let picture =
                names.iter().fold(Picture::new(&map), |all, (pos, name)| all.label(pos, name));
            let title = Text::new(format!("Hex::{hex:?}")).set("x", left + 4).set("y", 16);
            let title =
                title.set("font-family", "monospace").set("font-size", 16).set("fill", "#768299");
            document = document.add(title).add(placed((left, 30), 1.65, picture.to_svg()?));
        }
        Ok(document)
    }

    fn sheet(width: u32, height: u32) -> Document {
        Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
    }

    fn placed((x, y): (u32, u32), scale: f32, picture: String) -> Group {
        let transform = format!("translate({x} {y}) scale({scale})");
        Group::new().set("transform", transform).add(Blob::new(picture))
    }
}
