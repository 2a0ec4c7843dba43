use clap::{Parser, ValueEnum};
use gridnav::files::Format;
use gridnav::topology::Tiling;
use gridnav::{Hex, Pos, Square, Target};
use std::path::{Path, PathBuf};

/// Finds a path or a flow field on a map, or checks a Moving AI scenario against it.
///
/// With no arguments it shows a path and a flow field on a built-in map.
#[derive(Parser)]
#[command(name = "solve", after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, in UTF-8
    pub map: Option<PathBuf>,

    /// How the map is written [default for a .map file: moving-ai]
    #[arg(short, long, requires = "map")]
    format: Option<FormatName>,

    /// Read ASCII art in your own characters; give each its cost, 0 for a wall
    #[arg(short, long, value_name = "CHAR=COST", value_parser = legend_entry)]
    #[arg(requires = "map", conflicts_with = "format", allow_hyphen_values = true)]
    legend: Vec<(char, u8)>,

    /// Which cells touch
    #[arg(short, long, default_value = "eight")]
    pub topology: TopologyName,

    /// Find a path from this cell; 0,0 is the top left one
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "to", allow_hyphen_values = true)]
    pub from: Option<Pos>,

    /// A goal; repeat for the nearest of several. Without --from, shows the flow field
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    pub to: Vec<Pos>,

    /// Show the flow field as well as the path
    #[arg(long, requires = "to")]
    pub field: bool,

    /// Check every query of a Moving AI .scen file; exits with 1 on a mismatch
    #[arg(short, long, value_name = "FILE", requires = "map", conflicts_with_all = ["to", "svg"])]
    pub scenario: Option<PathBuf>,

    /// Also write the picture to this file (needs `--features svg`)
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Print the map even if it is over 120 cells wide or high
    #[arg(long)]
    pub print_large: bool,
}

const EXAMPLES: &str = "Examples:
  solve --topology odd-r
  solve level.txt --format zero-one --from 0,0 --to 9,4
  solve cave.txt --legend X=0 --legend .=1 --legend '~=5' --to 9,4
  solve arena.map --scenario arena.map.scen";

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// # is a wall, . is open, a digit is a cost
    Ascii,
    /// 1 is blocked, 0 is open
    ZeroOne,
    /// Costs from 0 (a wall) to 255
    Csv,
    /// A Moving AI benchmark map
    MovingAi,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TopologyName {
    /// Squares, no diagonals
    Four,
    /// Diagonals need both side cells open
    Eight,
    /// Diagonals need one side cell open
    EightCut,
    /// Diagonals may pass between two walls
    EightSqueeze,
    /// As eight-squeeze, with diagonals of length 1
    King,
    /// Pointy-top hexes, odd rows shifted right
    OddR,
    /// Pointy-top hexes, even rows shifted right
    EvenR,
    /// Flat-top hexes, odd columns shifted down
    OddQ,
    /// Flat-top hexes, even columns shifted down
    EvenQ,
}

impl Arguments {
    pub fn format(&self, file: &Path) -> Result<Format<'_>, &'static str> {
        Ok(match self.format {
            Some(FormatName::Ascii) => Format::Ascii,
            Some(FormatName::ZeroOne) => Format::ZeroOne,
            Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::MovingAi) => Format::MovingAi,
            None if !self.legend.is_empty() => Format::Legend(&self.legend),
            // A Moving AI file proves itself by its header. In the others, a 1 could mean anything.
            None if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("map")) => {
                Format::MovingAi
            }
            None => {
                return Err("name its --format (ascii, zero-one, csv, moving-ai) or a --legend");
            }
        })
    }
}

impl TopologyName {
    pub fn tiling(self) -> Tiling {
        match self {
            Self::Four => Square::Four.into(),
            Self::Eight => Square::Eight.into(),
            Self::EightCut => Square::EightCut.into(),
            Self::EightSqueeze => Square::EightSqueeze.into(),
            Self::King => Square::King.into(),
            Self::OddR => Hex::OddR.into(),
            Self::EvenR => Hex::EvenR.into(),
            Self::OddQ => Hex::OddQ.into(),
            Self::EvenQ => Hex::EvenQ.into(),
        }
    }
}

pub fn target(goals: &[Pos]) -> Target<'_> {
    if let [goal] = goals { Target::Cell(*goal) } else { Target::AnyOf(goals) }
}

fn cell(text: &str) -> Result<Pos, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected a column and a row, such as 9,4")
}

fn legend_entry(text: &str) -> Result<(char, u8), &'static str> {
    let parse = |(symbol, cost): (&str, &str)| symbol.parse().ok().zip(cost.parse().ok());
    text.rsplit_once('=')
        .and_then(parse)
        .ok_or("expected a character and a cost to 255, such as T=5")
}
