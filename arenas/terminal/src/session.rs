//! The screens of one game.

use std::path::Path;

use parlour_engine::{PlayedFor, live::Interpreter};
use parlour_live::{Ending, ErrorKind, Hosted, Outcome, Remark, View};

use crate::{Console, PlayError, sitting};

const COMMANDS: &str = "At any prompt, /help shows the rules, /resign gives up, and /quit leaves.";
const BELIEFS_SHOWN: usize = 3;

pub(crate) struct Session<'a, 'b> {
    hosted: Hosted,
    seat: usize,
    interpreter: Box<dyn Interpreter>,
    console: Console<'a>,
    save: Option<&'b Path>,
    /// The first event that has not been wiped.
    fresh: usize,
}

enum Reply {
    Typed(String),
    Resigned,
    Left,
}

impl<'a, 'b> Session<'a, 'b> {
    pub fn new(hosted: Hosted, console: Console<'a>, save: Option<&'b Path>) -> Result<Self, PlayError> {
        let people: Vec<_> = (0..hosted.players().len()).filter(|&seat| !hosted.players()[seat].is_agent).collect();
        let [seat] = people[..] else {
            return Err(PlayError::Input(format!("a terminal seats one person, not {}", people.len())));
        };
        let interpreter = hosted.game().interpreter(&[]).map_err(parlour_live::Error::from)?;
        Ok(Self { interpreter, hosted, seat, console, save, fresh: 0 })
    }

    pub fn run(mut self, is_resumed: bool) -> Result<(), PlayError> {
        let mut opening = self.hosted.game().notices().to_vec();
        if is_resumed {
            let events = self.view()?.events;
            self.fresh = events.iter().rposition(|event| self.interpreter.ends_scene(event)).map_or(0, |last| last + 1);
            opening.push("Taking up the saved game.".to_owned());
        }
        opening.push(COMMANDS.to_owned());
        let mut is_opening = true;
        loop {
            self.save.map(|path| sitting::save(&self.hosted, path)).transpose()?;
            let view = self.view()?;
            let is_my_turn = view.to_act == Some(self.seat);
            if is_my_turn
                || is_opening
                || view.outcome.is_some()
                || view.events.iter().any(|e| self.interpreter.ends_scene(e))
            {
                self.show(&view, &std::mem::take(&mut opening))?;
                (self.fresh, is_opening) = (view.next, false);
                if let Some(outcome) = &view.outcome {
                    return self.finish(outcome);
                }
                match if is_my_turn { self.take_move(&view)? } else { self.pause()? } {
                    Reply::Typed(_) => {}
                    Reply::Resigned => self.hosted.resign(self.seat)?,
                    Reply::Left => return self.leave(),
                }
            } else {
                self.hosted.step()?;
            }
        }
    }

    fn view(&self) -> Result<View, PlayError> {
        Ok(self.hosted.view(self.seat, self.fresh)?)
    }

    fn show(&mut self, view: &View, notices: &[String]) -> Result<(), PlayError> {
        let name = |(seat, player): (usize, &parlour_live::Player)| {
            format!("{}{}", player.name, if seat == self.seat { " (you)" } else { "" })
        };
        let names: Vec<_> = view.players.iter().enumerate().map(name).collect();
        let seat = parlour_engine::Seat::new(self.seat).unwrap_or_default();
        let table = self.interpreter.draw(self.hosted.table().events(seat), &names);
        let mut news = Vec::new();
        for (at, (event, line)) in (self.fresh..).zip(view.events.iter().zip(&view.lines)) {
            let manners = view.manners.iter().filter(|manner| manner.event == at);
            news.extend(manners.map(|it| format!("{}, after {:.1} s: \"{}\"", names[it.seat], it.seconds, it.line)));
            let talk = view.talk.iter().filter(|said| said.event == at);
            news.extend(talk.map(|said| format!("{} says: {}", names[said.seat], said.text)));
            news.extend(self.interpreter.is_news(event).then(|| line.clone()));
        }
        self.console.new_screen()?;
        for paragraph in [notices, &table, &news].into_iter().filter(|paragraph| !paragraph.is_empty()) {
            paragraph.iter().try_for_each(|line| self.console.say(line))?;
            self.console.say("")?;
        }
        Ok(())
    }

