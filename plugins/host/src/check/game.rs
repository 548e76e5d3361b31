//! What is asked of a game.

use parlour_engine::{Action, AnyGame, Note, Seat, Seed, check};

use super::Report;

/// In fewer, a sound game might have no claim answered by mere chance.
const FEWEST_GAMES_FOR_CLAIMS: u32 = 100;

/// Tries `game` in so many `games` for each check. After a failure, the rest are not tried.
pub fn report(game: &AnyGame, games: u32) -> Report {
    let (checks, mut passes) = ([random_play, encoding, no_leaks, claims], Vec::new());
    let flaw = checks.iter().try_for_each(|check| check(game, games).map(|detail| passes.push(detail))).err();
    Report::of_game(game, &["random play", "encoding", "no leaks", "claims"], passes, flaw)
}

fn seeds(games: u32) -> impl Iterator<Item = Seed> {
    (0..games.into()).map(Seed)
}

fn random_play(game: &AnyGame, games: u32) -> Result<String, String> {
    seeds(games).try_for_each(|seed| check::random_play(game, seed))?;
    Ok(format!("{games} games ended, and played alike when replayed and when copied"))
}

/// Plays through the encoder's choices, as a learner would.
fn encoding(game: &AnyGame, games: u32) -> Result<String, String> {
    let encoder = game.encoder(None).ok_or("it has no encoder")?;
    let layout = encoder.layout().clone();
    let (mut tensor, mut mask) = (vec![0.0; layout.size()], vec![false; layout.choices.len()]);
    let mut encoders = vec![encoder; game.seats()];
    for seed in seeds(games) {
        let (mut table, mut stream) = (game.table(seed, &[]), seed.derive(0, 1).stream());
        let ensure = |holds: bool, what: &str| holds.then_some(()).ok_or_else(|| format!("seed {seed}: {what}"));
        Seat::first(game.seats()).for_each(|seat| encoders[seat.index()].begin(seat));
        while let Some(prompt) = table.prompt() {
            let encoder = &mut encoders[prompt.seat.index()];
            ensure(encoder.observe(prompt.events).is_ok(), "its encoder failed, or refused an event")?;
            encoder.fill(&mut tensor);
            ensure(encoder.observe(&[]).is_ok(), "its encoder failed to write the tensor")?;
            ensure(tensor.iter().all(|number| number.abs() <= 1.0), "a number in the tensor is not from -1 to 1")?;
            encoder.mask(prompt.legal, &mut mask);
            let open: Vec<_> = (0..mask.len()).filter(|&at| mask[at]).filter_map(|at| encoder.action(at)).collect();
            ensure(!open.is_empty() || encoder.needs_knowledge(), "no choice stands for a legal action")?;
            let action =
                open.get(stream.below(open.len())).copied().unwrap_or_else(|| prompt.legal.choose(&mut stream));
            table.play(Action::new(action), &Note::default()).map_err(|illegal| illegal.to_string())?;
        }
        table.check().map_err(|failure| failure.to_string())?;
        let mut rewards = table.outcome().into_iter().flat_map(|outcome| encoders.iter().map(|it| it.reward(outcome)));
        ensure(rewards.all(|reward| reward.abs() <= layout.largest_reward), "a reward is beyond the largest")?;
    }
    Ok(format!("{} numbers and {} choices", layout.size(), layout.choices.len()))
}

/// A test that could not have failed is not passed.
fn no_leaks(game: &AnyGame, games: u32) -> Result<String, String> {
    let secrets = check::secrets(game, games.into())?;
    match (secrets.is_stated, secrets.kept) {
        (false, _) => {
            Err("it does not say what each seat may know, so its events cannot be tested; write `known`".into())
        }
        (true, 0) => {
            Ok("by `known`, no two games looked alike to a seat; that shows nothing unless it has no secrets".into())
        }
        (true, kept) => Ok(format!("in {kept} pairs of positions that a seat may not tell apart, it could not")),
    }
}

fn claims(game: &AnyGame, games: u32) -> Result<String, String> {
    Ok(match check::claims(game, games.max(FEWEST_GAMES_FOR_CLAIMS).into())? {
        check::Claims { made: 0, .. } => "it made none, so there are none to export or detect".to_owned(),
        check::Claims { made, answers, .. } => format!("{made} were made to other seats, and got {answers} answers"),
    })
}
