//! Collects the players of a file's games, within the limits, and turns the games into evidence.

use foldhash::HashMap;
use parlour_tables::{Error, Result, twins};

use super::{Results, number::Readings};
use crate::{Evidence, Placing};

const MAX_AGENTS: usize = 1_000;
const MAX_NAME_CHARS: usize = 200;
const MAX_PLACINGS: usize = 10_000_000;
pub const MAX_SEATS: usize = 64;

/// Where a player sat.
#[derive(Clone, Copy)]
pub struct Chair {
    pub line: u32,
    pub game: u32,
    pub deal: Option<u32>,
    pub seat: u32,
}

/// One player's number in one game. These are ranked at the end: a game's rows need not be adjacent.
struct Entry {
    chair: Chair,
    agent: u32,
    value: [f64; 2],
}

#[derive(Default)]
pub struct Games {
    /// Whether the file says who had which seat.
    pub seats_known: bool,
    /// Whether a player without a value came last, as one without a place did.
    pub missing_is_last: bool,
    /// Whether a name that is twice in a game may be a sign of two games.
    pub doubts_copies: bool,
    /// Whether each game may be listed from both sides.
    pub may_be_mirrored: bool,
    /// Whether `1.234` may be more than a thousand.
    pub doubts_points: bool,
    pub deals: Labels,
    agents: Labels,
    entries: Vec<Entry>,
    /// Whether some number cannot be read with a decimal point, and with a decimal comma.
    is_ruled_out: [bool; 2],
    /// Each kind of doubtful game, with how many there are and the first line.
    doubts: Vec<(&'static str, usize, u32)>,
}

pub const UNPLAYED: &str = "Games with no result are left out";

impl Games {
    pub fn add(&mut self, chair: Chair, name: &str, readings: Readings) -> Result<(), String> {
        self.is_ruled_out = [0, 1].map(|mark| self.is_ruled_out[mark] || readings[mark].is_none());
        let agent = self.agents.0.get(name).copied().map_or_else(|| self.new_agent(name), Ok)?;
        self.entries.push(Entry { chair, agent, value: readings.map(Option::unwrap_or_default) });
        match self.entries.len() {
            _ if self.is_ruled_out == [true; 2] => Err("a number has another decimal mark than those above it".into()),
            ..=MAX_PLACINGS => Ok(()),
            _ => Err(format!("the games have more players in all than the limit of {MAX_PLACINGS}")),
        }
    }

    /// Names that look the same are one agent.
    fn new_agent(&mut self, name: &str) -> Result<u32, String> {
        let name = parlour_tables::name(name);
        match self.agents.number(&name) as usize {
            _ if name.is_empty() => Err("a name is missing".into()),
            _ if name.chars().count() > MAX_NAME_CHARS => {
                Err(format!("a name is longer than the limit of {MAX_NAME_CHARS} characters"))
            }
            MAX_AGENTS.. => Err(format!("there are more agents than the limit of {MAX_AGENTS}")),
            agent => Ok(agent as u32),
        }
    }

    pub fn doubt(&mut self, kind: &'static str, line: u32) {
        match self.doubts.iter_mut().find(|(known, ..)| *known == kind) {
            Some((_, count, first)) => (*count, *first) = (*count + 1, line.min(*first)),
            None => self.doubts.push((kind, 1, line)),
        }
    }

    /// The placings of a game, or none if it is left out.
    fn ranked(&mut self, game: &mut [Entry]) -> Result<Vec<Placing>> {
        let line = game.iter().map(|entry| entry.chair.line).min().unwrap_or_default();
        let refused = |cause: &str| Err(Error::at(line as usize, cause));
        match game.iter().filter(|entry| entry.value[0].is_nan()).count() {
            _ if game.len() > MAX_SEATS => {
                return refused(&format!("the game has more players than the limit of {MAX_SEATS}"));
            }
            missing if missing == game.len() || game.len() == 1 => {
                self.doubt(if missing > 0 { UNPLAYED } else { "Games of one player are left out" }, line);
                return Ok(Vec::new());
            }
            0 => {}
            _ if self.missing_is_last => self.doubt("Games in which a player has no place, and is put last", line),
            _ => return refused("a place or score is missing from this game"),
        }
        game.iter_mut().filter(|entry| entry.value[0].is_nan()).for_each(|entry| entry.value = [f64::INFINITY; 2]);
        // A seat's place is the number of seats that did better.
        let ranked = |mark: usize| {
            let place = |entry: &Entry| game.iter().filter(|other| other.value[mark] < entry.value[mark]).count() as u8;
            game.iter().map(|entry| Placing { agent: entry.agent, place: place(entry) }).collect::<Vec<_>>()
        };
        let seats = ranked(usize::from(self.is_ruled_out[0]));
        if self.doubts_points && self.is_ruled_out == [false; 2] && seats != ranked(1) {
            return refused(
                "the order depends on whether 1,234 and 1.234 are thousands or fractions; write the numbers without \
                 thousands separators, or with other than three decimals",
            );
        }
        if self.seats_known && game.array_windows().any(|[a, b]| a.chair.seat == b.chair.seat) {
            return refused("two players of this game have the same seat");
        }
        if self.doubts_copies && (1..game.len()).any(|at| game[..at].iter().any(|entry| entry.agent == game[at].agent))
        {
            self.doubt(
                "Games that list an agent twice are read as having copies of it, unless --columns parts them",
                line,
            );
        }
        Ok(seats)
    }

