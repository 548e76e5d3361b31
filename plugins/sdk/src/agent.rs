//! The trait that an agent implements.

use parlour_engine::{Action, Legal, Note, Outcome, Param, Params, Question, Rules, Seat, Series, SpecError, Stream};

/// An agent. The value itself is made once for an entrant and shared by all its games, so it holds settings and what
/// is costly, such as weights. What changes during a game is its [`Mind`](Self::Mind), which starts afresh each time.
///
/// A panic in any method is caught, and forfeits that game only.
pub trait Agent: Sized + Send + Sync + 'static {
    /// The game that it plays, or [`AnyRules`](crate::AnyRules) or [`EveryGame`](crate::EveryGame).
    type Rules: Rules;

    /// What it holds during one game.
    type Mind: Send;

    /// Whether it is asked for its [`reasons`](Self::reasons).
    const GIVES_REASONS: bool = false;

    /// Its name, parameters and presets.
    fn describe() -> Description;

    /// Makes the agent. An error refuses it before the first game.
    fn new(setup: Setup<Self::Rules>) -> Result<Self, SpecError>;

    /// Starts a game. Results can be reproduced only if `stream` is the agent's one source of chance.
    fn begin(&self, seat: Seat, stream: Stream) -> Self::Mind;

    /// Takes in one of its seat's events.
    fn observe(&self, mind: &mut Self::Mind, event: <Self::Rules as Rules>::Event<'_>);

    /// Chooses one of the `legal` actions. It may leave its action probabilities and its belief in `note`.
    fn act<'a>(&'a self, mind: &'a mut Self::Mind, legal: &Legal, note: &mut Note) -> Result<Action<'a>, Failure>;

    /// Hears how the game ended. A game that is forfeited or put off may be dropped without this.
    fn end(&self, _mind: &mut Self::Mind, _outcome: &Outcome) {}

    /// Called once, after [`new`](Self::new), if the game has table talk. Only then may an action that takes no text
    /// have a line as its `text`, of at most [`MAX_LINE_CHARS`](parlour_engine::MAX_LINE_CHARS).
    fn allow_talk(&mut self) {}

    /// Hears a line of table talk, its own included, just before the events of the move that it went with.
    fn hear(&self, _mind: &mut Self::Mind, _seat: Seat, _line: &str) {}

    /// Why it chose its last action, for its private note. It is asked only if [`GIVES_REASONS`](Self::GIVES_REASONS).
    fn reasons(&self, _mind: &Self::Mind) -> Option<String> {
        None
    }

    /// Called after [`begin`](Self::begin) in a series, to carry what it has learnt into the new `mind`. `last` is its
    /// mind of the game before, which it lacks in the first game and after a fault of its own.
    fn remember(&self, _mind: &mut Self::Mind, _series: &Series, _last: Option<Self::Mind>) {}

    /// A line on what it has used so far, such as requests and tokens.
    fn usage(&self) -> Option<String> {
        None
    }
}

/// Why an agent has no action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// It cannot go on, and forfeits this game.
    Fault(String),
    /// A service is down. The game is played again later.
    Unavailable(String),
}

/// What an agent is made from.
#[derive(Clone, Debug)]
pub struct Setup<R> {
    /// The game's public settings, as they apply to this entrant.
    pub rules: R,
    /// How many play.
    pub seats: usize,
    /// The agent's own parameters, checked, with defaults filled in.
    pub params: Params,
    /// The questions in play, if the operator opened the book to this entrant.
    pub bank: Option<Vec<Question>>,
}

/// How an agent is listed and chosen.
#[derive(Clone, Debug)]
pub struct Description {
    /// The agent under its own name, then under each preset's.
    pub(crate) listings: Vec<Listing>,
    pub(crate) params: Vec<Param>,
    pub(crate) wants_bank: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub name: String,
    pub about: String,
    /// Defaults that differ from the agent's own, as in a spec.
    pub defaults: String,
}

impl Description {
    /// An agent called `name`, with one line `about` it.
    pub fn new(name: &str, about: &str) -> Self {
        Self { listings: Vec::new(), params: Vec::new(), wants_bank: false }.preset(name, about, "")
    }

    /// Declares a parameter.
    pub fn param(self, param: Param) -> Self {
        self.params([param])
    }

    /// Declares several parameters.
    pub fn params(mut self, params: impl IntoIterator<Item = Param>) -> Self {
        self.params.extend(params);
        self
    }

    /// Offers the same agent under another name, with other `defaults`: `"half_life=3,tell=0.5"`.
    pub fn preset(mut self, name: &str, about: &str, defaults: &str) -> Self {
        self.listings.push(Listing { name: name.into(), about: about.into(), defaults: defaults.into() });
        self
    }

    /// Says that it models knowledge by consulting the bank. Whether it gets the bank is the operator's choice.
    pub fn wants_bank(self) -> Self {
        Self { wants_bank: true, ..self }
    }
}
