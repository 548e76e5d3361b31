//! One agent's trial in one game, against opponents who play at random.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use parlour_engine::{Action, AnyGame, Note, Seat, Seed};

use super::Report;
use crate::{
    Briefing, Decision, Driver, Failure, FaultKind, Halt, Host, OnFault, Player, Recipe, Witness, remote::LOG_FOLLOWS,
};

/// What is asked of an agent, in the order tried.
const CHECKS: [&str; 5] = ["handshake", "legal play", "same seed, same play", "no memory between games", "time"];

/// How many games are played again by new processes.
const REPEATS: usize = 3;

const GAMES_OF_A_VARIANT: u32 = 20;

pub(super) struct Trial<'a> {
    pub host: &'a Host,
    pub recipe: Recipe,
    pub game: &'a AnyGame,
    pub games: u32,
}

/// What the agent did in one game.
#[derive(Default)]
struct Play {
    actions: Vec<(u32, String)>,
    times: Vec<Duration>,
    asked: Option<Instant>,
}

impl Witness for Play {
    fn asking(&mut self) {
        self.asked = Some(Instant::now());
    }

    fn decided(&mut self, Decision { action, .. }: Decision<'_>) {
        self.times.extend(self.asked.take().map(|asked| asked.elapsed()));
        self.actions.push((action.index, action.text.to_owned()));
    }
}

/// Why a check failed.
struct Flaw {
    detail: String,
    log: Option<String>,
}

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Self {
        // A failure to start has its log on the lines after the first.
        let text = failure.to_string();
        let (detail, log) = text.split_once(LOG_FOLLOWS).map_or((&*text, None), |(cause, log)| (cause, Some(log)));
        Self { detail: detail.to_owned(), log: log.map(|log| log.trim_start().replace("\n    ", "\n")) }
    }
}

impl Trial<'_> {
    pub fn report(&self, variants: &[AnyGame]) -> Report {
        let mut passes = Vec::new();
        let (flaw, log) = self.run(variants, &mut passes).err().map(|flaw| (flaw.detail, flaw.log)).unzip();
        let agent = self.recipe.spec.to_string();
        Report { agent, log: log.flatten(), ..Report::of_game(self.game, &CHECKS, passes, flaw) }
    }

    /// Adds a line to `passes` for each check, up to the first that fails.
    fn run(&self, variants: &[AnyGame], passes: &mut Vec<String>) -> Result<(), Flaw> {
        let start = Instant::now();
        let mut veteran = self.player(self.game)?;
        passes.push(format!("ready in {:.0?}", start.elapsed()));

        let plays = (0..self.games).map(|number| play(self.game, number, &mut *veteran));
        let plays = plays.collect::<Result<Vec<_>, _>>()?;
        let mut times: Vec<_> = plays.iter().flat_map(|play| play.times.iter().copied()).collect();
        passes.push(format!("{} moves in {} games{}", times.len(), self.games, self.try_variants(variants)?));

        // The longest games show the most.
        let mut numbers: Vec<u32> = (0..self.games).collect();
        numbers.sort_by_key(|&number| std::cmp::Reverse(plays[number as usize].actions.len()));
        numbers.truncate(REPEATS);
        let mut firsts = Vec::new();
        for &number in &numbers {
            let fresh = || play(self.game, number, &mut *self.player(self.game)?);
            let (first, second) = (fresh()?, fresh()?);
            let advice = "draw all chance from the seed that `begin` brings";
            compare(number, &first, &second, "in two new processes", advice)?;
            firsts.push(first);
        }
        passes.push(format!("{} games, each in two new processes", numbers.len()));

        let differs = |number, first: &Play, later: &Play| {
            compare(number, first, later, "after other games", "forget everything in `begin`")
        };
        numbers.iter().zip(&firsts).try_for_each(|(&number, first)| differs(number, first, &plays[number as usize]))?;
        (0..)
            .zip(&plays)
            .try_for_each(|(number, first)| differs(number, first, &play(self.game, number, &mut *veteran)?))?;
        passes.push(format!("{} games went the same way a second time", self.games));

        times.sort();
        passes.push(match (times.get(times.len() / 2), times.last()) {
            (Some(median), Some(longest)) => format!("{median:.0?} a move (median), {longest:.0?} at most"),
            _ => "it never had to move".to_owned(),
        });
        Ok(())
    }

    /// An agent may decline a variant as it starts, but not play it illegally.
    fn try_variants(&self, variants: &[AnyGame]) -> Result<String, Flaw> {
        let (usual, mut played, mut declined) = (self.game.short_spec().settings, Vec::new(), Vec::new());
        for variant in variants {
            let changes = variant.short_spec().settings.into_iter().filter(|setting| !usual.contains(setting));
            let change: String = changes.map(|(name, value)| format!("{name}={value}")).collect();
            let in_variant = |flaw: Flaw| Flaw { detail: format!("with {change}, {}", flaw.detail), ..flaw };
            match self.player(variant) {
                Err(Failure::Fault(fault)) if fault.kind == FaultKind::Error => declined.push(change),
                player => {
                    let mut player = player.map_err(|failure| in_variant(failure.into()))?;
                    let mut numbers = 0..GAMES_OF_A_VARIANT.min(self.games);
                    numbers.try_for_each(|number| play(variant, number, &mut *player).map(drop)).map_err(in_variant)?;
                    played.push(change);
                }
            }
        }
        let lists =
            [("; also with", played), ("; it declines", declined)].into_iter().filter(|(_, list)| !list.is_empty());
        Ok(lists.map(|(words, list)| format!("{words} {}", list.join(" and "))).collect())
    }

    fn player(&self, game: &AnyGame) -> Result<Box<dyn Player>, Failure> {
        let briefing =
            Briefing { game, handicap: None, open_book: self.recipe.wants_bank && self.recipe.home.is_none() };
        self.host.start(&self.recipe, &briefing)?.player()
    }
}

