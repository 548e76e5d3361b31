//! The games in progress, by id.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::http::StatusCode;

use crate::{opponent::OpponentRoom, problem::Problem, table::TableRoom, threads::lock};

#[derive(Clone)]
pub enum Room {
    Table(Arc<TableRoom>),
    Opponent(Arc<OpponentRoom>),
}

pub struct Rooms {
    capacity: usize,
    /// Each with the time of its last use.
    open: Mutex<HashMap<String, (Room, Instant)>>,
}

impl Rooms {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, open: Mutex::default() }
    }

    pub fn get(&self, id: &str) -> Option<Room> {
        lock(&self.open).get(id).map(|(room, _)| room.clone())
    }

    /// Only a request with a good token counts as use.
    pub fn touch(&self, id: &str) {
        if let Some((_, used)) = lock(&self.open).get_mut(id) {
            *used = Instant::now();
        }
    }

    /// Adds `room`, unless `id` is taken. Returns the room with that id. A finished game may make way for it.
    pub fn admit(&self, id: &str, room: Room) -> Result<Room, Problem> {
        let mut open = lock(&self.open);
        if open.len() >= self.capacity && !open.contains_key(id) {
            let oldest = open.iter().filter(|(_, (room, _))| room.is_over()).min_by_key(|(_, (_, used))| *used);
            let full =
                || Problem::new(StatusCode::TOO_MANY_REQUESTS, format!("all {} tables are in use", self.capacity));
            let oldest = oldest.ok_or_else(full)?.0.clone();
            open.remove(&oldest).into_iter().for_each(|(room, _)| room.close());
        }
        Ok(open.entry(id.to_owned()).or_insert((room, Instant::now())).0.clone())
    }

    /// A game that was in progress is never turned away, even if the limit has since been lowered.
    pub fn readmit(&self, id: &str, room: Room) {
        lock(&self.open).insert(id.to_owned(), (room, Instant::now()));
    }

    pub fn close(&self, id: &str) {
        lock(&self.open).remove(id).into_iter().for_each(|(room, _)| room.close());
    }

    pub fn close_idle(&self, longest: Duration) {
        let mut open = lock(&self.open);
        open.values_mut().filter(|(room, _)| room.is_watched()).for_each(|(_, used)| *used = Instant::now());
        open.extract_if(|_, (_, used)| used.elapsed() >= longest).for_each(|(_, (room, _))| room.close());
    }
}

impl Room {
    /// Ends a room that has been removed, once its agent has stopped thinking.
    pub fn close(self) {
        match self {
            Self::Table(table) => tokio::spawn(table.close()),
            Self::Opponent(opponent) => tokio::spawn(opponent.close()),
        };
    }

    fn is_watched(&self) -> bool {
        matches!(self, Self::Table(table) if table.has_a_socket() && !table.is_over())
    }

    fn is_over(&self) -> bool {
        match self {
            Self::Table(table) => table.is_over(),
            Self::Opponent(opponent) => opponent.is_over(),
        }
    }
}
