//! Live play through JSON text, as a binding drives it. The npm package is compared with this, for its games and its
//! speed: `bindings/javascript/test/native.mjs` describes the jobs, and plays them in the same way.

use std::io;

use anyhow::Result;
use cpu_time::ProcessTime;
use parlour_live::{Hosted, Lobby, from_json};
use serde_json::{Value, json};

/// Does each job of the list on standard input.
pub fn measure() -> Result<Value> {
    let lobby = Lobby::new(parlour_agents::built_in_host(Default::default())?);
    serde_json::from_reader::<_, Vec<Value>>(io::stdin().lock())?.iter().map(|job| run(&lobby, job)).collect()
}

fn run(lobby: &Lobby, job: &Value) -> Result<Value> {
    if let Some(saved) = job["opponent"].as_str() {
        let mut opponent = lobby.restore_opponent(saved)?;
        opponent.act()?;
        return Ok(json!({"saved": opponent.save()}));
    }
    let (mut last, mut turns, start) = (None, 0, ProcessTime::now());
    for deal in 0..job["games"].as_u64().unwrap_or(1) {
        let mut table = match job["saved"].as_str() {
            Some(saved) => lobby.restore_table(saved)?,
            None => {
                let mut setup = job["setup"].clone();
                setup["deal"] = deal.into();
                lobby.table(from_json(&setup.to_string())?)?
            }
        };
        turns += play(&mut table, job["moves"].as_u64().unwrap_or(u64::MAX))?;
        last = Some(table);
    }
    Ok(json!({"cpu_seconds": start.elapsed().as_secs_f64(), "turns": turns, "saved": last.map(|table| table.save())}))
}

/// Plays until the game is over or a client has made so many `moves`, and gives the turn that was reached.
fn play(table: &mut Hosted, moves: u64) -> Result<u64> {
    let mut seen = 0;
    for _ in 0..moves {
        table.advance()?;
        let Some(seat) = table.to_act() else { break };
        let view: Value = serde_json::from_str(&serde_json::to_string(&table.view(seat, seen)?)?)?;
        let (legal, turn) = (view["legal"].as_array().map_or(&[][..], Vec::as_slice), table.moves().len());
        table.act(seat, &from_json(&legal[turn % legal.len()].to_string())?, None)?;
        seen = view["next"].as_u64().unwrap_or_default() as usize;
    }
    Ok(table.public_view(usize::MAX)?.turn as u64)
}
