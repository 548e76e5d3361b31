//! Plays a batch on many threads, while the calling thread writes to the store.

use std::{
    mem,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use parlour_store::{Archive, Rows, Store};

use crate::{
    Error, Plan,
    director::Source,
    feed::{Batch, Feed, Fixture, Totals},
    summary::Summary,
    worker::{Setback, Venue, Worker},
};

/// A worker takes as many games at a time as it plays in about this long.
const HELPING: Duration = Duration::from_millis(5);
const LARGEST_HELPING: usize = 4096;
/// A kill loses about this much play.
const COMMIT_EVERY: Duration = Duration::from_millis(250);
const ROWS_A_COMMIT: usize = 20_000;
/// A worker hands in its summary this often, so that memory does not grow with the number of threads.
const GAMES_A_SUMMARY: u64 = 50_000;
/// How long to wait before each further try of games that were put off, while none of them gets played.
const PAUSES: [Duration; 3] = [Duration::from_millis(100), Duration::from_secs(1), Duration::from_secs(4)];

pub(crate) struct Pool<'a> {
    venue: &'a Venue<'a>,
    workers: Vec<Worker<'a>>,
    pub storage: Option<(Store, Archive)>,
}

/// What the workers of one batch share.
struct Desk<'a> {
    feed: Feed<'a>,
    retries: Vec<Fixture>,
    postponed: Vec<Fixture>,
    /// Games found in the store that the observer has heard of.
    announced: u64,
    played: Summary,
    error: Option<Error>,
}

impl<'a> Pool<'a> {
    pub fn new(venue: &'a Venue<'a>, threads: usize, storage: Option<(Store, Archive)>) -> Self {
        Self { venue, workers: (0..threads).map(|_| Worker::new(venue)).collect(), storage }
    }

    /// How many seats `entrant` has filled in the games that were played here.
    pub fn seats_filled(&self, entrant: usize) -> u64 {
        self.workers.iter().map(|worker| worker.seats_filled[entrant]).sum()
    }
}

impl Source for Pool<'_> {
    const PLAYS: bool = true;

    fn keep(&mut self, plan: &Plan) -> Result<(), Error> {
        self.storage.as_mut().map_or(Ok(()), |(store, _)| Ok(store.set_plan(plan.to_json()?)?))
    }

    fn games(&mut self, batch: &Batch<'_>) -> Result<Totals, Error> {
        let (mut store, archive) = self.storage.as_mut().map(|(store, archive)| (store, archive)).unzip();
        let (feed, played) = (Feed::new(batch, archive)?, batch.blank.clone());
        let desk =
            Mutex::new(Desk { feed, retries: Vec::new(), postponed: Vec::new(), announced: 0, played, error: None });
        let shift = Shift { venue: self.venue, desk: &desk, blank: batch.blank };
        let is_down = || self.venue.competitors.iter().map(|competitor| &competitor.is_down);
        let given_up: Vec<bool> = is_down().map(|is_down| is_down.load(Relaxed)).collect();
        let (mut pauses, mut waiting) = (PAUSES.iter(), usize::MAX);
        loop {
            shift.run(&mut self.workers, store.as_deref_mut())?;
            let mut desk = lock(&desk);
            if mem::replace(&mut waiting, desk.postponed.len()) > waiting {
                pauses = PAUSES.iter();
            }
            let has_hope = |game: &Fixture| game.seating.iter().all(|&entrant| !given_up[usize::from(entrant)]);
            let Some(&pause) = pauses.next().filter(|_| desk.postponed.iter().any(has_hope)) else { break };
            thread::sleep(pause);
            is_down().zip(&given_up).for_each(|(is_down, &given_up)| is_down.store(given_up, Relaxed));
            desk.retries = mem::take(&mut desk.postponed);
        }
        let Desk { feed, mut postponed, played, .. } = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut totals = feed.found;
        totals.scheduled.merge(played);
        totals.scheduled.missing += postponed.len() as u64;
        postponed.sort_unstable_by_key(|game| game.id);
        let by_deal = postponed.chunk_by(|a, b| a.id.deal == b.id.deal);
        let unplayed_deals = by_deal.filter(|games| games.len() == games[0].unopened as usize).count() as u64;
        totals.scheduled.deals += feed.new_deals - unplayed_deals;
        Ok(totals)
    }
}

