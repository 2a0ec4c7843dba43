//! A picture as SVG. Cells of one colour share an element, and a run of squares is one rectangle.

use super::Picture;
use super::palette::{Fill, INK, PAPER, PATHS};
use crate::field::{Flow, FlowField};
use crate::grid::Grid;
use crate::topology::Tiling;
use crate::values::{Bounds, Error, Pos};
use crate::world::{Layout, Point};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, string::ToString};
use svg::node::element::{Circle, Group, Path, Text};
use svg::{Document, Node};

/// The distance across a cell. With `HEX_LENGTH`, it puts every corner on whole numbers.
const CELL: f32 = 52.0;
const HEX_LENGTH: f32 = 60.0;
const MAX_PIXELS: f32 = 2048.0;
const MAX_SIDE: u32 = 1 << 16;
const MAX_BYTES: usize = 8 << 20;
/// On a longer side than this, the lines between cells would hide the cells.
const MAX_OUTLINED_SIDE: u32 = 128;

impl<'a, G: Grid + ?Sized> Picture<'a, G> {
    /// Colours the cells of the SVG by a field's distances, from warm (near) to cool (far).
    pub fn heat(self, field: &'a FlowField) -> Self {
        Self { heat: Some(field), ..self }
    }

    /// The picture as an SVG document, at 26 pixels to a cell and at most 2,048 to a side.
    ///
    /// ```
    /// use gridnav::{FlowField, Hex, TileGrid, files::Picture};
    ///
    /// let grid = TileGrid::new(6, 4, Hex::OddR)?;
    /// let field = FlowField::new(&grid, [(5, 3)])?;
    /// let svg = Picture::new(&grid).heat(&field).arrows(&field).label((0, 0), "<3").to_svg()?;
    /// assert!(svg.starts_with("<svg") && svg.contains("&lt;3"));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if a side is over 65,536 cells, or the cells and arrows come to more than
    /// 8 MiB, which is about 150,000 hexagons or 200,000 arrows.
    pub fn to_svg(&self) -> Result<String, Error> {
        let mut sheet = Sheet::new(self.tiling(), self.grid.bounds())?;
        let (cells, arrows) = (self.draw_cells(&mut sheet)?, self.draw_arrows(&mut sheet)?);
        let mut document = sheet.document().add(cells).add(arrows);
        for (cells, colour) in self.paths.iter().zip(PATHS.iter().cycle()) {
            document.append(self.draw_path(&sheet, cells, colour));
        }
        Ok(document.add(self.draw_labels(&sheet)).to_string())
    }

    fn draw_cells(&self, sheet: &mut Sheet) -> Result<Group, Error> {
        let bounds = sheet.bounds;
        let distance = |pos: Pos| self.heat?.distance(pos);
        let farthest = self.heat.and_then(|_| bounds.cells().filter_map(distance).max());
        let fills = |pos: Pos| match (self.grid.cost(pos), distance(pos).zip(farthest)) {
            (0, _) => [Some(Fill::Wall), None],
            (cost, None) => [Some(Fill::Ground), Fill::rough(cost)],
            (cost, Some((far, farthest))) => [Some(Fill::heat(far, farthest)), Fill::rough(cost)],
        };
        let outlined = sheet.longest_side() <= MAX_OUTLINED_SIDE;
        let merges = !outlined && matches!(self.tiling(), Tiling::Square(_));
        let mut shapes = BTreeMap::<Fill, String>::new();
        let mut cells = bounds.cells().map(|pos| (pos, fills(pos))).peekable();
        while let Some((first, fills)) = cells.next() {
            let mut last = first;
            while let Some(next) = cells.next_if(|n| merges && n.0.y == first.y && n.1 == fills) {
                last = next.0;
            }
            for fill in fills.into_iter().flatten() {
                let outline = sheet.outline(first, last);
                *shapes.entry(fill).or_default() += sheet.spend(&outline)?;
            }
        }
        let mut group = if outlined {
            Group::new().set("stroke", PAPER).set("stroke-opacity", 0.5).set("stroke-width", 2)
        } else {
            Group::new().set("shape-rendering", "crispEdges")
        };
        for (fill, data) in shapes {
            let shape = Path::new().set("d", data).set("fill", fill.colour());
            group.append(shape.set("fill-opacity", fill.opacity()));
        }
        Ok(group)
    }

