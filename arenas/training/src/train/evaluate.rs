//! A policy against copies of an agent, on deals that training never meets.

use parlour_arena::{Driver, Entrant, GameSeeds, OnFault};
use parlour_engine::{Ending, Seat};
use parlour_env::Lineup;
use parlour_host::{Factory, Player};
use parlour_training_jobs::{Estimate, Standing};

use crate::{Error, Result, failures::Failures};

/// Who is scored.
#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub label: &'a str,
    pub factory: &'a dyn Factory,
    pub handicap: Option<f64>,
}

/// Each game is a new deal, and the policy moves on a seat.
pub fn standing(lineup: &Lineup, policy: Contender, agent: &Entrant, seeds: GameSeeds, games: u64) -> Result<Standing> {
    let (game, seats) = (lineup.game(), lineup.game().seats());
    let seat_players = |own: usize| -> Result<Vec<Box<dyn Player>>> {
        let player = |seat| if seat == own { policy.factory.player() } else { agent.factory.player() };
        (0..seats).map(player).collect::<Result<_, _>>().map_err(Error::run)
    };
    let mut encoders = vec![lineup.encoder().clone(); seats];
    Seat::first(seats).zip(&mut encoders).for_each(|(seat, encoder)| encoder.begin(seat));
    let (mut shares, mut rewards, mut gains) = (Vec::new(), Vec::new(), Vec::new());
    let (mut table, mut failures, mut truncated) = (game.table(seeds.deal(0), &[]), Failures::default(), 0);
    for own in Seat::first(seats) {
        let handicap = |seat| if seat == own { policy.handicap } else { agent.entry.handicap };
        let handicaps: Vec<_> = Seat::first(seats).map(handicap).collect();
        let mut players = seat_players(own.index())?;
        for deal in (own.index() as u64..games).step_by(seats) {
            table.deal(seeds.deal(deal), &handicaps);
            let mut driver = Driver::new(&mut table, &mut players[..], OnFault::Abandon);
            if let Err(halt) = driver.play(|seat| seeds.agent(deal, 0, seat), &mut ()) {
                failures.game_halted(halt, |seat| if seat == own { policy.label } else { &agent.entry.label })?;
                players = seat_players(own.index())?;
            } else if let Some(outcome) = table.outcome() {
                failures.game_ended();
                let reward = |seat: usize| f64::from(encoders[seat].reward(outcome));
                truncated += u64::from(outcome.ending == Ending::Truncated);
                shares.push(outcome.win_share(own));
                rewards.push(reward(own.index()));
                gains.push(reward(own.index()) - (0..seats).map(reward).sum::<f64>() / seats as f64);
            }
        }
    }
    let (name, games) = (agent.entry.label.clone(), shares.len() as u64);
    if games < 2 {
        return Err(Error::Run(format!("too few games against `{name}` were played to their end")));
    }
    Ok(Standing { name, games, truncated, win_share: mean(&shares), reward: mean(&rewards), gain: mean(&gains) })
}

fn mean(values: &[f64]) -> Estimate {
    let count = values.len() as f64;
    let value = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|each| (each - value).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = 1.96 * (variance / count).sqrt();
    Estimate { value, low: value - margin, high: value + margin }
}
