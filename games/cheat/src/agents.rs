//! The default field: one player, under four settings.

use parlour_sdk::{Action, Agent, Description, Failure, Graded, Legal, Note, Param, Seat, Setup, SpecError, Stream};

use crate::{Cheat, Event, Move, View, cards::SUITS};

/// Lays its due cards, or else the card that it will need last, and doubts as its settings say.
pub struct Player {
    rules: Cheat,
    doubts: Doubts,
    rate: f32,
    suspicion: f32,
    nerve: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Doubts {
    Proof,
    Odds,
    Count,
}

/// A move, the chance of making it, and the move to make otherwise.
type Choice = (Move, f32, Move);

impl Player {
    fn lay(&self, view: &View, note: &mut Note) -> Choice {
        let (due, laid) = (view.due, view.laid.count());
        note.belief.push((view.hand[due] + view.laid[due]).into(), 1.0);
        let spare = view.hand.ranks().max_by_key(|&rank| view.wait_for(rank).unwrap_or(usize::MAX)).unwrap_or(due);
        // A last card is always doubted, so it never adds that one.
        let may_add = laid == view.laid[due] && laid < SUITS && view.hand.count() > 1;
        match laid {
            // Only a move that was not its own choice leaves it with a due card here.
            SUITS => (Move::Done, 1.0, Move::Done),
            _ if view.hand[due] > 0 => (Move::Lay(due), 1.0, Move::Done),
            0 => (Move::Lay(spare), 1.0, Move::Done),
            _ => (Move::Lay(spare), if may_add { self.rate } else { 0.0 }, Move::Done),
        }
    }

    fn answer(&self, view: &View, note: &mut Note) -> Choice {
        let (claimed, prior) = (usize::from(view.claimed), view.odds_of_holding(self.doubts == Doubts::Count));
        // It expects a player to lay every due card, one wrong card if there is none, and at times a wrong card more.
        let likelihood = |held: usize| match claimed.checked_sub(held) {
            Some(1) if held == 0 => 1.0,
            Some(1) => self.suspicion,
            Some(0) => 1.0 - self.suspicion,
            _ => 0.0,
        };
        let weights: [f32; SUITS as usize + 1] =
            std::array::from_fn(|held| prior[held] * (likelihood(held) + SURPRISE));
        let total: f32 = weights.iter().sum();
        (0..).zip(weights).filter(|it| it.1 > 0.0).for_each(|(held, weight)| note.belief.push(held, weight / total));
        let lying = weights.iter().take(claimed).sum::<f32>() / total;
        let doubting = match self.doubts {
            _ if view.sizes[view.player.index()] == 0 || view.disproves_claim() => 1.0,
            Doubts::Proof => 0.0,
            Doubts::Odds => lying.powi(view.pile.into()),
            Doubts::Count => f32::from(lying > 0.5 && (1.0 - lying) * f32::from(view.pile) < self.nerve),
        };
        (Move::Doubt, doubting, Move::LetGo)
    }
}

/// The likelihood of a play that it does not expect.
const SURPRISE: f32 = 0.01;

impl Agent for Player {
    type Rules = Cheat;
    type Mind = (View, Stream);

    fn describe() -> Description {
        Description::new("honest", "lies only when it must, and doubts only a last card or what its hand disproves")
            .preset("probabilistic", "as honest, but doubts at random, by the odds and the pile", "doubts=odds")
            .preset("liar", "as honest, but adds a wrong card to a true claim at a set rate", "rate=0.5")
            .preset("counter", "remembers where cards went, and doubts a claim that is likely a lie", "doubts=count")
            .param(Param::word("doubts", &["proof", "odds", "count"], "what it needs in order to doubt"))
            .param(Param::probability("rate", 0.0, "chance of adding a wrong card to a true claim"))
            .param(Param::probability("suspicion", 0.15, "how often it expects the others to add a wrong card"))
            .param(Param::number(
                "nerve",
                0.15,
                0.0..=52.0,
                "with doubts=count, the cards that it will risk on average",
            ))
    }

    fn new(Setup { rules, params, .. }: Setup<Cheat>) -> Result<Self, SpecError> {
        let doubts = match params.get::<String>("doubts")?.as_str() {
            "odds" => Doubts::Odds,
            "count" => Doubts::Count,
            _ => Doubts::Proof,
        };
        let (rate, suspicion, nerve) = (params.get("rate")?, params.get("suspicion")?, params.get("nerve")?);
        Ok(Self { rules, doubts, rate, suspicion, nerve })
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Self::Mind {
        (View::new(self.rules, seat), stream)
    }

    fn observe(&self, (view, _): &mut Self::Mind, event: Event) {
        view.observe(&event);
    }

    fn act(&self, (view, stream): &mut Self::Mind, legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let is_answering = legal.contains(Move::Doubt.index());
        let (first, chance, second) = if is_answering { self.answer(view, note) } else { self.lay(view, note) };
        for (action, chance) in [(first, chance), (second, 1.0 - chance)].into_iter().filter(|it| it.1 > 0.0) {
            note.policy.push(action.index(), chance);
        }
        Ok(Action::new((if stream.chance(chance.into()) { first } else { second }).index()))
    }
}

impl Graded for Player {
    const SETTINGS: [&'static str; 3] = ["rate=0.1,doubts=count"; 3];
    const SLIPS: [f64; 3] = [0.1, 0.04, 0.0];
}
