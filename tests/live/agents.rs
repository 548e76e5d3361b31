//! An agent that is slow, down or broken troubles its own table alone, and so does a broken game.

use std::sync::{
    Arc, Mutex, RwLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use parlour_sdk::{
    Action, Agent, Agents, Description, Failure, Legal, Note, Param, Seat, Setup, SpecError, Stream,
    leduc::{Bet, Event, Leduc},
};
use parlour_server::{Limits, Options, Server};
use serde_json::json;

use crate::{
    client::{Client, Served},
    disk::stores,
};

static GATE: RwLock<()> = RwLock::new(());
static THINKING: AtomicUsize = AtomicUsize::new(0);
static IS_DOWN: AtomicBool = AtomicBool::new(true);

/// Calls, unless it is in trouble. It faults if it has not heard the deal exactly once.
struct Troubled(String);

impl Agent for Troubled {
    type Rules = Leduc;
    type Mind = usize;

    fn describe() -> Description {
        Description::new("troubled", "for tests").param(Param::word("by", &["slowness", "outage", "fault"], "what"))
    }

    fn new(setup: Setup<Leduc>) -> Result<Self, SpecError> {
        setup.params.get("by").map(Self)
    }

    fn begin(&self, _: Seat, _: Stream) -> usize {
        0
    }

    fn observe(&self, deals: &mut usize, event: Event) {
        *deals += usize::from(matches!(event, Event::Dealt { .. }));
    }

    fn act(&self, deals: &mut usize, _: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
        match self.0.as_str() {
            "outage" if IS_DOWN.load(Ordering::SeqCst) => return Err(Failure::Unavailable("private words".into())),
            trouble if trouble == "fault" || *deals != 1 => return Err(Failure::Fault("private words".into())),
            "slowness" => {
                THINKING.fetch_add(1, Ordering::SeqCst);
                drop(GATE.read());
            }
            _ => {}
        }
        Ok(Action::new(Bet::Call as u32))
    }
}

/// A server that lasts as long as the tests, and what it tells its operator.
fn serve() -> (Client, Arc<Mutex<String>>) {
    let mut host = parlour_agents::built_in_host(Default::default()).unwrap();
    host.add_built_in(Agents::default().with::<Troubled>().into_plugin()).unwrap();
    let agents = ["troubled", "random"].map(|spec| spec.parse().unwrap()).into();
    let limits = Limits { max_rate: 100_000, ..Options::default().limits };
    let log = Arc::new(Mutex::new(String::new()));
    let warnings = log.clone();
    let warn = move |warning: &str| warnings.lock().unwrap().push_str(warning);
    let server = Server::bind(Options { port: 0, agents, limits, ..Options::default() }, host, warn).unwrap();
    let client = Client(server.address().to_string());
    std::thread::spawn(|| server.run_until(std::future::pending()));
    (client, log)
}

#[test]
fn slow_agents_hold_up_only_their_own_tables() {
    let (client, _) = serve();
    let gate = GATE.write().unwrap();
    let held: Vec<_> = (0..40).map(|_| client.table("leduc", &["troubled", "-"]).remove(0)).collect();
    while THINKING.load(Ordering::SeqCst) < held.len() {
        assert_eq!(client.get(&held[0], "").ok()["to_act"], 0);
    }
    assert_eq!(client.play_out(&client.table("leduc", &["random", "-"])[0])["outcome"]["ending"], "finished");
    assert_eq!(client.socket(&held[0], "").unwrap().hear()["turn"], 0);
    drop(gate);
    assert!(held.iter().all(|pass| client.settled(pass)["turn"] == 1));
}

#[test]
fn a_game_waits_out_an_outage_and_the_agent_catches_up() {
    let (client, log) = serve();
    let pass = client.table("leduc", &["troubled:by=outage", "-"]).remove(0);
    let mut socket = client.socket(&pass, "").unwrap();
    let stalled = std::iter::repeat_with(|| socket.hear()).find(|view| view["stalled"] == true).unwrap();
    assert!(!stalled.to_string().contains("private") && log.lock().unwrap().contains("private words"));
    IS_DOWN.store(false, Ordering::SeqCst);
    let view = client.play_out(&pass);
    assert_eq!((&view["outcome"]["ending"], &view["stalled"]), (&json!("finished"), &json!(false)));
}

#[test]
fn a_fault_forfeits_and_only_the_operator_hears_why() {
    let (client, log) = serve();
    let view = client.settled(&client.table("leduc", &["troubled:by=fault", "-"])[0]);
    assert_eq!(view["outcome"], json!({"ending": "forfeited", "scores": [-1, 0], "winners": [], "forfeited_by": 0}));
    let opponent = client.opponent(json!({"game": "leduc", "agent": "troubled:by=fault", "seat": 0}));
    client.post(&opponent, "/events", json!({"events": [{"type": "dealt", "seat": 0, "card": 0}]})).ok();
    let refusal = client.post(&opponent, "/action", json!({}));
    refusal.assert_refused(502, "the agent failed");
    assert!(!(view.to_string() + &refusal.body).contains("private"));
    assert_eq!(log.lock().unwrap().matches("private words").count(), 2);
}

#[test]
fn a_game_that_breaks_ends_its_own_table_and_is_not_stored() {
    let out = tempfile::tempdir().unwrap();
    let (plugin, game) = (out.path().join("game.py"), include_str!("../../plugins/examples/python/game.py"));
    std::fs::write(&plugin, game.replace("self.doubted = True", "raise KeyError('private words')")).unwrap();
    let server = Served::new(&["--plugin", plugin.to_str().unwrap(), "--out", out.path().to_str().unwrap()]);
    let answer = |action: &str| {
        let pass = server.table("mine", &["random", "-"]).remove(0);
        let turn = server.settled(&pass)["turn"].clone();
        (server.post(&pass, "/actions", json!({"turn": turn, "action": action})), pass)
    };
    let (refusal, broken) = answer("doubt");
    assert_eq!((refusal.status, &refusal.json()["error"]["kind"]), (500, &json!("broken_game")));
    assert!(!refusal.body.contains("private"));
    server.get(&broken, "").assert_refused(500, "the game's own code failed");
    assert_eq!(answer("believe").0.ok()["outcome"]["ending"], "finished");
    assert_eq!(stores(out.path()).iter().map(|&(_, games)| games).collect::<Vec<_>>(), [1]);
}
