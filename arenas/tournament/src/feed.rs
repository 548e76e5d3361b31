//! The games of a batch of deals: those in the store are counted, and the rest are handed out to be played.

use std::{collections::VecDeque, ops::Range};

use parlour_store::{Archive, GameId, GameRecord};

use crate::{
    Error, Seatings, Shard,
    draw::{Draw, Scratch},
    field::Field,
    lineup::Lineup,
    summary::Summary,
};

/// A game to be played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub id: GameId,
    pub seating: Lineup,
    /// How many games of its deal are to be played, if none is stored; otherwise 0.
    pub unopened: u32,
}

/// Deals that are played out before anything is decided from them.
pub(crate) struct Batch<'a> {
    pub deals: Range<u64>,
    pub draw: &'a Draw<'a>,
    pub field: &'a Field<'a>,
    pub shard: Option<Shard>,
    /// Whether stored games that are not scheduled count. They do not if the schedule depends on results.
    pub counts_unscheduled: bool,
    /// An empty summary, to be cloned.
    pub blank: &'a Summary,
}

/// What a batch came to.
#[derive(Clone)]
pub(crate) struct Totals {
    pub scheduled: Summary,
    /// Stored games among the same entrants that are no longer scheduled, as after a late entry.
    pub unscheduled: Summary,
}

impl Totals {
    pub fn together(mut self) -> Summary {
        self.scheduled.merge(self.unscheduled);
        self.scheduled
    }
}

pub(crate) struct Feed<'a> {
    batch: &'a Batch<'a>,
    archive: Option<&'a mut Archive>,
    deals: Range<u64>,
    /// The next stored games, from the current deal on. Empty once the batch has no more.
    stored: VecDeque<GameRecord>,
    scratch: Scratch,
    is_constant: bool,
    /// The games of the last deal, kept for as long as the draw does not change.
    seatings: Vec<Fixture>,
    /// The rest of the current deal, last first. With a store, they are in falling order of id.
    waiting: Vec<Fixture>,
    pub found: Totals,
    /// The deals that were handed out with no game stored.
    pub new_deals: u64,
}

impl<'a> Feed<'a> {
    pub fn new(batch: &'a Batch<'a>, archive: Option<&'a mut Archive>) -> Result<Self, Error> {
        let stored = archive.as_ref().map(|archive| archive.read_from(batch.deals.start)).transpose()?;
        let found = Totals { scheduled: batch.blank.clone(), unscheduled: batch.blank.clone() };
        Ok(Self {
            batch,
            archive,
            deals: batch.deals.clone(),
            stored: stored.unwrap_or_default().into(),
            scratch: Scratch::default(),
            is_constant: batch.draw.is_constant(),
            seatings: Vec::new(),
            waiting: Vec::new(),
            found,
            new_deals: 0,
        })
    }

    /// Replaces `fixtures` with up to `count` games that are not stored. False once the batch is used up. A `count` of
    /// whole series gives whole series.
    pub fn take(&mut self, count: usize, fixtures: &mut Vec<Fixture>) -> Result<bool, Error> {
        fixtures.clear();
        // At most `count` deals are opened, so that progress shows while a long store is read.
        for _ in 0..count {
            if self.waiting.is_empty() {
                let Some(deal) = self.deals.next() else { return Ok(!fixtures.is_empty()) };
                self.open(deal)?;
            }
            let from = self.waiting.len().saturating_sub(count - fixtures.len());
            fixtures.extend(self.waiting.drain(from..).rev());
            if fixtures.len() == count {
                break;
            }
        }
        Ok(true)
    }

    /// Counts what is stored, and the rest as missing. Deals with no game stored are counted without being listed.
    pub fn read_to_end(mut self) -> Result<Totals, Error> {
        loop {
            let next = self.stored.front().map_or(self.deals.end, |game| game.id.deal.min(self.deals.end));
            self.found.scheduled.missing += self.batch.draw.count(self.deals.start..next, &mut self.scratch);
            if next == self.deals.end {
                return Ok(self.found);
            }
            self.deals.start = next + 1;
            self.open(next)?;
            self.found.scheduled.missing += self.waiting.drain(..).len() as u64;
        }
    }

    fn open(&mut self, deal: u64) -> Result<(), Error> {
        // Only a deal that has many tables is ever split between shards.
        let (splitter, is_ours) = match self.batch.shard {
            Some(shard) if self.batch.draw.seatings == Seatings::All => (Some(shard), shard.has_part_in(deal)),
            shard => (None, shard.is_none_or(|shard| shard.holds_whole(deal / self.batch.draw.series))),
        };
        if is_ours {
            if self.seatings.is_empty() || !self.is_constant {
                self.seat(deal);
            }
            let games = self.seatings.iter().map(|&game| Fixture { id: GameId { deal, ..game.id }, ..game });
            self.waiting.extend(games.filter(|game| splitter.is_none_or(|shard| shard.holds(game.id))));
        }
        let found_before = self.found.scheduled.games + self.found.unscheduled.games;
        if let Some(archive) = &self.archive
            && self.stored.front().is_some_and(|next| next.id.deal == deal)
        {
            let stored: Vec<_> =
                self.stored.drain(..self.stored.partition_point(|game| game.id.deal == deal)).collect();
            if self.stored.is_empty() && !self.deals.is_empty() {
                self.stored = archive.read_from(deal + 1)?.into();
            }
            self.count_stored(&stored);
        }
        if self.found.scheduled.games + self.found.unscheduled.games > found_before {
            self.found.scheduled.deals += 1;
        } else if let games @ 1.. = self.waiting.len() as u32 {
            self.waiting.iter_mut().for_each(|game| game.unopened = games);
            self.new_deals += 1;
        }
        Ok(())
    }

    fn seat(&mut self, deal: u64) {
        let Batch { draw, field, .. } = self.batch;
        self.seatings.clear();
        draw.games(deal, &mut self.scratch, |seating| {
            let id = GameId::new(deal, seating.iter().map(|&entrant| field.hashes[usize::from(entrant)]));
            self.seatings.push(Fixture { id, seating, unopened: 0 });
        });
        if self.archive.is_some() {
            self.seatings.sort_unstable_by_key(|fixture| std::cmp::Reverse(fixture.id));
        }
    }

    fn count_stored(&mut self, stored: &[GameRecord]) {
        for game in stored {
            if self.waiting.binary_search_by(|fixture| game.id.cmp(&fixture.id)).is_ok() {
                self.found.scheduled.add(&game.into());
            } else if self.batch.counts_unscheduled
                && game.seating.iter().all(|&entrant| self.batch.field.is_active[entrant as usize])
            {
                self.found.unscheduled.add(&game.into());
            }
        }
        self.waiting.retain(|fixture| stored.binary_search_by_key(&fixture.id, |game| game.id).is_err());
    }
}
