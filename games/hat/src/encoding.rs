//! That's Not a Hat as a tensor. No object is named in it: seats and gifts go by their place at the table, counted
//! leftwards from the observer, and names by how likely they are for the card being passed.

use super::{
    Arrow, Card, Claim, Event, Hat, MAX_IN_PLAY, Move, Object, PENALTY_LIMIT, Pass, Posterior, Tone, View,
    belief::likelihood_ratio,
};
use parlour_core::{Encoding, Fields, MAX_SEATS, Seat, Weights, squeeze};

const ANSWERS: usize = 2;
const PENALTIES: usize = PENALTY_LIMIT as usize;

/// How many listeners are followed side by side. They differ in how far they trust what is said.
const LISTENERS: usize = 4;

/// The even and the trusting listener, whose mean is the one belief by which guesses are ranked.
const BELIEVED: [usize; 2] = [2, 3];

/// One number for each listener.
type Views = [f32; LISTENERS];

/// How often each listener takes a claim to be true, by tone: deaf (it weighs nothing), wary, even and trusting.
const TRUST: [[Option<f32>; LISTENERS]; 3] = [
    [None, Some(0.55), Some(0.75), Some(0.9)],
    [None, Some(0.55), Some(0.75), Some(0.7)],
    [None, Some(0.55), Some(0.75), Some(0.45)],
];

/// How much likelier each listener thinks it that another seat accepts a true claim than a false one.
const ACCEPTANCE: Views = [1.0, 1.3, 1.8, 1.8];

/// What one seat has seen and heard. It chooses to accept, to refuse, or to claim its n-th guess in some tone.
///
/// The fields are in the tensor's order. A *place* is a seat counted leftwards from the observer, who is place 0. *P* is
/// the number of players. A count *n* that is *squeezed by h* is stored as *n* / (*n* + *h*).
/// *G* is *P* × `gifts`, and *N* is *G* + 1, the number of gifts in play.
///
/// The encoding keeps the posterior that `bayes` does over the names of the face-down cards, which is exact
/// for up to six gifts in play. Four *listeners* keep one each, so that a network can learn whom to believe:
///
/// | listener | takes a claim to be true | takes another seat to accept a true claim more readily by |
/// |---|---|---|
/// | 0, deaf | ignores claims | 1 |
/// | 1, wary | 0.55 | 1.3 |
/// | 2, even | 0.75 | 1.8 |
/// | 3, trusting | 0.9 if confident, 0.7 if neutral, 0.45 if hesitant | 1.8 |
///
/// A claim is weighed once it is accepted, so the odds in the tensor are those from before the claim on the table. The
/// *belief* is the mean of listeners 2 and 3. The *guesses* are the *N* names in play, by falling belief for the card being
/// passed. The *partner* is the seat at the other end of the pass; for an onlooker, the giver.
///
/// | field | size | holds |
/// |---|---|---|
/// | `claiming`, `answering` | 1, 1 | 1 if the observer must make a claim, or answer one |
/// | `passes` | 1 | claims in this round, squeezed by 20 |
/// | `round` | 1 | the round from 0, over `rounds` |
/// | `giver`, `receiver` | *P*, *P* | 1 at that seat's place |
/// | `penalties` | 3*P* | for each place, 1 for each penalty in this round |
/// | `earlier_penalties` | *P* | penalties in earlier rounds, squeezed by 6 |
/// | `partner_penalties` | 2 | 1 if the partner has at least one penalty, and at least two |
/// | `gift_arrow` | *G* | for each place's gifts, oldest first: 1 for left, -1 for right, 0 if face up |
/// | `gift_certainty` | *G* | the belief in that gift's likeliest name |
/// | `gift_is_claimed` | *G* | the belief that it is the object just claimed |
/// | `card_age` | 1 | claims since the card being passed was turned down, squeezed by 8 |
/// | `card_silence` | 1 | claims since it was last accepted or turned down, squeezed by 4 |
/// | `card_hazes` | 1 | how often it has felt hazy, squeezed by 1 |
/// | `tone` | 3 | 1 at confident, neutral or hesitant. This and the next five are 0 with no claim on the table |
/// | `claim_odds` | 4 | each listener's odds that the claim is true |
/// | `claim_log_odds` | 4 | their logits over 6, cut off at -1 and 1 |
/// | `claim_was_seen` | 1 | 1 if the claim is the name seen when the card was turned down, else -1 |
/// | `claim_was_accepted` | 1 | likewise for the last name accepted for the card; 0 if there is none |
/// | `claim_was_partners` | 1 | likewise for the last name that the partner gave or accepted for it, in an accepted pass |
/// | `guess_odds` | 4*N* | for each guess, each listener's odds |
/// | `guess_was_seen`, `guess_was_accepted`, `guess_was_partners` | *N* each | 1 at the guess that is that name |
/// | `partner_tones` | 3 | the partner's answered claims in each tone, squeezed by 3 |
/// | `partner_credit` | 3 | by tone, the sum of 2*t* - 1 over those claims, over their number + 2; *t* is the truth if the card was turned up, else the belief |
/// | `partner_refusals` | 1 | the partner's refusals, over its answers + 2 |
///
/// Choice 0 accepts and choice 1 refuses. Choice 2 + 3 × *guess* + *tone* makes a claim; with `tones=off` it is 2 + *guess*.
/// No choice names an object that is out of play. The tensor is a summary: it leaves out the colours of the backs, and the
/// order of past events.
#[derive(Clone, Debug)]
pub struct HatEncoding {
    seat: Seat,
    view: View,
    listeners: [Posterior; LISTENERS],
    stories: [Story; Card::COUNT],
    records: [Record; MAX_SEATS],
    /// The names in play, likeliest first for the card being passed.
    guesses: [Guess; MAX_IN_PLAY],
}

