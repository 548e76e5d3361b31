//! A stored game in words, step by step.

use parlour_engine::{AnyGame, Ending, Line, Note, Seat, Series, Table};
use parlour_host::Fault;
use parlour_store::{Archive, GameRecord};
use serde::Serialize;

use crate::{Error, error::refuse};

/// A game as one seat saw it, or with everything shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Story {
    /// The game's id.
    pub id: String,
    /// The label in each seat.
    pub seats: Vec<String>,
    /// The seat whose story it is, or `None` if everything is shown.
    pub seen_by: Option<Seat>,
    /// Its place in a series, if it is of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<InSeries>,
    /// The deal, then each action.
    pub steps: Vec<Step>,
    /// How it ended.
    pub ending: Ending,
    /// By seat; higher is better.
    pub scores: Vec<i32>,
    /// The fault that forfeited it.
    pub fault: Option<Fault>,
    /// What programs wrote during it, with their seats. A seat's story has only its own.
    pub logs: Vec<(Seat, String)>,
    /// By move, in order.
    #[serde(skip)]
    reasons: Vec<(u64, String)>,
}

/// Which series a game is of, and where it stands in that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InSeries {
    /// Which series, from 0.
    pub number: u64,
    /// Which game of it, and who sat where.
    #[serde(flatten)]
    pub place: Series,
}

/// The deal or an action, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Who acted; `None` for the deal.
    pub seat: Option<Seat>,
    /// What they did, in their own words. A seat's story has only its own actions.
    pub action: Option<String>,
    /// The line of table talk that went with it, which is also the first of the events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// Why they did it, from their private note. A seat's story has only its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<String>,
    /// With everything shown, what really happened, where the seats may each see something else.
    pub truth: Option<String>,
    /// What was observed. With everything shown, what not all seats observed alike is marked with whose it is.
    pub events: Vec<String>,
    /// With everything shown, the position afterwards.
    pub position: Option<String>,
}

impl Story {
    /// Replays `record` under `game`, from [`Archive::game`].
    pub fn new(archive: &Archive, game: &AnyGame, record: &GameRecord, seen_by: Option<Seat>) -> Result<Self, Error> {
        let outline = Self::outline(archive, game, record, seen_by)?;
        Ok(Self { steps: outline.each_step(archive, game, record, true).collect(), ..outline })
    }

    /// As [`new`](Self::new), without the steps, for a game that may be too long to hold. See [`each_step`](Self::each_step).
    pub fn outline(
        archive: &Archive,
        game: &AnyGame,
        record: &GameRecord,
        seen_by: Option<Seat>,
    ) -> Result<Self, Error> {
        if let Some(seat) = seen_by.filter(|seat| seat.index() >= game.seats()) {
            refuse!("there is no {seat}; the seats are 0 to {}", game.seats() - 1);
        }
        let may_know = |seat: Seat| seen_by.is_none_or(|viewer| viewer == seat);
        record.replay(archive, game, |_, _| {})?;
        let offender_is_known = matches!(record.outcome.ending, Ending::Forfeited(offender) if may_know(offender));
        Ok(Self {
            id: record.id.to_string(),
            seats: record.seating.iter().map(|&entrant| archive.entrants()[entrant as usize].label.clone()).collect(),
            seen_by,
            series: archive.manifest().series_of(record.id).map(|(number, place)| InSeries { number, place }),
            steps: Vec::new(),
            reasons: archive.reasons(record)?,
            ending: record.outcome.ending,
            scores: record.outcome.scores().to_vec(),
            fault: record.fault.clone().filter(|_| offender_is_known),
            logs: archive.logs(record.id)?.into_iter().filter(|&(seat, _)| may_know(seat)).collect(),
        })
    }

    /// The steps of the game that this is the outline of, one at a time. Without `positions`, only the last has one.
    pub fn each_step(
        &self,
        archive: &Archive,
        game: &AnyGame,
        record: &GameRecord,
        positions: bool,
    ) -> impl Iterator<Item = Step> {
        let (mut table, seen_by) = (record.deal(archive, game), self.seen_by);
        let deal = Step::default().concluded(game, &mut table, seen_by, positions || record.decisions == 0);
        let actions = record.actions().map_while(move |stored| {
            let (seat, action) = (table.to_act()?, stored.action);
            let name = game.kind().action_name(action.index).unwrap_or_default();
            let text = if action.text.is_empty() || !table.legal().free_text {
                name
            } else {
                format!("{name}: {}", action.text)
            };
            let truth = seen_by.is_none().then(|| table.reveal(action.index)).flatten();
            let is_known = seen_by.is_none_or(|viewer| viewer == seat);
            let given = self.reasons.binary_search_by_key(&table.decisions(), |(decision, _)| *decision);
            let reasons = given.ok().filter(|_| is_known).map(|at| self.reasons[at].1.clone());
            table.play(action, &Note::default()).ok()?;
            let has_position = positions || table.decisions() == record.decisions;
            let step = Step { seat: Some(seat), action: is_known.then_some(text), reasons, truth, ..Step::default() };
            Some(step.concluded(game, &mut table, seen_by, has_position))
        });
        std::iter::once(deal).chain(actions)
    }

    /// How it ended, as a sentence.
    pub fn result(&self) -> String {
        let scores = self.seats.iter().zip(&self.scores).map(|(label, score)| format!("{label} {score}"));
        let scores = scores.collect::<Vec<_>>().join(", ");
        match self.ending {
            Ending::Finished => format!("Finished. Scores: {scores}."),
            Ending::Truncated => format!("Truncated. Scores: {scores}."),
            Ending::Forfeited(seat) => {
                let cause = self.fault.as_ref().map(|fault| format!(": {fault}")).unwrap_or_default();
                format!("Forfeited by {seat} ({}){cause}", self.seats[seat.index()])
            }
        }
    }
}

impl Step {
    fn concluded(self, game: &AnyGame, table: &mut Table, seen_by: Option<Seat>, has_position: bool) -> Self {
        let (mut events, position) = match seen_by {
            Some(seat) => (game.kind().events_text(table.take_unread(seat)).unwrap_or_default(), None),
            None => (game.narrate(table), has_position.then(|| table.show_everything())),
        };
        events.splice(..0, table.last_line().map(Line::to_string));
        Self { line: table.last_line().map(|line| line.text.clone()), events, position, ..self }
    }
}
