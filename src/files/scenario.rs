use super::error::{ParseError, locating};
use super::tokens::{Fault, fields, filled_lines, is_gap, number, trim_fields};
use crate::grid::Grid;
use crate::values::{Bounds, Cost, Pos};
use alloc::{format, vec::Vec};

/// One line of a Moving AI `.scen` file: a query and its published answer, for
/// [`Square::Eight`](crate::Square::Eight).
///
/// ```
/// use gridnav::{Pathfinder, Square, TileGrid, files::Scenario};
///
/// let grid = TileGrid::new(4, 2, Square::Eight)?;
/// let mut finder = Pathfinder::new();
/// for query in Scenario::read_all(&grid, "version 1\n0 open.map 4 2 0 0 3 1 3.41")? {
///     let found = finder.find(&grid, query.start, query.goal);
///     assert!(query.matches(found.ok().map(|path| path.cost())));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of queries of about this length.
    pub bucket: u32,
    /// Where the path starts.
    pub start: Pos,
    /// Where the path ends.
    pub goal: Pos,
    /// The published length of the shortest path. Between different cells, 0 means there is none.
    pub length: f64,
}

impl Scenario {
    /// Every query in the text of a `.scen` file for `grid`. The map's name is not checked.
    ///
    /// # Errors
    /// The first line that is malformed, is for a map of another size, or has a cell off the map.
    pub fn read_all<G: Grid + ?Sized>(grid: &G, text: &str) -> Result<Vec<Self>, ParseError> {
        locating(text, |text| {
            let mut lines = filled_lines(text, trim_fields);
            check_version(lines.next().unwrap_or(&text[..0]))?;
            lines.map(|line| Self::read_line(grid.bounds(), line)).collect()
        })
    }

    /// Whether a path's cost, or `None` for no path, is the published answer. Files round their
    /// lengths, so the two may differ by 0.01 plus 0.002%.
    #[must_use]
    pub fn matches(&self, found: Option<Cost>) -> bool {
        match found {
            Some(cost) => (cost.to_f64() - self.length).abs() <= 0.01 + 0.00002 * self.length,
            None => self.length == 0.0 && self.start != self.goal,
        }
    }

    fn read_line(bounds: Bounds, line: &str) -> Result<Self, Fault<'_>> {
        // The map's name may hold spaces, so the numbers after it are counted from the end.
        let fields: Vec<&str> = fields(line).collect();
        let [bucket, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields[..]
        else {
            let names = "bucket, map, width, height, start x and y, goal x and y, length";
            let cause = format!("this line ends after {} of 9 fields ({names})", fields.len());
            return Err(Fault::after(line, cause));
        };
        let bucket = number(bucket, "a bucket number")?;
        let size: (u32, u32) = (number(width, "a width")?, number(height, "a height")?);
        if size != (bounds.width(), bounds.height()) {
            let cause = format!("the query is for {} x {} cells, not {bounds}", size.0, size.1);
            return Err(Fault::new(width, cause));
        }
        let cell = |x, y| {
            let pos = Pos::new(number(x, "a column")?, number(y, "a row")?);
            bounds.check(pos).map_err(|error| Fault::new(x, error))
        };
        let (start, goal) = (cell(start_x, start_y)?, cell(goal_x, goal_y)?);
        let steps = length.parse().ok().filter(|steps| (0.0..f64::INFINITY).contains(steps));
        let length = steps.ok_or_else(|| Fault::expected("a length such as 3.41", length))?;
        Ok(Self { bucket, start, goal, length })
    }
}

fn check_version(line: &str) -> Result<(), Fault<'_>> {
    let mut words = line.split(|c| is_gap(c) || c == '"').filter(|word| !word.is_empty());
    let named = words.next().is_some_and(|word| word.eq_ignore_ascii_case("version"));
    let is_first = named && words.next().is_some_and(|version| version.parse() == Ok(1.0));
    if is_first && words.next().is_none() {
        Ok(())
    } else {
        Err(Fault::expected("\"version 1\"", line))
    }
}