/// What has happened to a card since it was turned down.
#[derive(Clone, Copy, Debug, Default)]
struct Story {
    seen: Option<Object>,
    last_accepted: Option<Object>,
    /// The name that each seat last gave it, or accepted for it.
    stances: [Option<Object>; MAX_SEATS],
    turned_at: u32,
    accepted_at: u32,
    hazes: u32,
}

/// How a seat has behaved in this game.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// By tone.
    claims: [u32; 3],
    /// By tone, the sum over its claims of how far they were believed or shown to be true, from -1 to 1.
    credit: [f32; 3],
    answers: u32,
    refusals: u32,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Guess {
    odds: Views,
    name: Option<Object>,
}

#[inline]
fn belief(odds: Views) -> f32 {
    (odds[BELIEVED[0]] + odds[BELIEVED[1]]) / 2.0
}

impl HatEncoding {
    fn accepted(&mut self, Claim { object, tone }: Claim) {
        let Pass { giver, receiver, card } = self.view.pass;
        self.settle(tone, belief(self.odds_of(object)), false);
        let names = self.listeners[0].in_play().count();
        for ((listener, trust), acceptance) in self.listeners.iter_mut().zip(TRUST[tone as usize]).zip(ACCEPTANCE) {
            let Some(trust) = trust else { continue };
            // A seat learns nothing from what it says or accepts itself.
            let said = if giver == self.seat { 1.0 } else { likelihood_ratio(trust, names) };
            listener.weigh(card, object, if receiver == self.seat { said } else { said * acceptance });
        }
        let story = &mut self.stories[card.index()];
        (story.stances[giver.index()], story.stances[receiver.index()]) = (Some(object), Some(object));
        (story.last_accepted, story.accepted_at) = (Some(object), self.view.passes);
    }

    fn settle(&mut self, tone: Tone, truth: f32, refused: bool) {
        let giver = &mut self.records[self.view.pass.giver.index()];
        giver.claims[tone as usize] += 1;
        giver.credit[tone as usize] += 2.0 * truth - 1.0;
        let receiver = &mut self.records[self.view.pass.receiver.index()];
        receiver.answers += 1;
        receiver.refusals += u32::from(refused);
    }

    /// Each listener's odds that the card being passed is `name`.
    #[inline]
    fn odds_of(&self, name: Object) -> Views {
        self.guesses.iter().find(|guess| guess.name == Some(name)).map_or([0.0; LISTENERS], |guess| guess.odds)
    }

    /// The belief in the likeliest name of a gift, and the belief that it is `claimed`.
    #[inline]
    fn size_up(&self, gift: Card, claimed: Option<Object>) -> (f32, f32) {
        if let Some(face) = self.view.face(gift) {
            return (1.0, f32::from(Some(face) == claimed));
        }
        let [even, trusting] = BELIEVED;
        let (Some(even), Some(trusting)) = (self.listeners[even].chances(gift), self.listeners[trusting].chances(gift))
        else {
            return (0.0, 0.0);
        };
        let names =
            self.listeners[0].in_play().enumerate().map(|(at, (_, name))| (name, (even[at] + trusting[at]) / 2.0));
        names.fold((0.0, 0.0), |(best, of_claimed), (name, belief)| {
            (belief.max(best), if Some(name) == claimed { belief } else { of_claimed })
        })
    }

