//! A table that is stepped from outside, an action at a time, whatever its game.

use crate::{
    Action, AnyGame, Grade, Handicaps, Heard, IllegalAction, Legal, Line, MAX_SEATS, Note, Odds, Outcome, Seat, Seed,
    Speech, Statistic, Stream, Tally, Turn, Walk, clean_line,
    erased::{Minutes, Position},
    talk::Talk,
};

/// What the stream of listed chance is derived for. Stored games depend on it.
const CHANCE: u64 = u64::from_le_bytes(*b"chance\0\0");

/// A fault in a game's own code. It is never an agent's, and the game has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game `{game}` is broken: {cause}")]
#[non_exhaustive]
pub struct GameFailure {
    /// The game's name.
    pub game: &'static str,
    /// What it did.
    pub cause: String,
}

/// A decision that a seat must make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prompt<'a> {
    /// Who decides.
    pub seat: Seat,
    /// The records of that seat's events since they were last read.
    pub events: &'a [u8],
    /// What it may do.
    pub legal: &'a Legal,
}

/// One game in progress. Dealing again reuses its memory, so that play allocates nothing.
///
/// If the game's own code fails, the table shows a truncated game, so [`check`](Self::check) before using an outcome.
pub struct Table {
    /// `None` only where a game failed to be copied.
    position: Option<Box<dyn Position>>,
    minutes: Minutes,
    progress: Progress,
    talk: Option<Box<Talk>>,
}

#[derive(Clone)]
struct Progress {
    game: &'static str,
    longest: u64,
    read: [usize; MAX_SEATS],
    decisions: u64,
    draws: u64,
    chance: Chance,
}

/// Where listed chance comes from.
#[derive(Clone)]
enum Chance {
    /// From this seed, whose stream costs too much to make for a game that never draws.
    Seed(Seed),
    Stream(Stream),
    /// From the holder of a [`Walk`].
    Holder,
}

impl Table {
    pub(crate) fn new(game: &AnyGame) -> Self {
        let mut minutes = Minutes::new(game.seats(), Statistic::counters(&game.facts.statistics));
        minutes.watch(game.is_watched);
        let (name, longest, chance) = (game.kind().name, game.facts.longest, Chance::Holder);
        let progress = Progress { game: name, longest, read: [0; MAX_SEATS], decisions: 0, draws: 0, chance };
        let talk = game.has_talk().then(Box::default);
        Self { position: Some(game.code().clone().position()), minutes, progress, talk }
    }

    pub(crate) fn into_walk(mut self, seed: Option<Seed>) -> Walk {
        self.step(|position, minutes| match seed {
            Some(seed) => position.deal(seed, &[], minutes),
            None => position.start(minutes),
        });
        Walk(self)
    }

    /// Starts a new game.
    #[inline]
    pub fn deal(&mut self, seed: Seed, handicaps: &Handicaps) {
        self.minutes.clear();
        if let Some(talk) = &mut self.talk {
            **talk = Talk::default();
        }
        let progress = &mut self.progress;
        (progress.read, progress.decisions, progress.draws) = ([0; MAX_SEATS], 0, 0);
        progress.chance = Chance::Seed(seed);
        self.step(|position, minutes| position.deal(seed, handicaps, minutes));
        if self.minutes.odds.is_some() {
            self.draw_all();
        }
    }

    /// How many play.
    #[inline]
    pub fn seats(&self) -> usize {
        self.minutes.seats
    }

