//! The one driver: it begins the players, plays until a seat from outside must act, and ends the game.

use parlour_engine::{Action, Ending, GameFailure, Grade, IllegalAction, Legal, Note, Seat, Seed, Series, Table};

use crate::{Failure, FaultKind, Player};

/// An action that was played.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    /// Who played it.
    pub seat: Seat,
    /// What they played.
    pub action: Action<'a>,
    /// What they thought.
    pub note: &'a Note,
    /// What the game made of that.
    pub grade: Grade,
}

/// Watches a game's decisions, for an arena that records or times them.
pub trait Witness {
    /// A seat is about to be asked.
    #[inline]
    fn asking(&mut self) {}

    /// Its action has been played.
    #[inline]
    fn decided(&mut self, _decision: Decision<'_>) {}

    /// Whether players are to be asked for their [`reasons`](Player::reasons).
    #[inline]
    fn wants_reasons(&self) -> bool {
        false
    }

    /// The player in `seat` gave these reasons for the action that has just been played.
    fn explained(&mut self, _seat: Seat, _reasons: String) {}
}

impl Witness for () {}

/// The players at a table. A seat without one is played from outside: by a person, a learner or a test.
pub trait Players {
    /// The player in `seat`.
    fn player(&mut self, seat: Seat) -> Option<&mut dyn Player>;

    /// Who makes the decision that `table` asks of `seat`. A player that shares its seat with a learner makes only some.
    #[inline]
    fn decider(&mut self, seat: Seat, _table: &Table) -> Option<&mut dyn Player> {
        self.player(seat)
    }
}

/// A player in every seat.
impl Players for [Box<dyn Player>] {
    #[inline]
    fn player(&mut self, seat: Seat) -> Option<&mut dyn Player> {
        Some(self[seat.index()].as_mut())
    }
}

/// By seat, with `None` for a seat that is played from outside.
impl<P: Player> Players for [Option<P>] {
    #[inline]
    fn player(&mut self, seat: Seat) -> Option<&mut dyn Player> {
        Some(self[seat.index()].as_mut()?)
    }
}

/// One player in its seat, with every other seat played from outside.
impl Players for (Seat, &mut dyn Player) {
    #[inline]
    fn player(&mut self, seat: Seat) -> Option<&mut dyn Player> {
        if seat == self.0 { Some(self.1) } else { None }
    }
}

/// What an agent's fault does to its game. A service that is down is no fault, and never changes the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnFault {
    /// The agent loses, even if it fails only while hearing how the game ended.
    Forfeit,
    /// The table is left as it is, and the game has no result.
    Abandon,
}

/// How a player stopped a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Whose player failed. That player must not be used again.
    pub seat: Seat,
    /// How it failed. After a fault under [`OnFault::Forfeit`], the table shows the forfeit.
    pub failure: Failure,
}

/// Why a game stopped short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// A player failed.
    #[error("the agent in {} failed: {}", .0.seat, .0.failure)]
    Player(Stop),
    /// The game itself is broken. Nobody is to blame, and what the table shows is no result.
    #[error(transparent)]
    Game(GameFailure),
}

/// Plays a dealt table with its players. It holds nothing else, so make one for each call.
pub struct Driver<'a, P: ?Sized> {
    table: &'a mut Table,
    players: &'a mut P,
    on_fault: OnFault,
    series: Option<&'a Series>,
}

impl<'a, P: Players + ?Sized> Driver<'a, P> {
    /// For a table that has been dealt.
    #[inline]
    pub fn new(table: &'a mut Table, players: &'a mut P, on_fault: OnFault) -> Self {
        Self { table, players, on_fault, series: None }
    }

    /// For a game that may be one of a `series`.
    #[inline]
    pub fn in_series(self, series: Option<&'a Series>) -> Self {
        Self { series, ..self }
    }

    /// [`begin`](Self::begin), then [`advance`](Self::advance). With a player in every seat, that is the whole game.
    #[inline]
    pub fn play(&mut self, seed_of: impl Fn(Seat) -> Seed, witness: &mut impl Witness) -> Result<(), Halt> {
        self.begin(seed_of)?;
        self.advance(witness)
    }

    /// Tells each player its seat and its seed.
    #[inline]
    pub fn begin(&mut self, seed_of: impl Fn(Seat) -> Seed) -> Result<(), Halt> {
        for seat in Seat::first(self.table.seats()) {
            let Some(player) = self.players.player(seat) else { continue };
            let seed = seed_of(seat);
            let begun = match self.series {
                None => player.begin(seat, seed),
                Some(series) => player.begin_in_series(seat, seed, series),
            };
            if let Err(failure) = begun {
                return Err(self.halt(seat, failure));
            }
        }
        Ok(())
    }

