//! That's Not a Hat: remember the gifts, pass them on, and refuse the ones that are not what they are called.
//!
//! In a [`Note`], the belief is over the [`Object`] on the card being passed, in the seat's own names.

mod action;
mod belief;
mod cards;
mod encoding;
mod event;
mod fog;
mod labels;
mod live;
mod objects;
mod posterior;
mod round;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use action::{Move, Tone};
pub use belief::Belief;
pub use cards::{Arrow, Back, Card, CardSet, Colour};
pub use encoding::HatEncoding;
pub use event::Event;
pub use labels::Intent;
pub use objects::Object;
pub use posterior::Posterior;
pub use state::State;
pub use view::{Claim, Pass, View};

use self::labels::Counter;
use parlour_core::{
    Action, Encoder, Game, Grade, Handicaps, Label, Legal, Loading, MAX_SEATS, Note, Param, Params, Rules, Scribe,
    Seed, SpecError, Speech, Statistic, TALK, Tally, Turn, erased::Labels, live::Interpreter,
};

/// A round ends when someone holds this many penalties.
pub const PENALTY_LIMIT: u8 = 3;

/// The most gifts that a player holds between passes.
pub const MAX_GIFTS: usize = 2;

/// The most gifts in play at once: everyone's, and the one being passed.
pub const MAX_IN_PLAY: usize = MAX_SEATS * MAX_GIFTS + 1;

/// That's Not a Hat under fixed settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Hat {
    /// How many play.
    pub players: usize,
    /// How many rounds make a game.
    pub rounds: u8,
    /// How many back colours are in the deck.
    pub decks: usize,
    /// How many gifts each player starts with.
    pub gifts: usize,
    /// Whether a claim has a tone.
    pub tones: bool,
    /// The passes after which a round is truncated.
    pub max_passes: u32,
    /// The chance that fog touches a seat after an accepted pass. An agent is told its own seat's.
    pub fog: f64,
    /// The chance that a seat notices the touch.
    pub awareness: f64,
    claims: Legal,
}

impl Hat {
    /// The objects in the deck, any of which a claim may name.
    #[inline]
    pub fn objects(&self) -> impl DoubleEndedIterator<Item = Object> + ExactSizeIterator + Clone + use<> {
        Object::first(self.decks * cards::DECK_SIZE)
    }

    /// The tones that a claim may have.
    #[inline]
    pub fn tones(&self) -> &'static [Tone] {
        if self.tones { &Tone::ALL } else { &[Tone::Neutral] }
    }

    /// What may be done with a gift in hand, or with a claim to answer.
    #[inline]
    pub fn legal_moves(&self, answering: bool) -> Legal {
        if answering { Legal::from_bits(1 << Move::Accept.index() | 1 << Move::Refuse.index()) } else { self.claims }
    }
}

impl Rules for Hat {
    const NAME: &'static str = "hat";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "That's Not a Hat: remember the gifts, pass them on, and refuse false claims";
    const HOW_TO_PLAY: &'static str = "Each card shows an object. All see it once, and then it is turned face down for \
        good. On your turn you pass your oldest gift to the neighbour that its arrow points at, and say what it is. \
        You may lie or guess. The receiver accepts it and passes on their own oldest gift, or refuses it. A refused \
        gift is turned up: if the claim was false the giver takes it as a penalty, and otherwise the receiver does. \
        A round ends when someone has three penalties, and the fewest penalties win.";
    const HANDICAP: Option<&'static str> = Some("fog");

    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("players", 4, 3..=MAX_SEATS as i64, "seats at the table"),
            Param::integer("rounds", 1, 1..=16, "rounds in a game; the fewest penalties in total wins")
                .or_words(&["players"]),
            Param::integer("decks", 2, 1..=2, "back colours, of 55 cards each"),
            Param::integer("gifts", 1, 1..=MAX_GIFTS as i64, "face-up gifts that each player starts with"),
            Param::word("tones", &["on", "off"], "whether a claim sounds confident, neutral or hesitant"),
            Param::integer("max_passes", 500, 1..=100_000, "passes after which a round is truncated"),
            Param::probability(
                "fog",
                0.0,
                "chance after each accepted pass that a seat may mix up two face-down cards",
            ),
            Param::probability("awareness", 0.5, "chance that the seat notices"),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        let mut hat = Self {
            players: params.get("players")?,
            rounds: params.get(if params.is("rounds", "players") { "players" } else { "rounds" })?,
            decks: params.get("decks")?,
            gifts: params.get("gifts")?,
            tones: params.is("tones", "on"),
            max_passes: params.get("max_passes")?,
            fog: params.get("fog")?,
            awareness: params.get("awareness")?,
            claims: Legal::default(),
        };
        let tones = hat.tones();
        let claims = hat.objects().flat_map(|object| tones.iter().map(move |&tone| Move::Claim { object, tone }));
        hat.claims = claims.map(Move::index).collect();
        Ok(hat)
    }

    fn action_name(index: u32) -> Option<String> {
        Move::from_index(index).map(|chosen| chosen.to_string())
    }
}

impl Game for Hat {
    type Rules = Self;
    type State = State;

