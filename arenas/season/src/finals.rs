//! The final: a round robin on new deals, among the versions of the last night.

use parlour_store::Archive;
use parlour_tournament::{Error, Report};

use crate::{Season, record::Row};

const FOLDER: &str = "final";

impl Season<'_> {
    /// Plays the final until every interval is within `precision` Elo and `score_precision`, or there are so many
    /// `games`. It resumes, and can be made tighter. No night is played once it has begun.
    pub fn play_final(
        &mut self,
        precision: Option<f64>,
        score_precision: Option<f64>,
        games: Option<u64>,
    ) -> Result<Report, Error> {
        let rows = self.record.nights.last().map_or(&[][..], |night| &night.rows);
        let players: Vec<_> = rows.iter().map(Row::player).collect();
        if self.record.tonight.is_some() || players.len() < 2 {
            let cause = "a final is among the entrants of a finished night; `parlour season run` plays one";
            return Err(Error::Input(cause.to_owned()));
        }
        let late = self.news()?;
        if !late.is_empty() {
            let labels = late.join("`, `");
            self.observer.notice(&format!("what came after the last night is not in the final: `{labels}`"));
        }
        let mut settings = self.tournament(&players, FOLDER);
        settings["precision"] = precision.into();
        settings["score_precision"] = score_precision.into();
        settings["games"] = games.into();
        let out = players.iter().filter(|player| !self.is_in(player.entrant));
        settings["withdraw"] = out.map(|player| self.label(player.entrant)).collect();
        let report = self.play_here(settings)?;

        let archives = [(Archive::open(&[self.folder.join(FOLDER)])?, players)];
        let faults = self.write_feedback(FOLDER, &archives)?;
        self.add_final_to_statuses(&report, &faults)?;
        self.write_site(Some((&report, &archives[0].0)))?;
        Ok(report.public())
    }

    pub(crate) fn check_open(&self) -> Result<(), Error> {
        let folder = self.folder.join(FOLDER);
        match folder.exists() {
            true => Err(Error::Input(format!(
                "the final has begun, so entries are frozen; to play more nights, move `{}` away",
                folder.display()
            ))),
            false => Ok(()),
        }
    }
}
