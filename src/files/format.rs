use super::error::{ParseError, locating};
use super::moving_ai;
use super::rows::Rows;
use super::tokens::{Fault, filled_lines, is_gap, lines, trim_fields};
use crate::grid::{Grid, TileGrid};
use crate::topology::Tiling;
use crate::values::Error;
use alloc::{format, string::String, string::ToString};

/// A way to write a map as text, one row to a line.
///
/// The caller names the format, since `1` is a wall in one and open ground in another. All of them
/// accept any line ending, a byte order mark, spaces round a row and blank lines.
///
/// ```
/// use gridnav::{Square, files::Format};
///
/// let grid = Format::ZeroOne.read(Square::Four, "0,1,0\r\n0,0,0\r\n")?;
/// assert_eq!(Format::Ascii.write(&grid)?, ".#.\n...\n");
///
/// let swamp = Format::Legend(&[('~', 20), ('T', 0), (',', 1)]).read(Square::Four, ",~T")?;
/// assert_eq!(Format::Csv.write(&swamp)?, "1,20,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format<'a> {
    /// `#` is a wall, `.` is open and a digit is that cost. `S` and `G`, which mark a start and a
    /// goal for the eye, are open. Spaces between all the cells are skipped.
    Ascii,
    /// ASCII art in your own characters, each with its cost. The first entry that fits is used.
    /// Spaces are skipped unless the legend names one; then every space is a cell.
    Legend(&'a [(char, u8)]),
    /// `1` is blocked and `0` is open. Cells are run together or separated as in [`Csv`](Self::Csv),
    /// and rows may keep the quotes, brackets and `+` of source code.
    ZeroOne,
    /// Costs from 0 (a wall) to 255 between commas, semicolons, tabs or spaces, with no header.
    Csv,
    /// A `.map` file of the Moving AI benchmarks. `.`, `G` and `S` are open; `@`, `O`, `T` and `W`
    /// are walls.
    MovingAi,
}

#[rustfmt::skip]
pub(super) const ASCII: &[(char, u8)] = &[
    ('.', 1), ('#', 0), ('S', 1), ('G', 1), ('0', 0), ('1', 1), ('2', 2),
    ('3', 3), ('4', 4), ('5', 5), ('6', 6), ('7', 7), ('8', 8), ('9', 9),
];

impl Format<'_> {
    /// The map in `text`, with its top left cell at (0, 0).
    ///
    /// # Errors
    /// The line, column and cause of the first thing that does not fit the format.
    #[doc(alias = "parse", alias = "load")]
    pub fn read(self, topology: impl Into<Tiling>, text: &str) -> Result<TileGrid, ParseError> {
        let (tiling, rows) = (topology.into(), Rows::default());
        locating(text, |text| match self {
            Self::Ascii => read_art(tiling, text, ASCII),
            Self::Legend(legend) => read_art(tiling, text, legend),
            Self::ZeroOne => rows.read(tiling, text, filled_lines(text, trim_code), Rows::add_bits),
            Self::Csv => rows.read(tiling, text, filled_lines(text, trim_fields), Rows::add_costs),
            Self::MovingAi => moving_ai::read(tiling, text),
        })
    }

    /// The costs of `grid` as text. Its origin, topology and rules on steps are not written.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the format has no way to write one of the costs.
    #[doc(alias = "save")]
    pub fn write<G: Grid + ?Sized>(self, grid: &G) -> Result<String, Error> {
        let bounds = grid.bounds();
        let mut text = String::new();
        if self == Self::MovingAi {
            text =
                format!("type octile\nheight {}\nwidth {}\nmap\n", bounds.height(), bounds.width());
        }
        let spellings: [_; 256] = core::array::from_fn(|cost| self.spell(cost as u8));
        for (pos, count) in bounds.cells().zip(1_u32..) {
            text += spellings[usize::from(grid.cost(pos))].as_ref().map_err(|error| *error)?;
            if count % bounds.width() == 0 {
                text.push('\n');
            } else if self == Self::Csv {
                text.push(',');
            }
        }
        Ok(text)
    }

    fn spell(self, cost: u8) -> Result<String, Error> {
        let (legend, refusal): (&[_], _) = match self {
            Self::Csv => return Ok(cost.to_string()),
            Self::Ascii => (ASCII, "ASCII art holds no cost above 9: use CSV or a legend"),
            Self::Legend(legend) => (legend, "the map has a cost that is not in the legend"),
            Self::ZeroOne => (&[('0', 1), ('1', 0)], "0/1 text holds no cost above 1: use CSV"),
            Self::MovingAi => (moving_ai::LEGEND, "a Moving AI map holds no cost above 1: use CSV"),
        };
        symbol_for(legend, cost).map(String::from).ok_or(Error::Invalid(refusal))
    }
}

fn read_art<'a>(
    tiling: Tiling,
    text: &'a str,
    legend: &[(char, u8)],
) -> Result<TileGrid, Fault<'a>> {
    let add = |rows: &mut Rows, row| rows.add_symbols(row, legend);
    if legend.iter().any(|entry| entry.0.is_whitespace()) {
        // Spaces are cells here, so an empty line may be a row that an editor has trimmed.
        Rows::default().read(tiling, text, lines(text.trim_matches(['\r', '\n'])), add)
    } else {
        Rows::default().read(tiling, text, filled_lines(text, str::trim), add)
    }
}

/// The first character of a legend that reads back as `cost`.
pub(super) fn symbol_for(legend: &[(char, u8)], cost: u8) -> Option<char> {
    let symbols = legend.iter().filter(|entry| entry.1 == cost).map(|entry| entry.0);
    symbols.filter(|symbol| !matches!(symbol, '\r' | '\n' | '\u{feff}')).find(|&symbol| {
        legend.iter().find(|entry| entry.0 == symbol).is_some_and(|entry| entry.1 == cost)
    })
}

/// A row without the punctuation that it had in source code.
fn trim_code(line: &str) -> &str {
    let row = line.trim_matches(|c| is_gap(c) || "\"'`+[]{}()".contains(c));
    row.strip_suffix("\\n").unwrap_or(row)
}

impl TileGrid {
    /// A map typed as ASCII art: `#` is a wall, `.` is open and a digit is that cost. Indentation
    /// and spaces between cells are skipped. [`Format`] reads other kinds of text.
    ///
    /// ```
    /// use gridnav::{Hex, TileGrid};
    ///
    /// let grid = TileGrid::from_ascii(Hex::OddR, "
    ///     . # .
    ///      . 5 .
    /// ")?;
    /// assert_eq!(grid.to_costs(), [1, 0, 1, 1, 5, 1]);
    /// assert_eq!(grid.to_string(), ". # .\n . 5 .");
    /// # Ok::<(), gridnav::files::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// The line and column of an unknown character, or of a row of another length.
    pub fn from_ascii(topology: impl Into<Tiling>, text: &str) -> Result<Self, ParseError> {
        Format::Ascii.read(topology, text)
    }
}
