//! The search in games of which it is given only the rules.

use std::fmt;

use parlour_agents_general::{AnySearcher, Budget, search::Search};
use parlour_sdk::{
    Action, Agent, Ending, Legal, Note, Outcome, Param, Params, Records, Rules, Seat, Seed, SpecError,
    engine::{AnyGame, Event, Game, GameKind, Handicaps, Loading, Odds, PlayedFor, Scribe, Turn, no_bank_files},
    leduc::{self, Leduc},
};
use serde::{Deserialize, Serialize};

/// A secret number, a hint at it, and two moves: a shift of which the player is not told, and the secret plus that.
///
/// The right answer scores 4. The last action gives up, and scores 1.
struct Riddle {
    numbers: usize,
    noise: f64,
    lists_chance: bool,
    /// Whether the hint comes with a serial number, which no other seed gives.
    has_serial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hint {
    number: usize,
    serial: usize,
}

impl Event<'_> for Hint {}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it may be {}", self.number)
    }
}

impl Rules for Riddle {
    const NAME: &'static str = "riddle";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "name a number from a hint";

    type Event<'a> = Hint;

    fn params() -> Vec<Param> {
        let chance = Param::word("chance", &["listed", "seed", "serial"], "");
        vec![Param::integer("numbers", 5, 2..=100, ""), Param::probability("noise", 0.0, ""), chance]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        let (lists_chance, has_serial) = (params.is("chance", "listed"), params.is("chance", "serial"));
        Ok(Self { numbers: params.get("numbers")?, noise: params.get("noise")?, lists_chance, has_serial })
    }

    fn action_name(index: u32) -> Option<String> {
        (index <= 100).then(|| index.to_string())
    }
}

impl Game for Riddle {
    type Rules = Self;
    /// The secret, the hint and the two moves, as far as they have come, and the serial number.
    type State = (Vec<usize>, usize);

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        1
    }

    fn start(&self) -> Option<Self::State> {
        self.lists_chance.then(Default::default)
    }

    fn shuffle(&self, seed: Seed, _: &Handicaps) -> Self::State {
        let (mut state, mut stream) = (Self::State::default(), seed.stream());
        while let Some(odds) = self.chance(&state).filter(|_| !self.lists_chance) {
            state.0.push(odds.sample(&mut stream));
        }
        (state.0, if self.has_serial { stream.below(1 << 60) } else { 0 })
    }

    fn deal(&self, (steps, serial): &mut Self::State, scribe: &mut impl Scribe<Self>) {
        if let [_, number] = steps[..] {
            scribe.announce(Hint { number, serial: *serial });
        }
    }

    fn chance(&self, (steps, _): &Self::State) -> Option<Odds> {
        let hint = |is_right| if is_right { 1.0 - self.noise } else { self.noise / (self.numbers - 1) as f64 };
        match steps[..] {
            [] => Some(Odds::Even(self.numbers)),
            [secret] => Some(Odds::Weighted((0..self.numbers).map(|number| hint(number == secret)).collect())),
            _ => None,
        }
    }

    fn draw(&self, state: &mut Self::State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        state.0.push(outcome);
        self.deal(state, scribe);
    }

    fn turn(&self, (steps, _): &Self::State) -> Turn {
        let [secret, _, shift, answer] = steps[..] else { return Turn::Of(Seat::FIRST) };
        let score = if answer == (secret + shift) % self.numbers { 4 } else { (answer == self.numbers).into() };
        Turn::Over(Outcome::new(Ending::Finished, [score]))
    }

    fn legal(&self, (steps, _): &Self::State) -> Legal {
        (if steps.len() == 2 { 1..=2 } else { 0..=self.numbers as u32 }).collect()
    }

    fn apply(&self, (steps, _): &mut Self::State, action: Action<'_>, _: &mut impl Scribe<Self>) {
        steps.push(action.index as usize);
    }

    fn played_for(&self) -> PlayedFor {
        PlayedFor::Score { lowest: 0, highest: 4 }
    }
}

/// Leduc with nothing but its rules, and all its chance in the seed.
struct BareLeduc;

