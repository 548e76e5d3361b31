//! Files in the shapes of public ones, each with what it truly holds.

use serde_json::Value;

use crate::{rate, rated};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/rate/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The number of games, then each agent with its wins, where a shared first place is a part of one.
pub fn wins(report: &Value) -> String {
    let wins = |agent: &Value| {
        let wins = agent["win_share"].as_f64().unwrap() * agent["games"].as_f64().unwrap();
        format!("{} {}", agent["name"].as_str().unwrap(), (wins * 100.0).round() / 100.0)
    };
    let mut agents: Vec<_> = report["agents"].as_array().unwrap().iter().map(wins).collect();
    agents.sort();
    format!("{}: {}", report["games"], agents.join(", "))
}

#[test]
fn each_file_gives_its_games_and_winners() {
    let (birds, teams) = ("3: crow 0.5, owl 2, wren 0.5", "3: Crows 0.5, Owls 2, Wrens 0.5");
    for (name, expected) in [
        ("club-log.csv", "2: ann 1, bob 0, cy 1, dee 0"),
        ("club-log-regulars.csv", "3: ann 1, bob 2"),
        ("position-and-rank.csv", "2: ann 2, bob 0, cy 0"),
        ("null-place.csv", "2: ann 2, bob 0, cy 0"),
        ("track-nc.csv", "2: ann 2, bob 0, cy 0"),
        ("battles.jsonl", birds),
        ("battles-onehot.csv", birds),
        ("games.pgn", birds),
        ("football-data.csv", teams),
        ("home-visitor.csv", teams),
        ("team-ft-team.csv", teams),
        ("unplayed-fixture.csv", teams),
        ("date-game.csv", "2: Ann 1, Bob 0, Cy 0, Di 1"),
        ("hash-game.csv", "2: Ann 2, Bob 0"),
        ("escape.csv", "2: plain 1, red 1"),
        ("three-seats.tsv", "2: ann 2, bob 0, cy 0, dee 0, eve 0"),
    ] {
        assert_eq!(wins(&rated(file(name))), expected, "{name}");
    }
}

#[test]
fn what_is_left_out_or_assumed_is_counted() {
    for (content, warning) in [
        (file("unplayed-fixture.csv"), "Games with no result are left out: 1, the first on line 5."),
        (file("null-place.csv"), "a player has no place, and is put last: 2, the first on line 2."),
        (b"winner,loser\na,b\n# b,a\n".to_vec(), "Rows that start with # are left out: 1, the first on line 3."),
        (b"game,agent,score\n1,a,1\n1,b,2\nTotal,,3\n".to_vec(), "Line 4 is taken for a row of totals"),
        (
            [&file("games.pgn")[..], b"[White \"a\"]\n[Black \"b\"]\n[Result \"*\"]\n"].concat(),
            "1, the first on line 25",
        ),
    ] {
        let warnings = rated(content)["warnings"].to_string();
        assert!(warnings.contains(warning), "{warnings}");
    }
    assert!(!rated(file("club-log-regulars.csv"))["warnings"].to_string().contains("copies"));
}

#[test]
fn no_control_code_is_printed() {
    for content in [file("escape.csv"), "winner,loser,\x1b[2J\n\u{9b}2Ja\x07,b,\n".into()] {
        for format in ["table", "csv", "json", "markdown"] {
            let run = rate(&content, &["--format", format]);
            assert_eq!(run.code, Some(0));
            assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'), "{format}");
        }
    }
}

#[test]
fn other_public_shapes_are_read() {
    for content in [
        "home_team,away_team,home_score,away_score,result\nx,y,3,10,-7\ny,x,20,3,17\nz,x,NA,NA,NA\n",
        "home,away,home_score,away_score,status\nx,y,0,1,played\ny,x,2,1,played\nx,z,0,0,Postponed\n",
        "Home Team Name,Home Team Goals,Away Team Goals,Away Team Name\nx,0,1,y\ny,4,2,x\n",
        "player1,player2,player3,winner\nx,y,,y\ny,,x,y\n",
        "winner,loser,comment\ny,x,None\ny,x,null\n",
        "date,game,player,score\n1,Café,x,1\n1,CAFE\u{301}.,y,2\n2,Café,x,1\n2,café,y,2\n",
        "game,player,score\na,x,1\na,y,2\nA,x,1\nA,y,2\n",
        r#"{"players": ["x", "y"], "scores": [1, 2.5],} {"players": ["y", "x"], "scores": [0, -1]}
           {"players": ["y", "z"], "scores": [NaN, NaN]}"#,
        "home,visitor,result\nx,y,A\ny,x,H\n",
        "Home,Score,Away\nx,0–1 (0–0),y\ny,2-1 aet,x\nx,-,BYE\n",
        "team1,team2,result,winner\nx,y,runs,y\nx,y,wickets,y\nx,z,no result,NA\n",
        "white_id,black_id,winner\nx,y,black\ny,x,white\n",
        "player1,player2,winner\nx,y,2\ny,x,1\n",
        "winner_name,loser_name,score\ny,x,6-4 6-4\ny,x,7-6(3) 6-1\nz,y,W/O\n",
        "match_id,team,result\n1,x,Loss\n1,y,Win\n2,x,0\n2,y,1\n",
        "year,round,driver,position\n2020,1,y,1\n2020,1,x,2\n2021,1,x,Ret\n2021,1,y,1\n",
        "game,player,position,points\n1,x,GK,1\n1,y,ST,2\n2,x,GK,0\n2,y,ST,5\n",
        "game,player,position,score\n1,x,2,72\n1,y,1,68\n2,x,2,75\n2,y,1,70\n",
        "timestamp,game,player,score\n10:00,1,x,1\n10:01,1,y,2\n10:05,2,x,1\n10:06,2,y,2\n",
        "game,agent,score\n1,x,1\n1,y,2\n2,x,1\n2,y,2\n3,y,\n3,z,\n",
        r#"{"name": "Cup", "matches": [{"team1": "x", "team2": "y", "score": {"ft": [0, 2]}},
            {"team1": "y", "team2": "x", "score": {"ft": [1, 0]}}, {"team1": "y", "team2": "z"}]}"#,
        "{\"Winner\": \"y\", \"Loser\": \"x\"}\n{\"loser\": \"x\", \"winner\": \"y\"}\n",
    ] {
        assert_eq!(wins(&rated(content)), "2: x 0, y 2", "{content}");
    }
    assert_eq!(wins(&rated("home,away,winner,home_score,away_score\nx,y,y,1,1\nx,y,,2,2\n")), "2: x 0.5, y 1.5");
    let both_sides = "player,opponent,result\nx,y,W\ny,x,L\nx,z,W\nz,x,L\ny,z,D\nz,y,D\n";
    assert_eq!(wins(&rated(both_sides)), "3: x 2, y 0.5, z 0.5");
    // The year is the runners' class here: only one of them has the winner.
    let classes = "race,name,year,place\n1,a,9,1\n1,b,9,4\n1,c,10,2\n1,d,10,5\n1,e,11,3\n1,f,11,6\n";
    assert_eq!(rated(classes)["games"], 1);
}
