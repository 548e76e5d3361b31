//! A hosted table. Changes take its lock in turn; readers get each seat's sight as last shown, and never wait on it.

mod game;
mod shown;

use std::{sync::Arc, time::Duration};

use parlour_live::{Hosted, PublicView};
use tokio::sync::{Mutex, Semaphore, watch};

use self::game::Game;
pub use self::shown::{Invitation, Shown, TableView};
use crate::{folder::Kept, keeper::Keeper, problem::Problem, threads::with_game, token::Token};

const SOCKETS_A_SEAT: usize = 4;
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

pub struct TableRoom {
    pub id: String,
    /// By seat.
    pub sockets: Vec<Arc<Semaphore>>,
    game: Arc<Mutex<Game>>,
    shown: watch::Sender<Shown>,
}

impl TableRoom {
    pub const SHELF: &str = game::SHELF;

    /// Nothing happens at it until [`start_agents`](Self::start_agents).
    pub fn open(keeper: &Arc<Keeper>, id: &str, hosted: Hosted) -> Arc<Self> {
        Self::new(id, Game::open(keeper, id, hosted))
    }

    pub fn restore(keeper: &Arc<Keeper>, id: &str, kept: Kept) -> Result<Arc<Self>, String> {
        let room = Self::new(id, Game::restore(keeper, id, kept)?);
        room.clone().start_agents();
        Ok(room)
    }

    fn new(id: &str, game: Game) -> Arc<Self> {
        let sockets = game.hosted.players().iter().map(|_| Arc::new(Semaphore::new(SOCKETS_A_SEAT))).collect();
        let shown = watch::Sender::new(game.show());
        Arc::new(Self { id: id.to_owned(), sockets, game: Arc::new(Mutex::new(game)), shown })
    }

    pub fn watch(&self) -> watch::Receiver<Shown> {
        self.shown.subscribe()
    }

    pub fn is_over(&self) -> bool {
        self.shown.borrow().is_over
    }

    pub fn has_a_socket(&self) -> bool {
        self.sockets.iter().any(|free| free.available_permits() < SOCKETS_A_SEAT)
    }

    pub fn invitations(&self) -> Vec<(usize, Token)> {
        self.shown.borrow().seats.iter().map(|(pass, _)| (pass.seat, pass.invitation.clone())).collect()
    }

    pub fn spectator(&self) -> Token {
        self.shown.borrow().spectator.clone()
    }

    /// The seat that `token` opens, to which somebody has therefore come.
    pub fn greet(&self, token: &Token) -> Result<usize, Problem> {
        self.shown.borrow().greet(token)
    }

    /// The view of the seat that `token` opens, once there is news for it or `patience` runs out.
    pub async fn view(&self, token: &Token, since: usize, patience: Duration) -> Result<TableView, Problem> {
        let mut shown = self.watch();
        let _ = tokio::time::timeout(patience, shown.wait_for(|shown| shown.has_news(token, since))).await;
        shown.borrow().view(token, since)
    }

    /// The public view, once it has an event from `since` on, the game is over, or `patience` runs out.
    pub async fn public_view(&self, token: &Token, since: usize, patience: Duration) -> Result<PublicView, Problem> {
        let mut shown = self.watch();
        let is_quiet = |now: &Shown| now.public_view(token, usize::MAX).is_ok_and(|view| view.next <= since);
        let _ = tokio::time::timeout(patience, shown.wait_for(|now| now.is_over || !is_quiet(now))).await;
        shown.borrow().public_view(token, since)
    }

    /// Reads the whole game, once no agent is thinking.
    pub async fn read<T: Send + 'static>(&self, read: impl FnOnce(&Game) -> T + Send + 'static) -> T {
        with_game(&self.game, |game| read(game)).await
    }

    /// Makes a change, saves it, and only then shows it: no client sees a move that a restart would undo.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Game) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let room = self.clone();
        with_game(&self.game, move |game| {
            game.check_open()?;
            let changed = change(game);
            if changed.is_err() && game.check_open().is_ok() {
                return changed;
            }
            let committed = game.commit();
            room.shown.send_replace(game.show());
            committed.and(changed)
        })
        .await
    }

    pub async fn close(self: Arc<Self>) {
        with_game(&self.game.clone(), move |game| {
            game.close();
            self.shown.send_replace(game.show());
        })
        .await;
    }

    /// Has the agents move whenever it is their turn, until the game ends.
    pub fn start_agents(self: Arc<Self>) {
        tokio::spawn(async move {
            let (mut shown, mut retry) = (self.watch(), FIRST_RETRY);
            let has_ended = |shown: &Shown| shown.is_over || shown.end.is_some();
            while shown.wait_for(|now| now.is_agents_turn || has_ended(now)).await.is_ok_and(|now| !has_ended(&now)) {
                if let Ok(true) = self.change(|game| Ok(game.move_agents())).await {
                    retry = FIRST_RETRY;
                } else {
                    tokio::time::sleep(retry).await;
                    retry = LONGEST_RETRY.min(retry * 2);
                }
            }
        });
    }
}
