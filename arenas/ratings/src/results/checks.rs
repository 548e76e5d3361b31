//! Checks against the rows what a header leaves open: which column says who won, and which ones name a game.

use std::{
    cmp::Ordering,
    collections::{HashMap, HashSet},
};

use parlour_tables::{Error, Result, Row, Table, is_number, listed};

use super::layout::{Layout, Measure, Order, Plan};

/// So many rows are compared under each layout.
const COMPARED_ROWS: usize = 20_000;

/// The layout that the rows bear out, or a refusal that names both readings.
pub fn choose(table: &Table<Plan>) -> Result<Layout> {
    let mut layout = if table.plan.layouts.len() > 1 { best_order(table)? } else { &table.plan.layouts[0] }.clone();
    for &occasion in &table.plan.occasions {
        if !layout.game.is_empty() && !layout.game.contains(&occasion) && parts_games(table, &layout, occasion)? {
            layout.game.push(occasion);
        }
    }
    Ok(layout)
}

fn value(layout: &Layout, row: &Row, plan: &Plan, seat: usize) -> Option<f64> {
    layout.seats(row, &plan.names).ok()?.get(seat)?.1.into_iter().flatten().next()
}

/// A `rank` may be a standing, a `position` a seat, and a `result` of 1 a win for either side.
fn best_order<'a>(table: &'a Table<Plan>) -> Result<&'a Layout> {
    let (plan, first) = (&table.plan, &table.plan.layouts[0]);
    let mut rows: Vec<Row> = table.rows().map_while(Result::ok).take(COMPARED_ROWS).collect();
    rows.sort_by_cached_key(|row| first.label(row, plan));
    let is_vague = |layout: &Layout| match layout.order {
        Order::Values(Measure::Place, ref at) => {
            plan.names.get(at[0]).is_some_and(|it| listed("ranking rank position pos", it))
        }
        Order::Result(at, _) => {
            rows.iter().all(|row| row.value(at).len() < 4) && rows.iter().any(|row| is_number(row.value(at)))
        }
        _ => false,
    };
    if !is_vague(first) {
        return Ok(first);
    }
    // Of each two neighbours in a game, who did better.
    let orders = |layout: &Layout| -> Vec<Option<Ordering>> {
        let compare = |row, other, seat| value(layout, row, plan, 0)?.partial_cmp(&value(layout, other, plan, seat)?);
        let neighbours = rows.array_windows().filter(|[a, b]| first.label(a, plan) == first.label(b, plan));
        match layout.game.is_empty() {
            true => rows.iter().map(|row| compare(row, row, 1)).collect(),
            false => neighbours.map(|[a, b]| compare(a, b, 0)).collect(),
        }
    };
    let alike = plan.layouts.iter().filter(|other| other.agents == first.agents).map(|other| (other, orders(other)));
    let (vague, witnesses): (Vec<_>, Vec<_>) = alike.partition(|(layout, _)| is_vague(layout));
    let witness = witnesses.first();
    // Where the lowest score wins, as in golf, the places contradict it every time.
    let may_be_reversed = matches!(first.order, Order::Values(..));
    let doubt = |orders: &[_]| witness.map_or(0.0, |(_, theirs)| discord(orders, theirs));
    let doubt = |orders: &[_]| if may_be_reversed { doubt(orders).min(1.01 - doubt(orders)) } else { doubt(orders) };
    let Some((best, ours)) = vague.iter().min_by(|a, b| doubt(&a.1).total_cmp(&doubt(&b.1))) else { return Ok(first) };
    let rival = vague.iter().find(|(_, theirs)| discord(ours, theirs) > 0.0 && doubt(theirs) <= doubt(ours));
    let Some((rival, _)) = rival.or(witness.filter(|_| doubt(ours) > 0.25)) else { return Ok(best) };
    let [(ours, our_flag), (theirs, their_flag)] = [best, rival].map(|layout| {
        let role = match layout.order {
            Order::Values(Measure::Place, _) => "place",
            Order::Values(Measure::Score, _) => "score",
            Order::Values(Measure::Penalty, _) => "penalty",
            Order::Result(_, true) => "winner",
            _ => "result",
        };
        (table.name(layout.judges()[0]), table.flag(&[(role, layout.judges().to_vec())]))
    });
    Err(Error::new(format!("{ours} and {theirs} disagree on who did better; choose with {our_flag} or {their_flag}")))
}

/// The share of the pairs that both put in order, which they put in opposite orders.
fn discord(ours: &[Option<Ordering>], theirs: &[Option<Ordering>]) -> f64 {
    let pairs = ours.iter().zip(theirs).filter_map(|(a, b)| a.zip(*b)).filter(|(a, b)| a.is_ne() && b.is_ne());
    pairs.clone().filter(|(a, b)| a != b).count() as f64 / pairs.count().max(1) as f64
}

/// Whether a column such as `date` cuts the rows of one label into whole games, each with players and a winner.
fn parts_games(table: &Table<Plan>, layout: &Layout, occasion: usize) -> Result<bool> {
    let mut games = HashMap::<String, HashMap<String, (usize, bool)>>::new();
    let has_places = matches!(layout.order, Order::Values(Measure::Place, _));
    // A `year` or a `course` may be the players' own, so places, or a player who is in two parts, must bear it out.
    let is_time =
        ["date", "day", "week", "stamp", "playedat"].iter().any(|word| table.plan.names[occasion].contains(word));
    let (mut seen, mut is_borne_out) = (HashSet::new(), has_places || is_time);
    for row in table.rows().map_while(Result::ok) {
        is_borne_out = is_borne_out || !seen.insert(layout.label(&row, &table.plan) + &row.joined(&layout.agents));
        let part = games.entry(layout.label(&row, &table.plan)).or_default().entry(row.value(occasion).into());
        let (rows, has_winner) = part.or_default();
        *has_winner |= !has_places || value(layout, &row, &table.plan, 0).is_some_and(|place| place <= 1.0);
        *rows += 1;
    }
    // A date that is written only on a game's first row parts nothing.
    let is_cut = |parts: &&HashMap<String, _>| parts.keys().filter(|label| !label.is_empty()).count() > 1;
    let parts = games.values().filter(is_cut).flat_map(HashMap::values);
    let whole: usize = parts.clone().filter(|(rows, has_winner)| *rows > 1 && *has_winner).map(|part| part.0).sum();
    match parts.map(|(rows, _)| rows).sum::<usize>() {
        all if whole * 3 <= all => Ok(false),
        all if whole * 3 >= all * 2 && is_borne_out => Ok(true),
        _ => {
            let both = [layout.game.clone(), [&layout.game[..], &[occasion]].concat()];
            let [whole, parted] = both.map(|game| table.flag(&[("game", game)]));
            let (occasion, game) = (table.name(occasion), table.name(layout.game[0]));
            Err(Error::new(format!(
                "{occasion} may or may not part games of one {game}; choose with {parted} or {whole}"
            )))
        }
    }
}