    fn rank_guesses(&mut self, hat: &Hat, card: Card) {
        // Every listener has seen the same cards, and so lists the names in the same order.
        let (mut odds, mut hidden) = ([[0.0; LISTENERS]; MAX_IN_PLAY], 0);
        for (at, listener) in self.listeners.iter().enumerate() {
            if let Some(chances) = listener.chances(card) {
                hidden = listener.in_play().count();
                odds[..hidden].iter_mut().zip(&chances).for_each(|(odds, &chance)| odds[at] = chance);
            }
        }
        let hidden = self.listeners[0].in_play().map(|(_, name)| name).zip(odds[..hidden].iter().copied());
        let gifts = Seat::first(hat.players).flat_map(|seat| self.view.gifts(hat, seat));
        let shown = gifts.filter_map(|&gift| self.view.face(gift)).map(|name| (name, [0.0; LISTENERS]));
        for (guess, (name, odds)) in self.guesses.iter_mut().zip(hidden.chain(shown)) {
            *guess = Guess { name: Some(name), odds };
        }
        self.guesses[..in_play(hat)].sort_by(|a, b| belief(b.odds).total_cmp(&belief(a.odds)));
    }

    /// The seat at the other end of the pass; for an onlooker, the giver.
    #[inline]
    fn partner(&self) -> Seat {
        let Pass { giver, receiver, .. } = self.view.pass;
        if giver == self.seat { receiver } else { giver }
    }

    #[inline]
    fn write_table(&self, hat: &Hat, fields: &mut impl Fields) {
        let (view, players) = (&self.view, hat.players);
        let seat_at = |place: usize| self.seat.onward(place, players);
        let has_over = |seat: Seat, count: usize| f32::from(usize::from(view.penalties[seat.index()]) > count);
        let earlier = |seat: Seat| view.total_penalties[seat.index()] - view.penalties[seat.index()];
        fields.number("claiming", view.pass.giver == self.seat && view.claim.is_none() && self.is_passing());
        fields.number("answering", view.pass.receiver == self.seat && view.claim.is_some());
        fields.number("passes", squeeze(view.passes, 20.0));
        fields.number("round", f32::from(view.round) / f32::from(hat.rounds));
        fields.put("giver", players, |place| f32::from(seat_at(place) == view.pass.giver));
        fields.put("receiver", players, |place| f32::from(seat_at(place) == view.pass.receiver));
        fields.put("penalties", players * PENALTIES, |cell| has_over(seat_at(cell / PENALTIES), cell % PENALTIES));
        fields.put("earlier_penalties", players, |place| squeeze(earlier(seat_at(place)).into(), 6.0));
        fields.put("partner_penalties", PENALTIES - 1, |count| has_over(self.partner(), count));

        let (gifts, claimed) = (players * hat.gifts, view.claim.map(|claim| claim.object));
        let gift = |place: usize| view.gifts(hat, seat_at(place / hat.gifts))[place % hat.gifts];
        let sized_up: [_; MAX_IN_PLAY] =
            std::array::from_fn(|place| if place < gifts { self.size_up(gift(place), claimed) } else { (0.0, 0.0) });
        let sign = |arrow| if arrow == Arrow::Left { 1.0 } else { -1.0 };
        fields.put("gift_arrow", gifts, |place| view.back(gift(place)).map_or(0.0, |back| sign(back.arrow)));
        fields.put("gift_certainty", gifts, |place| sized_up[place].0);
        fields.put("gift_is_claimed", gifts, |place| sized_up[place].1);
    }

    #[inline]
    fn is_passing(&self) -> bool {
        self.view.face_down.contains(self.view.pass.card)
    }

