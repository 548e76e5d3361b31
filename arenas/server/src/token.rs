//! Secrets that stand for a seat.

use parlour_arena::random_seed;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// Compared in constant time.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(pub String);

impl Token {
    /// 128 random bits, which owe nothing to the seed of the deals.
    pub fn random() -> Self {
        Self(format!("{:032x}", random_seed().0))
    }
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

/// Who may use a client's seat.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub seat: usize,
    /// Given to whoever opened the table. It works until somebody joins with it.
    pub invitation: Token,
    pub guest: Option<Guest>,
    /// Whether anybody has used the seat.
    #[serde(default)]
    pub has_come: bool,
}

/// Someone who has joined, and so shut out whoever invited them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Guest {
    pub token: Token,
    /// The `Idempotency-Key` that they joined with.
    pub key: Option<Token>,
}

impl Pass {
    pub fn new(seat: usize) -> Self {
        Self { seat, invitation: Token::random(), guest: None, has_come: false }
    }

    pub fn token(&self) -> &Token {
        self.guest.as_ref().map_or(&self.invitation, |guest| &guest.token)
    }
}
