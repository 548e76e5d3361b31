//! The table in a terminal: a row for each player, with the next one down on their left.

use parlour_core::{Seat, read_events};

use crate::{Arrow, Card, Colour, Hat, PENALTY_LIMIT, View};

pub(super) fn draw(hat: &Hat, records: &[u8], names: &[String]) -> Vec<String> {
    let mut view = View::default();
    let _ = read_events::<Hat>(records, |event| view.observe(hat, event));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut lines = vec![format!("Round {} of {}    Shop: {}", view.round + 1, hat.rounds, card(&view, view.shop))];
    lines.push(String::new());
    for (seat, name) in Seat::first(hat.players).zip(names) {
        let penalties = view.penalties[seat.index()];
        let marks: String = (0..PENALTY_LIMIT).map(|mark| if mark < penalties { 'x' } else { '.' }).collect();
        let total = view.total_penalties[seat.index()];
        let total = if hat.rounds > 1 { format!(" ({total} in all)") } else { String::new() };
        let gifts: Vec<_> = view.gifts(hat, seat).iter().map(|&gift| card(&view, gift)).collect();
        let mut line = format!("  {name:width$}  {marks}{total}  {}", gifts.join(" "));
        let pass = view.pass;
        if pass.giver == seat && view.face_down.contains(pass.card) {
            line += &format!("  passing {} to {}", card(&view, pass.card), names[pass.receiver.index()]);
        }
        lines.push(line);
    }
    lines
}

/// A card's number is left out: it would be a name to remember it by.
fn card(view: &View, card: Card) -> String {
    let back = view.back(card).unwrap_or_default();
    let pattern = if back.colour == Colour::Dark { "####" } else { "::::" };
    match view.face(card) {
        Some(object) => format!("[{object:^12}]", object = object.name()),
        None => format!("[{pattern} {:>7}]", if back.arrow == Arrow::Left { "left v" } else { "right ^" }),
    }
}
