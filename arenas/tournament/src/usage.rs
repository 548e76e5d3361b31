//! Reads tokens and cost from an agent's line on usage.

use parlour_store::Usage;

/// Sums the clauses `tokens: 360 in, 18 out` and `cost: 0.0012`, which are parted by semicolons. `None` without any.
pub(crate) fn parse(line: &str, seats: u64) -> Option<Usage> {
    let amount = |text: &str| text.trim().parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
    let tokens = |text: &str| {
        let (sent, received) = text.strip_suffix("out")?.split_once("in,")?;
        Some((amount(sent)? + amount(received)?).min(f64::MAX))
    };
    let mut usage = Usage { seats, ..Usage::default() };
    for clause in line.split(';').map(str::trim) {
        let (tokens, cost) =
            (clause.strip_prefix("tokens:").and_then(tokens), clause.strip_prefix("cost:").and_then(amount));
        usage.add(Usage { seats: 0, tokens, cost });
    }
    (seats > 0 && usage.tokens.or(usage.cost).is_some()).then_some(usage)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clauses_of_several_workers_are_summed_and_all_else_is_passed_over() {
        let line =
            "prompts: 3 (0 cached); tokens: 360 in, 18 out; cost: 0.25; tokens: 2 in, 0 out; cost: -1; cost: inf";
        assert_eq!(parse(line, 4), Some(Usage { seats: 4, tokens: Some(380.0), cost: Some(0.25) }));
        assert_eq!(parse("moves: 7; tokens: many", 4), None);
    }
}
