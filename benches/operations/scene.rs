//! A generated map with the same small landmarks set into its middle, whatever its size.

use crate::shared::maps::{generated, pos};
use crate::views::{Ground, View};
use gridnav::{FlowField, Pos, files::Format};
use yardstick::{Map, Moves, UNREACHED, Yardstick};

pub struct Recipe {
    pub name: &'static str,
    pub kind: &'static str,
    pub moves: Moves,
    pub weighted: bool,
}

/// Open ground, a short wall and a sealed room.
const LANDMARKS: [&str; 8] = [
    "............",
    "............",
    "............",
    "..##...####.",
    ".......#..#.",
    ".......#..#.",
    ".......####.",
    "............",
];

/// A start and a goal.
pub type Trip = (Pos, Pos);

pub struct Scene {
    pub ground: Ground,
    pub moves: Moves,
    pub stick: Yardstick,
    /// Most of the way across the map. Fields lead to its goal.
    pub long: Trip,
    pub five_steps: Trip,
    pub round_wall: Trip,
    pub into_room: Trip,
    pub out_of_room: Trip,
    /// Random cells that can reach the long trip's goal, and are not on it.
    pub units: Vec<Pos>,
    field: Option<FlowField>,
}

impl Scene {
    pub fn new(recipe: &Recipe, side: usize) -> Self {
        let mut map = generated(recipe.kind, side).map;
        let (left, top) = (side / 2 - 6, side / 2 - 4);
        for (y, row) in LANDMARKS.iter().enumerate() {
            for (x, mark) in row.bytes().enumerate() {
                map.costs[(top + y) * side + left + x] = u8::from(mark == b'.');
            }
        }
        let mut stick = Yardstick::new(&map, Moves::Four);
        stick.field(&[(left, top)]);
        let cell = |index: usize| (index % side, index / side);
        let is_linked = |index: &usize| stick.distance(cell(*index)) != UNREACHED;
        let [start, goal] = [(1, 1), (9, 13)].map(|(x, y)| {
            let end = (y * side / 16 * side + x * side / 16..).find(is_linked).unwrap();
            // Room for a large unit.
            [0, 1, side, side + 1].iter().for_each(|offset| map.costs[end + offset] = 1);
            end
        });
        let mut random = fastrand::Rng::with_seed(1);
        let anywhere = std::iter::repeat_with(|| random.usize(..side * side));
        let units = anywhere.filter(|index| is_linked(index) && *index != goal).take(10_000);
        let units = units.map(cell).map(pos).collect();

        let map = if recipe.weighted { map.weighted() } else { map };
        let landmark = |x, y| pos((left + x, top + y));
        Self {
            stick: Yardstick::new(&map, recipe.moves),
            ground: Ground::new(map, recipe.moves),
            moves: recipe.moves,
            long: (pos(cell(start)), pos(cell(goal))),
            five_steps: (landmark(0, 0), landmark(5, 0)),
            round_wall: (landmark(0, 3), landmark(5, 3)),
            into_room: (landmark(0, 0), landmark(8, 4)),
            out_of_room: (landmark(8, 4), landmark(0, 0)),
            units,
            field: None,
        }
    }

    pub fn trips(&self) -> [Trip; 8] {
        std::array::from_fn(|trip| (self.units[2 * trip], self.units[2 * trip + 1]))
    }

    /// An up-to-date field towards the long trip's goal. It is built once for each view.
    pub fn field<V: View>(&mut self) -> FlowField {
        let grid = V::of(&self.ground);
        let kept = self.field.get_or_insert_with(|| FlowField::new(&grid, [self.long.1]).unwrap());
        kept.update_cells(&grid, [self.long.1]);
        kept.clone()
    }

    pub fn forget_field(&mut self) {
        self.field = None;
    }

    /// The map's walls, without its costs, which not every format can hold.
    pub fn text(&self, format: Format) -> String {
        let mut table = [1; 256];
        table[0] = 0;
        format.write(&self.ground.tiles.with_costs(&table)).unwrap()
    }

    /// The 11 x 11 cells at the top left.
    pub fn small_map(&self) -> Map {
        let Map { width, costs, .. } = &self.ground.map;
        let rows = costs.chunks(*width).take(11);
        let mut costs: Vec<_> = rows.flat_map(|row| &row[..11]).copied().collect();
        // The goal is in the middle.
        costs[5 * 11 + 5] = 1;
        Map { width: 11, height: 11, costs }
    }
}
