//! Baselines: the yardstick, or the loop that anyone would write. They know nothing of adapters.

use crate::Baseline;
use crate::scene::{Scene, Trip};
use crate::timing::{Timing, time, time_each};
use gridnav::{Pos, files::Format};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use yardstick::{Cell, DIAGONAL, Map, Moves, STRAIGHT, UNREACHED, Yardstick};

pub const LONG: Baseline = Some(("A* long", |s| path(s, s.long)));
pub const RANDOM: Baseline = Some(("A* random trips", |s| {
    let mut cells = vec![];
    time_each(&s.trips(), |(start, goal)| s.stick.path(cell(start), cell(goal), &mut cells))
}));
pub const FIVE_STEPS: Baseline = Some(("A* five steps", |s| path(s, s.five_steps)));
pub const ROUND_WALL: Baseline = Some(("A* round a wall", |s| path(s, s.round_wall)));
pub const INTO_ROOM: Baseline = Some(("A* into the room", |s| path(s, s.into_room)));
pub const OUT_OF_ROOM: Baseline = Some(("A* out of the room", |s| path(s, s.out_of_room)));
pub const FIELD: Baseline = Some(("field", |s| time(|| s.stick.field(&[cell(s.long.1)]))));
pub const SMALL_FIELD: Baseline = Some(("11 x 11 field", |s| {
    let mut stick = Yardstick::new(&s.small_map(), s.moves);
    time(|| stick.field(&[(5, 5)]))
}));
pub const NEXT: Baseline = Some(("next", |s| read_field(s, Yardstick::next)));
pub const DISTANCE: Baseline = Some(("distance", |s| read_field(s, Yardstick::distance)));
pub const TRACE: Baseline = Some(("loop of next", |s| {
    s.stick.field(&[cell(s.long.1)]);
    let walk = || std::iter::successors(Some(cell(s.long.0)), |&at| s.stick.next(at));
    time(|| walk().collect::<Vec<_>>())
}));
pub const BUILD: Baseline =
    Some(("new yardstick", |s| time(|| Yardstick::new(&s.ground.map, s.moves))));
pub const COPY: Baseline = Some(("Vec clone", |s| time(|| s.ground.map.costs.clone())));
pub const READ: Baseline = Some(("unchecked reader", |s| {
    let text = s.text(Format::MovingAi);
    time(|| Map::moving_ai(&text))
}));
pub const RANGE: Baseline = Some(("heap Dijkstra", range));
pub const GREEDY: Baseline = Some(("greedy loop", |s| {
    let (map, moves, goal) = (&s.ground.map, s.moves, s.long.1);
    time_walks(&s.units, |start| {
        let (mut left, mut at) = (start, start);
        let step = || {
            let mut best = (i32::MAX, None);
            visit_steps(map, moves, at, |to, _| {
                let gap = (to.x - goal.x).pow(2) + (to.y - goal.y).pow(2);
                if to != left && gap < best.0 {
                    best = (gap, Some(to));
                }
            });
            (left, at) = (at, best.1.filter(|_| at != goal)?);
            Some(std::hint::black_box(at))
        };
        std::iter::from_fn(step).take(WALK).count()
    })
}));
pub const SIGHT: Baseline = Some(("Bresenham", |s| {
    time_each(&s.units[..1000], |from| is_clear(&s.ground.map, from, sight_target(from)))
}));

/// The most steps that a steering unit takes.
pub const WALK: usize = 30;
/// The points that a unit has to spend in a movement range.
pub const POINTS: u32 = 8;

pub fn cell(at: Pos) -> Cell {
    (at.x as usize, at.y as usize)
}

pub fn sight_target(from: Pos) -> Pos {
    Pos::new((from.x - 20).max(0), (from.y - 9).max(0))
}

/// The mean step of 100 walks. `walk` returns how many steps it took.
pub fn time_walks(starts: &[Pos], mut walk: impl FnMut(Pos) -> usize) -> Timing {
    let mut steps = 0;
    time(|| steps = starts[..100].iter().map(|&start| walk(start).max(1)).sum()).per(steps)
}

fn path(scene: &mut Scene, (start, goal): Trip) -> Timing {
    let mut cells = vec![];
    time(|| scene.stick.path(cell(start), cell(goal), &mut cells))
}

fn read_field<T>(scene: &mut Scene, read: impl Fn(&Yardstick, Cell) -> T) -> Timing {
    scene.stick.field(&[cell(scene.long.1)]);
    time_each(&scene.units, |unit| read(&scene.stick, cell(unit)))
}

#[inline]
fn cost(map: &Map, x: i32, y: i32) -> u32 {
    let inside = (x as usize) < map.width && (y as usize) < map.height;
    if inside { map.costs[y as usize * map.width + x as usize].into() } else { 0 }
}

#[inline]
fn visit_steps(map: &Map, moves: Moves, Pos { x, y }: Pos, mut visit: impl FnMut(Pos, u32)) {
    let mut enter = |x, y, length| match cost(map, x, y) {
        0 => {}
        cost => visit(Pos::new(x, y), cost * length),
    };
    for (dx, dy) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        enter(x + dx, y + dy, STRAIGHT);
    }
    if moves == Moves::HexOddR {
        for dy in [-1, 1] {
            enter(x + (y & 1) * 2 - 1, y + dy, STRAIGHT);
        }
    } else if moves == Moves::Eight {
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            if cost(map, x + dx, y) != 0 && cost(map, x, y + dy) != 0 {
                enter(x + dx, y + dy, DIAGONAL);
            }
        }
    }
}

fn range(scene: &mut Scene) -> Timing {
    let (ground, start) = (&scene.ground, scene.five_steps.0);
    let mut spent = vec![UNREACHED; ground.map.costs.len()];
    let (mut heap, mut reached) = (BinaryHeap::new(), vec![]);
    time(|| {
        reached.drain(..).for_each(|at| spent[ground.index(at)] = UNREACHED);
        spent[ground.index(start)] = 0;
        heap.push(Reverse((0, start)));
        while let Some(Reverse((here, at))) = heap.pop() {
            if here > spent[ground.index(at)] {
                continue;
            }
            reached.push(at);
            visit_steps(&ground.map, scene.moves, at, |to, cost| {
                if here + cost <= POINTS * STRAIGHT && here + cost < spent[ground.index(to)] {
                    spent[ground.index(to)] = here + cost;
                    heap.push(Reverse((here + cost, to)));
                }
            });
        }
        reached.len()
    })
}

fn is_clear(map: &Map, mut at: Pos, to: Pos) -> bool {
    let (across, down) = ((to.x - at.x).abs(), (to.y - at.y).abs());
    let (dx, dy, mut error) = ((to.x - at.x).signum(), (to.y - at.y).signum(), across - down);
    while at != to && cost(map, at.x, at.y) != 0 {
        let twice = 2 * error;
        if twice > -down {
            (error, at.x) = (error - down, at.x + dx);
        }
        if twice < across {
            (error, at.y) = (error + across, at.y + dy);
        }
    }
    at == to
}
