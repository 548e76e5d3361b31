//! What each encoding holds.

use std::collections::HashMap;

use parlour_engine::{
    Action, AnyGame, Encoder, Note, Seat, Seed, Table, hat, leduc, load_game, no_bank_files, read_events, trivia,
};

/// A decision, as its seat's encoder has it.
struct Seen<'a> {
    table: &'a Table,
    seat: Seat,
    encoder: &'a Encoder,
    tensor: &'a [f32],
    mask: &'a [bool],
}

impl Seen<'_> {
    fn field(&self, name: &str) -> &[f32] {
        &self.tensor[self.encoder.layout().field(name).unwrap()]
    }

    fn place_of_one(&self, name: &str) -> Option<usize> {
        self.field(name).iter().position(|&value| value == 1.0)
    }
}

fn load(spec: &str) -> AnyGame {
    load_game(&spec.parse().unwrap(), &no_bank_files).unwrap()
}

/// Plays through the encoders' choices. It mostly takes the first, so that games of hat last.
fn play(game: &AnyGame, games: u128, mut visit: impl FnMut(Seen<'_>)) {
    let mut encoders = vec![game.encoder(None).unwrap(); game.seats()];
    let layout = encoders[0].layout().clone();
    let (mut tensor, mut mask) = (vec![0.0; layout.size()], vec![false; layout.choices.len()]);
    for seed in (0..games).map(Seed) {
        let (mut table, mut stream) = (game.table(seed, &[]), seed.derive(9, 9).stream());
        Seat::first(game.seats()).for_each(|seat| encoders[seat.index()].begin(seat));
        while let Some(prompt) = table.prompt() {
            let (seat, encoder) = (prompt.seat, &mut encoders[prompt.seat.index()]);
            encoder.observe(prompt.events).unwrap();
            encoder.fill(&mut tensor);
            encoder.mask(prompt.legal, &mut mask);
            visit(Seen { table: &table, seat, encoder, tensor: &tensor, mask: &mask });
            let open: Vec<_> = (0..mask.len()).filter(|&choice| mask[choice]).collect();
            let choice = if stream.chance(0.6) { open[0] } else { open[stream.below(open.len())] };
            let action = encoder.action(choice).unwrap();
            assert_eq!(encoder.choice(action), Some(choice), "two choices stand for one action");
            table.play(Action::new(action), &Note::default()).unwrap();
        }
        for seat in Seat::first(game.seats()) {
            let encoder = &mut encoders[seat.index()];
            encoder.observe(table.take_unread(seat)).unwrap();
            encoder.fill(&mut tensor);
            assert!(tensor.iter().all(|value| value.abs() <= 1.0), "{tensor:?}");
            assert!(encoder.reward(table.outcome().unwrap()).abs() <= layout.largest_reward);
        }
    }
}

#[test]
fn every_variant_can_be_played_through_its_choices_with_numbers_in_range() {
    for spec in [
        "hat",
        "hat:fog=1,awareness=1,players=3,tones=off",
        "hat:fog=0.5,players=8,gifts=2,rounds=3,decks=1",
        "hat:fog=1,awareness=0,max_passes=4,rounds=2",
        "trivia:players=2",
        "trivia:players=6,answers=open,max_turns=40",
        "leduc",
    ] {
        play(&load(spec), 40, |seen| assert!(seen.tensor.iter().all(|value| value.abs() <= 1.0), "{spec}"));
    }
}

#[test]
fn the_table_of_hat_can_be_read_back() {
    let game = load("hat:fog=0.5,players=5,gifts=2,rounds=2");
    let (rules, _) = parlour_engine::check::load::<hat::Hat>(&game.spec().to_string(), &no_bank_files).unwrap();
    play(&game, 30, |seen| {
        let mut view = hat::View::default();
        read_events::<hat::Hat>(seen.table.events(seen.seat), |event| view.observe(&rules, event)).unwrap();
        let seat_at = |place: usize| Seat::new((seen.seat.index() + place) % 5).unwrap();
        assert_eq!(seen.place_of_one("giver").map(seat_at), Some(view.pass.giver));
        assert_eq!(seen.place_of_one("receiver").map(seat_at), Some(view.pass.receiver));
        assert_eq!(seen.place_of_one("tone"), view.claim.map(|claim| claim.tone as usize));
        assert_eq!(seen.field("claiming"), [f32::from(view.claim.is_none())]);
        assert_eq!(seen.field("answering"), [f32::from(view.claim.is_some())]);
        assert_eq!(seen.mask.iter().filter(|&&open| open).count(), if view.claim.is_some() { 2 } else { 33 });
        for (place, marks) in seen.field("penalties").chunks(3).enumerate() {
            assert_eq!(marks.iter().sum::<f32>(), f32::from(view.penalties[seat_at(place).index()]));
        }
        for (place, &sign) in seen.field("gift_arrow").iter().enumerate() {
            let arrow = view.back(view.gifts(&rules, seat_at(place / 2))[place % 2]).map(|back| back.arrow);
            assert_eq!(arrow, [Some(hat::Arrow::Right), None, Some(hat::Arrow::Left)][(sign + 1.0) as usize]);
        }
    });
}

#[test]
fn claims_with_higher_odds_are_more_often_true() {
    let mut bins = [(0.0, 0.0, 0.0); 4];
    play(&load("hat:fog=0.8"), 3000, |seen| {
        if seen.field("answering") == [1.0] {
            let odds = seen.field("claim_odds")[0];
            let bin = &mut bins[((odds * 4.0) as usize).min(3)];
            let is_true = seen.table.show_everything().ends_with("true");
            *bin = (bin.0 + odds, bin.1 + f32::from(is_true), bin.2 + 1.0);
        }
    });
    // A claim is itself evidence, so truth must be at least as common as the odds before it, and must rise with them.
    let rates = bins.map(|(expected, truths, claims)| (expected / claims, truths / claims));
    assert!(rates.iter().all(|(expected, truths)| truths > &(expected - 0.03)), "{rates:?}");
    assert!(rates.is_sorted_by(|low, high| low.1 + 0.05 < high.1), "{rates:?}");
}

#[test]
fn without_fog_the_first_guess_is_the_card_whatever_was_said() {
    play(&load("hat"), 50, |seen| {
        assert!(seen.field("guess_odds")[0] > 0.999);
        if seen.field("answering") == [1.0] {
            assert_eq!(seen.field("claim_odds")[0] > 0.5, seen.table.show_everything().ends_with("true"));
        }
    });
}

#[test]
fn the_cards_of_trivia_can_be_read_back() {
    let game = load("trivia:players=3");
    let params = parlour_engine::Params::resolve(
        &game.public_spec(None),
        &<trivia::TriviaRules as parlour_engine::Rules>::params(),
    );
    let rules = <trivia::TriviaRules as parlour_engine::Rules>::from_params(&params.unwrap()).unwrap();
    play(&game, 5, |seen| {
        let mut view = trivia::View::default();
        read_events::<trivia::TriviaRules>(seen.table.events(seen.seat), |event| view.observe(&rules, &event)).unwrap();
        for (place, cards) in seen.field("cards").chunks(5).enumerate() {
            let hand = trivia::Hand(std::array::from_fn(|category| (cards[category] * 13.0).round() as u8));
            assert_eq!(hand, view.hands[(seen.seat.index() + place) % 3]);
            for category in trivia::Category::all() {
                let covers = seen.field("progress")[place * 5 + category.index()] == 1.0;
                assert_eq!(covers, hand.with(category).coverage() > hand.coverage());
            }
        }
        assert_eq!(seen.place_of_one("asked"), view.asked_category().map(|category| category.index()));
        assert_eq!(seen.encoder.needs_knowledge(), view.asked_category().is_some());
    });
}

#[test]
fn each_information_state_of_leduc_has_a_tensor_of_its_own() {
    let mut encoder = load("leduc").encoder(None).unwrap();
    let mut tensors = HashMap::new();
    leduc::analyse(|seat, events, _| {
        let (mut records, mut tensor) = (Vec::new(), vec![0.0; encoder.layout().size()]);
        events.iter().for_each(|event| parlour_engine::Event::write(event, &mut records));
        encoder.begin(seat);
        encoder.observe(&records).unwrap();
        encoder.fill(&mut tensor);
        tensors.insert(records, format!("{tensor:?}"));
        [1.0 / 3.0; 3]
    });
    let distinct: std::collections::HashSet<_> = tensors.values().collect();
    assert_eq!((tensors.len(), distinct.len()), (936, 288), "with suits, and without");
}

#[test]
fn the_history_of_a_card_and_of_a_partner_can_be_read_back() {
    let count = |squeezed: f32, half: f32| (half * squeezed / (1.0 - squeezed)).round() as usize;
    let mut refusals_seen = 0;
    play(&load("hat:fog=0.8"), 60, |seen| {
        use hat::Event::*;
        let mut events = Vec::new();
        read_events::<hat::Hat>(seen.table.events(seen.seat), |event| events.push(event)).unwrap();
        let Some(&Claimed { giver, card, object, .. }) = events.last() else { return };
        let turned = events.iter().position(|event| matches!(*event, Turned { card: down, .. } if down == card));
        let since = &events[turned.unwrap()..];
        let claims = |events: &[hat::Event]| events.iter().filter(|event| matches!(event, Claimed { .. })).count();
        let accepted = since.iter().rposition(|event| matches!(*event, Accepted { card: kept, .. } if kept == card));
        let hazes =
            since.iter().filter(|event| matches!(**event, Hazy { first, second } if [first, second].contains(&card)));
        assert_eq!(count(seen.field("passes")[0], 20.0), claims(&events));
        assert_eq!(count(seen.field("card_age")[0], 8.0), claims(since));
        assert_eq!(count(seen.field("card_silence")[0], 4.0), claims(&since[accepted.unwrap_or(0)..]));
        assert_eq!(count(seen.field("card_hazes")[0], 1.0), hazes.count());
        let was_seen = matches!(since[0], Turned { object: face, .. } if face == object);
        assert_eq!(seen.field("claim_was_seen"), [if was_seen { 1.0 } else { -1.0 }]);

        let earlier = |is_it: &dyn Fn(hat::Event) -> bool| events.iter().rev().skip(1).filter(|&&it| is_it(it)).count();
        for (said, &squeezed) in hat::Tone::ALL.into_iter().zip(seen.field("partner_tones")) {
            let claims =
                earlier(&|event| matches!(event, Claimed { giver: by, tone, .. } if (by, tone) == (giver, said)));
            assert_eq!(count(squeezed, 3.0), claims);
        }
        let refusals = earlier(&|event| matches!(event, Refused { seat, .. } if seat == giver));
        let answers = refusals + earlier(&|event| matches!(event, Accepted { seat, .. } if seat == giver));
        assert_eq!(seen.field("partner_refusals"), [refusals as f32 / (answers + 2) as f32]);
        refusals_seen += refusals;
    });
    assert!(refusals_seen > 0);
}
