//! What every seat observed, merged into one account for the operator.

use crate::{AnyGame, Seat, Table};

impl AnyGame {
    /// Every seat's unread events, as sentences for the operator. What not all observed alike says whose it is.
    pub fn narrate(&self, table: &mut Table) -> Vec<String> {
        let unread = |seat| self.kind().events_text(table.take_unread(seat)).unwrap_or_default();
        let seen: Vec<_> = Seat::first(self.seats()).map(unread).collect();
        let mut told: Vec<(&String, Vec<String>)> = Vec::new();
        for (seat, events) in seen.iter().enumerate() {
            // Each seat's events keep their order among the others'.
            let mut from = 0;
            for event in events {
                let known = told[from..].iter().position(|(text, _)| *text == event).map(|at| from + at);
                let at = known.unwrap_or_else(|| {
                    told.insert(from, (event, Vec::new()));
                    from
                });
                told[at].1.push(seat.to_string());
                from = at + 1;
            }
        }
        let sentence = |(text, seats): (&String, Vec<String>)| match seats.len() {
            count if count == seen.len() => text.clone(),
            1 => format!("(to seat {}) {text}", seats[0]),
            _ => format!("(to seats {}) {text}", seats.join(", ")),
        };
        told.into_iter().map(sentence).collect()
    }
}
