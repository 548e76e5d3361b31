//! What every arena shares: loading a game with its bank, entrants, seeds, and the [`Driver`] that plays a table.
//!
//! ```
//! use parlour_arena::{Driver, Entry, GameSeeds, OnFault};
//! use parlour_engine::Seed;
//!
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let game = parlour_arena::load_from(host.games(), &"leduc".parse()?)?;
//! let random = Entry::resolve(&"random".parse()?, &game, &host, None)?.start(&game, &host)?;
//!
//! let seeds = GameSeeds::new(Seed(1));
//! let mut table = game.table(seeds.deal(0), &[]);
//! let mut players = [random.factory.player()?, random.factory.player()?];
//! Driver::new(&mut table, &mut players[..], OnFault::Forfeit).play(|seat| seeds.agent(0, 0, seat), &mut ())?;
//! assert_eq!(table.outcome().unwrap().scores().iter().sum::<i32>(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entrant;
mod field;
mod loading;
mod seated;
mod seeds;

pub use entrant::{Entrant, Entry, StartError};
pub use field::playable;
pub use loading::{load_from, load_game, read_bank};
pub use parlour_host::{Decision, Driver, Halt, OnFault, Players, Stop, Witness, take_turn};
pub use seated::Seated;
pub use seeds::{GameSeeds, random_seed};