    fn take_move(&mut self, view: &View) -> Result<Reply, PlayError> {
        loop {
            let reply = self.ask(view.prompt.as_deref().unwrap_or_default())?;
            let Reply::Typed(typed) = &reply else { return Ok(reply) };
            // Enter turns the page, so one press too many must not throw an answer away.
            if typed.is_empty() {
                continue;
            }
            match self.hosted.act(self.seat, &typed.as_str().into(), None) {
                Ok(()) => return Ok(reply),
                Err(error) if error.kind == ErrorKind::IllegalAction => self.console.say(&error.message)?,
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn pause(&mut self) -> Result<Reply, PlayError> {
        if self.console.is_terminal { self.ask("Press Enter to go on.") } else { Ok(Reply::Typed(String::new())) }
    }

    fn ask(&mut self, prompt: &str) -> Result<Reply, PlayError> {
        loop {
            let Some(typed) = self.console.ask(prompt)? else { return Ok(Reply::Left) };
            match typed.to_lowercase().as_str() {
                "/quit" => return Ok(Reply::Left),
                "/resign" => return Ok(Reply::Resigned),
                command if command.starts_with('/') => self.help()?,
                _ => return Ok(Reply::Typed(typed)),
            }
        }
    }

    fn help(&mut self) -> Result<(), PlayError> {
        for paragraph in self.hosted.game().kind().rules.split("\n\n") {
            let paragraph = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
            paragraph.split_inclusive(". ").chain([""]).try_for_each(|line| self.console.say(line))?;
        }
        Ok(self.console.say(COMMANDS)?)
    }

    fn leave(&mut self) -> Result<(), PlayError> {
        let kept = |path: &Path| format!("The game is saved in {}; the same command takes it up.", path.display());
        Ok(self.console.say(&self.save.map_or("You leave the table.".to_owned(), kept))?)
    }

    fn finish(&mut self, outcome: &Outcome) -> Result<(), PlayError> {
        let name = |seat: &usize| self.hosted.players()[*seat].name.clone();
        let winners = outcome.winners.iter().map(name).collect::<Vec<_>>().join(", ");
        let result = match (&outcome.forfeited_by, self.hosted.fault()) {
            (Some(seat), Some(fault)) => format!("{} forfeits: {fault}", name(seat)),
            (Some(seat), None) => format!("{} resigns", name(seat)),
            (None, _) if outcome.winners.len() == 1 => format!("{winners} wins"),
            (None, _) => format!("{winners} share the win"),
        };
        let how = if outcome.ending == Ending::Truncated { ", at its cap" } else { "" };
        self.console.say(&format!("The game is over{how}. {result}."))?;
        if self.hosted.game().played_for() != PlayedFor::Places && outcome.forfeited_by.is_none() {
            let scores =
                outcome.scores.iter().enumerate().map(|(seat, score)| format!("{} scores {score}", name(&seat)));
            self.console.say(&format!("{}.", scores.collect::<Vec<_>>().join(", ")))?;
        }
        if let Some(next) = self.hosted.adaptive() {
            let kept = if self.save.is_some() { "" } else { ", but only --save keeps that" };
            self.console.say(&format!("The adaptive opponent goes to level {:.1} of 3{kept}.", next.level))?;
        }
        let reply = self.console.ask("Look back at what the others believed? (y/N)")?;
        if reply.is_some_and(|reply| reply.starts_with(['y', 'Y'])) {
            for remark in self.hosted.review(self.seat)? {
                self.console.say(&remark.line)?;
                aside(&remark).iter().try_for_each(|aside| self.console.say(&format!("    {aside}")))?;
            }
        }
        Ok(())
    }
}

fn aside(remark: &Remark) -> Option<String> {
    let beliefs = remark.beliefs.iter().filter(|belief| belief.probability >= 0.005).take(BELIEFS_SHOWN);
    let beliefs: Vec<_> = beliefs.map(|belief| format!("{} {:.0}%", belief.name, 100.0 * belief.probability)).collect();
    let parts = [
        remark.truth.as_ref().map(|truth| format!("really: {truth}")),
        (!beliefs.is_empty()).then(|| format!("believed: {}", beliefs.join(", "))),
        (!remark.labels.is_empty()).then(|| format!("[{}]", remark.labels.join(", "))),
    ];
    parts.into_iter().flatten().reduce(|line, part| format!("{line}; {part}"))
}
