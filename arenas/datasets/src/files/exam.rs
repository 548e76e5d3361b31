//! Puts each question of a bank once to each agent, and writes a row for each answer.

use std::{
    num::NonZeroUsize,
    path::Path,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use parlour_arena::{Decision, Driver, Entrant, GameSeeds, Halt, OnFault, Witness};
use parlour_engine::{AnyGame, GameFailure, Ruling, Seat, Seed, Table};
use parlour_host::{Failure, Player};
use parlour_store::LabelHash;

use super::{Output, answers::add_ruling, row::Row};
use crate::DatasetError;

/// An exam, and how to hold it.
pub struct Exam<'a> {
    /// What a game's [`exam`](parlour_engine::Game::exam) loads.
    pub game: &'a AnyGame,
    /// The order of options and the agents' guesses follow from it.
    pub seed: Seed,
    /// How many questions an agent is asked at once.
    pub threads: NonZeroUsize,
    /// Called after each question.
    pub progress: &'a (dyn Fn() + Sync),
}

/// How one agent did in an [`Exam`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// How many questions have a verdict.
    pub answered: u64,
    /// How many of them it got right.
    pub right: u64,
    /// How many ended in a fault, which is a wrong answer, so that failing is never better than guessing.
    pub faults: u64,
    /// The first of those.
    pub first_fault: Option<String>,
    /// What stopped it, if a service that it needs was down. The questions that were left have no verdict.
    pub outage: Option<String>,
}

/// The verdict, which is "wrong" after a failure.
type Reply = (Ruling, Option<Failure>);

impl Exam<'_> {
    /// Writes to `path`, as [`export`](crate::export) does.
    pub fn hold(&self, entrants: &[Entrant], path: &Path) -> Result<Vec<Marks>, DatasetError> {
        let mut output = Output::create(path, &self.game.public_spec(None).to_string(), None)?;
        let mut mark = |entrant: &Entrant| {
            let mut marks = Marks::default();
            for (ruling, failure) in self.ask_all(entrant)? {
                let (cause, is_down) = (failure.as_ref().map(Failure::to_string), is_outage(&failure));
                let mut row = Row::default();
                row.text("agent", &entrant.entry.label);
                add_ruling(&mut row, self.game, &ruling, (!is_down).then_some(ruling.correct));
                row.optional_text("fault", cause.as_deref());
                output.write(&row)?;
                drop(row);
                marks.answered += u64::from(!is_down);
                marks.right += u64::from(ruling.correct);
                marks.faults += u64::from(cause.is_some() && !is_down);
                let first = if is_down { &mut marks.outage } else { &mut marks.first_fault };
                *first = first.take().or(cause);
            }
            Ok(marks)
        };
        let marks = entrants.iter().map(&mut mark).collect::<Result<_, DatasetError>>()?;
        output.finish().map(|()| marks)
    }

    /// In the order of the bank.
    fn ask_all(&self, entrant: &Entrant) -> Result<Vec<Reply>, GameFailure> {
        let (next, outage, questions) = (AtomicUsize::new(0), OnceLock::new(), self.game.questions().len());
        let work = || {
            let mut player = None;
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < questions);
            let ask = |question| {
                let reply = self.ask(entrant, &mut player, question, outage.get())?;
                if is_outage(&reply.1) {
                    reply.1.iter().for_each(|failure| drop(outage.set(failure.clone())));
                }
                (self.progress)();
                Ok(reply)
            };
            taken.map(ask).collect::<Result<Vec<Reply>, GameFailure>>()
        };
        let parts = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.threads.get().min(questions)).map(|_| scope.spawn(work)).collect();
            let joined = workers.into_iter().map(|worker| worker.join());
            joined
                .map(|part| part.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect::<Result<Vec<_>, _>>()
        });
        let mut replies = parts?.concat();
        replies.sort_by_key(|(ruling, _)| ruling.question);
        Ok(replies)
    }

    /// `idle` keeps a player from one question to the next.
    fn ask(
        &self,
        entrant: &Entrant,
        idle: &mut Option<Box<dyn Player>>,
        question: usize,
        outage: Option<&Failure>,
    ) -> Result<Reply, GameFailure> {
        let (seeds, number) = (GameSeeds::new(self.seed), question as u64);
        let mut table = self.game.table(Seed((seeds.deal(number).0 << 64) | u128::from(number)), &[]);
        let mut judge = Judge { asked: table.clone(), ruling: Ok(None) };
        let player = match outage {
            Some(failure) => Err(failure.clone()),
            None => idle.take().map_or_else(|| entrant.factory.player(), Ok),
        };
        let failure = match player {
            Err(failure) => Some(failure),
            Ok(mut player) => {
                let seed_of = |seat| seeds.agent(number, LabelHash::from(&*entrant.entry.label).0, seat);
                let mut seated: (Seat, &mut dyn Player) = (Seat::FIRST, player.as_mut());
                match Driver::new(&mut table, &mut seated, OnFault::Abandon).play(seed_of, &mut judge) {
                    Ok(()) => {
                        *idle = Some(player);
                        None
                    }
                    Err(Halt::Player(stop)) => Some(stop.failure),
                    Err(Halt::Game(broken)) => return Err(broken),
                }
            }
        };
        let legal = judge.asked.legal();
        let unanswered = || {
            let options = if legal.free_text { 0 } else { legal.count() };
            Ruling { question, options, given: String::new(), correct: false }
        };
        Ok((judge.ruling?.filter(|_| failure.is_none()).unwrap_or_else(unanswered), failure))
    }
}

fn is_outage(failure: &Option<Failure>) -> bool {
    matches!(failure, Some(Failure::Unavailable(_)))
}

/// Keeps the table as it was when the question was asked, which is what can rule on the answer.
struct Judge {
    asked: Table,
    ruling: Result<Option<Ruling>, GameFailure>,
}

impl Witness for Judge {
    fn decided(&mut self, decision: Decision<'_>) {
        self.ruling = self.asked.ruling(decision.action);
    }
}