    pub fn finish(mut self, read_as: String, mut warnings: Vec<String>) -> Result<Results> {
        let (mut entries, mut games) = (std::mem::take(&mut self.entries), Vec::new());
        entries.sort_by_key(|entry| (entry.chair.game, entry.chair.seat));
        for game in entries.chunk_by_mut(|a, b| a.chair.game == b.chair.game) {
            games.extend(Some((game[0].chair.deal, self.ranked(game)?)).filter(|(_, seats)| !seats.is_empty()));
        }
        drop(entries);
        if self.may_be_mirrored && is_mirrored(&games) {
            games.retain(|(_, seats)| seats[0].agent < seats[1].agent);
            warnings.push("Every game is listed from both sides, and is counted once.".into());
            self.seats_known = false;
        }
        let counted = |(kind, count, first): &(_, _, _)| format!("{kind}: {count}, the first on line {first}.");
        warnings.extend(self.doubts.iter().map(counted));
        if games.is_empty() {
            return Err(Error::new(format!("it holds no games of two or more players. {}", warnings.join(" ")).trim()));
        }
        let (names, agents) = self.agents.sorted(games.iter().flat_map(|(_, seats)| seats).map(|seat| seat.agent));
        let (deals, deal_numbers) = self.deals.sorted(games.iter().filter_map(|(deal, _)| *deal));
        warnings.extend(twins(names.iter()).map(|twins| format!("{twins}, and are rated as two agents.")));

        let (mut evidence, mut own_deals) = (Evidence::new(names.len()), Vec::new());
        let independent_games = games.iter().filter(|(deal, _)| deal.is_some()).count() == deals.len();
        for (deal, mut seats) in games {
            seats.iter_mut().for_each(|seat| seat.agent = agents[seat.agent as usize]);
            if !self.seats_known {
                seats.sort_unstable_by_key(|seat| (seat.place, seat.agent));
            }
            match deal {
                Some(deal) => evidence.add(deal_numbers[deal as usize].into(), &seats),
                None => own_deals.push((fingerprint(&seats), seats)),
            }
        }
        shuffle_by_content(&mut own_deals);
        (deals.len() as u64..).zip(own_deals).for_each(|(deal, (_, seats))| evidence.add(deal, &seats));
        let seats_known = self.seats_known;
        Ok(Results { names, evidence, independent_games, seats_known, read_as, encoding_note: None, warnings })
    }
}

/// Whether each game of two has its twin, with the seats changed over. Among a few, that may be chance.
fn is_mirrored(games: &[(Option<u32>, Vec<Placing>)]) -> bool {
    let sorted = |first: usize| {
        let mut prints: Vec<_> =
            games.iter().map(|(_, seats)| fingerprint(&[seats[first], seats[1 - first]])).collect();
        prints.sort_unstable();
        prints
    };
    games.len() > 4 && sorted(0) == sorted(1)
}

/// Numbers labels as they come.
#[derive(Default)]
pub struct Labels(HashMap<String, u32>);

impl Labels {
    pub fn number(&mut self, label: &str) -> u32 {
        let next = self.0.len() as u32;
        self.0.get(label).copied().unwrap_or_else(|| *self.0.entry(label.to_owned()).or_insert(next))
    }

    /// The labels of the `used` numbers in order, and the position there of each number.
    fn sorted(self, used: impl Iterator<Item = u32>) -> (Vec<String>, Vec<u32>) {
        let mut positions = vec![0; self.0.len()];
        used.for_each(|number| positions[number as usize] = 1);
        let mut labels: Vec<_> = self.0.into_iter().filter(|(_, number)| positions[*number as usize] == 1).collect();
        labels.sort_unstable();
        (0..).zip(&labels).for_each(|(position, (_, number))| positions[*number as usize] = position);
        (labels.into_iter().map(|(label, _)| label).collect(), positions)
    }
}

/// Puts games in an order that is as good as random, yet depends only on which games there are.
fn shuffle_by_content<T>(games: &mut [(u64, T)]) {
    games.sort_unstable_by_key(|game| game.0);
    (0..).zip(games.iter_mut()).for_each(|(position, game)| game.0 = mix(game.0 ^ position));
    games.sort_unstable_by_key(|game| game.0);
}

fn fingerprint(seats: &[Placing]) -> u64 {
    seats.iter().fold(0, |hash, seat| mix(hash ^ (u64::from(seat.agent) << 8 | u64::from(seat.place))))
}

/// One step of SplitMix64, which is the same on every machine.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
