//! The default field: one player, under four settings.

use parlour_sdk::{Action, Agent, Description, Failure, Graded, Legal, Note, Param, Seat, Setup, SpecError, Stream};

use crate::{BET, Card, Event, Kuhn, PASS};

/// Bets the best card, and otherwise bluffs and calls as its settings say.
pub struct Player {
    rules: Kuhn,
    plays_the_odds: bool,
    rate: f32,
    suspicion: f32,
}

/// What a [`Player`] keeps of a hand.
pub struct Mind {
    stream: Stream,
    card: Card,
    /// How many others have bet or called.
    bets: usize,
}

impl Player {
    /// How likely another seat is to hold each card: the bettor, if there is one.
    fn belief(&self, mind: &Mind) -> [f32; Card::COUNT] {
        let best = self.rules.players;
        let weights: [f32; Card::COUNT] = std::array::from_fn(|card| match card {
            _ if card > best || card == mind.card.index() => 0.0,
            // One who holds the best card knows that any bet is made with less.
            _ if mind.bets == 0 || card == best || mind.card.index() == best => 1.0,
            _ => self.suspicion,
        });
        let total: f32 = weights.iter().sum();
        weights.map(|weight| weight / total)
    }

    fn chance_of_betting(&self, mind: &Mind, belief: &[f32]) -> f32 {
        let (card, players) = (mind.card.index(), self.rules.players);
        match mind.bets {
            _ if card == players => 1.0,
            0 if self.rules.is_weak(mind.card) => self.rate,
            // The second card wins only if the best is the one that was not dealt.
            _ if self.plays_the_odds => f32::from(card + 1 == players) / players as f32,
            // A call risks one chip for the antes, the bet and itself.
            1 => f32::from(belief[..card].iter().sum::<f32>() * (players + 2) as f32 > 1.0),
            _ => 0.0,
        }
    }
}

impl Agent for Player {
    type Rules = Kuhn;
    type Mind = Mind;

    fn describe() -> Description {
        Description::new("honest", "bets and calls only with the best card")
            .preset("probabilistic", "bets and calls as often as its card is the highest dealt", "choice=odds")
            .preset("liar", "as honest, but bets a weak card at a set rate", "rate=0.33")
            .preset("counter", "expects bluffs, and calls when the pot pays for the risk", "suspicion=0.5")
            .param(Param::word("choice", &["best", "odds"], "whether it makes its best move, or draws one by the odds"))
            .param(Param::probability("rate", 0.0, "chance of betting a weak card"))
            .param(Param::probability("suspicion", 0.0, "how often it expects a bet from less than the best card"))
    }

    fn new(Setup { rules, params, .. }: Setup<Kuhn>) -> Result<Self, SpecError> {
        let (rate, suspicion) = (params.get("rate")?, params.get("suspicion")?);
        Ok(Self { rules, plays_the_odds: params.is("choice", "odds"), rate, suspicion })
    }

    fn begin(&self, _: Seat, stream: Stream) -> Mind {
        Mind { stream, card: Card::default(), bets: 0 }
    }

    fn observe(&self, mind: &mut Mind, event: Event) {
        match event {
            Event::Dealt { card, .. } => mind.card = card,
            Event::Bet { .. } | Event::Called { .. } => mind.bets += 1,
            _ => {}
        }
    }

    fn act(&self, mind: &mut Mind, _: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let belief = self.belief(mind);
        let betting = self.chance_of_betting(mind, &belief);
        (0..).zip(belief).filter(|&(_, odds)| odds > 0.0).for_each(|(card, odds)| note.belief.push(card, odds));
        note.policy.push(PASS, 1.0 - betting);
        note.policy.push(BET, betting);
        Ok(Action::new(if mind.stream.chance(betting.into()) { BET } else { PASS }))
    }
}

impl Graded for Player {
    const SETTINGS: [&'static str; 3] = ["rate=0.33,suspicion=0.5"; 3];
}