    /// Whose turn it is.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.minutes.turn
    }

    /// The seat whose turn it is, or `None` if the game is over.
    #[inline]
    pub fn to_act(&self) -> Option<Seat> {
        if let Turn::Of(seat) = self.minutes.turn { Some(seat) } else { None }
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.minutes.turn {
            Turn::Of(_) => None,
            Turn::Over(outcome) => Some(outcome),
        }
    }

    /// What the seat whose turn it is may do. It is empty once the game is over.
    #[inline]
    pub fn legal(&self) -> &Legal {
        &self.minutes.legal
    }

    /// The next decision, or `None` if the game is over. Its events count as read.
    #[inline]
    pub fn prompt(&mut self) -> Option<Prompt<'_>> {
        let seat = self.to_act()?;
        let from = self.mark_read(seat);
        Some(Prompt { seat, events: &self.events(seat)[from..], legal: &self.minutes.legal })
    }

    /// The records of `seat`'s events since they were last read.
    #[inline]
    pub fn take_unread(&mut self, seat: Seat) -> &[u8] {
        let from = self.mark_read(seat);
        &self.events(seat)[from..]
    }

    /// The records of all that `seat` has observed in this game.
    #[inline]
    pub fn events(&self, seat: Seat) -> &[u8] {
        &self.minutes.events[seat.index()]
    }

    /// The records of what the game has told all seats. Only a [watched](AnyGame::watched) game keeps any.
    pub fn public_events(&self) -> &[u8] {
        self.minutes.public_events().unwrap_or_default()
    }

    /// All the table talk of this game.
    #[inline]
    pub fn lines(&self) -> &[Line] {
        self.talk.as_deref().map_or(&[], |talk| &talk.lines)
    }

    /// The line that went with the last move, if one did.
    pub fn last_line(&self) -> Option<&Line> {
        self.lines().last().filter(|line| line.decision + 1 == self.progress.decisions)
    }

    /// The next line that `seat` has not heard. Take them all before its unread events, in which each has its place.
    #[inline]
    pub fn take_unheard(&mut self, seat: Seat) -> Option<Heard> {
        let talk = self.talk.as_deref_mut()?;
        let line = talk.lines.get(talk.heard[seat.index()])?;
        talk.heard[seat.index()] += 1;
        let offset = line.offset(Some(seat)).saturating_sub(self.progress.read[seat.index()]);
        Some(Heard { seat: line.seat, text: line.text.clone(), offset })
    }

    /// Plays for the seat whose turn it is. With talk, text that the action does not take is a line. An illegal action
    /// changes nothing.
    #[inline]
    pub fn play(&mut self, mut action: Action<'_>, note: &Note) -> Result<Grade, IllegalAction> {
        if self.outcome().is_some() {
            return Err(IllegalAction::GameOver);
        }
        if action.text.is_empty() || self.talk.is_none() || self.minutes.legal.free_text {
            self.minutes.legal.check(action)?;
        } else {
            self.say(action.index, action.text)?;
            action.text = "";
        }
        self.progress.decisions += 1;
        let grade = self.step(|position, minutes| position.apply(action.index, action.text, note, minutes));
        if self.minutes.odds.is_some() {
            self.draw_all();
        }
        if self.progress.decisions >= self.progress.longest {
            self.stop_if_endless("actions");
        }
        Ok(grade)
    }

    /// Checks the action with this `index`, and takes `text` down as the line that goes with it.
    #[cold]
    fn say(&mut self, index: u32, text: &str) -> Result<(), IllegalAction> {
        self.minutes.legal.check_aloud(Action { index, text })?;
        let line = Some(clean_line(text)).filter(|line| !line.is_empty());
        if let (Some(seat), Some(line), Some(talk)) = (self.to_act(), line, &mut self.talk) {
            talk.lines.push(Line::new(seat, line, self.progress.decisions, &self.minutes));
        }
        Ok(())
    }

    /// What the legal `action` that is about to be played says. Its `grade` is the one that playing it gave.
    pub fn speech(&self, action: Action<'_>, grade: Grade) -> Result<Speech, GameFailure> {
        self.look(|position| position.speech(action.index, self.own_text(action), grade))
    }

    /// The verdict on the legal `action` that is about to be played, if it answers a question.
    pub fn ruling(&self, action: Action<'_>) -> Result<Option<crate::Ruling>, GameFailure> {
        self.look(|position| position.ruling(action.index, self.own_text(action)))
    }

    /// The failure of the game's own code that ended it, if one did.
    #[inline]
    pub fn failure(&self) -> Option<GameFailure> {
        self.minutes.failure.as_deref().map(|cause| self.blame_game(cause))
    }

    /// An error if the game's own code has failed.
    #[inline]
    pub fn check(&self) -> Result<(), GameFailure> {
        self.failure().map_or(Ok(()), Err)
    }

    /// Ends the game, with `offender` last.
    pub fn forfeit(&mut self, offender: Seat) {
        self.minutes.turn = Turn::Over(Outcome::forfeit(offender, self.minutes.seats));
        self.minutes.legal = Legal::default();
    }

    /// How many actions have been played in this game.
    #[inline]
    pub fn decisions(&self) -> u64 {
        self.progress.decisions
    }

    /// This game's counters so far.
    #[inline]
    pub fn tally(&self) -> &Tally {
        &self.minutes.tally
    }

    /// The position in words, with everything shown. It is for the operator, never for a seat.
    pub fn show_everything(&self) -> String {
        self.look(Position::show).unwrap_or_else(|failure| failure.to_string())
    }

    /// What lies behind the legal `action` that is about to be played. It is for the operator, never for a seat.
    pub fn reveal(&self, action: u32) -> Option<String> {
        self.look(|position| position.reveal(action)).ok()?
    }

    pub(crate) fn known(&self, seat: Seat) -> Result<Option<String>, GameFailure> {
        self.look(|position| position.known(seat))
    }

    pub(crate) fn odds(&self) -> Option<&Odds> {
        self.minutes.odds()
    }

    pub(crate) fn draw(&mut self, outcome: usize) {
        self.minutes.odds = None;
        self.progress.draws += 1;
        self.step(|position, minutes| position.draw(outcome, minutes));
        if self.progress.draws > self.progress.longest {
            self.stop_if_endless("draws");
        }
    }

    pub(crate) fn draw_from(&mut self, stream: Stream) {
        self.progress.chance = Chance::Stream(stream);
        self.draw_all();
    }

    #[inline(never)]
    fn draw_all(&mut self) {
        if let Chance::Seed(seed) = self.progress.chance {
            self.progress.chance = Chance::Stream(seed.derive(CHANCE, 0).stream());
        }
        while let (Some(odds), Chance::Stream(stream)) = (&self.minutes.odds, &mut self.progress.chance) {
            let outcome = odds.sample(stream);
            self.draw(outcome);
        }
    }

    #[inline]
    fn step<T: Default>(&mut self, step: impl FnOnce(&mut dyn Position, &mut Minutes) -> T) -> T {
        let Some(position) = &mut self.position else {
            self.minutes.fail(NOT_COPIED);
            return T::default();
        };
        step(position.as_mut(), &mut self.minutes)
    }

    /// A game never sees a line of table talk.
    fn own_text<'a>(&self, action: Action<'a>) -> &'a str {
        if self.legal().free_text { action.text } else { "" }
    }

    fn look<T>(&self, read: impl FnOnce(&(dyn Position + 'static)) -> Result<T, String>) -> Result<T, GameFailure> {
        let position = self.position.as_deref().ok_or_else(|| NOT_COPIED.to_owned());
        position.and_then(read).map_err(|cause| self.blame_game(&cause))
    }

    #[cold]
    fn stop_if_endless(&mut self, steps: &str) {
        if self.outcome().is_none() {
            self.minutes.fail(format!("it has not ended after {} {steps}", self.progress.longest));
        }
    }

    #[cold]
    fn blame_game(&self, cause: &str) -> GameFailure {
        GameFailure { game: self.progress.game, cause: cause.to_owned() }
    }

    #[inline]
    fn mark_read(&mut self, seat: Seat) -> usize {
        std::mem::replace(&mut self.progress.read[seat.index()], self.minutes.events[seat.index()].len())
    }
}

const NOT_COPIED: &str = "it could not be copied";

impl Clone for Table {
    /// A table that plays on by itself from here, with the same chance to come.
    fn clone(&self) -> Self {
        let (minutes, progress, talk) = (self.minutes.clone(), self.progress.clone(), self.talk.clone());
        let mut copy = Self { position: None, minutes, progress, talk };
        match self.look(Position::duplicate) {
            Ok(position) => copy.position = Some(position),
            Err(failure) => copy.minutes.fail(format!("{NOT_COPIED}: {}", failure.cause)),
        }
        copy
    }
}
