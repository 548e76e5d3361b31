//! Information-set Monte Carlo search, for any game that can describe a [`World`].
//!
//! The search never sees the real game. It is handed worlds that agree with its own seat's events, plays each of its
//! moves out in the same worlds, and drops the worse half of the moves after each round. Later decisions grow a tree
//! whose nodes are what the mover knows, so no plan can depend on a card that the mover cannot see.
//!
//! ```
//! use parlour_agents_general::search::{Search, World};
//! use parlour_sdk::{Legal, Note, Seat, Seed, Stream};
//!
//! /// Call a hidden coin: 0 for tails, 1 for heads.
//! #[derive(Clone)]
//! struct Toss { coin: u32, call: Option<u32> }
//!
//! impl World for Toss {
//!     fn to_act(&self) -> Option<Seat> { self.call.is_none().then(Seat::default) }
//!     fn moves(&self) -> Legal { Legal::from_bits(0b11) }
//!     fn information(&self) -> u64 { 0 }
//!     fn usual_move(&self, _: &mut Stream) -> u32 { 0 }
//!     fn play(&mut self, action: u32) { self.call = Some(action) }
//!     fn payoff(&self, _: Seat) -> f32 { f32::from(self.call == Some(self.coin)) }
//! }
//!
//! let search = Search::default();
//! let mostly_heads = |stream: &mut Stream| Toss { coin: stream.chance(0.8).into(), call: None };
//! assert_eq!(search.decide(&mut search.tree(), mostly_heads, &mut Seed(1).stream(), &mut Note::default()), 1);
//! ```

mod agent;
mod playout;
mod race;
mod tree;

pub use agent::{Imagination, Searcher, SearcherMind};
use parlour_sdk::{Legal, Note, Param, Params, Seat, SpecError, Stream};
use race::Race;
pub use tree::Tree;

/// The most moves that are weighed at one decision. Any more are left out, from the highest action number down.
pub const MAX_MOVES: usize = 32;

const MAX_DEPTH: usize = 32;

/// One way that the game might be, made up from what a seat has seen.
///
/// All its chance is settled when it is sampled: a world that needs luck later carries a [`Stream`] of its own. Moves
/// are compared on copies of one world, so the more of their luck they share, the fewer playouts it takes.
pub trait World: Clone {
    /// Whether every seat sees every action. If not, [`information`](Self::information) must cover those that the
    /// mover did see.
    const ACTIONS_ARE_PUBLIC: bool = true;

    /// Who decides next, or `None` once the game, or as much of it as is worth playing out, is over.
    fn to_act(&self) -> Option<Seat>;

    /// The legal actions that are worth weighing. They must follow from what the mover knows.
    fn moves(&self) -> Legal;

    /// A digest of what the mover knows beyond the public actions: its own cards, and how chance has fallen since the
    /// world was sampled.
    fn information(&self) -> u64;

    /// What a sensible player would do without searching, on what the mover knows.
    fn usual_move(&self, stream: &mut Stream) -> u32;

    /// Plays an action, and on to the next decision.
    fn play(&mut self, action: u32);

    /// What the ended game is worth to `seat`, from 0 to 1.
    fn payoff(&self, seat: Seat) -> f32;
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// Playouts for each decision. With 0, it makes the usual move.
    pub iterations: u32,
    /// How many later decisions of a playout the tree may make, up to 32. The rest are usual moves.
    pub depth: usize,
    /// Whether the other seats use the tree too, rather than always making their usual moves.
    pub opponents_search: bool,
    /// The weight of the UCB1 bonus in the tree.
    pub exploration: f32,
    /// By how many standard errors a move must beat the usual one to replace it.
    pub caution: f32,
}

impl Default for Search {
    fn default() -> Self {
        Self { iterations: 400, depth: 4, opponents_search: false, exploration: 0.3, caution: 0.5 }
    }
}

impl Search {
    /// The parameters that [`from_params`](Self::from_params) reads, with this search as their defaults.
    pub fn params(&self) -> Vec<Param> {
        let number = |name, default: f32, about| Param {
            default: default.to_string(),
            ..Param::number(name, 0.0, 0.0..=10.0, about)
        };
        let opponents = if self.opponents_search { ["search", "usual"] } else { ["usual", "search"] };
        vec![
            Param::integer("iterations", self.iterations.into(), 0..=1_000_000, "search: playouts for each decision"),
            Param::integer("depth", self.depth as i64, 0..=MAX_DEPTH as i64, "search: later decisions in the tree"),
            Param::word("opponents", &opponents, "search: how it expects the others to play"),
            number("exploration", self.exploration, "search: how readily the tree tries other moves"),
            number("caution", self.caution, "search: standard errors by which a move must beat the usual one"),
        ]
    }

    /// The search that `params` describe.
    pub fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self {
            iterations: params.get("iterations")?,
            depth: params.get("depth")?,
            opponents_search: params.is("opponents", "search"),
            exploration: params.get("exploration")?,
            caution: params.get("caution")?,
        })
    }

    /// The memory that [`decide`](Self::decide) works in. Make it once a game, and no decision allocates.
    pub fn tree(&self) -> Tree {
        Tree::for_playouts(if self.depth == 0 { 0 } else { self.iterations })
    }

    /// The best action for the seat that is to act in every world that `imagine` samples. It is noted as the policy.
    pub fn decide<W: World>(
        &self,
        tree: &mut Tree,
        mut imagine: impl FnMut(&mut Stream) -> W,
        stream: &mut Stream,
        note: &mut Note,
    ) -> u32 {
        let first = imagine(stream);
        let mut race = Race::new(first.usual_move(stream), &first.moves());
        let searcher = first.to_act().unwrap_or_default();
        let rounds = if self.iterations == 0 { 0 } else { race.rounds() };
        tree.clear();
        for round in 1..=rounds {
            for _ in 0..self.iterations.div_ceil(rounds * race.runners()) {
                let world = imagine(stream);
                let luck = stream.seed().stream();
                race.run(|action| self.play_out(tree, world.clone(), searcher, action, luck.clone()));
            }
            if round < rounds {
                race.drop_worse_half();
            }
        }
        let chosen = race.winner(self.caution);
        note.policy.push(chosen, 1.0);
        chosen
    }
}
