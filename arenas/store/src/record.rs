//! One stored game, and its bytes.

use std::borrow::Cow;

use parlour_engine::{Ending, Outcome, Seat};
use parlour_host::Fault;
use serde::{Deserialize, Serialize};

use crate::{GameId, StoredAction, packing::pack};

/// Longer records are games that go round in circles until the pass cap, which compress well.
const COMPRESS_ABOVE: usize = 256;
const PLAIN: u8 = 0;
const LZ4: u8 = 1;

/// One stored game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// Its name.
    pub id: GameId,
    /// Who sat in each seat, as indices into [`Archive::entrants`](crate::Archive::entrants).
    pub seating: Vec<u32>,
    /// How it ended.
    pub outcome: Outcome,
    /// The fault that forfeited it.
    pub fault: Option<Fault>,
    /// The game's counters, seat by seat.
    pub counts: Vec<i32>,
    /// How many actions were played.
    pub decisions: u64,
    actions: Vec<u8>,
    /// The store of an archive that holds it, and which of that store's builds played it.
    pub(crate) played_by: (usize, usize),
}

/// The stored form, in postcard's encoding. It may not change within a format version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Wire<'a> {
    pub seating: Cow<'a, [u32]>,
    pub scores: Cow<'a, [i32]>,
    pub truncated: bool,
    /// The offender's seat, and its fault as JSON.
    pub fault: Option<(u8, String)>,
    pub counts: Cow<'a, [i32]>,
    pub decisions: u64,
    #[serde(serialize_with = "as_bytes")]
    pub actions: &'a [u8],
}

fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl Wire<'_> {
    /// Appends a byte for the compression, the record, and a CRC-32 of the id and both: SQLite does not notice a
    /// flipped bit.
    pub fn seal(&self, id: GameId, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.push(PLAIN);
        pack(self, bytes);
        if bytes.len() - start > COMPRESS_ABOVE {
            let compressed = lz4_flex::compress_prepend_size(&bytes[start + 1..]);
            bytes.truncate(start);
            bytes.push(LZ4);
            bytes.extend(compressed);
        }
        bytes.extend(checksum(id, &bytes[start..]));
    }
}

fn checksum(id: GameId, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update([id.deal.to_le_bytes(), id.seating.to_le_bytes()].as_flattened());
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

impl GameRecord {
    /// `None` if the bytes are not what was sealed.
    pub(crate) fn unseal(id: GameId, sealed: &[u8]) -> Option<Self> {
        let (bytes, stored_checksum) = sealed.split_last_chunk()?;
        let bytes = match bytes.split_first().filter(|_| checksum(id, bytes) == *stored_checksum)? {
            (&PLAIN, bytes) => Cow::Borrowed(bytes),
            (&LZ4, bytes) => Cow::Owned(lz4_flex::decompress_size_prepended(bytes).ok()?),
            _ => return None,
        };
        let wire: Wire<'_> = postcard::from_bytes(&bytes).ok()?;
        let (ending, fault) = match wire.fault {
            Some((seat, fault)) => {
                let offender = Seat::new(seat.into()).filter(|seat| seat.index() < wire.seating.len())?;
                (Ending::Forfeited(offender), Some(serde_json::from_str(&fault).ok()?))
            }
            None if wire.truncated => (Ending::Truncated, None),
            None => (Ending::Finished, None),
        };
        (wire.scores.len() == wire.seating.len()).then(|| Self {
            id,
            seating: wire.seating.into_owned(),
            outcome: Outcome::new(ending, wire.scores.iter().copied()),
            fault,
            counts: wire.counts.into_owned(),
            decisions: wire.decisions,
            actions: wire.actions.to_vec(),
            played_by: (0, 0),
        })
    }

    /// The actions, in the order played.
    pub fn actions(&self) -> impl Iterator<Item = StoredAction<'_>> {
        let mut bytes = self.actions.as_slice();
        std::iter::from_fn(move || StoredAction::unpack(&mut bytes))
    }
}
