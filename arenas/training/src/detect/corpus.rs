//! The claims that a detector learns from and is scored on: from a store, or from games played for the purpose.

use std::{collections::HashSet, ops::Range};

use parlour_arena::{Decision, Driver, GameSeeds, OnFault, Witness};
use parlour_datasets::{Answer, ClaimReader, DatasetError, Label, Split};
use parlour_engine::{AnyGame, Grade, Layout, Note, Seat, Seed, live::Chosen};
use parlour_store::{Archive, GameId};
use parlour_training_jobs::{DEFAULT_GAME, Detect};

use crate::{
    Error, Result,
    failures::Failures,
    loaded::{self, Loaded, public_name},
    progress::Progress,
};

const DEFAULT_GAMES: u64 = 12_000;
/// Who plays the default game, and who is held out of it. Any other game brings its own field.
const DEFAULT_FIELD: [&str; 5] = ["tracker", "bayes", "trusting", "bluffer", "medium"];
const DEFAULT_HELD_OUT: [&str; 2] = ["reader", "decay"];
/// Every claim is held in memory, at about half a kilobyte for four seats.
const MOST_CLAIMS: usize = 4_000_000;

pub struct Example {
    pub game: GameId,
    pub answer: Answer,
    /// A place in [`Corpus::agents`].
    pub giver: usize,
    pub label: Option<bool>,
}

pub struct Corpus {
    pub game: String,
    pub layout: Layout,
    /// Each agent's label, and whether it is held out.
    pub agents: Vec<(String, bool)>,
    pub examples: Vec<Example>,
    /// A tensor for each example.
    pub features: Vec<f32>,
    /// By split, the examples that one seat received in one game.
    sequences: [Vec<Range<usize>>; 3],
    label: Label,
}

impl Corpus {
    /// Fills in the `settings` that were left to their defaults.
    pub fn gather(settings: &mut Detect, seed: Seed) -> Result<Self> {
        let label = settings.label.parse().map_err(Error::input)?;
        if settings.stores.is_empty() { Self::play(settings, label, seed) } else { Self::read(settings, label) }
    }

    pub fn sequences(&self, split: Split) -> &[Range<usize>] {
        &self.sequences[split as usize]
    }

    /// The examples of `split` that have a label, with their places.
    pub fn labelled(&self, split: Split) -> impl Iterator<Item = (usize, &Example, bool)> {
        let rows = self.sequences(split).iter().flat_map(Range::clone);
        rows.filter_map(|row| Some((row, &self.examples[row], self.examples[row].label?)))
    }

    /// How many deals those come from.
    pub fn deals(&self, split: Split) -> usize {
        self.labelled(split).map(|(_, example, _)| example.game.deal).collect::<HashSet<_>>().len()
    }

    fn new(game: &AnyGame, agents: Vec<(String, bool)>, label: Label) -> Result<(Self, ClaimReader)> {
        let reader = ClaimReader::new(game).map_err(from_dataset)?;
        if game.labels().iter().all(|(known, _)| *known != label) {
            let (name, known) =
                (game.kind().name, game.labels().iter().map(|(label, _)| label.name()).collect::<Vec<_>>());
            return Err(Error::Input(format!(
                "{name} has no label `{}`; choose from: {}",
                label.name(),
                known.join(", ")
            )));
        }
        let (examples, features, sequences) = Default::default();
        let layout = reader.layout().clone();
        Ok((Self { game: public_name(game), layout, agents, examples, features, sequences, label }, reader))
    }

    fn read(settings: &mut Detect, label: Label) -> Result<Self> {
        let from_store = |error: parlour_store::StoreError| from_dataset(error.into());
        let archive = Archive::open(&settings.stores).map_err(from_store)?;
        let game = archive.game(loaded::host(&settings.plugins)?.games()).map_err(from_store)?;
        let labels: Vec<_> = archive.entrants().iter().map(|entrant| entrant.label.clone()).collect();
        if let Some(unknown) = settings.hold_out.iter().find(|label| !labels.contains(label)) {
            return Err(Error::Input(format!(
                "the store has no agent `{unknown}`; choose from: {}",
                labels.join(", ")
            )));
        }
        let agents = labels.iter().map(|label| (label.clone(), settings.hold_out.contains(label))).collect();
        (settings.game, settings.agents) = (Some(archive.manifest().settings.clone()), labels);
        let (mut corpus, mut reader) = Self::new(&game, agents, label)?;
        for record in archive.games().take(settings.games.map_or(usize::MAX, |games| games as usize)) {
            let record = record.map_err(from_store)?;
            let seating: Vec<_> = record.seating.iter().map(|&index| index as usize).collect();
            if corpus.is_full() {
                break;
            } else if Split::of(record.id.deal) == Split::Test || seating.iter().all(|&at| !corpus.agents[at].1) {
                reader.read(&archive, &game, &record).map_err(from_dataset)?;
                corpus.add(record.id, &seating, &reader);
            }
        }
        Ok(corpus)
    }

