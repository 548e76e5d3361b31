//! Tells from a table's header in which ways it could hold its games.

use parlour_tables::{Heading, Named, Reader, Roles, is_number, quoted, simplified};

use super::games::MAX_SEATS;

pub const ROLES: Roles = "game agent/player place/rank score penalty result winner loser draw a b ranking seat deal";

const AGENT: &str = "agent player entrant model bot engine driver name team club athlete competitor fighter user";
/// All of these that are present name a game together, as a round and a table do.
const GAME: &str = "game match race heat round table event season tournament";
/// These name a game too, where the rows show that they part games of one name.
const OCCASION: &str = "date gamedate playdate dateplayed day week month year session play episode track circuit \
                        grandprix course map stage datetime timestamp playedat";
/// The last four may as well be a standing or a seat, so the rows must bear them out.
const PLACE: &str = "place placing placement finish finishposition finishingposition ranking rank position pos";
const SCORE: &str = "score points pts goals goal reward payoff vp runs finalscore final total";
const RESULT: &str = "result outcome winner ftr res won win";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth";
const SIDES: [&str; 9] = [
    "a b c d e f g h",
    "white black",
    "home away",
    "home visitor",
    "home visiting",
    "left middle right",
    "left center right",
    "left right",
    "red blue",
];
/// The goals of the home side and the other, as football's files abbreviate them.
const GOALS: [&str; 3] = ["fthg ftag", "hg ag", "hgoal vgoal"];

/// What a column of values means.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Place,
    Score,
    Penalty,
    /// A win, a draw or a loss.
    Won,
}

const MEASURES: [(Measure, &str, &str); 4] = [
    (Measure::Place, "place", PLACE),
    (Measure::Score, "score", SCORE),
    (Measure::Penalty, "penalty", "penalties"),
    (Measure::Won, "result", "result outcome won win winner iswinner"),
];

/// What says who did better. The numbers are columns.
#[derive(Clone, PartialEq)]
pub enum Order {
    /// A value for each seat, or for the one player. Beside one list of players, it is a list too.
    Values(Measure, Vec<usize>),
    /// A value for each player, under the name that its column has.
    Headed(Measure, Vec<usize>, Vec<String>),
    /// How it went, and whether that names the winner, as it must with more than two sides.
    Result(usize, bool),
    /// The agents' columns are the places, unless this one marks a draw.
    Columns(Option<usize>),
    /// The agents' column is a list of places.
    List,
}

/// One way in which the rows could hold games.
#[derive(Clone)]
pub struct Layout {
    /// The columns that name the game, if a row is one player. Otherwise a row is a game.
    pub game: Vec<usize>,
    /// A column for each seat, or the parts of one player's name.
    pub agents: Vec<usize>,
    pub order: Order,
}

pub struct Plan {
    /// Those that can read the first rows, the likeliest first.
    pub layouts: Vec<Layout>,
    /// The header's names, simplified.
    pub names: Vec<String>,
    pub deal: Vec<usize>,
    pub seat: Option<usize>,
    pub occasions: Vec<usize>,
    /// The columns that may say that a game was called off.
    pub statuses: Vec<usize>,
}

pub struct Finder;

impl Reader for Finder {
    type Plan = Plan;

