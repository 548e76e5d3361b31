//! The table in a terminal: the board, and a column for each player's hand.

use super::Heard;
use crate::TriviaRules;

pub(super) fn draw(rules: &TriviaRules, records: &[u8], names: &[String]) -> Vec<String> {
    let Heard { view, categories: decks, .. } = Heard::after(rules, records);
    let width = decks.iter().map(|deck| deck.chars().count()).fold("covered".len(), usize::max);
    let row = |label: &str, cards: &str, cell: &dyn Fn(usize) -> String| {
        let cells = names.iter().enumerate().map(|(seat, name)| format!("  {:>1$}", cell(seat), name.chars().count()));
        format!("  {label:0$} {cards:>5}{1}", width + 2, cells.collect::<String>())
    };
    let mut lines = vec![row("Decks", "cards", &|seat| names[seat].clone())];
    for (at, deck) in decks.iter().enumerate() {
        let held = |seat: usize| match view.hands[seat].0[at] {
            0 => ".".to_owned(),
            cards => cards.to_string(),
        };
        lines.push(row(&format!("{} {deck}", at + 1), &view.decks[at].to_string(), &held));
    }
    let kinds = |seat: usize| view.hands[seat].0.iter().filter(|&&cards| cards > 0).count();
    lines.push(row("  wilds", "", &|seat| (usize::from(view.hands[seat].coverage()) - kinds(seat)).to_string()));
    lines.push(row("  covered", "", &|seat| format!("{}/5", view.hands[seat].coverage())));
    lines.extend([String::new(), "  Board".to_owned()]);
    for (at, card) in view.board.iter().enumerate() {
        lines.push(format!("  {} [{:^width$}]", at + 1, card.map_or("", |category| &decks[category.index()])));
    }
    lines
}
