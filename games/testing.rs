//! What the tests of the games in these folders share.

use parlour_sdk::engine::{
    Action, AnyGame, Game, GameKind, Legal, Loading, Next, Odds, Rules, Scribe, Seat, Seed, SpecError, Turn, Walk,
    check, no_bank_files,
};

/// `G` under the settings of `spec`.
pub fn load<G: Game>(spec: &str) -> AnyGame {
    GameKind::of::<G>().load(&spec.parse().unwrap(), &no_bank_files).unwrap()
}

/// The game after these `steps`, each the outcome of a draw or an action.
pub fn after(game: &AnyGame, steps: impl IntoIterator<Item = u32>) -> Walk {
    let mut walk = game.walk().unwrap();
    for step in steps {
        if !walk.draw(step as usize) {
            walk.play(Action::new(step)).unwrap();
        }
    }
    walk
}

/// Each step that can come next, with its probability under uniform play.
pub fn branches(walk: &Walk) -> Vec<(Walk, f64)> {
    let legal = walk.table().legal();
    let steps: Vec<_> = match walk.next() {
        Next::Chance(odds) => odds.outcomes().collect(),
        _ => legal.iter().map(|action| (action as usize, 1.0 / legal.count() as f64)).collect(),
    };
    let take = |(step, probability)| {
        let mut next = walk.clone();
        assert!(next.draw(step) || next.play(Action::new(step as u32)).is_ok());
        (next, probability)
    };
    steps.into_iter().map(take).collect()
}

/// The named fields of `seat`'s tensor.
pub fn fields<const N: usize>(game: &AnyGame, walk: &Walk, seat: usize, names: [&str; N]) -> [Vec<f32>; N] {
    let (mut encoder, seat) = (game.encoder(None).unwrap(), Seat::new(seat).unwrap());
    let mut tensor = vec![0.0; encoder.layout().size()];
    encoder.begin(seat);
    encoder.observe(walk.table().events(seat)).unwrap();
    encoder.fill(&mut tensor);
    names.map(|name| tensor[encoder.layout().field(name).unwrap()].to_vec())
}

/// Checks the interface in random play, the secrets, and that the encoding keeps its range and offers every action.
pub fn check_everything(game: &AnyGame, games: u64) {
    let spec = game.spec();
    for seed in (0..games.into()).map(Seed) {
        assert_eq!(check::random_play(game, seed), Ok(()), "{spec}");
        let (mut table, mut stream) = (game.table(seed, &[]), seed.stream());
        let mut encoders = vec![game.encoder(None).unwrap(); game.seats()];
        encoders.iter_mut().zip(Seat::first(game.seats())).for_each(|(encoder, seat)| encoder.begin(seat));
        let mut tensor = vec![0.0; encoders[0].layout().size()];
        while let Some(prompt) = table.prompt() {
            let (encoder, legal) = (&mut encoders[prompt.seat.index()], *prompt.legal);
            encoder.observe(prompt.events).unwrap();
            encoder.fill(&mut tensor);
            assert!(tensor.iter().all(|number| number.abs() <= 1.0), "{spec}: {tensor:?}");
            assert!(legal.iter().all(|action| encoder.choice(action).is_some()), "{spec}");
            table.play(Action::new(legal.choose(&mut stream)), &Default::default()).unwrap();
        }
    }
    let secrets = check::secrets(game, games).unwrap_or_else(|leak| panic!("{spec}: {leak}"));
    assert!(secrets.is_stated && secrets.kept > 0, "{spec}");
}

/// Any bytes are either refused, or are events that can be shown and encoded, however little sense they make.
pub fn check_garbage(game: &AnyGame, record: usize) {
    let (mut stream, mut encoder, mut accepted) = (Seed(1).stream(), game.encoder(None).unwrap(), 0);
    let mut tensor = vec![0.0; encoder.layout().size()];
    for _ in 0..20_000 {
        let (most, used) = ([3, 5, 11, 256][stream.below(4)], stream.below(record + 1));
        let bytes: Vec<_> = (0..record).map(|at| if at < used { stream.below(most) as u8 } else { 0 }).collect();
        let is_event = encoder.observe(&bytes).is_ok();
        assert_eq!(game.kind().events_text(&bytes).is_ok(), is_event, "{bytes:?}");
        encoder.fill(&mut tensor);
        assert!(tensor.iter().all(|number| number.abs() <= 1.0), "{bytes:?}");
        accepted += u32::from(is_event);
    }
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}

/// `G` with a fault put in: all are told its private events of the kind that is numbered `KIND`.
pub struct Leaky<G, const KIND: u8>(G);

struct Gossip<'a, S, const KIND: u8>(&'a mut S);

impl<R: Rules, S: Scribe<R>, const KIND: u8> Scribe<R> for Gossip<'_, S, KIND> {
    fn tell(&mut self, seat: Seat, event: R::Event<'_>) {
        let mut record = Vec::new();
        parlour_sdk::engine::Event::write(&event, &mut record);
        if record[0] == KIND { self.0.announce(event) } else { self.0.tell(seat, event) }
    }

    fn announce(&mut self, event: R::Event<'_>) {
        self.0.announce(event);
    }
}

impl<G: Game, const KIND: u8> Game for Leaky<G, KIND> {
    type Rules = G::Rules;
    type State = G::State;

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        G::load(loading).map(Self)
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn start(&self) -> Option<G::State> {
        self.0.start()
    }

    fn chance(&self, state: &G::State) -> Option<Odds> {
        self.0.chance(state)
    }

    fn draw(&self, state: &mut G::State, outcome: usize, scribe: &mut impl Scribe<G::Rules>) {
        self.0.draw(state, outcome, &mut Gossip::<_, KIND>(scribe));
    }

    fn turn(&self, state: &G::State) -> Turn {
        self.0.turn(state)
    }

    fn legal(&self, state: &G::State) -> Legal {
        self.0.legal(state)
    }

    fn apply(&self, state: &mut G::State, action: Action<'_>, scribe: &mut impl Scribe<G::Rules>) {
        self.0.apply(state, action, &mut Gossip::<_, KIND>(scribe));
    }

    fn known(&self, state: &G::State, seat: Seat) -> Option<String> {
        self.0.known(state, seat)
    }
}

/// Whether the leak test finds that `G` tells everyone its events of kind `KIND`.
pub fn leak_is_found<G: Game, const KIND: u8>(spec: &str) -> bool {
    check::secrets(&load::<Leaky<G, KIND>>(spec), 50).is_err_and(|leak| leak.contains("a leak to seat"))
}

/// How many information states the game has, and what uniform play is worth to seat 0.
pub fn census(game: &AnyGame) -> (usize, f64) {
    let (mut states, mut value) = (std::collections::HashSet::new(), 0.0);
    let mut open = vec![(game.walk().unwrap(), 1.0)];
    while let Some((walk, reach)) = open.pop() {
        match walk.next() {
            Next::Over(outcome) => value += reach * f64::from(outcome.scores()[0]),
            Next::Seat(seat) => drop(states.insert(walk.table().events(seat).to_vec())),
            Next::Chance(_) => {}
        }
        open.extend(branches(&walk).into_iter().map(|(next, probability)| (next, reach * probability)));
    }
    (states.len(), value)
}
