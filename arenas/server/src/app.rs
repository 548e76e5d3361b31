//! What all requests share.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parlour_host::Host;
use parlour_live::{Hosted, Lobby, Opponent, menu::Menu};
use tokio::sync::Semaphore;

use crate::{
    folder::{Folder, Ledger},
    keeper::{Keeper, Warn},
    opponent::OpponentRoom,
    options::{Limits, Options},
    origins::Origins,
    problem::Problem,
    rate::RateLimit,
    results::Results,
    rooms::{Room, Rooms},
    table::TableRoom,
    token::Token,
};

pub struct App {
    pub keeper: Arc<Keeper>,
    pub menu: Menu,
    pub limits: Limits,
    pub records_times: bool,
    pub origins: Origins,
    pub rate: RateLimit,
    pub rooms: Rooms,
    /// Fewer than the connections, so that sockets cannot crowd out requests.
    pub sockets: Arc<Semaphore>,
    pub ledger: Ledger,
    next_deal: AtomicU64,
}

impl App {
    pub fn new(options: &Options, mut host: Host, warn: Warn) -> Result<Self, String> {
        options.out.iter().for_each(|out| host.hide(out));
        let (origins, lobby) = (Origins::new(&options.origins, options.bind)?, Lobby::new(host));
        let menu = Menu::new(&lobby, &options.games, &options.agents).map_err(|error| error.0)?;
        menu.games().flat_map(|game| game.notices()).for_each(|notice| warn(notice));
        let (folder, ledger) = options.out.as_ref().map(|out| Folder::open(out, options.seed)).transpose()?.unzip();
        let (ledger, limits) = (ledger.unwrap_or_else(|| Ledger::new(options.seed)), options.limits);
        let results = folder.as_ref().map(|folder| Results::new(folder.stores(), limits, menu.games()));
        Ok(Self {
            keeper: Arc::new(Keeper::new(lobby, folder.zip(results), warn)),
            menu,
            limits,
            records_times: options.record_times,
            origins,
            rate: RateLimit::new(limits.max_rate),
            rooms: Rooms::new(limits.max_tables as usize),
            sockets: Arc::new(Semaphore::new(limits.most_sockets())),
            next_deal: ledger.first_deal().into(),
            ledger,
        })
    }

    /// Takes up the games that the last run left.
    pub fn restore(&self) {
        let (keeper, warn) = (&self.keeper, |warning: &str| self.keeper.warn(warning));
        let Some(folder) = keeper.folder() else { return };
        let readmit = |id: &str, room: Result<Room, String>| room.map(|room| self.rooms.readmit(id, room));
        let table = |id: &str, kept| readmit(id, TableRoom::restore(keeper, id, kept).map(Room::Table));
        let opponent = |id: &str, kept| readmit(id, OpponentRoom::restore(keeper, id, kept).map(Room::Opponent));
        folder.restore_each(TableRoom::SHELF, table, &warn);
        folder.restore_each(OpponentRoom::SHELF, opponent, &warn);
    }

    pub fn next_deal(&self) -> u64 {
        self.next_deal.fetch_add(1, Ordering::Relaxed)
    }

    /// The same request with the same key gets the same id, and so opens no second game.
    pub fn id_for(&self, key: Option<&Token>, request: &impl std::fmt::Debug) -> String {
        let derived = |key: &Token| self.ledger.secret.derive_from(format!("{} {request:?}", key.0).as_bytes());
        format!("{:032x}", key.map_or_else(parlour_arena::random_seed, derived).0)
    }

    /// Seats a new table, or finds the one that the same request opened.
    pub async fn open_table(&self, id: &str, hosted: Hosted) -> Result<Arc<TableRoom>, Problem> {
        let new = TableRoom::open(&self.keeper, id, hosted);
        let Room::Table(room) = self.rooms.admit(id, Room::Table(new.clone()))? else { return Err(Problem::gone()) };
        let is_new = Arc::ptr_eq(&room, &new);
        if is_new {
            new.start_agents();
        }
        room.change(|_| Ok(())).await.inspect_err(|_| self.withdraw(id, is_new))?;
        Ok(room)
    }

    /// Seats a new opponent, or finds the one that the same request made.
    pub async fn open_opponent(&self, id: &str, opponent: Opponent) -> Result<Arc<OpponentRoom>, Problem> {
        let new = OpponentRoom::open(&self.keeper, id, opponent);
        let Room::Opponent(room) = self.rooms.admit(id, Room::Opponent(new.clone()))? else {
            return Err(Problem::gone());
        };
        room.change(|_| Ok(())).await.inspect_err(|_| self.withdraw(id, Arc::ptr_eq(&room, &new)))?;
        Ok(room)
    }

    /// A repeated request that is refused must leave the game that the first one opened.
    fn withdraw(&self, id: &str, is_new: bool) {
        if is_new {
            self.rooms.close(id);
        }
    }

    pub fn sweep(&self) {
        self.rate.forget_settled(Instant::now());
        self.rooms.close_idle(Duration::from_secs(self.limits.max_idle.into()));
    }
}
