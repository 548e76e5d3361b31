//! The search for a game of which it is given only the rules.

mod habit;
mod memory;
mod story;
mod world;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use habit::{Habit, Reader};
use memory::Memory;
use parlour_sdk::{
    Action, Agent, AnyRules, Description, Failure, Graded, Legal, Note, Param, Records, Seat, Setup, SpecError, Stream,
    engine::AnyGame,
};
use story::{Story, Teller};
use world::Imagined;

use crate::search::{MAX_MOVES, Search, Tree};

/// After so many decisions in a row without a table that fits, it stops looking for the rest of the game.
const PATIENCE: u32 = 2;

/// The `search` of every game that has none of its own.
///
/// It imagines tables that would have given its seat the same events, and plays them out against random players.
/// Where it finds none, it plays by a habit that it learnt in practice games.
pub struct AnySearcher {
    game: AnyGame,
    habit: Arc<Habit>,
    search: Search,
    steps: u64,
    /// How many decisions with a choice it has had, and at how many of them it found a table.
    decisions: [AtomicU64; 2],
}

/// What an [`AnySearcher`] holds during a game.
pub struct AnyMind {
    memory: Memory,
    reader: Reader,
    story: Story,
    failures: u32,
    tree: Tree,
    stream: Stream,
}

/// How many steps of the rules an [`AnySearcher`] may take. A step is an action or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// For each decision: so many to imagine tables, and about as many again to play them out.
    pub steps: u64,
    /// Once, for its practice games.
    pub practice: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { steps: 20_000, practice: 500_000 }
    }
}

impl AnySearcher {
    /// A searcher that has practised `game`.
    pub fn of(game: AnyGame, search: Search, Budget { steps, practice }: Budget) -> Self {
        Self { habit: Habit::practise(&game, practice).into(), game, search, steps, decisions: Default::default() }
    }

    /// The best of the `legal` moves, or `None` if no table that fits is found.
    fn search(&self, mind: &mut AnyMind, legal: &Legal, usual: u32) -> Option<u32> {
        let AnyMind { memory, reader, story, tree, stream, .. } = mind;
        let mut teller = Teller::new(&self.game, memory, story, self.steps, stream)?;
        let others: Vec<_> = legal.iter().filter(|&action| action != usual).collect();
        let heats = others.chunks(MAX_MOVES - 1);
        let affordable = (self.steps / self.habit.game_length()).clamp(1, self.search.iterations.into()) as u32;
        let search = Search { iterations: affordable.div_ceil(heats.len() as u32), ..self.search };
        // A race has only so many lanes, so the winner of each heat runs in the next.
        Some(heats.fold(usual, |leader, heat| {
            let moves = heat.iter().copied().chain([leader]).collect();
            let imagine = |stream: &mut Stream| {
                Imagined::new(self, teller.imagine(stream), memory.seat, reader.clone(), (moves, leader))
            };
            search.decide(tree, imagine, stream, &mut Note::default())
        }))
    }
}

impl Agent for AnySearcher {
    type Rules = AnyRules;
    type Mind = AnyMind;

    fn describe() -> Description {
        let Budget { steps, practice } = Budget::default();
        let budget = |name, default, about| Param::integer(name, default as i64, 0..=100_000_000, about);
        Description::new("search", "imagines tables that agree with what it has seen, and plays its moves out on them")
            .params(Search::default().params())
            .param(budget("steps", steps, "steps of the rules for each decision, to imagine and again to play out"))
            .param(budget("practice", practice, "steps of the rules for practice games, before the first"))
    }

    fn new(setup: Setup<AnyRules>) -> Result<Self, SpecError> {
        let (game, search, steps) = (setup.game()?, Search::from_params(&setup.params)?, setup.params.get("steps")?);
        let habit = Habit::shared(&game, setup.params.get("practice")?);
        Ok(Self { habit, game, search, steps, decisions: Default::default() })
    }

    fn begin(&self, seat: Seat, stream: Stream) -> AnyMind {
        let (memory, reader, tree) = (Memory::new(seat), Reader::new(&self.game, seat), self.search.tree());
        AnyMind { memory, reader, story: Story::default(), failures: 0, tree, stream }
    }

    fn observe(&self, mind: &mut AnyMind, Records(records): Records<'_>) {
        mind.memory.events.extend_from_slice(&records);
    }

    fn act(&self, mind: &mut AnyMind, legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        mind.reader.catch_up(&mind.memory.events);
        let mut action = self.habit.choose(&mind.reader, legal, &mut mind.stream);
        if legal.count() > 1 && self.search.iterations > 0 {
            mind.memory.legal = *legal;
            let searched = if mind.failures < PATIENCE { self.search(mind, legal, action) } else { None };
            (action, mind.failures) = searched.map_or((action, mind.failures + 1), |action| (action, 0));
            self.decisions[0].fetch_add(1, Relaxed);
            self.decisions[1].fetch_add(searched.is_some().into(), Relaxed);
        }
        mind.memory.decide(action);
        note.policy.push(action, 1.0);
        Ok(Action::new(action))
    }

    fn usage(&self) -> Option<String> {
        let [all, searched] = self.decisions.each_ref().map(|count| count.load(Relaxed));
        (searched < all)
            .then(|| format!("imagined tables at {searched} of {all} decisions, and only habit at the rest"))
    }
}

impl Graded for AnySearcher {
    fn overrule(&self, mind: &mut AnyMind, action: u32) {
        mind.memory.change_last_decision(action);
    }
}
