//! Live play, as a frontend uses it.

mod adaptive;
mod any_game;
mod chat;
mod hosted;
mod manner;
mod menu;
mod opponent;
mod talk;
mod wording;

use parlour_engine::{Seed, Stream};
use parlour_live::{Hosted, Lobby, SeatSetup, TableSetup, View};

fn lobby() -> Lobby {
    Lobby::new(parlour_agents::built_in_host(Default::default()).unwrap())
}

/// `seats` are agents' specs, or `-` for a client.
fn table(lobby: &Lobby, game: &str, seats: &[&str], seed: u128) -> Hosted {
    let seats = seats.iter().map(|&spec| if spec == "-" { SeatSetup::default() } else { SeatSetup::agent(spec) });
    lobby
        .table(TableSetup {
            game: game.into(),
            seats: seats.collect(),
            seed: Some(Seed(seed)),
            ..TableSetup::default()
        })
        .unwrap()
}

/// Makes one move. A client plays at random, except that in hat it mostly accepts and tells the truth, so that games last.
fn move_on(table: &mut Hosted, stream: &mut Stream) {
    if !table.step().unwrap() {
        let seat = table.to_act().unwrap();
        let View { events, legal, .. } = table.view(seat, 0).unwrap();
        let card = &events.last().unwrap()["card"];
        let turned = events.iter().rfind(|event| event["type"] == "turned" && event["card"] == *card);
        let sensible = turned.and_then(|turned| {
            legal.iter().find(|action| action["type"] == "accept" || action["object"] == turned["object"])
        });
        let action = sensible.filter(|_| stream.chance(0.85)).unwrap_or_else(|| &legal[stream.below(legal.len())]);
        table.act(seat, action, None).unwrap();
    }
}

fn play_out(mut table: Hosted) -> Hosted {
    let mut stream = table.seed().stream();
    while !table.is_over() {
        move_on(&mut table, &mut stream);
    }
    table
}
