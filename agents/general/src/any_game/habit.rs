//! The usual move in a game that it knows nothing of: a fixed order of preference, found in practice games.

use std::sync::{Arc, Mutex, PoisonError};

use parlour_sdk::{
    Action, Legal, Note, Seat, Seed, Stream,
    engine::{AnyGame, Encoder, MAX_ACTIONS},
};

use super::world::payoff;

/// Practice is a race in so many stages, of which each keeps a quarter of the orders.
const STAGES: u64 = 4;
const MOST_GAMES_A_STAGE: u64 = 500;
/// Practice is the same for every entrant, so that a game depends on its own seed alone.
const PRACTICE: Seed = Seed(0);
/// How many habits a process keeps.
const KEPT: usize = 8;

/// Says which action each choice stands for: by the game's own encoding if it has one, and otherwise the same number.
#[derive(Clone)]
pub struct Reader {
    encoder: Option<Encoder>,
    read: usize,
}

impl Reader {
    pub fn new(game: &AnyGame, seat: Seat) -> Self {
        let mut encoder = game.code().encoder(None);
        encoder.iter_mut().for_each(|encoder| encoder.begin(seat));
        Self { encoder, read: 0 }
    }

    /// Takes in what is new among all the seat's `events`. A broken encoding is the game's fault, so it is only dropped.
    pub fn catch_up(&mut self, events: &[u8]) {
        let unread = &events[std::mem::replace(&mut self.read, events.len())..];
        self.encoder.take_if(|encoder| encoder.observe(unread).is_err());
    }

    fn action(&self, choice: usize) -> Option<u32> {
        self.encoder.as_ref().map_or(Some(choice as u32), |encoder| encoder.action(choice))
    }
}

/// An order of choices, and its record in practice.
#[derive(Default)]
pub struct Habit {
    order: Vec<usize>,
    games: u64,
    steps: u64,
    payoff: f32,
}

impl Habit {
    /// As [`practise`](Self::practise), but once for all the searchers and levels of a game.
    pub fn shared(game: &AnyGame, steps: u64) -> Arc<Self> {
        static KNOWN: Mutex<Vec<(String, Arc<Habit>)>> = Mutex::new(Vec::new());
        // It is not held during practice, since a game's code may wait for a thread that waits here.
        let lock = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = format!("{:?} {:?} {} {steps}", game.kind(), game.kind().content_hash, game.spec());
        if let Some((_, habit)) = lock().iter().find(|(known, _)| *known == key) {
            return Arc::clone(habit);
        }
        let habit = Arc::new(Self::practise(game, steps));
        let mut known = lock();
        known.insert(0, (key, Arc::clone(&habit)));
        known.truncate(KEPT);
        habit
    }

    /// The best of many random orders against random players, in games of at most `steps` actions in all.
    pub fn practise(game: &AnyGame, steps: u64) -> Self {
        let mut choices: Vec<_> = match game.code().encoder(None) {
            Some(encoder) => (0..encoder.layout().choices.len()).collect(),
            None => (0..MAX_ACTIONS).filter(|&action| game.kind().action_name(action as u32).is_some()).collect(),
        };
        let (mut habits, mut stream) = (Vec::<Self>::new(), PRACTICE.stream());
        for stage in 0..STAGES {
            let (mut steps_left, mut games) = (steps / STAGES, 0..MOST_GAMES_A_STAGE as usize);
            while let Some(number) = games.next().filter(|_| steps_left > 0) {
                if stage == 0 {
                    stream.shuffle(&mut choices);
                    habits.push(Self { order: choices.clone(), ..Self::default() });
                }
                let turn = number % habits.len();
                steps_left -= habits[turn].play(game, steps_left);
            }
            let mean = |habit: &Self| habit.payoff / habit.games as f32;
            habits.sort_by(|one, other| mean(other).total_cmp(&mean(one)));
            habits.truncate(habits.len().div_ceil(4));
        }
        habits.into_iter().next().unwrap_or_default()
    }

    /// Its first legal choice, or else any legal action.
    pub fn choose(&self, reader: &Reader, legal: &Legal, stream: &mut Stream) -> u32 {
        let mut actions = self.order.iter().filter_map(|&choice| reader.action(choice));
        actions.find(|&action| legal.contains(action)).unwrap_or_else(|| legal.choose(stream))
    }

    /// The mean number of actions in its practice games, and at least 1.
    pub fn game_length(&self) -> u64 {
        self.steps.checked_div(self.games).unwrap_or(0).max(1)
    }

    /// Plays its next game, for at most `steps` actions, and says how many it took. All habits meet the same deals.
    fn play(&mut self, game: &AnyGame, steps: u64) -> u64 {
        let (seed, seat) = (PRACTICE.derive(0, self.games), Seat::FIRST.onward(self.games as usize, game.seats()));
        let (mut table, mut stream) = (game.table(seed, &[]), seed.derive(1, 0).stream());
        let mut reader = Reader::new(game, seat);
        while let Some(mover) = table.to_act().filter(|_| table.decisions() < steps) {
            let action = if mover == seat {
                reader.catch_up(table.events(seat));
                self.choose(&reader, table.legal(), &mut stream)
            } else {
                table.legal().choose(&mut stream)
            };
            if table.play(Action::new(action), &Note::default()).is_err() {
                break;
            }
        }
        self.payoff += payoff(game, &table, seat);
        (self.games, self.steps) = (self.games + 1, self.steps + table.decisions());
        table.decisions()
    }
}
