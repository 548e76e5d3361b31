//! In every game of the catalogue, a forfeit is never better than a legal move.

use std::sync::Arc;

use parlour_engine::{Action, GameKind, Legal, Note, Outcome, PlayedFor, Seat, Seed};
use parlour_host::{Factory, Failure, FaultKind, Host, Player};
use parlour_tournament::{AgentReport, Report, Settings};

/// The best that crashing could do: it sees how the game has ended, and crashes if that is a loss.
struct SoreLoser<T>(T, Option<Seat>);

impl Factory for SoreLoser<Arc<dyn Factory>> {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(SoreLoser(self.0.player()?, None)))
    }
}

impl Player for SoreLoser<Box<dyn Player>> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.1 = Some(seat);
        self.0.begin(seat, seed)
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        self.0.act(events, legal, note)
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        let own = outcome.scores()[self.1.unwrap().index()];
        let is_last = outcome.place(self.1.unwrap()) > 0 && outcome.scores().iter().all(|&score| score >= own);
        if is_last { Err(FaultKind::Crash.because("it was losing")) } else { self.0.end(events, outcome) }
    }
}

/// `entrants` random players, of which `a0` may be a sore loser.
fn play(host: &Host, kind: &GameKind, entrants: usize, is_sore: bool) -> Report {
    let agents = (0..entrants).map(|number| format!("random:label=a{number}")).collect();
    let (game, seed) = (Some(kind.name.to_owned()), Some(Seed(1)));
    let settings = Settings { game, agents, seed, games: Some(240), withdraw_at: Some(1.0), ..Settings::default() };
    let mut tournament = settings.prepare(host.games(), host, &|_| &[], &()).unwrap();
    if is_sore {
        let factory = &mut tournament.contestants[0].factory;
        *factory = Some(Arc::new(SoreLoser(factory.take().unwrap(), None)));
    }
    tournament.run(&()).unwrap()
}

#[test]
fn crashing_in_place_of_a_loss_raises_no_figure_in_any_game() {
    let host = parlour_agents::built_in_host(Default::default()).unwrap();
    for (kind, entrants) in host.games().iter().flat_map(|kind| [(kind, 2), (kind, 5)]) {
        let game = parlour_arena::load_from(host.games(), &kind.name.parse().unwrap()).unwrap();
        let figures = |is_sore| {
            let report = play(&host, kind, entrants, is_sore);
            let at = report.agents.iter().position(|agent| agent.standing.name == "a0").unwrap();
            let AgentReport { standing, faults, stats, .. } = &report.agents[at];
            assert_eq!(*faults > 0, is_sore, "{}", kind.name);
            // Were wins taken from its rivals, its own would count for more.
            let wins = |agent: &AgentReport| agent.standing.wins.win_share.unwrap() * agent.standing.wins.seats as f64;
            let part_of_all_wins = wins(&report.agents[at]) / report.agents.iter().map(wins).sum::<f64>();
            let mut figures =
                vec![standing.wins.win_share, Some(part_of_all_wins), standing.rating, standing.mean.score];
            for rival in 1..entrants {
                let rival = report.agents.iter().position(|agent| agent.standing.name == format!("a{rival}")).unwrap();
                figures.push(report.head_to_head[at][rival].map(|record| record.score));
            }
            if game.played_for() != PlayedFor::Places {
                figures.extend(
                    report.statistics.iter().filter(|it| it.headline && it.per.is_none()).map(|it| stats[&it.name]),
                );
            }
            figures
        };
        let (fair, sore) = (figures(false), figures(true));
        let is_no_better = |(fair, sore): (&Option<f64>, &Option<f64>)| *sore <= fair.map(|fair| fair + 1e-9);
        assert!(fair.iter().zip(&sore).all(is_no_better), "{} with {entrants}: {fair:?} became {sore:?}", kind.name);
    }
}
