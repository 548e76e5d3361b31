//! Imagining tables from the rules alone.
//!
//! A *story* is one way that the game so far might have gone. The first is found by changing one hidden step at a time,
//! and keeping each change that agrees with no less of the seat's events. Others are retellings of it, kept by the
//! Metropolis rule, so that each comes as often as chance and random players would lead to it.

use parlour_sdk::{
    Stream,
    engine::{AnyGame, Next, Odds, Table, Walk},
};

use super::memory::{Fit, Memory, Scene};

/// Only so many of the latest steps can be changed, since each keeps a copy of the table.
const WINDOW: usize = 256;
/// A step with more options than this is guessed at, where otherwise each is tried.
const MOST_OPTIONS: usize = 1024;
/// A story is retold from a point only if that succeeds within this part of the budget.
const PROBE_SHARE: u64 = 32;

/// The steps of an imagined game, and the table after each. It is kept from one decision to the next.
#[derive(Default)]
pub struct Story {
    beats: Vec<Beat>,
    has_lost_opening: bool,
}

struct Beat {
    /// An outcome or an action. The opening has none, and holds 0.
    step: usize,
    scene: Scene,
    /// How likely the step was to agree.
    weight: f64,
    /// Whether no other step would have.
    is_forced: bool,
}

/// Tells stories for one decision, within a budget of steps.
pub struct Teller<'a> {
    game: &'a AnyGame,
    memory: &'a Memory,
    story: &'a mut Story,
    steps_left: u64,
    /// The first beat that retellings replace.
    cut: usize,
    imagined: Vec<Walk>,
}

impl<'a> Teller<'a> {
    /// Brings `story` up to the decision in hand; `None` if that takes more than `steps`.
    pub fn new(
        game: &'a AnyGame,
        memory: &'a Memory,
        story: &'a mut Story,
        steps: u64,
        stream: &mut Stream,
    ) -> Option<Self> {
        let mut teller = Self { game, memory, story, steps_left: steps, cut: 0, imagined: Vec::new() };
        while teller.story.beats.last().is_none_or(|beat| memory.fit(&beat.scene) != Fit::Arrived) {
            teller.mend(stream)?;
        }
        teller.imagined.extend(teller.story.beats.last().map(|beat| beat.scene.walk.clone()));
        teller.cut = teller.earliest_cut(steps / PROBE_SHARE, stream);
        Some(teller)
    }

    /// A table that agrees with the seat's events. Once the budget is spent, it is one of those already imagined.
    pub fn imagine(&mut self, stream: &mut Stream) -> Table {
        let walk = match self.retell_whole(self.cut, self.steps_left, stream) {
            Some(beats) => {
                let likelihood = |beats: &[Beat]| beats.iter().map(|beat| libm::log(beat.weight)).sum::<f64>();
                if libm::log(stream.unit()) < likelihood(&beats) - likelihood(&self.story.beats[self.cut..]) {
                    self.story.beats.splice(self.cut.., beats);
                }
                self.imagined.extend(self.story.beats.last().map(|beat| beat.scene.walk.clone()));
                &self.imagined[self.imagined.len() - 1]
            }
            None => &self.imagined[stream.below(self.imagined.len())],
        };
        walk.clone().into_table(stream.seed().stream())
    }

    /// The first beat that may be replaced. A game that lists its chance always opens alike.
    fn first_cut(&self) -> usize {
        usize::from(self.story.has_lost_opening || self.game.lists_chance())
    }

