//! The two traits that make a game: [`Rules`], which everyone knows, and [`Game`], which holds the secrets.

use std::fmt::Debug;

use crate::{
    Action, Encoder, Event, GameKind, Grade, Legal, Loading, Note, Odds, Outcome, Param, Params, PlayedFor, Question,
    Ruling, Scribe, Seat, Seed, SpecError, Speech, Statistic, Tally,
    erased::{Facts, Labels},
    live::Interpreter,
};

/// The public half of a game: its name, its settings and the events that a seat can observe. Agents know only this.
pub trait Rules: Sized + Send + Sync + 'static {
    /// Its name in a spec.
    const NAME: &'static str;
    /// Changes when a seed and a list of actions would play differently, or an event's record changes.
    const VERSION: u32;
    /// One line on what it is.
    const ABOUT: &'static str;
    /// The rules in a few plain sentences, for people and language models.
    const HOW_TO_PLAY: &'static str = Self::ABOUT;
    /// A numeric parameter that a seat may have its own value of.
    const HANDICAP: Option<&'static str> = None;

    /// What a seat observes.
    type Event<'a>: Event<'a>;

    /// The parameters that every seat may know.
    fn params() -> Vec<Param> {
        Vec::new()
    }

    /// The rules under checked parameters.
    fn from_params(params: &Params) -> Result<Self, SpecError>;

    /// An action in words, or `None` if no action has that number.
    fn action_name(index: u32) -> Option<String>;
}

/// Each seat's own value of [`Rules::HANDICAP`]. Seats that are `None`, or past the end, have the game's.
pub type Handicaps = [Option<f64>];

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat must act.
    Of(Seat),
    /// Nobody's.
    Over(Outcome),
}

/// A game under fixed settings. It does no I/O.
///
/// Its chance comes in one of two ways. It may *list* it, with [`start`](Self::start), [`chance`](Self::chance) and
/// [`draw`](Self::draw), and can then be solved. Or it may take it all from the seed given to [`shuffle`](Self::shuffle).
pub trait Game: Sized + Send + Sync + 'static {
    /// The public half.
    type Rules: Rules;
    /// A position, hidden cards and all. No agent is ever given one.
    type State: Clone + Debug + PartialEq + Send;

    /// Settings for a tournament that names no game, or names this one bare.
    const TOURNAMENT_SETTINGS: &'static [(&'static str, &'static str)] = &[];

    /// Who plays a tournament that names no agents.
    const DEFAULT_FIELD: &'static [&'static str] = GameKind::RANDOM_FIELD;

    /// The labels that its claims have, each with what it means here.
    const LABELS: Labels = &[];

    /// Whether it has the setting `talk`, as a game with claims does. The table does all the rest. Under settings where
    /// free text would do harm, refuse `talk=on` in [`load`](Self::load).
    const OFFERS_TALK: bool = !Self::LABELS.is_empty();

    /// What an opponent may say with a move in live play, each after its occasion: `sure`, `even` or `unsure`, then any
    /// words that the action's name must have, as in `unsure raise`. Name only what every seat sees of an action. Without
    /// any, opponents have generic lines.
    const LINES: &'static [(&'static str, &'static str)] = &[];

    /// Its page at the web table, as the name and the content of each file. Without one it gets a plain table.
    const PICTURE: &'static [(&'static str, &'static str)] = &[];

    /// Builds the game from checked parameters.
    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError>;

    /// How many play.
    fn seats(&self) -> usize;

    /// Whose turn it is, where it is not chance's.
    fn turn(&self, state: &Self::State) -> Turn;

    /// What the seat whose turn it is may do. It must follow from that seat's events.
    fn legal(&self, state: &Self::State) -> Legal;

    /// Plays a legal action, and on to the next decision or draw.
    fn apply(&self, state: &mut Self::State, action: Action<'_>, scribe: &mut impl Scribe<Self::Rules>);

    /// The position before any draw, in a game that lists all its chance.
    fn start(&self) -> Option<Self::State> {
        None
    }

    /// The odds of the draw that comes next, or `None` if none does.
    #[inline]
    fn chance(&self, _state: &Self::State) -> Option<Odds> {
        None
    }

    /// Has one `outcome` of that draw come.
    fn draw(&self, _state: &mut Self::State, _outcome: usize, _scribe: &mut impl Scribe<Self::Rules>) {
        panic!("a game that has `chance` needs `draw`");
    }

    /// The position before anyone has seen anything. For chance later on, keep `seed.stream()` in it.
    fn shuffle(&self, _seed: Seed, _handicaps: &Handicaps) -> Self::State {
        self.start().expect("a game needs `start` or `shuffle`")
    }

    /// Plays from that position up to the first decision or draw.
    fn deal(&self, _state: &mut Self::State, _scribe: &mut impl Scribe<Self::Rules>) {}

    /// The position in words, with everything shown. It is for the operator, never for a seat.
    fn show(&self, state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// What lies behind the legal action that is about to be played, where events do not show it. It is for the operator.
    fn reveal(&self, _state: &Self::State, _action: u32) -> Option<String> {
        None
    }

    /// All that `seat` may know of the position and of the step that led to it, in any words. The leak test holds the
    /// seat's events to this, and nothing else reads it.
    fn known(&self, _state: &Self::State, _seat: Seat) -> Option<String> {
        None
    }

    /// Whether places or the score itself ranks its players.
    fn played_for(&self) -> PlayedFor {
        PlayedFor::Places
    }

    /// Whether luck belongs to a seat, so that playing each deal again in rotated seats is measured to cancel it.
    fn repeats_deals(&self) -> bool {
        false
    }

    /// No game has more actions than this, nor more draws. One that has is stopped as endless.
    fn longest(&self) -> u64 {
        Facts::default().longest
    }

    /// What the legal action that is about to be played says, given its [`grade`](Self::grade).
    fn speech(&self, _state: &Self::State, _action: Action<'_>, _grade: Grade) -> Speech {
        Speech::default()
    }

    /// As [`shuffle`](Self::shuffle), for a game whose state has memory worth keeping.
    #[inline]
    fn reshuffle(&self, state: &mut Self::State, seed: Seed, handicaps: &Handicaps) {
        *state = self.shuffle(seed, handicaps);
    }

    /// Parameters that seats may not know, such as the path of a bank.
    fn secret_params() -> Vec<Param> {
        Vec::new()
    }

    /// The figures that this game reports.
    fn statistics(&self) -> Vec<Statistic> {
        Vec::new()
    }

    /// Labels the legal action that an agent is about to play by its private note, and counts the labels.
    #[inline]
    fn grade(&self, _state: &Self::State, _action: Action<'_>, _note: &Note, _tally: &mut Tally) -> Grade {
        Grade::default()
    }

    /// Its tensors, for a seat with this value of [`Rules::HANDICAP`]. With `None`, its events are hashed.
    fn encoder(&self, _handicap: Option<f64>) -> Option<Encoder> {
        None
    }

    /// Its own wording for live play, with a frontend's `names` for its objects. With `None` it gets a plain one.
    fn interpreter(&self, _names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        None
    }

    /// The questions in play, which the operator may hand to an open-book agent.
    fn questions(&self) -> &[Question] {
        &[]
    }

    /// The verdict on the legal action that is about to be played, if it answers one of the questions.
    fn ruling(&self, _state: &Self::State, _action: Action<'_>) -> Option<Ruling> {
        None
    }

    /// The game, under the same rules and settings, in which the first seat answers one question and nothing more.
    /// The lowest 64 bits of its seed are the place of that question.
    fn exam() -> Option<GameKind> {
        None
    }
}
