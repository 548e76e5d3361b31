//! Asks an agent for its moves, through the plugin boundary.

use parlour_arena::{Entrant, Entry};
use parlour_host::{Failure, Host};
use parlour_sdk::{
    Action, Note, Seed,
    engine::{AnyGame, Table},
};

pub struct Sitting {
    pub game: AnyGame,
    pub entrant: Entrant,
}

#[derive(Debug)]
pub struct Played {
    pub action: u32,
    pub text: String,
    pub note: Note,
    pub reasons: Option<String>,
}

impl Sitting {
    pub fn try_new(game: &str, spec: &str) -> Result<Self, String> {
        let (game, mut host) = (parlour_arena::load_game(&game.parse().unwrap()).unwrap(), Host::default());
        host.add_built_in(parlour_agents_llm::agents().into_plugin()).unwrap();
        let entry = Entry::resolve(&spec.parse().unwrap(), &game, &host, None).map_err(|error| error.to_string())?;
        Ok(Self { entrant: entry.start(&game, &host).map_err(|error| error.failure.to_string())?, game })
    }

    pub fn trivia(spec: &str) -> Self {
        Self::try_new("trivia", spec).unwrap()
    }

    /// A deal after `actions`.
    pub fn table(&self, deal: u128, actions: &[u32]) -> Table {
        let mut table = self.game.table(Seed(deal), &[]);
        for &action in actions {
            table.play(Action::new(action), &Note::default()).unwrap();
        }
        table
    }

    /// Its move for the seat whose turn it is, which must be legal.
    pub fn act(&self, table: &Table, seed: u128) -> Result<Played, Failure> {
        let (seat, mut player, mut note) = (table.to_act().unwrap(), self.entrant.factory.player()?, Note::default());
        player.begin(seat, Seed(seed))?;
        let mut table = table.clone();
        std::iter::from_fn(|| table.take_unheard(seat)).for_each(|line| player.hear(line));
        let action = player.act(table.events(seat), table.legal(), &mut note)?;
        table.play(action, &note).unwrap();
        Ok(Played { action: action.index, text: action.text.to_owned(), note, reasons: player.reasons() })
    }

    /// Its answer to the first question of a deal.
    pub fn answer(&self, deal: u128) -> Result<Played, Failure> {
        self.act(&self.table(deal, &[0]), deal)
    }

    #[track_caller]
    pub fn why_unavailable(&self, deal: u128) -> String {
        match self.answer(deal) {
            Err(Failure::Unavailable(cause)) => cause,
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    pub fn why_forfeited(&self, deal: u128) -> String {
        match self.answer(deal) {
            Err(Failure::Fault(fault)) => fault.cause,
            other => panic!("{other:?}"),
        }
    }

    pub fn usage(&self) -> String {
        self.entrant.factory.usage().unwrap()
    }
}
