//! A bar on a terminal, and plain lines anywhere.

use indicatif::{ProgressBar, ProgressStyle};

const TICKS: f64 = 1000.0;

/// A bar that goes when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// `doing` stands before the bar.
    pub fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:30} {percent}%, {eta} left  {msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(TICKS as u64).with_style(style).with_prefix(doing))
    }

    /// `done` is a share, from 0 to 1.
    pub fn show(&self, done: f64, message: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_position((done * TICKS) as u64);
            self.0.set_message(message());
        }
    }

    /// Prints a line above the bar.
    pub fn say(&self, line: &str) {
        self.0.suspend(|| eprintln!("{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
