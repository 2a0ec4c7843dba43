//! What navigators remember. A plan is checked against the map at its first step, as after an edit.

use super::version::V1;
use crate::grid::Target;
use crate::navigate::{AStar, BestFirst, Greedy, KeptTarget, Plan, RayScoring, SharedField};
use crate::steer::Lap;
use crate::values::Pos;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum StoredTarget {
    Cell(Pos),
    AnyOf(Vec<Pos>),
    NextTo(Pos),
    Edge,
}

impl StoredTarget {
    fn new(target: &KeptTarget) -> Self {
        match target.get() {
            Target::Cell(pos) => Self::Cell(pos),
            Target::AnyOf(cells) => Self::AnyOf(cells.to_vec()),
            Target::NextTo(pos) => Self::NextTo(pos),
            Target::Edge => Self::Edge,
        }
    }

    fn load(self) -> KeptTarget {
        let mut kept = KeptTarget::default();
        kept.replace(match &self {
            Self::Cell(pos) => Target::Cell(*pos),
            Self::AnyOf(cells) => Target::AnyOf(cells),
            Self::NextTo(pos) => Target::NextTo(*pos),
            Self::Edge => Target::Edge,
        });
        kept
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPlan {
    target: StoredTarget,
    /// In walking order.
    cells: Vec<Pos>,
}

impl StoredPlan {
    fn new(plan: &Plan) -> Self {
        let cells = plan.cells.iter().rev().copied().collect();
        Self { target: StoredTarget::new(&plan.target), cells }
    }

    fn load(mut self) -> Plan {
        self.cells.reverse();
        Plan { target: self.target.load(), cells: self.cells, ..Plan::default() }
    }
}

stored_as!(AStar, V1<StoredPlan>, |it| V1(StoredPlan::new(&it.plan)), |V1(plan)| {
    Ok(Self { plan: plan.load() })
});

stored_as!(SharedField, V1<StoredPlan>, |it| V1(StoredPlan::new(&it.plan)), |V1(plan)| {
    Ok(Self { plan: plan.load() })
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBestFirst {
    plan: StoredPlan,
    max_expansions: Option<u64>,
}

stored_as!(
    BestFirst,
    V1<StoredBestFirst>,
    |it| V1(StoredBestFirst {
        plan: StoredPlan::new(&it.plan),
        max_expansions: it.max_expansions.map(|limit| limit as u64),
    }),
    |V1(stored)| Ok(Self {
        plan: stored.plan.load(),
        // A cap too large for this platform is one that no search here can reach.
        max_expansions: stored.max_expansions.map(|limit| limit.try_into().unwrap_or(usize::MAX)),
    }),
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGreedy {
    target: StoredTarget,
    /// The cell that the unit left, the one it stood on, and the one it was sent to.
    trail: [Pos; 3],
    /// An earlier step, whose return would show that the walk is going round in circles.
    mark: [Pos; 2],
    steps: u32,
}

stored_as!(
    Greedy,
    V1<StoredGreedy>,
    |it| V1(StoredGreedy {
        target: StoredTarget::new(&it.target),
        trail: it.trail,
        mark: it.lap.mark,
        steps: it.lap.steps,
    }),
    |V1(StoredGreedy { target, trail, mark, steps })| {
        Ok(Self { target: target.load(), trail, lap: Lap { mark, steps } })
    },
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stateless {}

stored_as!(RayScoring, V1<Stateless>, |_it| V1(Stateless {}), |_| Ok(Self::new()));