    fn draw_arrows(&self, sheet: &mut Sheet) -> Result<Group, Error> {
        let (mut arrows, mut rings) = (String::new(), String::new());
        let bounds = sheet.bounds;
        let under_paths: BTreeSet<_> = self.paths.iter().copied().flatten().collect();
        for pos in self.arrows.into_iter().flat_map(move |_| bounds.cells()) {
            let centre = sheet.centre(pos);
            match self.flow(pos) {
                Some(Flow::To(next)) if !under_paths.contains(&pos) => {
                    let ahead = self.unwrapped(pos, next).map(|next| sheet.centre(next));
                    let shape = ahead.map_or_else(|| ring(centre, 8), |ahead| arrow(centre, ahead));
                    arrows += sheet.spend(&shape)?;
                }
                Some(Flow::Arrived) => rings += sheet.spend(&ring(centre, 13))?,
                _ => {}
            }
        }
        let rings = line(rings, INK, 7.0).set("fill", PAPER);
        Ok(Group::new().add(line(arrows, INK, 3.5).set("stroke-opacity", 0.7)).add(rings))
    }

    fn draw_path(&self, sheet: &Sheet, cells: &[Pos], colour: &str) -> Group {
        let on_map = |pos: &&Pos| sheet.bounds.contains(**pos);
        let to = |command: char, pos: Pos| {
            let Point { x, y } = sheet.centre(pos);
            format!("{command}{x} {y}")
        };
        let mut data = String::new();
        let mut previous = None;
        for pos in cells {
            data += &match (previous, on_map(&pos)) {
                (_, false) => String::new(),
                (None, true) => to('M', *pos),
                // A step across a seam leaves by one side and comes in by the other.
                (Some(from), true) => {
                    match self.unwrapped(from, *pos).zip(self.unwrapped(*pos, from)) {
                        Some((out, back)) if out != *pos => {
                            to('L', out) + &to('M', back) + &to('L', *pos)
                        }
                        _ => to('L', *pos),
                    }
                }
            };
            previous = on_map(&pos).then_some(*pos);
        }
        // On a large map the line outgrows its cells, to stay visible.
        let weight = (sheet.longest_side() as f32 / 50.0).max(1.0);
        let mut group = Group::new().add(line(data.clone(), PAPER, 18.0 * weight)).add(line(
            data,
            colour,
            11.0 * weight,
        ));
        for (end, fill, edge) in [(cells.first(), colour, PAPER), (cells.last(), PAPER, colour)] {
            if let Some(Point { x, y }) = end.filter(on_map).map(|&pos| sheet.centre(pos)) {
                let dot = Circle::new().set("cx", x).set("cy", y).set("r", 16.0 * weight);
                group.append(
                    dot.set("fill", fill).set("stroke", edge).set("stroke-width", 7.0 * weight),
                );
            }
        }
        group
    }

    fn draw_labels(&self, sheet: &Sheet) -> Group {
        let group = Group::new().set("font-family", "sans-serif").set("font-size", 18);
        let mut group = group.set("text-anchor", "middle");
        for &(pos, text) in self.labels.iter().filter(|label| sheet.bounds.contains(label.0)) {
            // XML has no way to write these, even escaped.
            let text =
                text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
            let Point { x, y } = sheet.centre(pos);
            let colour = if self.grid.cost(pos) == 0 { PAPER } else { INK };
            group.append(Text::new(text).set("x", x).set("y", y + 6.0).set("fill", colour));
        }
        group
    }
}

/// Where the cells fall in the document, and how much more it may hold.
struct Sheet {
    layout: Layout,
    bounds: Bounds,
    bytes_left: usize,
}

impl Sheet {
    fn new(tiling: Tiling, bounds: Bounds) -> Result<Self, Error> {
        let size = match tiling {
            Tiling::Square(_) => (CELL, CELL),
            Tiling::Hex(hex) if hex.is_flat() => (HEX_LENGTH, CELL),
            Tiling::Hex(_) => (CELL, HEX_LENGTH),
        };
        let sheet =
            Self { layout: Layout::stretched(tiling, size)?, bounds, bytes_left: MAX_BYTES };
        if sheet.longest_side() > MAX_SIDE {
            return Err(Error::Invalid("a map over 65,536 cells long is too large for an SVG"));
        }
        Ok(sheet)
    }