impl Game for BareLeduc {
    type Rules = Leduc;
    type State = leduc::State;

    fn load(_: &mut Loading<'_>) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn seats(&self) -> usize {
        2
    }

    fn shuffle(&self, seed: Seed, handicaps: &Handicaps) -> leduc::State {
        Leduc.shuffle(seed, handicaps)
    }

    fn deal(&self, state: &mut leduc::State, scribe: &mut impl Scribe<Leduc>) {
        Leduc.deal(state, scribe);
    }

    fn turn(&self, state: &leduc::State) -> Turn {
        Leduc.turn(state)
    }

    fn legal(&self, state: &leduc::State) -> Legal {
        Leduc.legal(state)
    }

    fn apply(&self, state: &mut leduc::State, action: Action<'_>, scribe: &mut impl Scribe<Leduc>) {
        Leduc.apply(state, action, scribe);
    }

    fn played_for(&self) -> PlayedFor {
        Leduc.played_for()
    }
}

fn load<G: Game>(spec: &str) -> AnyGame {
    GameKind::of::<G>().load(&spec.parse().unwrap(), &no_bank_files).unwrap()
}

/// Its mean score against random players, from each seat in turn.
fn score(game: &AnyGame, games: u64, iterations: u32, budget: Budget) -> f64 {
    let agent = AnySearcher::of(game.clone(), Search { iterations, ..Search::default() }, budget);
    let play = |number: u64| {
        let (seed, seat) = (Seed(7).derive(0, number), Seat::FIRST.onward(number as usize, game.seats()));
        let (mut table, mut stream) = (game.table(seed, &[]), seed.derive(1, 0).stream());
        let mut mind = agent.begin(seat, seed.derive(2, 0).stream());
        while let Some(prompt) = table.prompt() {
            let mut action = prompt.legal.choose(&mut stream);
            if prompt.seat == seat {
                agent.observe(&mut mind, Records(prompt.events.into()));
                action = agent.act(&mut mind, prompt.legal, &mut Note::default()).unwrap().index;
            }
            table.play(Action::new(action), &Note::default()).unwrap();
        }
        f64::from(table.outcome().unwrap().scores()[seat.index()])
    };
    (0..games).map(play).sum::<f64>() / games as f64
}

const SMALL: Budget = Budget { steps: 4000, practice: 4000 };

#[test]
fn it_reads_a_hint_and_remembers_its_own_untold_move_whether_chance_is_listed_or_seeded() {
    for spec in ["riddle", "riddle:chance=seed"] {
        assert_eq!(score(&load::<Riddle>(spec), 20, 100, SMALL), 4.0, "{spec}");
    }
}

/// Every secret agrees with such a hint, so only their odds tell them apart. The best play scores 3.2, and a guess 0.8.
#[test]
fn it_weighs_tables_by_how_likely_they_are() {
    for spec in ["riddle:noise=0.2", "riddle:noise=0.2,chance=seed"] {
        let score = score(&load::<Riddle>(spec), 100, 200, SMALL);
        assert!(score > 2.7, "{spec}: {score}");
    }
}

#[test]
fn it_weighs_every_move_however_many_there_are() {
    assert_eq!(score(&load::<Riddle>("riddle:numbers=100"), 10, 100, SMALL), 4.0);
}

#[test]
fn where_no_table_fits_it_keeps_to_its_habit_and_without_practice_it_plays_at_random() {
    let (game, budget) = (load::<Riddle>("riddle:numbers=50,chance=serial"), Budget { steps: 100, ..SMALL });
    assert_eq!(score(&game, 50, 100, budget), 1.0);
    assert!(score(&game, 50, 100, Budget { practice: 0, ..budget }) < 0.5);
}

#[test]
fn in_a_seeded_poker_it_wins_chips_from_random_play_and_more_than_its_habit_alone() {
    let game = load::<BareLeduc>("leduc");
    let (searching, by_habit) = (score(&game, 1000, 60, SMALL), score(&game, 1000, 0, SMALL));
    assert!(searching > 1.0 && searching > by_habit + 0.3, "{searching}, {by_habit}");
}
