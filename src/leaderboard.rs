//! An analysis of ratings, as rows to print.

use parlour_ratings::{Analysis, Options, Record, SeatAdvantage, Standing};

use crate::output::{Cell, Sheet, complain};

type Column = (&'static str, fn(&Standing) -> Cell);

const GROUP: Column = ("group", |agent| Cell::whole(agent.group.map(|group| group + 1)));
const COLUMNS: [Column; 12] = [
    ("rank", |agent| Cell::whole(agent.rank)),
    ("name", |agent| Cell::text(&agent.name)),
    ("rating", |agent| Cell::decimal(agent.rating, 0)),
    ("low", |agent| Cell::decimal(agent.rating_low, 0)),
    ("high", |agent| Cell::decimal(agent.rating_high, 0)),
    ("best", |agent| Cell::whole(agent.rank_best)),
    ("worst", |agent| Cell::whole(agent.rank_worst)),
    ("over_next", |agent| Cell::decimal(agent.better_than_next, 2)),
    ("games", |agent| Cell::count(agent.wins.games)),
    ("win_share", |agent| Cell::decimal(agent.wins.win_share, 3)),
    ("nash_average", |agent| Cell::decimal(agent.nash_average, 3)),
    ("nash_weight", |agent| Cell::decimal(agent.nash_weight, 2)),
];

/// A row an agent, in [`Analysis::order`].
pub fn sheet(analysis: &Analysis) -> Sheet {
    let columns: Vec<Column> = (analysis.groups.len() > 1).then_some(GROUP).into_iter().chain(COLUMNS).collect();
    let mut sheet = Sheet::new(columns.iter().map(|(name, _)| name));
    let row = |agent: usize| columns.iter().map(|(_, cell)| cell(&analysis.agents[agent])).collect();
    sheet.rows = analysis.order().into_iter().map(row).collect();
    sheet.footer = vec![
        format!("Games: {}. Ratings are Elo with mean 1500; low and high bound a 95% interval.", analysis.games),
        "Best and worst are the range of ranks; over_next is the chance of being stronger than the next row.".into(),
    ];
    sheet.footer.extend(analysis.seat_advantage.chunk_by(|a, b| a.players == b.players).map(seat_advantage));
    sheet
}

/// The score of each row's agent against each column's. `records` are in the order of `names`.
pub fn head_to_head<'a>(names: impl Iterator<Item = &'a str> + Clone, records: &[Vec<Option<Record>>]) -> Sheet {
    let scores = records.iter().map(|records| records.iter().map(|record| record.map(|record| record.score)));
    cross_table(names, scores, "How often the row's agent finished above the column's; a tie counts half.")
}

/// A figure for each row's agent against each column's, with what they mean.
pub fn cross_table<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    figures: impl Iterator<Item = impl Iterator<Item = Option<f64>>>,
    meaning: &str,
) -> Sheet {
    let mut sheet = Sheet::new(["name"].into_iter().chain(names.clone()));
    for (name, figures) in names.zip(figures) {
        sheet.rows.push([Cell::text(name)].into_iter().chain(figures.map(|figure| Cell::decimal(figure, 3))).collect());
    }
    sheet.footer.push(meaning.into());
    sheet
}

/// Prints the warnings to standard error.
pub fn warn(analysis: &Analysis) {
    analysis.warnings.iter().for_each(|warning| complain("warning", warning));
}

/// Reads the value of `--prior`.
pub fn parse_prior(text: &str) -> Result<f64, String> {
    Options::check_prior(text.parse().unwrap_or(f64::NAN)).map_err(|cause| format!("it {cause}"))
}

fn seat_advantage(seats: &[SeatAdvantage]) -> String {
    let share = |SeatAdvantage { wins, .. }: &SeatAdvantage| {
        let interval =
            wins.win_share_low.zip(wins.win_share_high).map(|(low, high)| format!(" ({low:.3} to {high:.3})"));
        format!("{:.3}{}", wins.win_share.unwrap_or_default(), interval.unwrap_or_default())
    };
    format!(
        "Win share by seat at tables of {}: {}.",
        seats.len(),
        seats.iter().map(share).collect::<Vec<_>>().join(", ")
    )
}
