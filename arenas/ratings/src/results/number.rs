//! Places, scores and results as people write them.

use std::cmp::Ordering;

use parlour_tables::{listed, quoted, simplified};

use super::layout::Measure;

/// A number as read with a decimal point, and as read with a decimal comma. The whole file decides which holds.
pub type Readings = [Option<f64>; 2];

/// The value of a player who has none.
pub const MISSING: f64 = f64::NAN;

const DID_NOT_FINISH: &str = "dnf dq dsq disq disqualified nc unclassified ret retired wd withdrawn cut mc ex";
pub const CALLED_OFF: &str = "postponed cancelled canceled abandoned scheduled void wo walkover";

/// Whether a cell says that a game has no result, in words or with a mark such as `-`, `?` or `*`.
fn is_unplayed(cell: &str) -> bool {
    let says_so = |word: &str| listed(CALLED_OFF, word) || listed(" tbd tba p pp v vs null none noresult", word);
    !cell.contains(|c: char| c.is_numeric() || c == '=') && says_so(&simplified(cell))
}

/// The readings of a cell, signed so that lower is better.
pub fn readings(cell: &str, measure: Measure) -> Result<Readings, String> {
    let sign = if measure == Measure::Score { -1.0 } else { 1.0 };
    if let (Ok(whole), false) = (cell.parse::<i32>(), measure == Measure::Won) {
        return Ok([Some(sign * f64::from(whole)); 2]);
    }
    let lower = cell.to_lowercase();
    let digits = match measure {
        _ if is_unplayed(cell) || listed("dns dnp dnq", &lower) => return Ok([Some(MISSING); 2]),
        _ if listed(DID_NOT_FINISH, &lower) => return Ok([Some(f64::INFINITY); 2]),
        Measure::Place => {
            let bare = lower.trim_start_matches(['t', '=', '#', 'p']).trim_end_matches(['=', '.']);
            ["st", "nd", "rd", "th"].iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare)
        }
        Measure::Won => {
            let outcome = first_sides_result(&lower).ok_or_else(|| format!("{} is not a result", quoted(cell)))?;
            return Ok([Some(-f64::from(outcome as i8)); 2]);
        }
        Measure::Score | Measure::Penalty => &lower,
    };
    match [parse(digits, '.', ','), parse(digits, ',', '.')] {
        [None, None] => Err(format!("{} is not a place or a score", quoted(cell))),
        readings => Ok(readings.map(|reading| reading.map(|value| sign * value))),
    }
}

fn parse(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let text = text.replace('−', "-");
    let (whole, fraction) = text.split_once(decimal).unwrap_or((&text, ""));
    let groups: Vec<_> = whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let leading = groups[0].trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let point = if text.contains(decimal) { "." } else { "" };
    format!("{}{point}{fraction}", groups.concat()).parse().ok().filter(|value: &f64| value.is_finite())
}

/// How the first side did against the second, where `Greater` is a win. `columns` are their simplified names.
pub fn outcome(
    cell: &str,
    names_winner: bool,
    columns: [&str; 2],
    names: [&str; 2],
) -> Result<Option<Ordering>, String> {
    let word = simplified(cell);
    let pick = |matches: &dyn Fn(usize) -> bool| (matches(0) != matches(1)).then(|| matches(0).cmp(&matches(1)));
    let by_name = || pick(&|side| names[side] == cell).or_else(|| pick(&|side| simplified(names[side]) == word));
    let by_column = || {
        let is_home = |side: usize| columns[side].contains("home");
        pick(&|side| listed("h home", &word) && is_home(side) || listed("a v away", &word) && is_home(1 - side))
            .or_else(|| pick(&|side| columns[side] == word))
            .or_else(|| pick(&|side| word.len() > 2 && columns[side].starts_with(&word)))
            .or_else(|| pick(&|side| word == ["a", "b"][side] && columns[side].ends_with(&word)))
            .or_else(|| pick(&|side| names_winner && listed("0 1 2", cell) && columns[side].contains(cell)))
    };
    let draw = (listed("tiebothbad bothbad both neither", &word) || listed(DRAW, &word)).then_some(Ordering::Equal);
    let found = match names_winner {
        true if names == [cell; 2] => Some(Ordering::Greater),
        true => by_name().or(draw).or((cell == "=").then_some(Ordering::Equal)).or_else(by_column),
        false => draw.or_else(|| first_sides_result(&cell.to_lowercase())).or_else(by_name).or_else(by_column),
    };
    match found {
        None if is_unplayed(cell) => Ok(None),
        None if names_winner => Err(format!("the winner {} is neither side of the game, nor draw", quoted(cell))),
        None => {
            Err(format!("{} is not a result; write 1, 0.5 or 0 for the first side, or the winner's name", quoted(cell)))
        }
        found => Ok(found),
    }
}

const DRAW: &str = "d t x draw drawn tie tied";

fn first_sides_result(cell: &str) -> Option<Ordering> {
    let points = |text: &str| match text.trim() {
        "½" | "1/2" => Some(0.5),
        text => text.replace(',', ".").parse::<f64>().ok().filter(|points| points.is_finite()),
    };
    // The half-time score or the shoot-out may stand in brackets, on either side.
    let score: String = cell.split(['(', ')']).step_by(2).collect();
    let score = score.trim().trim_end_matches("aet").trim_end_matches("a.e.t.");
    let pair = score.strip_prefix('[').and_then(|list| list.strip_suffix(']')?.split_once(','));
    match pair.or(score.split_once(['-', '–', ':']).filter(|_| points(score).is_none())) {
        _ if listed("w win won true yes", cell) => Some(Ordering::Greater),
        _ if listed("l loss lose lost false no", cell) => Some(Ordering::Less),
        _ if listed(DRAW, cell) || cell == "=" => Some(Ordering::Equal),
        Some((first, second)) => points(first)?.partial_cmp(&points(second)?),
        None => points(score).filter(|points| [0.0, 0.5, 1.0].contains(points))?.partial_cmp(&0.5),
    }
}

/// Whether a cell says yes.
pub fn is_set(cell: &str) -> Result<bool, String> {
    match &*cell.to_lowercase() {
        "1" | "1.0" | "true" | "yes" | "y" | "x" | "draw" | "tie" => Ok(true),
        "" | "0" | "0.0" | "false" | "no" | "n" => Ok(false),
        _ => Err(format!("{} does not say whether the game was drawn; write true or false", quoted(cell))),
    }
}