    fn plan(&self, heading: &Heading) -> Result<(usize, Plan), String> {
        let header = Header { names: heading.free_names(), named: &heading.named };
        let names: Vec<_> = heading.names.iter().map(|name| simplified(name)).collect();
        let mut layouts = header.layouts(heading);
        // Every column that the user names must be put to use.
        let is_used = |layout: &Layout| {
            let mut named = heading.named.found.iter().filter(|(role, _)| !["seat", "deal"].contains(role));
            named.all(|(_, column)| layout.columns().contains(column))
        };
        layouts.retain(is_used);
        let read = |layout: &Layout| {
            let rows = heading.below().iter().filter_map(|row| layout.seats(row, &names).ok());
            let has_values = rows.clone().flatten().any(|(_, value)| !value[0].is_some_and(f64::is_nan));
            if has_values { rows.count() } else { 0 }
        };
        let most = layouts.iter().map(read).max().ok_or("no players with their results")?;
        layouts.retain(|layout| read(layout) * 5 >= most * 4);
        let columns = layouts[0].columns();
        let has_twin = |at: &&usize| header.names.iter().filter(|name| Some(*name) == names.get(**at)).count() > 1;
        if let Some(&at) = columns.iter().find(has_twin) {
            return Err(format!("two columns are called {}", quoted(&heading.names[at])));
        }
        let role = |role| heading.named.get(role).unwrap_or_else(|| header.labels(role).take(1).collect());
        let occasions = header.labels(OCCASION).filter(|_| heading.named.get("game").is_none()).collect();
        let statuses = header.all("status score comment").collect();
        Ok((columns.len(), Plan { layouts, deal: role("deal"), seat: role("seat").pop(), occasions, statuses, names }))
    }

    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        let (numbers, words): (Vec<_>, Vec<_>) = (0..heading.width).partition(|&at| heading.is_mostly(at, is_number));
        let meets = |a: usize, b: usize| a < b && heading.values(a).any(|name| heading.values(b).any(|it| it == name));
        let sides = words.iter().find_map(|&a| Some(vec![a, *words.iter().find(|&&b| meets(a, b))?]));
        let after = |column: usize| numbers.iter().copied().filter(move |&at| at > column);
        match (sides, words.iter().find(|&&at| at > 0)) {
            (Some(sides), _) if after(sides[0]).count() > 1 => {
                vec![("agent", sides.clone()), ("score", after(sides[0]).take(2).collect())]
            }
            (Some(sides), _) if heading.width > sides[1] + 1 => vec![("result", vec![sides[1] + 1]), ("agent", sides)],
            (None, None) if numbers.len() > 1 && heading.at.is_some() => {
                vec![("score", numbers.into_iter().filter(|&at| at > 0).collect())]
            }
            (None, Some(&agent)) if heading.width > 2 => {
                let score = after(agent).next().unwrap_or(heading.width - 1);
                vec![("game", vec![0]), ("agent", vec![agent]), ("score", vec![score])]
            }
            (sides, _) => ["winner", "loser"]
                .into_iter()
                .zip(sides.unwrap_or(vec![0, 1]))
                .map(|(role, at)| (role, vec![at]))
                .collect(),
        }
    }
}

/// The simplified names that the user has given no role, and the roles.
struct Header<'a> {
    names: Vec<String>,
    named: &'a Named,
}

