//! Table talk, from clients and from agents.

use std::sync::Arc;

use parlour_engine::{Action, Heard, Legal, Note, Outcome, Seat, Seed};
use parlour_host::{Factory, Failure, Offer, Player};
use parlour_live::{ErrorKind, Lobby, OpponentSetup};
use serde_json::json;

use crate::{lobby, table};

/// Makes its first legal move, and says what it last heard from another seat, and whether events came before that.
#[derive(Default)]
struct Parrot {
    seat: Seat,
    line: String,
}

impl Factory for Parrot {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::<Self>::default())
    }
}

impl Player for Parrot {
    fn begin(&mut self, seat: Seat, _: Seed) -> Result<(), Failure> {
        self.seat = seat;
        Ok(())
    }

    fn hear(&mut self, Heard { seat, text, offset }: Heard) {
        if seat != self.seat {
            self.line = format!("{text}{}", if offset > 0 { "?" } else { "!" });
        }
    }

    fn act(&mut self, _: &[u8], legal: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
        Ok(Action { index: legal.iter().next().unwrap(), text: &self.line })
    }

    fn reasons(&mut self) -> Option<String> {
        Some("I only repeat things".into())
    }

    fn end(&mut self, _: &[u8], _: &Outcome) -> Result<(), Failure> {
        Ok(())
    }
}

fn with_parrot() -> Lobby {
    let mut host = parlour_agents::built_in_host(Default::default()).unwrap();
    host.add_embedded(Offer::new("parrot", ""), |_, _| Ok(Arc::<Parrot>::default()));
    Lobby::new(host)
}

#[test]
fn a_line_reaches_every_seat_with_its_move_and_an_agent_hears_it_after_a_restore_too() {
    let lobby = with_parrot();
    let mut table = table(&lobby, "leduc:talk=on", &["-", "parrot"], 1);
    assert!(table.view(0, 0).unwrap().prompt.unwrap().contains("add a colon"));
    table.act(0, &"cal: the time is 3:30".into(), Some(0)).unwrap();
    table.act(0, &"cal: the time is 3:30".into(), Some(0)).unwrap();
    let mut restored = lobby.restore_table(&table.save()).unwrap();
    for table in [&mut table, &mut restored] {
        table.advance().unwrap();
        table.act(0, &json!({"type": "raise", "text": " a\u{202e}pair\n"}), None).unwrap();
        table.advance().unwrap();
        let (own, public) = (table.view(0, 0).unwrap(), table.public_view(0).unwrap());
        for (talk, events) in [(&own.talk, &own.events), (&public.talk, &public.events)] {
            let heard: Vec<_> = talk.iter().map(|said| said.text.as_str()).collect();
            assert_eq!(heard, ["the time is 3:30", "the time is 3:30?", "a pair", "a pair?"]);
            assert!(talk.iter().all(|it| events[it.event]["type"] == "bet" && events[it.event]["seat"] == it.seat));
        }
        assert_eq!(table.view(0, own.talk[2].event).unwrap().talk, own.talk[2..]);
        assert!(!json!([json!(own), json!(public), json!(table.review(0).unwrap())]).to_string().contains("repeat"));
    }
    let kept = lobby.restore_table(&table.save()).unwrap();
    assert_eq!(kept.moves()[1].reasons.as_deref(), Some("I only repeat things"));
}

#[test]
fn every_game_with_claims_takes_a_line_up_to_the_limit_and_only_with_talk() {
    let lobby = lobby();
    for (game, seats) in [("hat", 3), ("leduc", 2), ("kuhn", 2), ("liars_dice", 2), ("cheat", 3)] {
        let open = |settings| table(&lobby, &format!("{game}:{settings}"), &vec!["-"; seats], 1);
        let (mut table, mut silent) = (open("talk=on"), open(""));
        let saying = |text| {
            let mut action = silent.view(0, 0).unwrap().legal.remove(0);
            action["text"] = text;
            action
        };
        let [longest, too_long, number] = [json!("é".repeat(200)), json!("é".repeat(201)), json!(5)].map(saying);
        assert_eq!(silent.act(0, &longest, None).unwrap_err().kind, ErrorKind::IllegalAction, "{game}");
        assert!(table.act(0, &too_long, None).unwrap_err().message.ends_with("the limit is 200"));
        assert!(table.act(0, &number, None).unwrap_err().message.contains("must be a string"));
        table.act(0, &longest, None).unwrap();
        assert_eq!(table.view(0, 0).unwrap().talk[0].text, longest["text"], "{game}");
    }
}

#[test]
fn a_lone_opponent_is_told_a_line_as_an_event_and_gives_its_own_with_its_action() {
    let lobby = with_parrot();
    let setup = OpponentSetup { game: "leduc:talk=on".into(), agent: "parrot".into(), seat: 1, ..Default::default() };
    let mut opponent = lobby.opponent(setup).unwrap();
    let talk = |seat: usize, text: &str| json!({"type": "talk", "seat": seat, "text": text});
    for (line, cause) in [(talk(2, "hm"), "there is no seat 2"), (talk(0, &"a".repeat(201)), "the limit is 200")] {
        assert!(opponent.observe(&[line], None).unwrap_err().message.ends_with(cause));
    }
    let dealt = json!({"type": "dealt", "seat": 1, "card": 0});
    opponent.observe(&[dealt, talk(0, "a king"), json!({"type": "bet", "seat": 0, "bet": "raise"})], None).unwrap();
    let mut restored = lobby.restore_opponent(&opponent.save()).unwrap();
    for opponent in [&mut opponent, &mut restored] {
        assert_eq!(opponent.act().unwrap(), json!({"type": "fold", "text": "a king?"}));
    }
}
