//! `find` agrees with the oracle on every topology and kind of grid, whatever came before.

mod support;

use gridnav::{Grid, NoPath, Pathfinder, Pos};
use proptest::prelude::*;
use support::maps::{Map, any_map};
use support::oracle::{assert_legal, costs_to, units};

fn check(map: &Map, grid: &impl Grid, finder: &mut Pathfinder, goal: Pos, starts: &[Pos]) {
    let cheapest = costs_to(map, &[goal]);
    for &start in starts {
        let found = finder.find(grid, start, goal);
        let failure = if map.cost(goal) == 0 { NoPath::GoalBlocked } else { NoPath::Unreachable };
        let expected = cheapest.get(&start).copied().ok_or(failure);
        assert_eq!(found.map(|path| units(path.cost())), expected, "{start} to {goal}");
        if let Ok(path) = found {
            assert_legal(map, path, start);
            assert_eq!((path.cells().last(), path.is_partial()), (Some(&goal), false));
        }
        assert_eq!(found, Pathfinder::new().find(grid, start, goal), "history shows");
    }
}

proptest! {
    #![proptest_config(support::config(600))]

    #[test]
    fn on_tiles_and_on_a_closure((map, mut random) in prop_oneof![any_map(20), any_map(90)]) {
        let (tiles, mut finder) = (map.tiles(), Pathfinder::new());
        for _ in 0..2 {
            let goal = map.random_cell(&mut random);
            let starts = [(); 8].map(|()| map.random_cell(&mut random));
            check(&map, &tiles, &mut finder, goal, &starts);
            check(&map, &map.view(), &mut finder, goal, &starts);
        }
    }

    #[test]
    fn after_edits((mut map, mut random) in any_map(50)) {
        let (mut tiles, mut finder) = (map.tiles(), Pathfinder::new());
        let ground = map.costs.iter().copied().max().unwrap().max(1);
        for _ in 0..4 {
            for _ in 0..random.usize(1..20) {
                let pos = map.random_cell(&mut random);
                let cost = if map.cost(pos) == 0 { ground } else { 0 };
                map.set(pos, cost);
                tiles.set_cost(pos, cost).unwrap();
            }
            let goal = map.random_cell(&mut random);
            let starts = [(); 4].map(|()| map.random_cell(&mut random));
            check(&map, &tiles, &mut finder, goal, &starts);
            let fresh = map.tiles();
            prop_assert_eq!(
                finder.find(&tiles, starts[0], goal).cloned(),
                finder.find(&fresh, starts[0], goal).cloned()
            );
        }
    }
}
