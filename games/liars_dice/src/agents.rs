//! The default field: one player, under several settings.

use parlour_sdk::{
    Action, Agent, Description, Failure, Graded, Legal, Note, Param, Seat, Series, Setup, SpecError, Stream,
    engine::Weights,
};

use crate::{Bid, CHALLENGE, Event, Face, LiarsDice, View, dice::MAX_QUANTITY, reputations::Reputations};

/// Weighs a challenge against the lowest raise on each face, by the chance that each is right.
pub struct Player {
    rules: LiarsDice,
    plays_the_odds: bool,
    rate: f32,
    trust: f32,
    learns: bool,
}

/// An action, and the chance that the dice would prove it right.
type Prospect = (u32, f32);

impl Player {
    fn odds(&self, view: &View, rivals: &Reputations, face: Face) -> [f32; MAX_QUANTITY + 1] {
        if self.learns {
            view.odds_with_bluffs(face, 1.0, &rivals.bluff_rates(face))
        } else {
            view.odds(face, self.trust)
        }
    }

    fn chance(&self, view: &View, rivals: &Reputations, bid: Bid) -> f32 {
        self.odds(view, rivals, bid.face).iter().skip(bid.quantity.into()).sum::<f32>().min(1.0)
    }

    fn challenge(&self, view: &View, rivals: &Reputations) -> Option<Prospect> {
        view.last.map(|(_, bid)| (CHALLENGE, 1.0 - self.chance(view, rivals, bid)))
    }

    /// The lowest raise on each face that it holds, or with `bluffs` on each that it does not.
    fn raises(
        &self,
        view: &View,
        rivals: &Reputations,
        legal: &Legal,
        bluffs: bool,
    ) -> impl Iterator<Item = Prospect> + Clone {
        let faces = self.rules.faces().filter(move |&face| (view.own(face) == 0) == bluffs);
        let bids = faces.map(|face| Bid::lowest(face, view.last.map(|(_, bid)| bid)));
        bids.filter(|bid| legal.contains(bid.action())).map(|bid| (bid.action(), self.chance(view, rivals, bid)))
    }

    fn fill_policy(&self, view: &View, rivals: &Reputations, legal: &Legal, policy: &mut Weights) {
        let honest = self.challenge(view, rivals).into_iter().chain(self.raises(view, rivals, legal, false));
        let (best, bluff) =
            (likeliest(honest.clone()).unwrap_or(CHALLENGE), likeliest(self.raises(view, rivals, legal, true)));
        let bluffing = bluff.filter(|_| best != CHALLENGE && self.rate > 0.0).map_or(0.0, |bluff| {
            policy.push(bluff, self.rate);
            self.rate
        });
        if !self.plays_the_odds {
            return policy.push(best, 1.0 - bluffing);
        }
        // Squares keep it from many hopeless moves. It draws a bluff by the odds only where it has no rate for that.
        let all = honest.chain(self.raises(view, rivals, legal, true).filter(|_| bluffing == 0.0));
        let weighted = all.map(|(action, odds)| (action, odds * odds + f32::EPSILON));
        let total: f32 = weighted.clone().map(|(_, weight)| weight).sum();
        weighted.for_each(|(action, weight)| policy.push(action, (1.0 - bluffing) * weight / total));
    }
}

/// Of two that are as likely, the lower bid.
fn likeliest(prospects: impl Iterator<Item = Prospect>) -> Option<u32> {
    prospects.max_by(|one, other| one.1.total_cmp(&other.1).then(other.0.cmp(&one.0))).map(|(action, _)| action)
}

fn draw(policy: &Weights, stream: &mut Stream) -> u32 {
    let mut left = stream.unit() as f32;
    let drawn = policy.entries().iter().find(|entry| {
        left -= entry.probability;
        left < 0.0
    });
    // Rounding may leave a little over.
    drawn.or(policy.entries().first()).map_or(CHALLENGE, |entry| entry.index)
}

impl Agent for Player {
    type Rules = LiarsDice;
    type Mind = (View, Reputations, Stream);

    fn describe() -> Description {
        Description::new("honest", "makes the likeliest bid on a face that it holds, or challenges if that is safer")
            .preset("probabilistic", "draws any raise or a challenge, by the odds that it is right", "choice=odds")
            .preset("liar", "as honest, but raises on a face that it does not hold at a set rate", "rate=0.5")
            .preset("counter", "counts on the faces that the others have bid, and challenges by that", "trust=0.7")
            .preset("profiler", "as counter, but learns how often each rival bluffs", "trust=0.8,learn=on")
            .param(Param::word("choice", &["best", "odds"], "whether it makes its best move, or draws one by the odds"))
            .param(Param::probability("rate", 0.0, "chance of a bluff in place of a raise, where it has one"))
            .param(Param::probability("trust", 0.0, "how sure it is that a bidder holds a die that counts"))
            .param(Param::word(
                "learn",
                &["off", "on"],
                "whether its trust in each rival follows the dice that were shown",
            ))
    }

    fn new(Setup { rules, params, .. }: Setup<LiarsDice>) -> Result<Self, SpecError> {
        let (rate, trust) = (params.get("rate")?, params.get("trust")?);
        Ok(Self { rules, plays_the_odds: params.is("choice", "odds"), rate, trust, learns: params.is("learn", "on") })
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Self::Mind {
        (View::new(self.rules, seat), Reputations::new(self.trust), stream)
    }

    fn remember(&self, (_, rivals, _): &mut Self::Mind, series: &Series, last: Option<Self::Mind>) {
        if let Some((_, known, _)) = last {
            *rivals = known;
        }
        rivals.reseat(series);
    }

    fn observe(&self, (view, rivals, _): &mut Self::Mind, event: Event) {
        if self.learns {
            rivals.observe(view, &event);
        }
        view.observe(&event);
    }

    fn act(
        &self,
        (view, rivals, stream): &mut Self::Mind,
        legal: &Legal,
        note: &mut Note,
    ) -> Result<Action<'_>, Failure> {
        self.fill_policy(view, rivals, legal, &mut note.policy);
        let action = draw(&note.policy, stream);
        if let Some(bid) = Bid::from_action(action).or(view.last.map(|(_, bid)| bid)) {
            let odds = (0..).zip(self.odds(view, rivals, bid.face));
            odds.filter(|&(_, odds)| odds > 0.0).for_each(|(found, odds)| note.belief.push(found, odds));
        }
        Ok(Action::new(action))
    }
}

impl Graded for Player {
    const SETTINGS: [&'static str; 3] = ["rate=0.2,trust=0.7"; 3];
    const SLIPS: [f64; 3] = [0.35, 0.15, 0.0];
}
