//! A speaker's history: the mean of each number over its earlier claims, and how many those are. It holds no label.

use std::{borrow::Cow, collections::HashMap};

use crate::corpus::{Audience, Example};

/// The width and the content of rows that have a history for each of `audiences` after their own `numbers`.
pub fn added(
    examples: &[Example],
    (width, numbers): (usize, &[f32]),
    audiences: &[Audience],
) -> (usize, Cow<'static, [f32]>) {
    let (mut rows, mut earlier) = (Vec::new(), HashMap::new());
    for (row, example) in examples.iter().enumerate() {
        let own = &numbers[row * width..][..width];
        rows.extend_from_slice(own);
        for (at, &audience) in audiences.iter().enumerate() {
            let key =
                (at, example.group, example.speaker, (audience == Audience::Listener).then_some(example.listener));
            let (claims, sums) = earlier.entry(key).or_insert_with(|| (0f32, vec![0f32; width]));
            rows.extend(sums.iter().map(|sum| sum / (*claims + 1.0)));
            // From -2 for a first claim to 2 after some 400, like the other inputs.
            rows.push(claims.ln_1p() / 1.5 - 2.0);
            sums.iter_mut().zip(own).for_each(|(sum, number)| *sum += number);
            *claims += 1.0;
        }
    }
    (width + audiences.len() * (width + 1), rows.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_sees_only_its_speakers_earlier_claims_in_its_group() {
        let claims = [(0, 0, 1), (0, 1, 0), (0, 0, 2), (1, 0, 1), (0, 0, 1)];
        let examples =
            claims.map(|(group, speaker, listener)| Example { group, giver: 0, speaker, listener, label: None });
        let numbers = [6.0, 100.0, 3.0, 100.0, 100.0];
        let (width, rows) = added(&examples, (1, &numbers), &[Audience::Anyone, Audience::Listener]);
        let means: Vec<_> = rows.chunks(width).map(|row| (row[1], row[3])).collect();
        assert_eq!(means, [(0.0, 0.0), (0.0, 0.0), (3.0, 0.0), (0.0, 0.0), (3.0, 3.0)]);
    }
}
