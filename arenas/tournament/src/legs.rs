//! A plan's deals, as legs. Whatever changes the field adds a leg on new deals, so no known deal is played again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{
    Plan, Seatings,
    draw::{Draw, Rules},
    field::Field,
};

/// Consecutive deals whose tables are drawn from one field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub deals: Range<u64>,
    /// The labels that tables are drawn from, in order. `None` is whoever is in, late entrants included.
    pub field: Option<Vec<String>>,
    /// If there are any, only the tables that have one of them are played.
    pub newcomers: Vec<String>,
    /// Entrants that have been replaced since, whose tables are not played.
    pub replaced: Vec<String>,
}

impl Leg {
    pub fn draw<'a>(&self, rules: Rules<'_>, field: &Field<'a>) -> Draw<'a> {
        let pool = self.field.as_ref().map_or_else(|| field.clone(), |labels| field.among(labels));
        let mut may_play = field.is_active.clone();
        field.indices(&self.replaced).for_each(|entrant| may_play[entrant] = false);
        let newcomers = (!self.newcomers.is_empty()).then(|| field.among(&self.newcomers).is_active);
        Draw::new(rules, pool, self.deals.start).limited_to(may_play, newcomers)
    }

    /// Whether it gives `label` its share of games.
    fn serves(&self, label: &String) -> bool {
        let is_in = |labels: &Vec<String>| labels.binary_search(label).is_ok();
        self.field.as_ref().is_none_or(is_in)
            && (self.newcomers.is_empty() || is_in(&self.newcomers))
            && !self.replaced.contains(label)
    }
}

impl Plan {
    /// How many games the legs hold for `field`.
    pub(crate) fn count(&self, rules: Rules<'_>, field: &Field<'_>) -> u64 {
        self.legs.iter().map(|leg| leg.draw(rules, field).count(leg.deals.clone(), &mut Default::default())).sum()
    }

    /// Gives up the deals that `label` has played, and may know.
    pub(crate) fn forget(&mut self, label: &String) {
        self.legs
            .iter_mut()
            .filter(|leg| !leg.replaced.contains(label))
            .for_each(|leg| leg.replaced.push(label.clone()));
    }

    /// Adds a leg for those who have none, in which they play as much as they would in a plan of `games`.
    pub(crate) fn admit(&mut self, rules: Rules<'_>, field: &Field<'_>, games: u64) {
        let is_new = |label: &String| !self.legs.iter().any(|leg| leg.serves(label));
        let newcomers: Vec<_> = field.active_labels().into_iter().filter(is_new).collect();
        if !self.legs.is_empty() && !newcomers.is_empty() {
            let deals = match rules.seatings {
                Seatings::All => self.full_deals(),
                _ => Draw::new(rules, field.clone(), self.end()).deals_for(games),
            };
            self.push(Leg { newcomers, ..self.next_leg(rules, field, deals) });
        }
    }

    /// Adds deals for the whole field until there are `games`.
    pub(crate) fn lengthen(&mut self, rules: Rules<'_>, field: &Field<'_>, games: u64) {
        let draw = Draw::new(rules, field.clone(), self.end());
        if rules.seatings == Seatings::All {
            return self.push(self.next_leg(rules, field, draw.deals_for(games).saturating_sub(self.full_deals())));
        }
        while let deals @ 1.. = draw.deals_for(games.saturating_sub(self.count(rules, field))) {
            let next = self.next_leg(rules, field, deals);
            // Lengthening the last leg gives the games that a longer first run would have played.
            let start = self.legs.pop_if(|last| *last == Leg { deals: last.deals.clone(), ..next.clone() });
            self.push(Leg { deals: start.map_or(next.deals.start, |last| last.deals.start)..next.deals.end, ..next });
        }
    }

    /// For an adaptive schedule, whose games hold only for one field: the first deal of that field.
    pub(crate) fn start_for(&self, field: &Field<'_>) -> Option<u64> {
        let labels = Some(field.active_labels());
        let fits = |leg: &&Leg| leg.replaced.is_empty() && (leg.field.is_none() || leg.field == labels);
        self.legs.iter().rfind(fits).map(|leg| leg.deals.start)
    }

    /// Has an adaptive schedule begin again at `unused_deal`, unless it has begun for this field.
    pub(crate) fn begin(&mut self, rules: Rules<'_>, field: &Field<'_>, unused_deal: u64) {
        if self.start_for(field).is_none() {
            let start = unused_deal.next_multiple_of(rules.block());
            self.legs.push(Leg { deals: start..start, ..self.next_leg(rules, field, 0) });
        }
    }

    fn next_leg(&self, rules: Rules<'_>, field: &Field<'_>, deals: u64) -> Leg {
        let field = (rules.seatings != Seatings::All).then(|| field.active_labels());
        Leg { deals: self.end()..self.end() + deals, field, ..Leg::default() }
    }

    fn push(&mut self, leg: Leg) {
        if !leg.deals.is_empty() {
            self.deals = Some(leg.deals.end);
            self.legs.push(leg);
        }
    }

    fn end(&self) -> u64 {
        self.legs.last().map_or(0, |leg| leg.deals.end)
    }

    fn full_deals(&self) -> u64 {
        self.legs.iter().filter(|leg| leg.newcomers.is_empty()).map(|leg| leg.deals.end - leg.deals.start).sum()
    }
}