    /// Plays until a seat from outside must act, or else [`end`](Self::end)s the game. Call it after each move from
    /// outside.
    #[inline]
    pub fn advance(&mut self, witness: &mut impl Witness) -> Result<(), Halt> {
        let mut note = Note::default();
        while self.take_turn(&mut note, witness)? {}
        self.end()
    }

    /// As [`advance`](Self::advance), but one move at most. Says whether a player moved.
    pub fn step(&mut self, witness: &mut impl Witness) -> Result<bool, Halt> {
        let has_moved = self.take_turn(&mut Note::default(), witness)?;
        if has_moved { self.end().map(|()| true) } else { Ok(false) }
    }

    /// If the game is over, tells the players how it ended, except one that forfeited it. A halt leaves that undone.
    #[inline]
    pub fn end(&mut self) -> Result<(), Halt> {
        let Some(&outcome) = self.table.outcome() else { return Ok(()) };
        self.table.check().map_err(Halt::Game)?;
        for seat in Seat::first(self.table.seats()).filter(|&seat| outcome.ending != Ending::Forfeited(seat)) {
            let Some(player) = self.players.player(seat) else { continue };
            if !self.table.lines().is_empty() {
                pass_on_lines(self.table, seat, player);
            }
            if let Err(failure) = player.end(self.table.take_unread(seat), &outcome) {
                return Err(self.halt(seat, failure));
            }
        }
        Ok(())
    }

    #[inline]
    fn take_turn(&mut self, note: &mut Note, witness: &mut impl Witness) -> Result<bool, Halt> {
        let Some(seat) = self.table.to_act() else { return Ok(false) };
        let Some(player) = self.players.decider(seat, self.table) else { return Ok(false) };
        match take_turn(self.table, player, note, witness) {
            Ok(()) => Ok(true),
            Err(failure) => Err(self.halt(seat, failure)),
        }
    }

    /// The one place where a failure is given its meaning.
    #[cold]
    fn halt(&mut self, seat: Seat, failure: Failure) -> Halt {
        if let Err(broken) = self.table.check() {
            return Halt::Game(broken);
        }
        if self.on_fault == OnFault::Forfeit && matches!(failure, Failure::Fault(_)) {
            self.table.forfeit(seat);
        }
        Halt::Player(Stop { seat, failure })
    }
}

/// Asks `player` for the seat whose turn it is, and plays its action. If the game is over, nothing happens.
///
/// The table has not moved after a failure; the caller decides whether that is a [forfeit](Table::forfeit).
#[inline]
pub fn take_turn(
    table: &mut Table,
    player: &mut dyn Player,
    note: &mut Note,
    witness: &mut impl Witness,
) -> Result<(), Failure> {
    if !table.lines().is_empty()
        && let Some(seat) = table.to_act()
    {
        pass_on_lines(table, seat, player);
    }
    let Some(prompt) = table.prompt() else { return Ok(()) };
    let seat = prompt.seat;
    note.clear();
    witness.asking();
    // `?` would copy the action in pieces shaped like a `Failure`, which stalls the processor when it is read back.
    let action = match player.act(prompt.events, prompt.legal, note) {
        Ok(Action { index, text }) => Action { index, text },
        Err(failure) => return Err(failure),
    };
    let grade = table.play(action, note).map_err(|illegal| refusal(illegal, table.legal()))?;
    witness.decided(Decision { seat, action, note, grade });
    if witness.wants_reasons()
        && let Some(reasons) = player.reasons()
    {
        witness.explained(seat, reasons);
    }
    Ok(())
}

#[cold]
fn refusal(illegal: IllegalAction, legal: &Legal) -> Failure {
    match illegal {
        IllegalAction::NotOffered(index) => not_offered(index, legal),
        other => FaultKind::IllegalAction.because(other),
    }
}

/// The fault of choosing `action`, which is not among the `legal` ones.
#[cold]
pub(crate) fn not_offered(action: impl std::fmt::Display, legal: &Legal) -> Failure {
    const MOST_LISTED: usize = 10;
    let mut listed: Vec<_> = legal.iter().take(MOST_LISTED).map(|index| index.to_string()).collect();
    listed.extend((legal.count() > MOST_LISTED).then(|| format!("or {} more", legal.count() - MOST_LISTED)));
    FaultKind::IllegalAction.because(format!("action {action} is not legal now; it could choose {}", listed.join(", ")))
}

#[cold]
fn pass_on_lines(table: &mut Table, seat: Seat, player: &mut dyn Player) {
    while let Some(line) = table.take_unheard(seat) {
        player.hear(line);
    }
}
