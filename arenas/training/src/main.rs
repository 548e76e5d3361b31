//! The trainer: the one program that links libtorch. `parlour train`, `detect` and `exploit` start it with a job.

mod adam;
mod batches;
mod detect;
mod net;
mod tensorboard;
mod train;

use std::io::IsTerminal;

use parlour_training_jobs::{Error, Job, Result, failures, files, loaded, progress};
use serde::Serialize;

fn main() {
    if std::io::stdin().is_terminal() || std::env::args_os().len() > 1 {
        eprintln!("This program is started by `parlour train`, `parlour detect` and `parlour exploit`.");
        std::process::exit(2);
    }
    match parlour_training_jobs::receive() {
        Ok(Job::Train(settings)) => reply(train::train(&settings)),
        Ok(Job::Population(settings)) => reply(train::population(&settings)),
        Ok(Job::Exploit(settings)) => reply(train::exploit(&settings)),
        Ok(Job::Detect(settings)) => reply(detect::detect(&settings)),
        Ok(Job::ArmsRace(settings)) => reply(detect::arms_race(&settings)),
        Err(error) => reply(Err::<(), _>(error)),
    }
}

fn reply(result: Result<impl Serialize>) {
    println!("\n{}", serde_json::json!(result));
}
