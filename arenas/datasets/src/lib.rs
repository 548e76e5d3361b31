//! Claims, decisions, events and answers from stored games. With the feature `files`, `export` writes them to a file.
//!
//! ```
//! use parlour_datasets::{ClaimReader, Label};
//! use parlour_engine::{Action, Grade, Note, Seed, load_game, no_bank_files};
//!
//! let game = load_game(&"hat".parse()?, &no_bank_files)?;
//! let (mut reader, mut table) = (ClaimReader::new(&game)?, game.table(Seed(1), &[]));
//! let mut stream = Seed(2).stream();
//! reader.begin(&[]);
//! while table.outcome().is_none() {
//!     let action = table.legal().choose(&mut stream);
//!     reader.before(&mut table, action, Grade::default());
//!     table.play(Action::new(action), &Note::default())?;
//! }
//! // A name that is drawn at random is false, and its giver left no note.
//! let (first, _features) = reader.answers().next().unwrap();
//! assert_eq!((first.label(Label::False), first.label(Label::Lie)), (Some(true), None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
#[cfg(feature = "files")]
mod files;
mod split;
mod transcript;

pub use claims::{Answer, Claim, ClaimReader};
#[cfg(feature = "files")]
pub use files::{Exam, Exported, Marks, Rows, export, export_games, feature_columns};
pub use parlour_engine::Label;
use parlour_store::StoreError;
pub use split::Split;
pub use transcript::{Step, Transcript, question_hash};

/// Why there is no dataset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// What was asked cannot be made of these games.
    #[error("{0}")]
    Input(String),
    /// The store cannot be read.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The file cannot be written.
    #[error("{0}")]
    Write(String),
    /// The game's own code failed.
    #[error(transparent)]
    Game(#[from] parlour_engine::GameFailure),
}

impl DatasetError {
    /// For games that were played, and in which no action answered a claim.
    pub fn no_claim_answered() -> Self {
        let advice = "a game of your own must mark claims with `claim`, and answers with `doubts` (in Rust, `speech`)";
        Self::Input(format!("no claim was answered in these games; {advice}"))
    }

    /// Whether the cause lies in what the user gave, rather than in the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Input(_) => true,
            Self::Store(error) => error.is_bad_input(),
            Self::Write(_) | Self::Game(_) => false,
        }
    }
}
