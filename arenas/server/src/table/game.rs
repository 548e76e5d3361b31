//! What lies behind a table's lock: the game, who may sit at it, and its file.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use parlour_live::Hosted;

use super::shown::{Attendance, Shown, check_vacant};
use crate::{
    folder::Kept,
    keeper::{Keeper, SaveFile},
    problem::Problem,
    token::{Guest, Pass, Token},
};

pub const SHELF: &str = "tables";

/// Agents that move within this time are saved and shown together.
const BATCH: Duration = Duration::from_millis(10);

pub struct Game {
    pub hosted: Hosted,
    id: String,
    keeper: Arc<Keeper>,
    file: SaveFile,
    passes: Vec<Pass>,
    spectator: Token,
    attendance: Arc<Attendance>,
    is_stalled: bool,
    /// Whether its result is stored, or never will be.
    is_filed: bool,
    is_closed: bool,
}

impl Game {
    pub(super) fn open(keeper: &Arc<Keeper>, id: &str, hosted: Hosted) -> Self {
        let clients = hosted.players().iter().enumerate().filter(|(_, player)| !player.is_agent);
        Self {
            passes: clients.map(|(seat, _)| Pass::new(seat)).collect(),
            spectator: Token::random(),
            hosted,
            id: id.to_owned(),
            keeper: keeper.clone(),
            file: SaveFile::new(keeper, SHELF, id, None),
            attendance: Arc::default(),
            is_stalled: false,
            is_filed: false,
            is_closed: false,
        }
    }

    pub(super) fn restore(keeper: &Arc<Keeper>, id: &str, kept: Kept) -> Result<Self, String> {
        let mut game = Self::open(keeper, id, keeper.lobby.restore_table(&kept.game).map_err(|error| error.message)?);
        game.seat(&kept.passes);
        game.spectator = kept.spectator.clone().unwrap_or(game.spectator);
        game.file = SaveFile::new(keeper, SHELF, id, Some(kept));
        game.file_result();
        Ok(game)
    }

    fn seat(&mut self, passes: &[Pass]) {
        self.passes = passes.to_vec();
        for pass in passes {
            let has_come = pass.has_come || pass.guest.is_some() || self.has_moved(pass.seat);
            self.attendance.mark(pass.seat, has_come);
        }
    }

    pub fn seat_of(&self, token: &Token) -> Result<usize, Problem> {
        self.passes.iter().find(|pass| pass.token() == token).map(|pass| pass.seat).ok_or_else(Problem::wrong_token)
    }

    /// Exchanges an invitation for a token that the inviter does not know.
    pub fn join(
        &mut self,
        invitation: &Token,
        name: Option<&str>,
        key: Option<Token>,
    ) -> Result<(usize, Token), Problem> {
        let pass = self.passes.iter_mut().find(|pass| pass.invitation == *invitation);
        let pass = pass.ok_or_else(Problem::wrong_token)?;
        if !pass.guest.as_ref().is_some_and(|guest| key.is_some() && guest.key == key) {
            check_vacant(pass, self.hosted.is_over() && !self.attendance.has(pass.seat))?;
            name.map(|name| self.hosted.rename(pass.seat, name)).transpose()?;
            pass.guest = Some(Guest { token: Token::random(), key });
            self.attendance.mark(pass.seat, true);
        }
        Ok((pass.seat, pass.token().clone()))
    }

    /// Undoes a join. Only before the seat's first move, so that a stored result is one person's.
    pub fn leave(&mut self, token: &Token) -> Result<(), Problem> {
        let seat = self.seat_of(token)?;
        let is_too_late = self.hosted.is_over() || self.has_moved(seat);
        let joined = self.passes.iter_mut().find(|pass| pass.seat == seat && pass.guest.is_some());
        let refusal =
            || Problem::new(StatusCode::CONFLICT, "a seat can be given back between joining and its first move");
        let pass = joined.filter(|_| !is_too_late).ok_or_else(refusal)?;
        self.hosted.rename(seat, &format!("Player {}", seat + 1))?;
        pass.guest = None;
        self.attendance.mark(seat, false);
        Ok(())
    }

