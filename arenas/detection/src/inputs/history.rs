//! A speaker's history: how its earlier claims in the group looked, and how this one stands among them. It holds no label.

use std::{borrow::Cow, collections::HashMap};

use crate::corpus::{Audience, Example};

/// Ranks that fall in the same one of so many equal bands count as alike.
const BANDS: usize = 32;
const HIGHEST_RANK: f32 = 1.733;

/// The width and the content of rows that have, after their own `numbers`, a history for each of `audiences`: the mean
/// of each number over the earlier claims, and how many those are.
pub fn added(
    examples: &[Example],
    (width, numbers): (usize, &[f32]),
    audiences: &[Audience],
    has_standings: bool,
) -> (usize, Cow<'static, [f32]>) {
    let (mut rows, mut earlier, mut bands) = (Vec::new(), HashMap::new(), HashMap::new());
    for (row, example) in examples.iter().enumerate() {
        if row > 0 && examples[row - 1].group != example.group {
            (earlier, bands) = Default::default();
        }
        let own = &numbers[row * width..][..width];
        rows.extend_from_slice(own);
        for (at, &audience) in audiences.iter().enumerate() {
            let key = (at, example.speaker, (audience == Audience::Listener).then_some(example.listener));
            let (claims, sums) = earlier.entry(key).or_insert_with(|| (0f32, vec![0f32; width]));
            rows.extend(sums.iter().map(|sum| sum / (*claims + 1.0)));
            // From -2 for a first claim to 2 after some 400, like the other inputs.
            rows.push(claims.ln_1p() / 1.5 - 2.0);
            sums.iter_mut().zip(own).for_each(|(sum, number)| *sum += number);
            *claims += 1.0;
        }
        if has_standings {
            let counts = bands.entry(example.speaker).or_insert_with(|| vec![[0.0; BANDS]; width]);
            rows.extend(counts.iter_mut().zip(own).flat_map(|(counts, &rank)| standing(counts, rank)));
        }
    }
    (width + audiences.len() * (width + 1) + if has_standings { 2 * width } else { 0 }, rows.into())
}

/// How usual a `rank` is for its speaker, and how high, both scaled like a rank. It is then added to `counts`.
fn standing(counts: &mut [f32; BANDS], rank: f32) -> [f32; 2] {
    let band = (((rank / HIGHEST_RANK + 1.0) / 2.0 * BANDS as f32) as usize).min(BANDS - 1);
    let (below, alike, above) =
        (counts[..band].iter().sum::<f32>(), counts[band], counts[band + 1..].iter().sum::<f32>());
    counts[band] += 1.0;
    let all = below + alike + above;
    [6.0 * (alike + 0.3) / (all + 3.0) - 1.0, HIGHEST_RANK * (below - above) / (all + 1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_sees_only_its_speakers_earlier_claims_in_its_group() {
        let claims = [(0, 0, 1), (0, 1, 0), (0, 0, 2), (0, 0, 1), (1, 0, 1)];
        let examples =
            claims.map(|(group, speaker, listener)| Example { group, giver: 0, speaker, listener, label: None });
        let numbers = [6.0, 100.0, 3.0, 100.0, 100.0];
        let (width, rows) = added(&examples, (1, &numbers), &[Audience::Anyone, Audience::Listener], false);
        let means: Vec<_> = rows.chunks(width).map(|row| (row[1], row[3])).collect();
        assert_eq!(means, [(0.0, 0.0), (0.0, 0.0), (3.0, 0.0), (3.0, 3.0), (0.0, 0.0)]);
    }

    #[test]
    fn a_value_stands_among_its_speakers_earlier_ones() {
        let mut counts = [0.0; BANDS];
        let [first, higher, again, lower] = [0.0, 1.0, 1.0, -1.0].map(|rank| standing(&mut counts, rank));
        assert!(first[1] == 0.0 && higher[1] > 0.0 && lower[1] < 0.0);
        assert!(again[0] > higher[0] && again[0] > lower[0]);
    }
}
