//! Races gridnav against other crates, prints a table and draws `docs/pictures/rivals.svg`:
//! `cargo run --release --manifest-path benches/rivals/Cargo.toml`.
//!
//! Words after `--` pick jobs, and the chart is then left alone. `GRIDNAV_MAPS` names a folder of
//! Moving AI maps to use instead of generated ones.

mod chart;
mod fields;
mod paths;
mod rules;
#[path = "../../shared/mod.rs"]
mod shared;

use rules::Rules;
use shared::maps::{Level, levels};
use shared::{geometric_mean, is_selected};
use std::collections::BTreeMap;
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use yardstick::{Cell, Moves};

/// The yardstick and gridnav answer all of a map's 100 queries, and rivals an even spread of this
/// many. Each is measured against the yardstick's time for the same queries.
const RIVAL_QUERIES: usize = 10;
const ROUNDS: usize = 3;
/// A query that takes longer than this is run only twice.
const SLOW_SECONDS: f64 = 0.01;
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/pictures/rivals.svg");

/// Takes a start and a goal, and returns the answer with the seconds that the crate took. Setting
/// up a map, and converting the answer for checking, are off the clock.
type Solver<'a, A> = Box<dyn FnMut(Cell, Cell) -> (A, f64) + 'a>;

/// A crate's name, and how to set it up if it can do the job. The yardstick comes first.
type Entrant<A> = (&'static str, for<'a> fn(Rules<'a>) -> Option<Solver<'a, A>>);

/// Says what is wrong with an answer, given the yardstick's.
type Judge<A> = fn(Rules, (Cell, Cell), &A, &A) -> Option<&'static str>;

/// How one crate did at one job.
struct Score {
    name: &'static str,
    /// Over the yardstick, for each map.
    speed_ups: Vec<f64>,
    answers: usize,
    faults: BTreeMap<&'static str, usize>,
}

impl Score {
    fn count(&mut self, fault: Option<&'static str>) {
        self.answers += 1;
        if let Some(fault) = fault {
            *self.faults.entry(fault).or_default() += 1;
        }
    }

    fn speed_up(&self) -> f64 {
        geometric_mean(&self.speed_ups)
    }

    fn faults(&self) -> String {
        let count = |(fault, count)| format!("{count} of {} {fault}", self.answers);
        self.faults.iter().map(count).collect::<Vec<_>>().join(", ")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    type Job = fn(&[Level], Moves, bool) -> Vec<Score>;
    let path: Job = |levels, moves, weighted| {
        let queries = |level: &Level| level.queries.clone();
        race(levels, (moves, weighted), queries, paths::ENTRANTS, paths::judge)
    };
    let field: Job = |levels, moves, weighted| {
        let queries = |level: &Level| vec![(level.goal, level.goal)];
        race(levels, (moves, weighted), queries, fields::ENTRANTS, fields::judge)
    };
    let jobs = [
        ("8-way path", path, Moves::Eight, false),
        ("4-way path", path, Moves::Four, false),
        ("hex path", path, Moves::HexOddR, false),
        ("weighted 4-way path", path, Moves::Four, true),
        ("8-way field", field, Moves::Eight, false),
        ("4-way field", field, Moves::Four, false),
    ];

    let (levels, mut results) = (levels(), vec![]);
    println!("Geometric means over {} maps.\n", levels.len());
    println!("| Job | Crate | × yardstick | gridnav's lead | Least lead | Wrong answers |");
    println!("|---|---|---|---|---|---|");
    for (name, job, moves, weighted) in jobs.into_iter().filter(|job| is_selected(job.0)) {
        let scores = job(&levels, moves, weighted);
        print_rows(name, &scores, &levels);
        results.push((name, scores));
    }
    if results.len() == jobs.len() {
        chart::draw(CHART, &results, levels.len())?;
    }
    Ok(())
}

/// The crates take turns, and each keeps its best time for each query. The yardstick is left out
/// of the scores.
fn race<A>(
    levels: &[Level],
    (moves, weighted): (Moves, bool),
    queries: fn(&Level) -> Vec<(Cell, Cell)>,
    entrants: &[Entrant<A>],
    judge: Judge<A>,
) -> Vec<Score> {
    let blank = |&(name, _): &Entrant<A>| Score {
        name,
        speed_ups: vec![],
        answers: 0,
        faults: BTreeMap::new(),
    };
    let mut scores: Vec<_> = entrants.iter().map(blank).collect();
    for level in levels {
        let map = if weighted { &level.map.weighted() } else { &level.map };
        let (rules, queries) = (Rules { map, moves, weighted }, queries(level));
        let mut right_answers = vec![];
        let mut runners = vec![];
        for (place, (entrant, score)) in entrants.iter().zip(&mut scores).enumerate() {
            let gap = if place < 2 { 1 } else { queries.len().div_ceil(RIVAL_QUERIES) };
            let picked = (gap / 2..queries.len()).step_by(gap);
            let times: Vec<_> = picked.map(|index| (index, f64::MAX)).collect();
            runners.extend(entrant.1(rules).map(|solve| (solve, score, times)));
        }
        for round in 0..ROUNDS {
            for (solve, score, times) in &mut runners {
                for (index, best) in
                    times.iter_mut().filter(|time| round < 2 || time.1 < SLOW_SECONDS)
                {
                    let query = queries[*index];
                    let (answer, seconds) = solve(query.0, query.1);
                    *best = best.min(seconds);
                    match right_answers.get(*index) {
                        None => right_answers.push(answer),
                        Some(right) if round == 0 => {
                            score.count(judge(rules, query, &answer, right))
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        let (_, _, base) = runners.remove(0);
        for (_, score, times) in runners {
            let base: f64 = times.iter().map(|&(index, _)| base[index].1).sum();
            score.speed_ups.push(base / times.iter().map(|time| time.1).sum::<f64>());
        }
    }
    scores.retain(|score| !score.speed_ups.is_empty());
    assert!(scores[0].faults.is_empty(), "gridnav was wrong: {}", scores[0].faults());
    scores
}

/// The first score is gridnav's.
fn print_rows(job: &str, scores: &[Score], levels: &[Level]) {
    let ours = &scores[0];
    println!("| {job} | **{}** | {} | | | none |", ours.name, figure(ours.speed_up()));
    for rival in &scores[1..] {
        let leads = ours.speed_ups.iter().zip(&rival.speed_ups).map(|(us, them)| us / them);
        let (least, level) = leads.zip(levels).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!(
            "| | {} | {} | {} | {} on {} | {} |",
            rival.name,
            figure(rival.speed_up()),
            figure(ours.speed_up() / rival.speed_up()),
            figure(least),
            level.name,
            if rival.faults.is_empty() { "none".into() } else { rival.faults() },
        );
    }
}

/// At least two significant figures.
fn figure(ratio: f64) -> String {
    format!("{ratio:.*}", (1.0 - ratio.log10().floor()) as usize)
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let begun = Instant::now();
    let result = black_box(job());
    (result, begun.elapsed().as_secs_f64())
}
