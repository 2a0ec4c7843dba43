//! The five navigators, as a menu.

use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    AStar,
    Field,
    BestFirst,
    Greedy,
    Rays,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::AStar, Self::Field, Self::BestFirst, Self::Greedy, Self::Rays];

    pub fn create(self) -> Box<dyn Navigator> {
        match self {
            Self::AStar => Box::new(AStar::new()),
            Self::Field => Box::new(SharedField::new()),
            Self::BestFirst => Box::new(BestFirst::new()),
            Self::Greedy => Box::new(Greedy::new()),
            Self::Rays => Box::new(RayScoring::new()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::AStar => "A*",
            Self::Field => "Flow field",
            Self::BestFirst => "Best-first",
            Self::Greedy => "Greedy",
            Self::Rays => "Ray scoring",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::AStar => "Searches for the cheapest way.",
            Self::Field => "Reads the cheapest way from a field.",
            Self::BestFirst => "Finds a way, not always the cheapest.",
            Self::Greedy => "Looks one step ahead. May get stuck.",
            Self::Rays => "Looks along straight lines. May circle.",
        }
    }
}
