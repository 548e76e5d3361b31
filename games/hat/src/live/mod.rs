//! That's Not a Hat in words, under the game's object names or a frontend's own.

mod drawing;
mod referee;
mod review;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use self::referee::HatReferee;
use super::{Back, Event, Hat, Move, Object, PENALTY_LIMIT, Tone};
use parlour_core::{
    Action, Legal, Seat, Seed, SpecError,
    live::{
        self, Chosen, Hindsight, Interpreter, Narrated, Referee, Remark, require,
        typing::{self, Typing},
    },
};

const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub(crate) struct Words {
    hat: Hat,
    /// By object. A frontend's deck may be smaller than the game's.
    names: Arc<[String]>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Described {
    Accept {},
    Refuse {},
    Claim {
        /// A frontend sees a `String`, the object's name, and may send its number instead.
        object: Value,
        tone: Option<Tone>,
    },
}

impl Words {
    pub fn new(hat: Hat, names: &[String]) -> Result<Self, SpecError> {
        if names.is_empty() {
            return Ok(Self { names: hat.objects().map(|object| object.name().to_owned()).collect(), hat });
        }
        let (fewest, most) = (hat.players * (hat.gifts + usize::from(PENALTY_LIMIT) - 1) + 2, hat.objects().len());
        require((fewest..=most).contains(&names.len()), || {
            format!("this game needs from {fewest} to {most} object names, not {}", names.len())
        })?;
        for (at, name) in names.iter().enumerate() {
            let is_fit = !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME;
            require(is_fit && !name.contains(char::is_control), || {
                format!("object name {at} must be one line of 1 to {LONGEST_NAME} characters")
            })?;
            require(!names[..at].contains(name), || format!("the object name `{name}` is given twice"))?;
        }
        Ok(Self { hat, names: names.into() })
    }

    fn name(&self, object: Object) -> &str {
        self.names.get(object.index()).map_or("an unnamed object", String::as_str)
    }

    /// An object by its name or its number.
    fn object(&self, json: &Value) -> Result<Object, String> {
        let at = match json {
            Value::String(name) => self.names.iter().position(|known| known == name),
            _ => json.as_u64().filter(|&number| number < self.names.len() as u64).map(|number| number as usize),
        };
        at.and_then(Object::new).ok_or_else(|| format!("{json} is not an object in this deck"))
    }

    fn event_json(&self, event: Event) -> Value {
        let mut json = live::to_json(&event);
        if let Some(object) = json.get_mut("object")
            && let Ok(known) = self.object(object)
        {
            *object = self.name(known).into();
        }
        json
    }

    fn sentence(&self, event: Event, players: &[String]) -> String {
        let who = |seat| live::name_of(players, seat);
        match event {
            Event::RoundBegan { round, starter } => format!("Round {} begins with {}.", round + 1, who(starter)),
            Event::Dealt { seat, object, .. } => format!("{} is dealt the {}.", who(seat), self.name(object)),
            Event::Shop { object, .. } => format!("The shop shows the {}.", self.name(object)),
            Event::Took { seat, .. } => format!("{} takes the shop's top card.", who(seat)),
            Event::Turned { object, colour, arrow, .. } => {
                format!("The {} is turned face down: {}.", self.name(object), Back { colour, arrow })
            }
            Event::Passing { giver, receiver, .. } => format!("{} has a gift for {}.", who(giver), who(receiver)),
            Event::Claimed { giver, receiver, object, tone, .. } => {
                let manner = ["confidently ", "", "hesitantly "][tone as usize];
                format!("{} {manner}tells {} that it is the {}.", who(giver), who(receiver), self.name(object))
            }
            Event::Accepted { seat, .. } => format!("{} accepts.", who(seat)),
            Event::Refused { seat, object, loser, .. } => {
                format!("{} refuses. It is the {}, so {} takes a penalty.", who(seat), self.name(object), who(loser))
            }
            Event::Hazy { .. } => "Two cards feel hazy.".to_owned(),
            Event::RoundEnded { truncated: false } => "The round is over.".to_owned(),
            Event::RoundEnded { truncated: true } => "The round is stopped at the pass cap.".to_owned(),
        }
    }

    fn understand_claim(&self, typing: Typing, typed: &str) -> Result<Move, String> {
        let typed = typing::without("claim", typed);
        let named = Tone::ALL.into_iter().find_map(|tone| Some((typed.strip_suffix(&format!(" {tone}"))?, tone)));
        let (name, tone) = named.unwrap_or_else(|| match typed.chars().last() {
            Some('!') => (typed.trim_end_matches('!'), Tone::Confident),
            Some('?') => (typed.trim_end_matches('?'), Tone::Hesitant),
            _ => (typed, Tone::Neutral),
        });
        let at = typing.choose(name, "an object in this deck", self.names.iter().map(String::as_str))?;
        Ok(Move::Claim { object: Object(at as u8), tone: if self.hat.tones { tone } else { Tone::Neutral } })
    }
}

impl Interpreter for Words {
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize) {
        let narrated = |event| Narrated { event: self.event_json(event), line: self.sentence(event, players) };
        let events = live::events::<Hat>(records);
        (events.iter().copied().skip(skip).map(narrated).collect(), events.len())
    }

    fn describe(&self, action: Action<'_>) -> Value {
        match Move::from_index(action.index) {
            Some(Move::Accept) => json!({"type": "accept"}),
            Some(Move::Refuse) => json!({"type": "refuse"}),
            Some(Move::Claim { object, tone }) => json!({"type": "claim", "object": self.name(object), "tone": tone}),
            None => Value::Null,
        }
    }

    fn read(&self, json: &Value) -> Result<Chosen, String> {
        let chosen = match live::from_json(json)? {
            Described::Accept {} => Move::Accept,
            Described::Refuse {} => Move::Refuse,
            Described::Claim { object, tone } => {
                Move::Claim { object: self.object(&object)?, tone: tone.unwrap_or(Tone::Neutral) }
            }
        };
        Ok(Action::from(chosen).into())
    }

    fn understand(&self, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        self.understand_as(Typing::Forgiving, typed, records, legal)
    }

    fn understand_as(&self, typing: Typing, typed: &str, _: &[u8], legal: &Legal) -> Result<Chosen, String> {
        let chosen = if legal.contains(Move::Accept.index()) {
            // In a chat, "yes" and "no" may answer anything.
            let words =
                ["accept", "refuse", "yes", "no"].into_iter().take(if typing == Typing::Strict { 2 } else { 4 });
            let at = typing.choose(typed, "`accept` or `refuse`", words)?;
            [Move::Accept, Move::Refuse][at % 2]
        } else {
            self.understand_claim(typing, typed)?
        };
        Ok(Action::from(chosen).into())
    }

    fn prompt(&self, _: &[u8], legal: &Legal) -> String {
        match (legal.contains(Move::Accept.index()), self.hat.tones) {
            (true, _) => "Accept or refuse?",
            (false, true) => "Name the gift. End with ! to sound confident, or ? to sound hesitant.",
            (false, false) => "Name the gift.",
        }
        .to_owned()
    }

    fn draw(&self, records: &[u8], players: &[String]) -> Vec<String> {
        drawing::draw(&self.hat, records, players)
    }

    fn is_news(&self, event: &Value) -> bool {
        !matches!(event["type"].as_str(), Some("dealt" | "shop" | "passing"))
    }

    fn ends_scene(&self, event: &Value) -> bool {
        matches!(event["type"].as_str(), Some("accepted" | "refused"))
    }

    fn usual_opponents(&self) -> &'static [&'static str] {
        &["easy", "medium", "hard"]
    }

    fn referee(&self, seat: Seat, handicap: Option<f64>, seed: Seed) -> Box<dyn Referee> {
        Box::new(HatReferee::new(self.clone(), seat, handicap, seed))
    }

    fn review(&self, game: &Hindsight<'_>) -> Vec<Remark> {
        review::review(self, game)
    }
}
