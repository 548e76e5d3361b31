//! Seeds, and the random streams that follow from them.
//!
//! Stored games are replayed from their seed, so nothing here may change: seeds are derived with SipHash-1-3 (128-bit
//! output), streams are PCG-64 MCG, and ranges are drawn by our own arithmetic rather than by `rand`'s.

use std::{fmt, str::FromStr};

use rand::RngCore;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Deserializer, Serialize, de};
use siphasher::sip128::SipHasher13;

/// 128 bits from which everything random follows. It is a decimal string in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(pub u128);

impl Seed {
    /// A seed for one `purpose` and `index`. It tells nothing of this seed or of its other children.
    #[inline]
    pub fn derive(self, purpose: u64, index: u64) -> Self {
        self.derive_from(&(u128::from(index) << 64 | u128::from(purpose)).to_le_bytes())
    }

    /// As [`derive`](Self::derive), for a name or any other bytes.
    #[inline]
    pub fn derive_from(self, bytes: &[u8]) -> Self {
        Self(SipHasher13::new_with_keys(self.0 as u64, (self.0 >> 64) as u64).hash(bytes).as_u128())
    }

    /// For `deserialize_with` in a file of settings, where a seed may be a number as well as a string.
    pub fn read_setting<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        deserializer.deserialize_any(Setting)
    }

    /// The random stream of this seed.
    #[inline]
    pub fn stream(self) -> Stream {
        // The generator ignores the lowest bit and starts poorly from a small state, as hand-typed seeds are.
        let low = mix(self.0 as u64);
        let high = mix((self.0 >> 64) as u64 ^ low);
        Stream(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }
}

/// One step of SplitMix64: a bijection in which every input bit moves every output bit.
#[inline]
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim().parse().map(Self).map_err(|_| format!("a seed is a whole number from 0 to 2^128 - 1, not `{text}`"))
    }
}

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

struct Setting;

impl de::Visitor<'_> for Setting {
    type Value = Option<Seed>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a seed, which is a whole number")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        text.parse().map(Some).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }
}

/// A portable random stream. It is also a [`rand`] generator, for distributions that it does not offer itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// A number in `0..count`, or 0 if `count` is 0. The bias is below `count` / 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A seed of 64 bits. Unlike `below(usize::MAX)`, it is the same on every platform.
    #[inline]
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64().saturating_sub(1).into())
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A place in `weights`, each as often as its share of their sum, or `None` if all are 0.
    #[inline]
    pub fn weighted(&mut self, weights: &[f32]) -> Option<usize> {
        let mut left = self.unit() as f32 * weights.iter().sum::<f32>();
        let drawn = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        // Rounding may leave a little over.
        drawn.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }

    /// Two different numbers in `0..count`, which must be at least 2.
    #[inline]
    pub fn two_below(&mut self, count: usize) -> (usize, usize) {
        let (first, second) = (self.below(count), self.below(count - 1));
        (first, second + usize::from(second >= first))
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl RngCore for Stream {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}