    #[inline]
    fn write_pass(&self, hat: &Hat, fields: &mut impl Fields) {
        let (view, card) = (&self.view, self.view.pass.card);
        let (story, record) = (&self.stories[card.index()], &self.records[self.partner().index()]);
        let stance = story.stances[self.partner().index()];
        let same = |name: Option<Object>, other: Option<Object>| name.zip(other).map_or(0.0, |(a, b)| vote(a == b));
        fields.number("card_age", squeeze(view.passes - story.turned_at, 8.0));
        fields.number("card_silence", squeeze(view.passes - story.accepted_at, 4.0));
        fields.number("card_hazes", squeeze(story.hazes, 1.0));

        let claimed = view.claim.map(|claim| claim.object);
        let odds = claimed.map(|name| self.odds_of(name));
        fields.one_hot("tone", Tone::ALL.len(), view.claim.map(|claim| claim.tone as usize));
        fields.put("claim_odds", LISTENERS, |listener| odds.map_or(0.0, |odds| odds[listener]));
        fields.put("claim_log_odds", LISTENERS, |listener| odds.map_or(0.0, |odds| log_odds(odds[listener])));
        fields.number("claim_was_seen", same(claimed, story.seen));
        fields.number("claim_was_accepted", same(claimed, story.last_accepted));
        fields.number("claim_was_partners", same(claimed, stance));

        let guesses = &self.guesses[..in_play(hat)];
        fields.put("guess_odds", guesses.len() * LISTENERS, |cell| guesses[cell / LISTENERS].odds[cell % LISTENERS]);
        fields.put("guess_was_seen", guesses.len(), |rank| same(guesses[rank].name, story.seen).max(0.0));
        fields.put("guess_was_accepted", guesses.len(), |rank| same(guesses[rank].name, story.last_accepted).max(0.0));
        fields.put("guess_was_partners", guesses.len(), |rank| same(guesses[rank].name, stance).max(0.0));

        let credit = |tone: usize| record.credit[tone] / (record.claims[tone] + 2) as f32;
        fields.put("partner_tones", Tone::ALL.len(), |tone| squeeze(record.claims[tone], 3.0));
        fields.put("partner_credit", Tone::ALL.len(), credit);
        fields.number("partner_refusals", record.refusals as f32 / (record.answers + 2) as f32);
    }
}

impl Encoding for HatEncoding {
    type Rules = Hat;

    const VERSION: u32 = 1;

    fn new(hat: &Hat, seat: Seat) -> Self {
        Self {
            seat,
            view: View::default(),
            listeners: std::array::from_fn(|_| Posterior::for_rules(hat)),
            stories: [Story::default(); Card::COUNT],
            records: Default::default(),
            guesses: Default::default(),
        }
    }

    fn observe(&mut self, hat: &Hat, event: &Event) {
        self.listeners.iter_mut().for_each(|listener| listener.observe(*event));
        match (*event, self.view.claim) {
            (Event::RoundBegan { round: 1.., .. }, _) => {
                *self = Self { view: self.view.clone(), records: self.records, ..Self::new(hat, self.seat) };
            }
            (Event::Turned { card, object, .. }, _) => {
                let now = self.view.passes;
                self.stories[card.index()] =
                    Story { seen: Some(object), turned_at: now, accepted_at: now, ..Story::default() };
            }
            (Event::Passing { card, .. }, _) => self.rank_guesses(hat, card),
            (Event::Accepted { .. }, Some(claim)) => self.accepted(claim),
            (Event::Refused { object, .. }, Some(claim)) => {
                self.settle(claim.tone, f32::from(claim.object == object), true);
            }
            (Event::Hazy { first, second }, _) => {
                self.stories[first.index()].hazes += 1;
                self.stories[second.index()].hazes += 1;
            }
            _ => {}
        }
        self.view.observe(hat, *event);
    }

    #[inline]
    fn write(&self, hat: &Hat, fields: &mut impl Fields) {
        self.write_table(hat, fields);
        self.write_pass(hat, fields);
    }

    fn variant(hat: &Hat) -> Vec<(&'static str, String)> {
        let tones = if hat.tones { "on" } else { "off" };
        vec![("players", hat.players.to_string()), ("gifts", hat.gifts.to_string()), ("tones", tones.to_owned())]
    }

    fn choices(hat: &Hat) -> Vec<String> {
        let claims = |rank| hat.tones().iter().map(move |tone| format!("claim guess {rank}, {tone}"));
        [Move::Accept.to_string(), Move::Refuse.to_string()]
            .into_iter()
            .chain((0..in_play(hat)).flat_map(claims))
            .collect()
    }

    #[inline]
    fn action(&self, hat: &Hat, choice: usize) -> Option<u32> {
        let Some(claim) = choice.checked_sub(ANSWERS) else { return Some(choice as u32) };
        let tones = hat.tones();
        let object = self.guesses.get(claim / tones.len())?.name?;
        Some(Move::Claim { object, tone: tones[claim % tones.len()] }.index())
    }

    fn believe(&self, weights: &mut Weights) {
        for guess in self.guesses.iter().filter(|guess| belief(guess.odds) > 0.0) {
            guess.name.into_iter().for_each(|name| weights.push(name.index() as u32, belief(guess.odds)));
        }
    }
}

/// Everyone's gifts, and the one being passed.
#[inline]
fn in_play(hat: &Hat) -> usize {
    hat.players * hat.gifts + 1
}

#[inline]
fn vote(yes: bool) -> f32 {
    if yes { 1.0 } else { -1.0 }
}

#[inline]
fn log_odds(probability: f32) -> f32 {
    const WIDEST: f32 = 6.0;
    (libm::logf(probability / (1.0 - probability).max(0.0)) / WIDEST).clamp(-1.0, 1.0)
}
