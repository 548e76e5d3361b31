//! A tournament's progress bar and notices, on standard error. The bar is drawn only on a terminal.

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use parlour_host::Fault;
use parlour_store::GameId;
use parlour_tournament::Observer;

use crate::output::complain;

/// The end of a log says the most about a fault.
const LOG_LINES: usize = 12;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{:.0}", state.per_sec());
        };
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {rate}/s, {eta} left");
        Self(ProgressBar::new(0).with_style(style.expect("the template is valid").with_key("rate", rate)))
    }
}

impl Observer for Progress {
    fn notice(&self, text: &str) {
        self.0.suspend(|| complain("note", text));
    }

    fn started(&self, games: u64) {
        self.0.reset();
        self.0.set_length(games);
    }

    fn expecting(&self, games: u64) {
        self.0.set_length(games);
    }

    fn advanced(&self, played: u64, found: u64) {
        self.0.inc(played + found);
        if found > 0 {
            // Reading a game says nothing of how long playing one takes.
            self.0.reset_eta();
        }
    }

    fn first_fault(&self, label: &str, game: GameId, fault: &Fault, log: Option<&str>) {
        let lines: Vec<_> = log.unwrap_or_default().lines().collect();
        let tail: String =
            lines[lines.len().saturating_sub(LOG_LINES)..].iter().map(|line| format!("\n  | {line}")).collect();
        self.0.suspend(|| complain("warning", &format!("`{label}` forfeits game {game}: {fault}{tail}")));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