/// One spell of work by every worker, until the desk has no more games.
#[derive(Clone, Copy)]
struct Shift<'a, 'desk> {
    venue: &'a Venue<'a>,
    desk: &'a Mutex<Desk<'desk>>,
    blank: &'a Summary,
}

impl Shift<'_, '_> {
    fn run(self, workers: &mut [Worker<'_>], store: Option<&mut Store>) -> Result<(), Error> {
        let (sender, receiver) = mpsc::sync_channel(16);
        thread::scope(|scope| {
            for worker in workers {
                let sender = sender.clone();
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, move || self.work(worker, &sender)) {
                    self.fail(Error::System(format!("cannot start a thread: {error}")));
                }
            }
            drop(sender);
            if let Some(Err(error)) = store.map(|store| write(store, receiver)) {
                self.fail(error);
            }
        });
        lock(self.desk).error.take().map_or(Ok(()), Err)
    }

    fn work(self, worker: &mut Worker<'_>, sender: &SyncSender<Rows>) {
        let (mut summary, mut fixtures, mut helping) = (self.blank.clone(), Vec::new(), 1);
        // Sending fails only once the writer has failed, which stops the shift.
        let hand_in = |rows: &mut Rows| drop((!rows.is_empty()).then(|| sender.send(rows.take())));
        let length = self.venue.series.unwrap_or(1) as usize;
        while self.take(helping * length, &mut fixtures) {
            let (start, before) = (Instant::now(), summary.games);
            for games in fixtures.chunks(length) {
                let played = match self.venue.series {
                    None => worker.play(&games[0], None, |game| summary.add(game)),
                    Some(length) => worker.play_series(games, length, &mut summary),
                };
                match played {
                    Ok(()) => {}
                    Err(Setback::Postponed) => lock(self.desk).postponed.extend(games),
                    Err(Setback::Broken(cause)) => {
                        self.fail(Error::BrokenGame(cause));
                        break;
                    }
                }
                if !worker.rows.is_empty() && (self.venue.series.is_some() || start.elapsed() > COMMIT_EVERY) {
                    hand_in(&mut worker.rows);
                }
            }
            hand_in(&mut worker.rows);
            self.venue.observer.advanced(summary.games - before, 0);
            helping = if start.elapsed() < HELPING {
                (helping * 2).min(LARGEST_HELPING.div_ceil(length))
            } else {
                helping.div_ceil(2)
            };
            if summary.games >= GAMES_A_SUMMARY {
                let full = mem::replace(&mut summary, self.blank.clone());
                lock(self.desk).played.merge(full);
            }
        }
        lock(self.desk).played.merge(summary);
    }

    /// False when there is no more to do.
    fn take(self, count: usize, fixtures: &mut Vec<Fixture>) -> bool {
        if self.venue.observer.is_cancelled() {
            self.fail(Error::Cancelled);
        }
        let desk = &mut *lock(self.desk);
        if desk.error.is_some() {
            return false;
        }
        if !desk.retries.is_empty() {
            *fixtures = desk.retries.split_off(desk.retries.len().saturating_sub(count));
            return true;
        }
        let has_more = desk.feed.take(count, fixtures).unwrap_or_else(|error| {
            desk.error = Some(error);
            false
        });
        let found = desk.feed.found.scheduled.games;
        if let news @ 1.. = found - mem::replace(&mut desk.announced, found) {
            self.venue.observer.advanced(0, news);
        }
        has_more
    }

    fn fail(self, error: Error) {
        lock(self.desk).error.get_or_insert(error);
    }
}

fn write(store: &mut Store, receiver: Receiver<Rows>) -> Result<(), Error> {
    let (mut rows, mut due) = (Vec::new(), Instant::now() + COMMIT_EVERY);
    loop {
        let received = receiver.recv_timeout(due.saturating_duration_since(Instant::now())).map(|more| rows.push(more));
        let is_last = received == Err(RecvTimeoutError::Disconnected);
        if is_last || rows.iter().map(Rows::len).sum::<usize>() >= ROWS_A_COMMIT || Instant::now() >= due {
            if !rows.is_empty() {
                store.append(&mem::take(&mut rows))?;
            }
            due = Instant::now() + COMMIT_EVERY;
        }
        if is_last {
            return Ok(());
        }
    }
}

/// A worker's panic surfaces when its thread is joined, so the others need not make a second one of it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