impl Header<'_> {
    fn layouts(&self, heading: &Heading) -> Vec<Layout> {
        let is_list = |at: &usize| heading.values(*at).any(|cell| cell.starts_with('['));
        let ranking = self.named.get("ranking").or_else(|| Some(vec![self.all("ranking").find(is_list)?]));
        let by_list = ranking.map(|agents| Layout { game: vec![], agents, order: Order::List });
        let listing = |role, words| self.named.get(role).into_iter().flatten().chain(self.all(words)).find(is_list);
        let in_lists = [(Measure::Place, "place", "places ranks"), (Measure::Score, "score", "scores points rewards")];
        let by_lists = in_lists.into_iter().filter_map(|(measure, role, words)| {
            let (agents, values) = (listing("agent", "agents players models teams")?, listing(role, words)?);
            Some(Layout { game: vec![], agents: vec![agents], order: Order::Values(measure, vec![values]) })
        });
        let by_player = self.by_player(heading);
        // Beside a column of names, numbered columns are something else, such as the scores of rounds.
        let by_place = self.by_place().filter(|_| by_player.is_empty() || self.named.get("winner").is_some());
        let by_heading = MEASURES.iter().find_map(|&(measure, role, _)| {
            let values = self.named.get(role).filter(|values| values.len() > 1)?;
            let players = values.iter().map(|&at| heading.names.get(at).cloned()).collect::<Option<_>>()?;
            Some(Layout { game: vec![], agents: vec![], order: Order::Headed(measure, values, players) })
        });
        by_list
            .into_iter()
            .chain(by_lists)
            .chain(self.by_seat())
            .chain(by_place)
            .chain(by_player)
            .chain(by_heading)
            .collect()
    }

    fn by_seat(&self) -> Vec<Layout> {
        let numbered = |first: usize| (first..=first + MAX_SEATS).map(|seat| seat.to_string()).collect::<Vec<_>>();
        let sides = SIDES.map(|sides| sides.split(' ').map(String::from).collect()).into_iter();
        let sides: Vec<Vec<String>> = sides.chain([numbered(0), numbered(1)]).collect();
        let guessed = |sides: &Vec<String>| {
            let agents = self.series(&format!("{AGENT}  p seat"), sides)?;
            (agents.len() == sides.len() || sides.len() > 3).then(|| (agents, sides.clone()))
        };
        let pair = self.named.get("a").zip(self.named.get("b")).map(|(a, b)| [a, b].concat());
        let named = pair.or(self.named.get("agent").filter(|agents| agents.len() > 1)).map(|agents| (agents, vec![]));
        let opposed = self.named.get("agent").into_iter().flatten().chain(self.all(AGENT)).zip(self.all("opponent"));
        let opposed = opposed.map(|(agent, opponent)| (vec![agent, opponent], vec![]));
        let mut layouts = Vec::new();
        for (agents, sides) in named.into_iter().chain(sides.iter().filter_map(guessed)).chain(opposed) {
            let stated = |words| self.all(words).map(|at| Order::Result(at, self.names[at] == "winner"));
            let told = ["result", "winner"].map(|role| Some(Order::Result(self.named.get(role)?[0], role == "winner")));
            // A value may be named after its side's own column: `team1_score`, `winner_model_a`.
            let stem = |at: &usize| Some(self.names.get(*at)?.trim_end_matches("name").trim_end_matches("id").into());
            let stems: Vec<String> = agents.iter().filter_map(stem).filter(|stem: &String| !stem.is_empty()).collect();
            let measured = MEASURES.map(|(measure, role, words)| {
                let goals = || GOALS.iter().map(|pair| self.all(pair).collect()).find(|at: &Vec<_>| at.len() == 2);
                let goals =
                    || goals().filter(|_| measure == Measure::Score && sides.first().is_some_and(|it| it == "home"));
                let values =
                    self.named.get(role).or(self.series(words, &sides)).or(self.series(words, &stems)).or_else(goals);
                values.filter(|values| values.len() == agents.len()).map(|values| Order::Values(measure, values))
            });
            // A stated result overrules the scores, as after a shoot-out.
            let orders = told.into_iter().flatten().chain(stated(RESULT)).chain(measured.into_iter().flatten());
            let orders = orders.chain(stated("score scorea ft scoreft fulltime"));
            let fits = |order: &Order| agents.len() == 2 || matches!(order, Order::Values(..) | Order::Result(_, true));
            layouts.extend(orders.filter(fits).map(|order| Layout { game: vec![], agents: agents.clone(), order }));
        }
        layouts
    }

    fn by_place(&self) -> Option<Layout> {
        let side = |role, words| self.named.get(role).or_else(|| Some(vec![self.labels(words).next()?]));
        let pair = side("winner", "winner winningteam wteam").zip(side("loser", "loser losingteam lteam"));
        let spelled = |place: usize| {
            let spellings = ["st", "nd", "rd", "th"].map(|suffix| format!("{place}{suffix}"));
            let mut spellings = spellings.iter().map(String::as_str).chain(ORDINALS.split(' ').nth(place - 1));
            // A bare number is no name for a column: a row of data would pass for the header.
            let numbered = self.joined(PLACE, &place.to_string());
            numbered.or_else(|| spellings.find_map(|spelling| self.joined(&format!("{PLACE} "), spelling)))
        };
        let agents = pair.map_or_else(|| (1..=MAX_SEATS + 1).map_while(spelled).collect(), |(a, b)| [a, b].concat());
        let draw = side("draw", "draw tie drawn tied isdraw istie").map(|columns| columns[0]);
        (agents.len() > 1).then_some(Layout { game: vec![], agents, order: Order::Columns(draw) })
    }

    fn by_player(&self, heading: &Heading) -> Vec<Layout> {
        let repeats = |at: &usize| heading.values(*at).skip(1).any(|it| Some(it) == heading.values(*at).next());
        let others = self.all("id").filter(repeats).chain(self.all("deal dealid")).chain(self.labels(OCCASION));
        let all = Some(self.labels(GAME).collect()).filter(|game: &Vec<_>| !game.is_empty());
        let game = self.named.get("game").or(all).or_else(|| Some(vec![others.chain(self.all("id")).next()?]));
        let agents = self.named.get("agent").or_else(|| Some(vec![self.labels(AGENT).next()?]));
        let Some((game, agents)) = game.zip(agents) else { return Vec::new() };
        let orders = MEASURES.iter().flat_map(|&(measure, role, words)| {
            let columns = self.named.get(role).into_iter().chain(self.all(words).map(|at| vec![at]));
            columns.filter(|columns| columns.len() == 1).map(move |columns| Order::Values(measure, columns))
        });
        orders.map(|order| Layout { game: game.clone(), agents: agents.clone(), order }).collect()
    }

    /// A column for each of at least two sides, such as `player1` and `player2`.
    fn series(&self, words: &str, sides: &[String]) -> Option<Vec<usize>> {
        let columns: Vec<_> = sides.iter().map_while(|side| self.joined(words, side)).collect();
        (columns.len() > 1).then_some(columns)
    }

    /// The column named by one of the words and the side, in either order. An empty word lets the side stand alone.
    fn joined(&self, words: &str, side: &str) -> Option<usize> {
        let named = |word| self.labels(&format!("{word}{side} {side}{word}")).next();
        self.names.iter().any(|name| name.contains(side)).then(|| words.split(' ').find_map(named)).flatten()
    }

    /// For each word, the columns such as `game`, `game name` and `game_id`.
    fn labels(&self, words: &str) -> impl Iterator<Item = usize> {
        let spellings =
            words.split_whitespace().flat_map(|word| ["", "name", "id", "no", "number"].map(|end| (word, end)));
        spellings.filter_map(|(word, end)| self.names.iter().position(|name| name.strip_prefix(word) == Some(end)))
    }

    fn all(&self, words: &str) -> impl Iterator<Item = usize> {
        words.split(' ').filter_map(|word| self.one(word))
    }

    fn one(&self, word: &str) -> Option<usize> {
        self.names.iter().position(|name| name == word)
    }
}

impl Layout {
    /// The columns that say who did better.
    pub fn judges(&self) -> &[usize] {
        match &self.order {
            Order::Values(_, columns) | Order::Headed(_, columns, _) => columns,
            Order::Result(column, _) => std::slice::from_ref(column),
            Order::Columns(draw) => draw.as_slice(),
            Order::List => &[],
        }
    }

    /// The columns that are read.
    pub fn columns(&self) -> Vec<usize> {
        [&self.game, &self.agents, self.judges()].concat()
    }

    pub fn description(&self) -> String {
        let row = if self.game.is_empty() { "a row a game" } else { "a row a player" };
        match self.order {
            Order::Values(Measure::Score | Measure::Won, _) | Order::Headed(Measure::Score | Measure::Won, ..) => {
                format!("{row}, highest first")
            }
            Order::Values(..) | Order::Headed(..) => format!("{row}, lowest first"),
            Order::Result(..) => "the sides and a result".into(),
            Order::Columns(_) => "a column a place".into(),
            Order::List => "a ranking a game".into(),
        }
    }
}
