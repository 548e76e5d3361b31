//! A run's evaluations as words, scalars and a plot.

use parlour_plot::Plot;
use parlour_training_jobs::Evaluation;

pub fn line(evaluation: &Evaluation) -> String {
    let rewards = evaluation.agents.iter().map(|agent| format!("{:.3} against {}", agent.reward.value, agent.name));
    let exact = evaluation.exploitability.map(|value| format!("the learner's exploitability {value:.3}"));
    format!("{:>11} decisions: reward {}", evaluation.decisions, rewards.chain(exact).collect::<Vec<_>>().join(", "))
}

pub fn scalars(evaluation: &Evaluation) -> Vec<(String, f64)> {
    let rewards = evaluation.agents.iter().map(|agent| (format!("against/{}", agent.name), agent.reward.value));
    rewards.chain(evaluation.exploitability.map(|value| ("exploitability".to_owned(), value))).collect()
}

pub fn svg(game: &str, curve: &[Evaluation]) -> String {
    let mut lines: Vec<(String, Vec<_>)> = Vec::new();
    // The last evaluation may follow a smaller one of the same policy.
    for evaluation in curve.chunk_by(|a, b| a.decisions == b.decisions).filter_map(<[_]>::last) {
        for (index, (name, value)) in scalars(evaluation).into_iter().enumerate() {
            if index == lines.len() {
                lines.push((name.replacen('/', " ", 1), Vec::new()));
            }
            lines[index].1.push((evaluation.decisions as f64 / 1e6, value));
        }
    }
    Plot { title: game, x: "millions of decisions", y: "mean reward on held-out deals", lines, square: false }.svg()
}
