//! Through any sequence of edits, paths, ranges and repaired fields agree with the oracle.
#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support"]
mod support {
    pub mod maps;
    pub mod oracle;
    pub mod proof;
}

use fastrand::Rng;
use gridnav::{Cost, FlowField, Pathfinder, Pos, Query, field::Goal, topology::Tiling};
use support::maps::Map;
use support::oracle::{assert_legal, costs_from, units};
use support::proof::{RULES, assert_cheapest, assert_proven, assert_same, built};

/// Around the limits of 16-bit and 28-bit distances.
const HANDICAPS: [u32; 6] = [0, 0, 3, 64_900, 1_587_500, (1 << 28) - 700];

fn run([tiling, width, height, seed]: [u8; 4], commands: &[[u8; 4]]) {
    let (tiling, rule) = (Tiling::ALL[usize::from(tiling % 9)], RULES[usize::from(tiling / 9 % 3)]);
    let [width, height] = [width, height].map(|side| 1 + i32::from(side % 48));
    let mut map = Map::random(tiling, width, height, &mut Rng::with_seed(seed.into()));
    let (mut tiles, mut finder, origin) = (map.tiles(), Pathfinder::new(), map.origin);
    let cell = |x: i32, y: i32| Pos::new(origin.x + x % width, origin.y + y % height);
    let mut goal = origin;
    let [mut field, mut viewed] = [(); 2].map(|()| built(&tiles, &[goal.into()], rule));
    for &[command, x, y, value] in commands.iter().take(24) {
        let (x, y) = (i32::from(x), i32::from(y));
        let pos = cell(x, y);
        match command % 10 {
            kind @ 0..4 => {
                let (cost, length) = (if kind % 2 == 0 { 0 } else { value }, command / 10);
                for along in 0..=i32::from(length) {
                    let pos = if kind < 2 { cell(x + along, y) } else { cell(x, y + along) };
                    map.set(pos, cost);
                    tiles.set_cost(pos, cost).unwrap();
                }
                continue;
            }
            4 => {
                let whole = Cost::from_steps(HANDICAPS[usize::from(value % 6)]);
                let added =
                    Goal::at(pos).with_handicap(whole + Cost::DIAGONAL * (value >> 7).into());
                field.add_goal(&tiles, added).unwrap();
                viewed.add_goal(&map.view(), added).unwrap();
            }
            5 => {
                let removed = field.goals().get(usize::from(value)).map_or(pos, |goal| goal.pos);
                field.remove_goal(&tiles, removed);
                viewed.remove_goal(&map.view(), removed);
            }
            6 => {
                goal = pos;
                field.rebuild(&tiles, [goal]).unwrap();
                viewed.rebuild(&map.view(), [goal]).unwrap();
            }
            7 => {
                let truth = FlowField::new(&tiles, [goal]).unwrap();
                assert_proven(&map, &truth);
                assert_cheapest((&map, &truth), &tiles, &mut finder, pos);
                assert_cheapest((&map, &truth), &map.view(), &mut finder, pos);
                continue;
            }
            8 => {
                let (limit, mut affordable) =
                    (Cost::from_steps(value.into()), costs_from(&map, pos));
                affordable.retain(|_, cost| *cost <= units(limit));
                let range = finder.range(&tiles, pos, limit).unwrap();
                assert!(range.iter().map(|(pos, cost)| (pos, units(cost))).eq(affordable.clone()));
                let found = finder.search(&tiles, pos, Query::to(goal).max_cost(limit)).ok();
                let expected = affordable.get(&goal).filter(|_| map.cost(goal) != 0);
                assert_eq!(found.map(|path| units(path.cost())), expected.copied());
                found.inspect(|path| assert_legal(&map, path, pos));
                continue;
            }
            _ => {
                field.update(&tiles);
                viewed.update(&map.view());
            }
        }
        assert_proven(&map, &field);
        assert_same(&field, &viewed);
        assert_same(&field, &built(&tiles, field.goals(), rule));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [map, commands @ ..] = bytes.as_chunks().0 {
        run(*map, commands);
    }
});
