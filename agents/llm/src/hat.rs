//! A language model at That's Not a Hat. It reads its seat's events as text, and makes every decision.

use std::collections::VecDeque;

use parlour_sdk::{
    Action, Agent, Description, Failure, Legal, Note, Param, Seat, Setup, SpecError, Stream,
    hat::{Event, Hat, Move, Object, PENALTY_LIMIT, Tone, View},
};

use crate::{
    asides::{self, Asking, without_asides},
    client::{Client, Message},
    reading::{MOVE_LABELS, after_label, sole_mention, words},
};

const RULES: &str = "You are playing That's Not a Hat. Each card shows an object. All see it once, and then it is \
    turned face down and passed around. Whoever passes a card says what it is, and may be mistaken or lying. The \
    receiver accepts or refuses. A refused card is turned up: if the claim was false the giver takes a penalty, and \
    if it was true the receiver does. The fewest penalties win.";
const FOG: &str = " Your record of two face-down cards is sometimes exchanged without your knowing. That is likelier \
    for two cards that feel hazy.";
const BELIEF_LINE: &str = "Belief: the object that you think the card shows, and how sure you are, in percent";

pub struct Guest {
    client: Client,
    hat: Hat,
    history: usize,
    asking: Asking,
}

pub struct Recollection {
    seat: Seat,
    table: View,
    /// The latest events and lines of the round, as sentences.
    events: VecDeque<String>,
    /// The line that went with its last move.
    said: String,
    reasons: Option<String>,
    stream: Stream,
}

impl Agent for Guest {
    type Rules = Hat;
    type Mind = Recollection;

    const GIVES_REASONS: bool = true;

    fn describe() -> Description {
        Description::new("llm", "has a language model read the game and choose each move")
            .params(Client::params(64))
            .param(Param::integer("history", 200, 1..=100_000, "how many of the round's latest events it is shown"))
            .param(Asking::param())
    }

    fn new(Setup { rules, params, .. }: Setup<Hat>) -> Result<Self, SpecError> {
        Ok(Self {
            client: Client::new(&params)?,
            hat: rules,
            history: params.get("history")?,
            asking: Asking::new(&params),
        })
    }

    fn allow_talk(&mut self) {
        self.asking.talks = true;
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Recollection {
        Recollection {
            seat,
            table: View::default(),
            events: VecDeque::new(),
            said: String::new(),
            reasons: None,
            stream,
        }
    }

    fn observe(&self, mind: &mut Recollection, event: Event) {
        mind.table.observe(&self.hat, event);
        if let Event::RoundBegan { .. } = event {
            mind.events.clear();
        }
        self.recall(mind, event.to_string());
    }

    fn hear(&self, mind: &mut Recollection, seat: Seat, line: &str) {
        self.recall(mind, asides::quoted(seat, line));
    }

    fn act<'a>(&'a self, mind: &'a mut Recollection, _: &Legal, note: &mut Note) -> Result<Action<'a>, Failure> {
        let is_answering = mind.table.claim.is_some();
        let more = self.asking.form(true);
        let shape = if more.is_empty() { "two lines" } else { "this form" };
        let form = format!("Reply in {shape}.\n{BELIEF_LINE}\nMove: {}{more}", self.moves(is_answering));
        let messages = vec![Message::system(self.rules()), Message::user(self.situation(mind) + &form)];
        let read = |said: &str| self.read_move(&without_asides(said), is_answering);
        let (chosen, reply) = self.client.ask_for(messages, &form, &mut mind.stream, read)?;
        if let Some((object, chance)) = self.read_belief(&without_asides(reply.said())) {
            note.belief.push(object.index() as u32, chance);
        }
        note.policy.push(chosen.index(), 1.0);
        (mind.said, mind.reasons) = (self.asking.line(&reply), asides::reasons(&reply));
        Ok(Action { index: chosen.index(), text: &mind.said })
    }

    fn reasons(&self, mind: &Recollection) -> Option<String> {
        mind.reasons.clone()
    }

    fn usage(&self) -> Option<String> {
        Some(self.client.usage())
    }
}

impl Guest {
    fn recall(&self, mind: &mut Recollection, sentence: String) {
        if mind.events.len() == self.history {
            mind.events.pop_front();
        }
        mind.events.push_back(sentence);
    }

    fn rules(&self) -> String {
        let fog = if self.hat.fog > 0.0 { FOG } else { "" };
        format!("{RULES} A round ends when someone has {PENALTY_LIMIT}.{fog}{}", self.asking.rules())
    }

    fn situation(&self, mind: &Recollection) -> String {
        let Recollection { seat, table, events, .. } = mind;
        let events: String = events.iter().map(|event| format!("{event}\n")).collect();
        let penalties = |seat: Seat| {
            let (round, game) = (table.penalties[seat.index()], table.total_penalties[seat.index()]);
            if self.hat.rounds > 1 {
                format!("{seat} has {round} ({game} in all rounds)")
            } else {
                format!("{seat} has {round}")
            }
        };
        let penalties = Seat::first(self.hat.players).map(penalties).collect::<Vec<_>>().join(", ");
        let (card, giver, receiver) = (table.pass.card, table.pass.giver, table.pass.receiver);
        let decision = match table.claim {
            Some(claim) => format!("You are offered {card} by {giver}, who calls it \"{}\".", claim.object),
            None => format!("You must pass {card} to {receiver}, and say what it is."),
        };
        format!("You are {seat}. You have seen:\n{events}\nPenalties: {penalties}.\n{decision}\n")
    }

    fn moves(&self, is_answering: bool) -> &'static str {
        match (is_answering, self.hat.tones) {
            (true, _) => "accept or refuse",
            (false, true) => "the object that you call it, and your tone: confident, neutral or hesitant",
            (false, false) => "the object that you call it",
        }
    }

    fn read_move(&self, said: &str, is_answering: bool) -> Option<Move> {
        let said = after_label(said, &MOVE_LABELS).unwrap_or(said);
        if is_answering {
            let answer = [Move::Accept, Move::Refuse, Move::Refuse];
            let place = sole_mention(said, ["accept", "refuse", "reject"].into_iter())?;
            return Some(answer[place]).filter(|_| !is_negated(said));
        }
        let tones = self.hat.tones();
        let names: Vec<_> = tones.iter().map(Tone::to_string).collect();
        let tone = sole_mention(said, names.iter().map(String::as_str)).map_or(Tone::Neutral, |place| tones[place]);
        Some(Move::Claim { object: self.object_in(said)?, tone })
    }

    fn read_belief(&self, said: &str) -> Option<(Object, f32)> {
        let line = after_label(said, &["belief:", "belief**:"])?;
        let before_sign = line.rsplit_once('%').map_or(line, |(before, _)| before);
        let numbers = before_sign.rsplit(|c: char| !c.is_ascii_digit() && c != '.');
        let number = numbers.into_iter().find_map(|number| number.trim_end_matches('.').parse::<f32>().ok())?;
        let chance = if number <= 1.0 && !line.contains('%') { number } else { number / 100.0 };
        Some((self.object_in(line)?, chance)).filter(|_| chance <= 1.0)
    }

    fn object_in(&self, text: &str) -> Option<Object> {
        sole_mention(text, self.hat.objects().map(|object| object.name())).and_then(Object::new)
    }
}

/// Whether the move's word is denied, as in "I do not accept".
fn is_negated(said: &str) -> bool {
    let is_denial = |word: &str| ["not", "t", "cannot", "never"].contains(&word);
    words(said).windows(2).any(|pair| is_denial(&pair[0]) && ["accept", "refuse", "reject"].contains(&pair[1].as_str()))
}
