//! The language-model agents, against a mock service on the loopback interface.

mod any_game;
mod caching;
mod cut_off;
mod keys;
mod mock;
mod playing;
mod providers;
mod service;
mod table;
mod talking;