    fn has_moved(&self, seat: usize) -> bool {
        let has_resigned = self.hosted.table().outcome().is_some_and(
            |outcome| matches!(outcome.ending, parlour_engine::Ending::Forfeited(by) if by.index() == seat),
        );
        has_resigned || self.hosted.moves().iter().any(|played| played.seat.index() == seat)
    }

    /// Says whether the agents could be reached.
    pub(super) fn move_agents(&mut self) -> bool {
        let start = Instant::now();
        let mut stepped = self.hosted.step();
        while stepped == Ok(true) && start.elapsed() < BATCH {
            stepped = self.hosted.step();
        }
        if let Some(fault) = self.hosted.fault() {
            self.warn(&format!("an agent forfeits: {fault}"));
        }
        self.is_stalled = !self.is_broken() && stepped.inspect_err(|error| self.warn(&error.message)).is_err();
        !self.is_stalled
    }

    /// Saves what has changed, or else undoes it.
    pub(super) fn commit(&mut self) -> Result<(), Problem> {
        if let Some(failure) = self.hosted.table().failure() {
            self.warn(&failure.to_string());
            return self.check_open();
        }
        self.passes.iter_mut().for_each(|pass| pass.has_come = self.attendance.has(pass.seat));
        self.file
            .write(|| Kept::new(&self.passes, Some(&self.spectator), self.hosted.save()))
            .inspect_err(|_| self.undo())?;
        self.file_result();
        Ok(())
    }

    /// A game that cannot go back is closed, and its file is left for the next run.
    fn undo(&mut self) {
        let last = self.file.last().cloned();
        let restored = last.map(|last| (self.keeper.lobby.restore_table(&last.game), last.passes));
        match restored {
            Some((Ok(hosted), passes)) => {
                self.hosted = hosted;
                self.is_stalled = self.is_agents_turn();
                self.seat(&passes);
            }
            Some((Err(error), _)) => {
                self.warn(&error.message);
                self.is_closed = true;
            }
            None => self.is_closed = true,
        }
    }

    /// Only people's games are results, and only if all of them came. A client's own questions stay out of the stores.
    fn file_result(&mut self) {
        if self.hosted.is_over() && !self.is_filed {
            let all_came = self.passes.iter().all(|pass| self.attendance.has(pass.seat));
            let counts = all_came && !self.passes.is_empty() && self.hosted.setup().questions.is_empty();
            self.is_filed = !counts || self.keeper.file(&self.hosted);
        }
    }

    /// The file of a finished game that no store has taken is left for the next run.
    pub(super) fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.file_result();
            if self.is_filed || !self.hosted.is_over() {
                self.file.discard();
            }
        }
    }

    pub(super) fn check_open(&self) -> Result<(), Problem> {
        match (self.is_closed, self.is_broken()) {
            (true, _) => Err(Problem::gone()),
            (false, true) => Err(Problem::broken_game()),
            (false, false) => Ok(()),
        }
    }

    pub(super) fn show(&self) -> Shown {
        let seat = |pass: &Pass| Some((pass.clone(), self.hosted.sight(pass.seat).ok()?));
        Shown {
            seats: self.passes.iter().filter_map(seat).collect(),
            spectator: self.spectator.clone(),
            public: self.hosted.public_sight().ok(),
            attendance: self.attendance.clone(),
            is_agents_turn: self.is_agents_turn(),
            is_over: self.hosted.is_over() || self.is_broken(),
            is_stalled: self.is_stalled && self.is_agents_turn(),
            end: self.check_open().err(),
        }
    }

    fn is_agents_turn(&self) -> bool {
        self.hosted.to_act().is_some_and(|seat| self.hosted.players()[seat].is_agent)
    }

    fn is_broken(&self) -> bool {
        self.hosted.table().failure().is_some()
    }

    fn warn(&self, cause: &str) {
        self.keeper.warn(&format!("table {}: {cause}", self.id));
    }
}
