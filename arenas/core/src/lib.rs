//! What every arena shares: loading a game with its bank, entrants, seeds, and seating players at a table.
//!
//! ```
//! use parlour_arena::{Entry, GameSeeds, Seated};
//! use parlour_engine::Seed;
//!
//! let game = parlour_arena::load_game(&"leduc".parse()?)?;
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let random = Entry::resolve(&"random".parse()?, &game, &host, None)?.start(&game, &host)?;
//!
//! let seeds = GameSeeds::new(Seed(1));
//! let mut table = game.table(seeds.deal(0), &[]);
//! let mut players = [random.factory.player()?, random.factory.player()?];
//! Seated::new(&mut table, &mut players).play(|seat| seeds.agent(0, 0, seat), &mut ()).map_err(|stop| stop.failure)?;
//! assert_eq!(table.outcome().unwrap().scores().iter().sum::<i32>(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entrant;
mod loading;
mod seated;
mod seeds;

pub use entrant::{Entrant, Entry, StartError};
pub use loading::{load_from, load_game, read_bank};
pub use seated::{Decision, Seated, Stop, Witness, take_turn};
pub use seeds::{GameSeeds, random_seed};
