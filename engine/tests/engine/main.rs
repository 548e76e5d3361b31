//! The engine through its public interface.

mod encodings;
mod games;
mod seeds;
mod specs;
mod talk;