    /// Makes one attempt at a story that agrees further; `None` once the budget is spent.
    fn mend(&mut self, stream: &mut Stream) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (memory, beats) = (self.memory, &self.story.beats);
        let (cut, keeps_the_rest) = match beats.last() {
            Some(last) if memory.fit(&last.scene) == Fit::Astray => {
                let open: Vec<_> = (self.first_cut()..beats.len()).filter(|&at| !beats[at].is_forced).collect();
                // Recent steps are the likeliest to be at fault, but any may be.
                let back = libm::pow(open.len() as f64 + 1.0, stream.unit()) as usize;
                (*open.get(open.len().checked_sub(back)?)?, stream.chance(0.75))
            }
            _ => (beats.len(), false),
        };
        let retold = self.retell(cut, keeps_the_rest, stream);
        let progress = |beats: &[Beat]| beats.last().map(|beat| memory.progress(&beat.scene));
        if progress(&retold) >= progress(&self.story.beats) || cut == self.story.beats.len() {
            self.story.beats.splice(cut.., retold);
            let excess = self.story.beats.len().saturating_sub(WINDOW);
            self.story.beats.drain(..excess);
            self.story.has_lost_opening |= excess > 0;
        }
        Some(())
    }

    /// The earliest beat from which a retelling arrives within `allowance`. Those before it are taken as settled.
    fn earliest_cut(&mut self, allowance: u64, stream: &mut Stream) -> usize {
        let (mut low, mut high) = (self.first_cut(), self.story.beats.len());
        let mut probe = low;
        while low < high {
            match self.retell_whole(probe, allowance, stream) {
                Some(_) => high = probe,
                None => low = probe + 1,
            }
            probe = low.midpoint(high);
        }
        high
    }

    /// New beats from `cut` on that agree with everything, if they are found within `allowance`.
    fn retell_whole(&mut self, cut: usize, allowance: u64, stream: &mut Stream) -> Option<Vec<Beat>> {
        let reserve = self.steps_left.saturating_sub(allowance);
        while self.steps_left > reserve {
            let beats = self.retell(cut, false, stream);
            if self.memory.fit(&beats.last()?.scene) == Fit::Arrived {
                return Some(beats);
            }
        }
        None
    }

    /// New beats from `cut` on, until they arrive or go astray. With `keeps_the_rest`, only the first is drawn afresh.
    fn retell(&mut self, cut: usize, keeps_the_rest: bool, stream: &mut Stream) -> Vec<Beat> {
        let (old, mut beats) = (&self.story.beats, Vec::<Beat>::new());
        let mut steps = Steps { memory: self.memory, left: &mut self.steps_left };
        if cut == 0 {
            let walk = self.game.walk().unwrap_or_else(|| self.game.walk_from(stream.seed()));
            *steps.left = steps.left.saturating_sub(1);
            beats.push(Beat { step: 0, scene: Scene::new(walk), weight: 1.0, is_forced: false });
        }
        while beats.len() < WINDOW && *steps.left > 0 {
            let (at, from) = (cut + beats.len(), &beats.last().unwrap_or_else(|| &old[cut - 1]).scene);
            let beat = match self.memory.fit(from) {
                Fit::Astray | Fit::Arrived => break,
                Fit::Bound(action) => steps.take(from, action as usize, 1.0, true),
                Fit::Open => {
                    let kept = old.get(at).filter(|beat| beat.is_forced || keeps_the_rest && at > cut);
                    let kept = kept.and_then(|beat| steps.repeat(from, beat));
                    // The old story's last step is the one being mended, and may still be partly wrong.
                    let is_last = keeps_the_rest && at + 1 == old.len();
                    let kept = kept.filter(|beat| is_last || self.memory.fit(&beat.scene) != Fit::Astray);
                    kept.or_else(|| steps.guess(from, stream))
                }
            };
            let Some(beat) = beat else { break };
            beats.push(beat);
        }
        beats
    }
}

/// Takes steps, and counts them against the budget.
struct Steps<'a> {
    memory: &'a Memory,
    left: &'a mut u64,
}

impl Steps<'_> {
    fn take(&mut self, from: &Scene, step: usize, weight: f64, is_forced: bool) -> Option<Beat> {
        *self.left = self.left.saturating_sub(1);
        Some(Beat { step, scene: self.memory.after(from, step)?, weight, is_forced })
    }

    fn repeat(&mut self, from: &Scene, old: &Beat) -> Option<Beat> {
        let weight = if old.is_forced { options(from).find(|&(step, _)| step == old.step)?.1 } else { old.weight };
        self.take(from, old.step, weight, old.is_forced)
    }

    /// A step at random if the seat is told nothing of it. Otherwise one that agrees, or else the one that comes nearest.
    fn guess(&mut self, from: &Scene, stream: &mut Stream) -> Option<Beat> {
        let (memory, count) = (self.memory, options(from).take(MOST_OPTIONS + 1).count());
        let is_told = |beat: &Beat| memory.told(&beat.scene).len() > memory.told(from).len();
        let step = match from.walk.next() {
            Next::Chance(odds) => odds.sample(stream),
            _ => from.walk.table().legal().choose(stream) as usize,
        };
        let drawn = self.take(from, step, 1.0, count == 1)?;
        if !is_told(&drawn) || !(2..=MOST_OPTIONS).contains(&count) {
            return Some(drawn);
        }
        let all = options(from).filter_map(|(step, probability)| self.take(from, step, probability, false));
        let told: Vec<_> = all.filter(is_told).collect();
        let (is_always_told, total) = (told.len() == count, told.iter().map(|beat| beat.weight).sum::<f64>());
        let (mut agreeing, astray): (Vec<_>, _) = told.into_iter().partition(|it| memory.fit(&it.scene) != Fit::Astray);
        if agreeing.is_empty() {
            return astray.into_iter().max_by_key(|beat| memory.progress(&beat.scene));
        }
        let weights: Vec<_> = agreeing.iter().map(|beat| beat.weight).collect();
        let (weight, is_forced) = (weights.iter().sum::<f64>() / total, is_always_told && weights.len() == 1);
        Some(Beat { weight, is_forced, ..agreeing.swap_remove(Odds::Weighted(weights).sample(stream)) })
    }
}

/// Each step that can come next, with its probability. Another seat is taken to play at random.
fn options(scene: &Scene) -> impl Iterator<Item = (usize, f64)> {
    let odds = if let Next::Chance(odds) = scene.walk.next() { Some(odds) } else { None };
    let legal = scene.walk.table().legal();
    let each = 1.0 / legal.count() as f64;
    odds.into_iter().flat_map(Odds::outcomes).chain(legal.iter().map(move |action| (action as usize, each)))
}
