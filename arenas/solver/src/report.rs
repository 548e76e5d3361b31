//! What a run found.

use std::path::PathBuf;

use parlour_plot::Plot;
use serde::{Deserialize, Serialize};

use crate::{Method, Settings};

/// What a run found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The version of Parlour.
    pub release: &'static str,
    /// The game's spec, without its secrets.
    pub game: String,
    /// How it was solved.
    pub method: Method,
    /// NashConv over the number of seats; `None` in a game too large to list.
    pub exploitability: Option<f64>,
    /// What the seats could gain in all, each by deviating alone; `None` in a game too large to list.
    pub nash_conv: Option<f64>,
    /// What seat 0 expects when all play the policy.
    pub value: f64,
    /// The same for each seat.
    pub values: Vec<f64>,
    /// Half the width of the 95% interval of `value`, in a game so large that the values are sampled.
    pub value_margin: Option<f64>,
    /// All of the game's, or in one too large to list, those that were met.
    pub information_states: usize,
    /// Those of chance and the terminal ones included; `None` in a game too large to list.
    pub histories: Option<u64>,
    /// Those of earlier runs included.
    pub iterations: u64,
    /// The iterations that the checkpoint held.
    pub resumed_from: u64,
    /// Why it went no further.
    pub stopped: Stopped,
    /// What the result does not promise, in sentences.
    pub caveats: Vec<String>,
    /// The policy's file.
    pub policy: Option<PathBuf>,
    /// The settings, with every default filled in.
    pub settings: Settings,
    /// Each measurement that was made on the way.
    pub curve: Vec<Point>,
}

/// Why a run went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    /// It reached the target.
    Target,
    /// It did all its iterations.
    Iterations,
    /// Its time ran out.
    Minutes,
    /// The states that it met filled the memory allowed.
    Memory,
    /// Its caller stopped it.
    Interrupted,
}

/// One measurement of the average policy. It has one of the two figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// After how many iterations.
    pub iterations: u64,
    /// In a listed game.
    pub exploitability: Option<f64>,
    /// In any other: the average sampled regret, summed over the states that were met, for each seat.
    pub regret: Option<f64>,
}

/// The `curve` of `game` as SVG.
pub(crate) fn plot(game: &str, curve: &[Point]) -> String {
    let line = |name: &str, figure: fn(&Point) -> Option<f64>| {
        let points = curve.iter().filter_map(|point| Some((point.iterations as f64, figure(point)?)));
        Some((name.to_owned(), points.collect::<Vec<_>>())).filter(|(_, points)| !points.is_empty())
    };
    let lines = [line("exploitability", |point| point.exploitability), line("sampled regret", |point| point.regret)];
    let lines = lines.into_iter().flatten().collect();
    Plot { title: game, x: "iterations", y: "payoff a game", lines, square: false }.log_svg()
}
