//! The part of `detect` that needs libtorch: learning a detector's network, and the arms race.

mod arms_race;
mod ensemble;
mod learn;
mod listener;

pub use arms_race::arms_race;
use parlour_detection::Study;
use parlour_training_jobs::{Detect, Detection, Reported};

use self::learn::Schedule;
use crate::{Result, net};

pub fn detect(settings: &Detect) -> Result<Reported<Detect, Detection>> {
    study(settings).map(|(_, reported)| reported)
}

/// Gathers claims, and learns a detector from them.
fn study(settings: &Detect) -> Result<(Study, Reported<Detect, Detection>)> {
    let mut settings = settings.clone();
    let schedule = Schedule::fill_in(&mut settings)?;
    let device = net::device(settings.device, settings.threads)?;
    let study = Study::new(&settings)?;
    let reported = study.learn(|rows, stream| learn::fit(&study.corpus, rows, &schedule, device, stream))?;
    Ok((study, reported))
}
