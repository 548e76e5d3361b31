//! Turns the rows of a table into games.

use std::borrow::Cow;

use parlour_tables::{
    Grid, Result, Row, Table,
    json_syntax::{Children, scalar},
    listed, quoted, simplified,
};

use super::{
    Results, checks,
    games::{Chair, Games, Labels, UNPLAYED},
    layout::{Layout, Measure, Order, Plan},
    number::{self, Readings},
};

/// Each player's name and value, where lower is better. There are none for a game that was not played.
pub type Seats<'a> = Vec<(Cow<'a, str>, Readings)>;

impl Layout {
    /// The players in a row, under a header of these simplified `names`.
    pub fn seats<'a>(&'a self, row: &'a Row, names: &[String]) -> Result<Seats<'a>, String> {
        let cells = self.agents.iter().map(|&at| row.value(at));
        let placed = |name: &'a str, place: usize| (name.into(), [Some(place as f64); 2]);
        match &self.order {
            Order::Values(measure, values) if !self.game.is_empty() => {
                Ok(vec![(row.joined(&self.agents), number::readings(row.value(values[0]), *measure)?)])
            }
            _ if cells.clone().any(|name| listed("? bye BYE Bye TBD", name)) => Ok(Vec::new()),
            Order::Headed(measure, values, players) => {
                let seats = players.iter().zip(values).filter(|&(_, &at)| !listed(" -", row.value(at)));
                seats.map(|(name, &at)| Ok((name.into(), number::readings(row.value(at), *measure)?))).collect()
            }
            &Order::Result(at, _) if self.agents.len() > 2 => {
                let (winner, players) = (row.value(at), cells.filter(|name| !name.is_empty()));
                match players.clone().any(|name| name == winner) {
                    false if !winner.is_empty() => {
                        Err(format!("the winner {} is not among the players", quoted(winner)))
                    }
                    is_played => {
                        Ok(players.filter(|_| is_played).map(|name| placed(name, (name != winner).into())).collect())
                    }
                }
            }
            Order::Values(measure, values) if values.len() == 1 => {
                let [names, values] = [self.agents[0], values[0]].map(|at| items(row.value(at)).unwrap_or_default());
                let seats = names
                    .iter()
                    .zip(&values)
                    .map(|(name, value)| Ok((name.clone(), number::readings(value, *measure)?)));
                let is_paired = !names.is_empty() && (values.is_empty() || names.len() == values.len());
                if is_paired { seats.collect() } else { Err("expected a list of players, and as many values".into()) }
            }
            Order::Values(measure, values) => {
                let seats =
                    cells.zip(values).map(|(name, &at)| (name, row.value(at))).filter(|cells| *cells != ("", ""));
                seats.map(|(name, value)| Ok((name.into(), number::readings(value, *measure)?))).collect()
            }
            &Order::Result(at, names_winner) => {
                let sides = [0, 1].map(|side| row.value(self.agents[side]));
                let columns = [0, 1].map(|side| names.get(self.agents[side]).map_or("", String::as_str));
                let outcome = number::outcome(row.value(at), names_winner, columns, sides)?;
                let seats =
                    outcome.map(|it| [placed(sides[0], it.is_lt().into()), placed(sides[1], it.is_gt().into())]);
                Ok(seats.into_iter().flatten().collect())
            }
            Order::Columns(_) if row.value(self.agents[0]).is_empty() && cells.clone().any(|name| !name.is_empty()) => {
                Err("a name is missing from the first place".into())
            }
            Order::Columns(draw) => {
                let step = usize::from(!draw.map_or(Ok(false), |at| number::is_set(row.value(at)))?);
                let places = cells.enumerate().filter(|(_, cell)| !cell.is_empty());
                Ok(places
                    .flat_map(|(place, cell)| cell.split('|').map(move |name| placed(name, place * step)))
                    .collect())
            }
            Order::List => ranking(row.value(self.agents[0])).ok_or_else(|| {
                let found = quoted(row.value(self.agents[0]));
                format!(r#"expected a list of places, best first, such as [["a"], ["b", "c"]], and found {found}"#)
            }),
        }
    }

    /// The label of the game that a row of one player belongs to.
    pub fn label(&self, row: &Row, plan: &Plan) -> String {
        // A game's title may be typed in any way, but case matters in a code.
        let is_title = |cell: &str| cell.len() > 3 && !cell.contains(char::is_numeric);
        let spelling = |cell: &str| if is_title(cell) { simplified(cell) } else { cell.to_owned() };
        self.game.iter().chain(&plan.deal).map(|&at| spelling(row.value(at)) + "\0").collect()
    }
}

/// The text of each item of a JSON list. Anything but a string or a number has none.
fn items(list: &str) -> Option<Vec<Cow<'_, str>>> {
    let items = Children::of(list.starts_with('[').then_some(list)?).ok()?.into_iter();
    Some(items.map(|(_, item)| scalar(item).unwrap_or_default()).collect())
}

