//! All that can leave a table.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use axum::http::StatusCode;
use parlour_engine::MAX_SEATS;
use parlour_live::{Player, PublicSight, PublicView, Sight, View};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    problem::Problem,
    token::{Pass, Token},
};

/// The seats that somebody has come to. Looking at a view counts, and takes no lock.
#[derive(Default)]
pub struct Attendance([AtomicBool; MAX_SEATS]);

impl Attendance {
    pub fn mark(&self, seat: usize, has_come: bool) {
        self.0.get(seat).iter().for_each(|mark| mark.store(has_come, Ordering::Relaxed));
    }

    pub fn has(&self, seat: usize) -> bool {
        self.0.get(seat).is_some_and(|mark| mark.load(Ordering::Relaxed))
    }
}

/// A table as it was last saved.
pub struct Shown {
    pub(super) seats: Vec<(Pass, Sight)>,
    pub(super) spectator: Token,
    /// `None` if the game is broken.
    pub(super) public: Option<PublicSight>,
    pub(super) attendance: Arc<Attendance>,
    pub(super) is_agents_turn: bool,
    pub(super) is_over: bool,
    pub(super) is_stalled: bool,
    /// Why there is nothing more to see.
    pub(super) end: Option<Problem>,
}

/// A table as one seat may know it.
#[derive(Serialize, ToSchema)]
pub struct TableView {
    #[serde(flatten)]
    pub view: View,
    /// Whether the game waits for an agent whose service is down, or whose move cannot be saved. The server keeps trying.
    stalled: bool,
    /// The seats that have been joined.
    joined: Vec<usize>,
}

/// A seat that is waiting.
#[derive(Serialize, ToSchema)]
pub struct Invitation {
    /// The game's public settings, as a spec.
    game: String,
    seat: usize,
    players: Vec<Player>,
}

impl Shown {
    pub fn view(&self, token: &Token, since: usize) -> Result<TableView, Problem> {
        let joined = self.seats.iter().filter(|(pass, _)| pass.guest.is_some()).map(|(pass, _)| pass.seat).collect();
        Ok(TableView { view: self.seat(token)?.1.view(since), stalled: self.is_stalled, joined })
    }

    /// The spectators' token opens it, and so does any seat's.
    pub fn public_view(&self, token: &Token, since: usize) -> Result<PublicView, Problem> {
        if *token != self.spectator || self.end.is_some() {
            self.seat(token)?;
        }
        self.public.as_ref().map(|public| public.view(since)).ok_or_else(Problem::broken_game)
    }

    pub fn invitation(&self, token: &Token) -> Result<Invitation, Problem> {
        let (pass, sight) = self.find(|pass| pass.invitation == *token)?;
        check_vacant(pass, self.is_over)?;
        let View { game, seat, players, .. } = sight.view(usize::MAX);
        Ok(Invitation { game, seat, players })
    }

    pub(super) fn greet(&self, token: &Token) -> Result<usize, Problem> {
        let seat = self.seat(token)?.0.seat;
        if !self.is_over {
            self.attendance.mark(seat, true);
        }
        Ok(seat)
    }

    /// Whether the agents have had their turns, and the seat has something to do or to hear.
    pub(super) fn has_news(&self, token: &Token, since: usize) -> bool {
        let Ok((pass, sight)) = self.seat(token) else { return true };
        !self.is_agents_turn
            && (sight.to_act().is_none_or(|seat| seat == pass.seat) || sight.view(usize::MAX).next > since)
    }

    fn seat(&self, token: &Token) -> Result<&(Pass, Sight), Problem> {
        self.find(|pass| pass.token() == token)
    }

    fn find(&self, fits: impl Fn(&Pass) -> bool) -> Result<&(Pass, Sight), Problem> {
        self.end.clone().map_or(Ok(()), Err)?;
        self.seats.iter().find(|(pass, _)| fits(pass)).ok_or_else(Problem::wrong_token)
    }
}

pub(super) fn check_vacant(pass: &Pass, is_too_late: bool) -> Result<(), Problem> {
    match (&pass.guest, is_too_late) {
        (Some(_), _) => Err(Problem::new(StatusCode::FORBIDDEN, "somebody has already joined by this invitation")),
        (None, true) => Err(Problem::new(StatusCode::CONFLICT, "the game is over")),
        (None, false) => Ok(()),
    }
}