    /// Each game is a new deal, with each seat drawn from the field. Held-out agents play in test deals only.
    fn play(settings: &mut Detect, label: Label, seed: Seed) -> Result<Self> {
        let loaded = Loaded::new(settings.game.as_deref().unwrap_or(DEFAULT_GAME), &settings.plugins, None)?;
        let (mut corpus, mut reader) = Self::new(&loaded.game, Vec::new(), label)?;
        settings.game = Some(loaded.game.spec().to_string());
        if settings.agents.is_empty() {
            let (kind, owned) = (loaded.game.kind(), |specs: &[&str]| specs.iter().map(ToString::to_string).collect());
            let is_default = DEFAULT_GAME.split(':').next() == Some(kind.name);
            let field = if is_default { &DEFAULT_FIELD } else { kind.default_field };
            let playable = parlour_arena::playable(field, &loaded.game, |why| eprintln!("note: {why}"));
            settings.agents = playable.map(str::to_owned).collect();
            if is_default && settings.hold_out.is_empty() {
                settings.hold_out = owned(&DEFAULT_HELD_OUT);
            }
        }
        let (mut field, mut held_out) = (loaded.start_all(&settings.agents)?, loaded.start_all(&settings.hold_out)?);
        let mut seen = HashSet::new();
        held_out.retain(|agent| seen.insert(agent.entry.label.clone()));
        field.retain(|agent| seen.insert(agent.entry.label.clone()));
        let known = field.len();
        if known == 0 {
            return Err(Error::input("every agent is held out, so there is nothing to learn from"));
        }
        field.append(&mut held_out);
        corpus.agents = field.iter().enumerate().map(|(at, agent)| (agent.entry.label.clone(), at >= known)).collect();

        let (seeds, games) = (GameSeeds::new(seed), *settings.games.get_or_insert(DEFAULT_GAMES));
        let (mut table, mut failures) = (loaded.game.table(seed, &[]), Failures::default());
        let (mut idle, progress): (Vec<Vec<_>>, _) =
            (field.iter().map(|_| Vec::new()).collect(), Progress::new("playing"));
        for deal in 0..games {
            if corpus.is_full() {
                break;
            }
            let mut stream = seeds.schedule(deal).stream();
            let playing = if Split::of(deal) == Split::Test { field.len() } else { known };
            let seating: Vec<_> = (0..table.seats()).map(|_| stream.below(playing)).collect();
            let handicaps: Vec<_> = seating.iter().map(|&at| field[at].entry.handicap).collect();
            let players = seating.iter().map(|&at| idle[at].pop().map_or_else(|| field[at].factory.player(), Ok));
            let (mut players, mut moves) =
                (players.collect::<Result<Vec<_>, _>>().map_err(Error::run)?, Moves::default());
            table.deal(seeds.deal(deal), &handicaps);
            let mut driver = Driver::new(&mut table, &mut players[..], OnFault::Abandon);
            if let Err(halt) = driver.play(|seat| seeds.agent(deal, 0, seat), &mut moves) {
                failures.game_halted(halt, |seat| &corpus.agents[seating[seat.index()]].0)?;
                continue;
            }
            failures.game_ended();
            seating.iter().zip(players).for_each(|(&at, player)| idle[at].push(player));
            table.deal(seeds.deal(deal), &handicaps);
            reader.begin(&handicaps);
            for (chosen, grade) in moves.0 {
                reader.before(&mut table, chosen.index, grade);
                table.play(chosen.action(), &Note::default()).map_err(Error::run)?;
            }
            reader.check().map_err(from_dataset)?;
            corpus.add(GameId { deal, seating: 0 }, &seating, &reader);
            progress.show(deal as f64 / games as f64, String::new);
        }
        Ok(corpus)
    }

    fn is_full(&self) -> bool {
        let is_full = self.examples.len() >= MOST_CLAIMS;
        if is_full {
            eprintln!("note: only the games that hold the first {MOST_CLAIMS} claims are used");
        }
        is_full
    }

    fn add(&mut self, game: GameId, seating: &[usize], reader: &ClaimReader) {
        for seat in Seat::first(seating.len()) {
            let start = self.examples.len();
            for (&answer, features) in reader.answers().filter(|(answer, _)| answer.receiver == seat) {
                let (giver, label) = (seating[answer.giver.index()], answer.label(self.label));
                self.examples.push(Example { game, answer, giver, label });
                self.features.extend_from_slice(features);
            }
            let rows = Some(start..self.examples.len()).filter(|rows| !rows.is_empty());
            self.sequences[Split::of(game.deal) as usize].extend(rows);
        }
    }
}

#[derive(Default)]
struct Moves(Vec<(Chosen, Grade)>);

impl Witness for Moves {
    fn decided(&mut self, decision: Decision<'_>) {
        self.0.push((decision.action.into(), decision.grade));
    }
}

fn from_dataset(error: DatasetError) -> Error {
    if error.is_bad_input() { Error::input(error) } else { Error::run(error) }
}
