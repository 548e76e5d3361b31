//! A lone opponent, for a frontend that runs its own game.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use axum::http::StatusCode;
use parlour_live::{Opponent, Status};
use serde_json::Value;
use tokio::sync::Mutex;

use crate::{
    folder::Kept,
    keeper::{Keeper, SaveFile},
    problem::Problem,
    threads::with_game,
    token::Pass,
};

/// The most JSON that the events of one game may come to.
const MOST_EVENT_BYTES: usize = 2 << 20;

pub struct OpponentRoom {
    pub id: String,
    pub pass: Pass,
    keeper: Arc<Keeper>,
    /// `None` once it is closed.
    game: Arc<Mutex<Option<Game>>>,
    is_over: AtomicBool,
}

pub struct Game {
    pub opponent: Opponent,
    file: SaveFile,
    bytes: usize,
}

impl OpponentRoom {
    pub const SHELF: &str = "opponents";

    pub fn open(keeper: &Arc<Keeper>, id: &str, opponent: Opponent) -> Arc<Self> {
        let pass = Pass::new(opponent.status().seat);
        Self::new(keeper, id, pass, Game { opponent, file: SaveFile::new(keeper, Self::SHELF, id, None), bytes: 0 })
    }

    pub fn restore(keeper: &Arc<Keeper>, id: &str, kept: Kept) -> Result<Arc<Self>, String> {
        let pass = kept.passes.first().ok_or("it has no token")?.clone();
        Ok(Self::new(keeper, id, pass, Game::restore(keeper, id, kept)?))
    }

    fn new(keeper: &Arc<Keeper>, id: &str, pass: Pass, game: Game) -> Arc<Self> {
        let (is_over, game) = (game.opponent.status().outcome.is_some().into(), Arc::new(Mutex::new(Some(game))));
        Arc::new(Self { id: id.to_owned(), pass, keeper: keeper.clone(), game, is_over })
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }

    pub async fn status(&self) -> Result<Status, Problem> {
        self.game.lock().await.as_ref().map(|game| game.opponent.status()).ok_or_else(Problem::gone)
    }

    /// Makes a change, and saves it before the client hears of it. One that cannot be saved is undone.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Game) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let room = self.clone();
        with_game(&self.game, move |place| {
            let game = place.as_mut().ok_or_else(Problem::gone)?;
            let changed = change(game)?;
            let state = || Kept::new(std::slice::from_ref(&room.pass), None, game.opponent.save());
            if let Err(problem) = game.file.write(state) {
                let restored = game.file.last().map(|last| Game::restore(&room.keeper, &room.id, last.clone()));
                *place = restored.and_then(|game| game.inspect_err(|cause| room.keeper.warn(cause)).ok());
                return Err(problem);
            }
            room.is_over.store(game.opponent.status().outcome.is_some(), Ordering::Relaxed);
            Ok(changed)
        })
        .await
    }

    pub async fn close(self: Arc<Self>) {
        with_game(&self.game, |game| game.take().iter().for_each(|game| game.file.discard())).await;
    }
}

impl Game {
    fn restore(keeper: &Arc<Keeper>, id: &str, kept: Kept) -> Result<Self, String> {
        let opponent = keeper.lobby.restore_opponent(&kept.game).map_err(|error| error.message)?;
        Ok(Self { opponent, bytes: kept.game.len(), file: SaveFile::new(keeper, OpponentRoom::SHELF, id, Some(kept)) })
    }

    pub fn observe(&mut self, events: &[Value], from: Option<usize>) -> Result<Status, Problem> {
        let repeated = from.map_or(0, |from| self.opponent.status().next.saturating_sub(from));
        let bytes = self.bytes + events.iter().skip(repeated).map(|event| event.to_string().len()).sum::<usize>();
        if bytes > MOST_EVENT_BYTES {
            let message = format!("the events of one game may come to {MOST_EVENT_BYTES} bytes");
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        let status = self.opponent.observe(events, from)?;
        self.bytes = bytes;
        Ok(status)
    }
}
