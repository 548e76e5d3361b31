//! The public site. Each of its files stands alone, so that replacing them one by one never shows half of a night.

use minijinja::context;
use parlour_store::Archive;
use parlour_tournament::{
    Error, Report,
    html::{self, PageOptions},
};
use serde::Serialize;

use crate::{Listing, Season, replace};

/// One entrant's nights.
#[derive(Serialize)]
struct History<'a> {
    name: &'a str,
    nights: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    night: usize,
    estimate: [f64; 3],
    /// Whether its version was not that of the night before.
    is_new: bool,
    #[serde(flatten)]
    listing: Listing,
}

/// A range with round ticks.
#[derive(Serialize)]
struct Axis {
    low: f64,
    high: f64,
    ticks: Vec<f64>,
    places: usize,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64> + Clone, least_step: f64) -> Self {
        let [low, high] = [f64::min, f64::max].map(|end| values.clone().reduce(end).unwrap_or(0.0));
        let rough = ((high - low) / 6.0).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|unit| unit * power >= rough).unwrap_or(10.0) * power;
        let (low, high) = (low - step / 4.0, high + step / 4.0);
        let ticks =
            ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|tick| tick as f64 * step).collect();
        Self { low, high, ticks, places: (-step.log10().floor()).max(0.0) as usize }
    }
}

impl Season<'_> {
    pub(crate) fn write_site(&self, finals: Option<(&Report, &Archive)>) -> Result<(), Error> {
        let (site, board) = (self.folder.join("site"), self.leaderboard());
        let mut winners = Vec::new();
        if let Some((report, archive)) = finals {
            // Owners may be people's names, and a sample game would show every seat's cards.
            let (mut report, mut options) = (report.clone().public(), PageOptions::default());
            report.agents.iter_mut().for_each(|agent| agent.owner = None);
            (options.title, options.public, options.sample) = (format!("{}: the final", self.config.title), true, 0);
            replace(&site.join("final.html"), html::page(&report, archive, self.host.games(), &options)?)?;
            winners.extend(
                report.agents.into_iter().map(|agent| agent.standing).filter(|it| it.rank == Some(1)).map(|it| it.name),
            );
        }
        let last = self.record.nights.last();
        let rows = || last.iter().flat_map(|night| &night.rows);
        let order = rows().map(|row| row.entrant).chain(last.iter().flat_map(|night| &night.absent).map(|it| it.0));
        let histories: Vec<_> = order.map(|entrant| self.history(entrant)).filter(|it| !it.nights.is_empty()).collect();
        let (points, least_step) = (histories.iter().flat_map(|it| &it.nights), 10f64.powi(-(self.places() as i32)));
        let own_axis = |history: &History<'_>| Axis::over(history.nights.iter().flat_map(|it| it.estimate), least_step);
        let values = context! {
            title => self.config.title,
            own_style => include_str!("season.css"),
            facts => self.manifest.facts,
            by_score => self.score_range().is_some(),
            places => self.places(),
            all_games => self.record.nights.iter().map(|night| night.games).sum::<u64>(),
            scale => Axis::over(rows().flat_map(|row| row.estimate), least_step),
            across => Axis::over([1.0, board.night as f64].into_iter(), 1.0),
            up => Axis::over(points.map(|point| point.estimate[1]), least_step),
            own_axes => histories.iter().map(own_axis).collect::<Vec<_>>(),
            histories,
            winners,
            board,
        };
        let json = serde_json::to_vec_pretty(&board).map_err(|error| Error::System(error.to_string()))?;
        replace(&site.join("leaderboard.json"), json)?;
        replace(&site.join("index.html"), html::render(include_str!("index.html"), values)?)
    }

    fn history(&self, entrant: usize) -> History<'_> {
        let mut nights = Vec::<Point>::new();
        for (at, row) in self.record.nights.iter().enumerate().filter_map(|(at, it)| Some((at, it.row(entrant)?))) {
            let is_new = nights.last().is_none_or(|last| last.listing.version != row.rated.version);
            nights.push(Point { night: at + 1, estimate: row.estimate, is_new, listing: self.listing(at, row) });
        }
        History { name: self.label(entrant), nights }
    }
}