fn compare(number: u32, one: &Play, other: &Play, when: &str, advice: &str) -> Result<(), Flaw> {
    if one.actions == other.actions {
        return Ok(());
    }
    let at = one.actions.iter().zip(&other.actions).take_while(|(one, other)| one == other).count();
    Err(Flaw { detail: format!("move {} of game {} differed {when}; {advice}", at + 1, number + 1), log: None })
}

/// Plays the game with this `number`, in which the deal, the seat and the opponents' moves are always the same.
fn play(game: &AnyGame, number: u32, player: &mut dyn Player) -> Result<Play, Flaw> {
    // Nothing is at stake, and memory shows only if a process meets a deal again. So each passes for a new one.
    static GAMES: AtomicU64 = AtomicU64::new(0);
    player.expect_deal(GAMES.fetch_add(1, Relaxed));
    let mut record = Play::default();
    let played = play_into(game, number, player, &mut record);
    let log = player.take_log();
    let moves = record.actions.len();
    let cause = match played {
        Ok(()) => return Ok(record),
        Err(Halt::Player(stop)) => stop.failure.to_string(),
        Err(Halt::Game(broken)) => format!("by no fault of the agent, {broken}"),
    };
    Err(Flaw { detail: format!("in game {} after {moves} moves: {cause}", number + 1), log })
}

fn play_into(game: &AnyGame, number: u32, player: &mut dyn Player, record: &mut Play) -> Result<(), Halt> {
    let [deal, own, others] = [0, 1, 2].map(|purpose| Seed(0).derive(purpose, number.into()));
    let mut tried = (Seat::new(number as usize % game.seats()).unwrap_or_default(), player);
    let (mut table, mut others) = (game.table(deal, &[]), others.stream());
    Driver::new(&mut table, &mut tried, OnFault::Abandon).play(|_| own, record)?;
    while table.to_act().is_some() {
        let action = Action::new(table.legal().choose(&mut others));
        table.play(action, &Note::default()).expect("it is one of the legal actions");
        Driver::new(&mut table, &mut tried, OnFault::Abandon).advance(record)?;
    }
    Ok(())
}