    fn longest_side(&self) -> u32 {
        self.bounds.width().max(self.bounds.height())
    }

    /// Moves the map next to zero, where an `f32` is exact, by an even shift that keeps hex parity.
    fn near_zero(&self, pos: Pos) -> Pos {
        let origin = self.bounds.origin();
        Pos::new(pos.x.wrapping_sub(origin.x & !1), pos.y.wrapping_sub(origin.y & !1))
    }

    fn centre(&self, pos: Pos) -> Point {
        self.layout.centre(self.near_zero(pos))
    }

    /// The outline of a cell, or of a run of squares along a row.
    fn outline(&self, first: Pos, last: Pos) -> String {
        let mut corners = self.layout.corners(self.near_zero(first));
        let mut at = corners.next().unwrap_or_default();
        let mut data = format!("M{} {}", at.x, at.y);
        if corners.len() == 3 {
            let length = (last.x - first.x + 1) as f32 * CELL;
            return data + &format!("h{length}v{CELL}h-{length}z");
        }
        for corner in corners {
            data += &format!("l{} {}", corner.x - at.x, corner.y - at.y);
            at = corner;
        }
        data + "z"
    }

    fn spend<'d>(&mut self, data: &'d str) -> Result<&'d str, Error> {
        let refusal =
            Error::Invalid("the SVG would pass 8 MiB: leave out the arrows or draw less map");
        self.bytes_left = self.bytes_left.checked_sub(data.len()).ok_or(refusal)?;
        Ok(data)
    }

    /// An empty document that just fits the map.
    fn document(&self) -> Document {
        // The outermost corners belong to the first and last two cells of the outermost rows.
        let (width, height) = (self.bounds.width() as i32, self.bounds.height() as i32);
        let ends = |count: i32| [0, 1, count - 2, count - 1].map(|at| at.clamp(0, count - 1));
        let first = self.near_zero(self.bounds.origin());
        let cells =
            ends(height).into_iter().flat_map(|y| ends(width).map(|x| (first.x + x, first.y + y)));
        let (mut low, mut high) = (Point::new(f32::MAX, f32::MAX), Point::default());
        for Point { x, y } in cells.flat_map(|pos| self.layout.corners(pos)) {
            low = Point::new(low.x.min(x), low.y.min(y));
            high = Point::new(high.x.max(x), high.y.max(y));
        }
        let (width, height) = (high.x - low.x, high.y - low.y);
        let scale = (MAX_PIXELS / width.max(height)).min(0.5);
        Document::new()
            .set("viewBox", (low.x, low.y, width, height))
            .set("width", libm::ceilf(width * scale).min(MAX_PIXELS))
            .set("height", libm::ceilf(height * scale).min(MAX_PIXELS))
    }
}

fn line(data: String, colour: &str, width: f32) -> Path {
    let path = Path::new().set("d", data).set("fill", "none").set("stroke", colour);
    path.set("stroke-width", width).set("stroke-linecap", "round").set("stroke-linejoin", "round")
}

fn ring(Point { x, y }: Point, radius: i32) -> String {
    format!("M{x} {y}m0 -{radius}a{radius} {radius} 0 1 0 .1 0z")
}

fn arrow(centre: Point, ahead: Point) -> String {
    let (dx, dy) = (ahead.x - centre.x, ahead.y - centre.y);
    let length = libm::hypotf(dx, dy).max(1.0);
    let offset = |along: f32, aside: f32| {
        [dx * along - dy * aside, dy * along + dx * aside]
            .map(|far| libm::roundf(far / length) as i32)
    };
    let ([x, y], left, right) = (offset(11.0, 0.0), offset(-8.0, 7.0), offset(-8.0, -7.0));
    let (tail, shaft) = ([centre.x as i32 - x, centre.y as i32 - y], [2 * x, 2 * y]);
    let strokes =
        [('M', tail), ('l', shaft), ('m', left), ('l', left.map(|far| -far)), ('l', right)];
    strokes.map(|(command, [x, y])| format!("{command}{x} {y}")).concat()
}