    /// Without fog, a program that never forgets never errs, and no round ends.
    const TOURNAMENT_SETTINGS: &'static [(&'static str, &'static str)] = &[("fog", "0.5")];

    const PICTURE: &'static [(&'static str, &'static str)] = &[
        ("table.js", include_str!("../web/table.js")),
        ("table.css", include_str!("../web/table.css")),
        ("controls.js", include_str!("../web/controls.js")),
        ("objects.js", include_str!("../web/objects.js")),
    ];

    const DEFAULT_FIELD: &'static [&'static str] = &["bluffer", "reader", "trusting", "bayes", "decay", "tracker"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure confident", "I would know it anywhere."),
        ("sure confident", "No doubt about it."),
        ("sure confident", "You can trust me on this one."),
        ("sure confident", "Just what you always wanted."),
        ("even neutral", "This is for you."),
        ("even neutral", "A little something from me."),
        ("even neutral", "I hope you like it."),
        ("even neutral", "Here you are."),
        ("unsure hesitant", "Now, which one was this?"),
        ("unsure hesitant", "It has been a while…"),
        ("unsure hesitant", "Do not hold me to it."),
        ("unsure hesitant", "If memory serves…"),
        ("sure accept", "Of course it is."),
        ("sure accept", "I was expecting that one."),
        ("even accept", "How kind."),
        ("even accept", "I will take your word for it."),
        ("unsure accept", "If you say so…"),
        ("unsure accept", "I suppose it could be."),
        ("sure refuse", "Oh no, it is not."),
        ("sure refuse", "Nice try."),
        ("even refuse", "That does not sound right."),
        ("even refuse", "Let us have a look."),
        ("unsure refuse", "I may be wrong, but…"),
        ("unsure refuse", "Something tells me no."),
    ];

    const LABELS: Labels = &[
        (Label::False, "it does not name the real card, which is nearly always an honest mistake"),
        (Label::Lie, "it is not the giver's best guess"),
        (Label::Bluff, "it sounds confident while the giver's belief in it is under 0.6"),
        (Label::Bait, "it sounds hesitant while the giver's belief in it is over 0.85"),
    ];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        let hat = Self::from_params(loading.params())?;
        if hat.fog > 0.0 && loading.params().is(TALK, "on") {
            return Err("hat: with talk=on no seat may have fog, since a line could carry names round it".into());
        }
        Ok(hat)
    }

    fn seats(&self) -> usize {
        self.players
    }

    fn shuffle(&self, seed: Seed, handicaps: &Handicaps) -> State {
        State::new(self, seed, handicaps)
    }

    fn deal(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        state.deal(self, scribe);
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        state.turn(self)
    }

    #[inline]
    fn legal(&self, state: &State) -> Legal {
        self.legal_moves(state.round.claimed.is_some())
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        if let Some(chosen) = Move::from_index(action.index) {
            state.play(self, chosen, scribe);
        }
    }

    fn show(&self, state: &State) -> String {
        state.round.show(self)
    }

    fn encoder(&self, fog: Option<f64>) -> Option<Encoder> {
        Some(Encoder::new::<HatEncoding>(Self { fog: fog.unwrap_or(self.fog), ..self.clone() }))
    }

    fn interpreter(&self, names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        Some(live::Words::new(self.clone(), names).map(|words| Box::new(words) as _))
    }

    fn reveal(&self, state: &State, action: u32) -> Option<String> {
        let (round, Pass { giver, receiver, card }) = (&state.round, state.round.pass);
        let real = round.face(card);
        match Move::from_index(action)? {
            Move::Claim { object, .. } => {
                let meant = round.fogs[giver.index()].meaning(object);
                Some(format!("without fog, {giver} calls {card} \"{meant}\"; it is really: {real}"))
            }
            Move::Refuse => Some(format!("{receiver} refuses {card}, which is really: {real}")),
            Move::Accept => None,
        }
    }

    fn speech(&self, state: &State, action: Action<'_>, grade: Grade) -> Speech {
        let Some(Move::Claim { object, .. }) = Move::from_index(action.index) else {
            return Speech { claim: None, doubts: Some(action.index == Move::Refuse.index()) };
        };
        let (round, intent) = (&state.round, Intent::from_grade(grade));
        let claim = parlour_core::Claim::to([round.pass.receiver])
            .with(Label::False, round.fogs[round.pass.giver.index()].meaning(object) != round.face(round.pass.card))
            .with(Label::Lie, intent.map(|intent| intent.lie))
            .with(Label::Bluff, intent.map(|intent| intent.bluff))
            .with(Label::Bait, intent.map(|intent| intent.bait));
        Speech { claim: Some(claim), doubts: None }
    }

    fn statistics(&self) -> Vec<Statistic> {
        Counter::statistics()
    }

    #[inline]
    fn grade(&self, state: &State, action: Action<'_>, note: &Note, tally: &mut Tally) -> Grade {
        let Some(Move::Claim { object, tone }) = Move::from_index(action.index) else { return Grade::default() };
        let Some(intent) = Intent::of(object, tone, note) else { return Grade::default() };
        intent.count(state.round.pass.giver, tally);
        intent.grade()
    }
}