/// Those who share a place are a list, and one name may stand by itself.
fn ranking(list: &str) -> Option<Seats<'_>> {
    let mut seats = Vec::new();
    for (place, (_, tied)) in Children::of(list.starts_with('[').then_some(list)?).ok()?.into_iter().enumerate() {
        let names = items(tied.get()).or_else(|| Some(vec![scalar(tied)?]))?;
        seats.extend(names.into_iter().map(|name| (name, [Some(place as f64); 2])));
    }
    Some(seats).filter(|seats| !seats.is_empty())
}

/// Reads the games of a table in a file of this `format`.
pub fn read(table: &Table<Plan>, format: &str) -> Result<Results> {
    let (plan, layout) = (&table.plan, checks::choose(table)?);
    let (is_long, mut labels, mut games) = (!layout.game.is_empty(), Labels::default(), Games::default());
    let seat = plan.seat.filter(|_| is_long);
    games.seats_known =
        if is_long { seat.is_some() } else { matches!(layout.order, Order::Values(..) | Order::Result(..)) };
    games.missing_is_last = matches!(layout.order, Order::Values(Measure::Place | Measure::Won, _));
    games.doubts_copies = is_long && seat.is_none();
    games.may_be_mirrored =
        layout.agents.len() == 2 && plan.names.get(layout.agents[1]).is_some_and(|it| it == "opponent");
    // Semicolons come from spreadsheets that write a decimal comma, so there a point may group thousands.
    games.doubts_points = matches!(table.grid, Grid::Parted(_, ';'));
    // A draw may have scores and no winner.
    let scores = plan.layouts.iter().find(|other| !is_long && matches!(other.order, Order::Values(..)));
    let mut count = 0;
    let warnings = table.each(|row| {
        let mut seats = layout.seats(row, &plan.names)?;
        if let Some(scores) = scores.filter(|_| seats.is_empty()) {
            seats = scores.seats(row, &plan.names)?;
        }
        let line = row.line as u32;
        if seats.is_empty()
            || !is_long && plan.statuses.iter().any(|&at| listed(number::CALLED_OFF, &simplified(row.value(at))))
        {
            games.doubt(UNPLAYED, line);
            return Ok(());
        }
        if is_long && row.joined(&layout.game).is_empty() {
            return Err("the row does not say which game it belongs to".into());
        }
        count += 1;
        let game = if is_long { labels.number(&layout.label(row, plan)) } else { count };
        let deal = Some(row.joined(&plan.deal)).filter(|deal| !deal.is_empty()).map(|deal| games.deals.number(&deal));
        let bad_seat = |at| format!("the seat {} is not a whole number", quoted(row.value(at)));
        let first = seat.map_or(Ok(0), |at| row.value(at).parse::<u16>().map_err(|_| bad_seat(at)))?;
        games.doubts_points |=
            layout.judges().iter().any(|&at| row.value(at).contains(',') && !row.value(at).starts_with('['));
        let mut seats = (first.into()..).zip(seats);
        seats.try_for_each(|(seat, (name, value))| games.add(Chair { line, game, deal, seat }, &name, value))
    })?;

    let columns = [&layout.columns(), &plan.deal, seat.as_slice()].concat();
    let list = |is_read: bool| {
        let names =
            table.names.iter().enumerate().filter(|(at, name)| columns.contains(at) == is_read && !name.is_empty());
        names.map(|(_, name)| parlour_tables::name(name)).collect::<Vec<_>>().join(", ")
    };
    let ignored = Some(list(false)).filter(|names| !names.is_empty()).map(|names| format!("; ignored: {names}"));
    let columns = Some(list(true)).filter(|names| !names.is_empty()).unwrap_or("by number".into());
    games.finish(
        format!("{format}, {} (columns: {columns}{})", layout.description(), ignored.unwrap_or_default()),
        warnings,
    )
}
