use parlour_engine::Seed;
use serde_json::json;

use crate::{Folder, column};

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < tolerance), "{found:?}");
}

/// The expected values are those of R's ltm, for the data of Bock and Lieberman (1970).
#[test]
fn it_reproduces_the_lsat_fit() {
    // How many of the 1,000 examinees gave each pattern of right answers, from 00000 to 11111.
    let counts = [
        3, 6, 2, 11, 1, 1, 3, 4, 1, 8, 0, 16, 0, 3, 2, 15, 10, 29, 14, 81, 3, 28, 15, 80, 16, 56, 21, 173, 11, 61, 28,
        298,
    ];
    let mut table = "a,b,c,d,e,count\n".to_owned();
    for (pattern, count) in counts.iter().enumerate() {
        table +=
            &format!("{}{count}\n", (0..5).rev().map(|bit| format!("{},", pattern >> bit & 1)).collect::<String>());
    }
    let fit = Folder::with(&[("lsat6.csv", table.as_bytes())]).json("bank calibrate lsat6.csv");
    assert_near(&column(&fit["questions"], "discrimination"), &[0.8254, 0.7229, 0.8905, 0.6886, 0.6575], 0.01);
    assert_near(&column(&fit["questions"], "difficulty"), &[-3.3597, -1.3696, -0.2799, -1.8659, -3.1236], 0.01);
    assert_near(&[fit["log_likelihood"].as_f64().unwrap()], &[-2466.653], 0.01);
}

/// Expected counts in place of a sample, so that the fit must return the very curves that made them.
#[test]
fn it_recovers_known_curves_when_guessing_is_allowed_for() {
    let (slopes, difficulties) = ([0.8, 1.5, 1.0, 2.0, 1.2], [-1.5, -0.5, 0.0, 0.5, 1.5]);
    let mut table = "a,b,c,d,e,count\n".to_owned();
    for pattern in 0..32 {
        let density = |ability: f64| {
            let chance = |item: usize| {
                let right = 0.25 + 0.75 / (1.0 + f64::exp(slopes[item] * (difficulties[item] - ability)));
                if pattern >> item & 1 == 1 { right } else { 1.0 - right }
            };
            (0..5).map(chance).product::<f64>() * (-ability * ability / 2.0).exp()
        };
        let count = 1e4 * (-700..700).map(|step| density(f64::from(step) / 100.0)).sum::<f64>();
        table += &format!("{}{count:.0}\n", (0..5).map(|item| format!("{},", pattern >> item & 1)).collect::<String>());
    }
    let folder = Folder::with(&[("table", table.as_bytes())]);
    let fit = folder.json("bank calibrate table --options 4");
    assert_near(&column(&fit["questions"], "difficulty"), &difficulties, 0.02);
    assert_near(&column(&fit["questions"], "discrimination"), &slopes, 0.03);
    assert!(column(&folder.json("bank calibrate table")["questions"], "difficulty")[2] < -0.5);
}

#[test]
fn a_question_that_all_or_none_get_right_stays_finite_and_a_reversed_one_is_named() {
    let rows = "1,0,1,1,1,0,900\n1,0,0,0,0,1,900\n1,0,1,0,1,0,300\n1,0,0,1,0,1,300\n1,0,1,1,0,0,300\n1,0,0,0,1,1,300\n";
    let folder = Folder::with(&[("table", format!("all,none,a,b,c,reversed,count\n{rows}").as_bytes())]);
    for options in [0, 4] {
        let fit = folder.json(&format!("bank calibrate table --options {options}"));
        let difficulties = column(&fit["questions"], "difficulty");
        assert!(difficulties[0] < -4.0 && difficulties[1] > 4.0, "{difficulties:?}");
        assert!(
            options == 4 || fit["warnings"][0].as_str().unwrap().ends_with("may be wrong: 1, such as \"reversed\"")
        );
    }
}

#[test]
fn the_bank_that_it_writes_from_a_store_gives_a_scholar_the_difficulties_that_were_played() {
    let mut stream = Seed(1).stream();
    let truth: Vec<f64> = (0..100).map(|_| 4.0 * stream.unit() - 2.0).collect();
    let question = |(number, difficulty): (usize, &f64)| {
        let choices = ["right", "wrong", "false", "untrue"].map(|word| format!("{word} {number}"));
        let category = ["a", "b", "c", "d", "e"][number % 5];
        // The words repeat, so that only the options tell some questions apart.
        let words = format!("Which is {}?", number / 2);
        let line = json!({"question": words, "answer": choices[0], "choices": choices,
            "category": category, "difficulty": difficulty});
        format!("{line}\n")
    };
    let folder = Folder::with(&[("bank.jsonl", truth.iter().enumerate().map(question).collect::<String>().as_bytes())]);
    let abilities: Vec<f64> = (0..30).map(|player| f64::from(player) / 10.0 - 1.45).collect();
    let agent =
        |(player, ability)| format!(" --agent scholar:ability={ability},knowledge_seed={player},label=p{player:02}");
    let agents: String = abilities.iter().enumerate().map(agent).collect();
    folder.json(&format!(
        "tournament --game trivia:bank=bank.jsonl,players=2,letters=1 --games 900 --seed 1 --out run{agents}"
    ));

    let fit = folder.json("bank calibrate run --out fitted.jsonl");
    let error =
        |pairs: Vec<(f64, f64)>| (pairs.iter().map(|(a, b)| (a - b).powi(2)).sum::<f64>() / pairs.len() as f64).sqrt();
    let pair = |text: &serde_json::Value, prefix: &str, truth: &[f64], fitted: &serde_json::Value| {
        (truth[text.as_str().unwrap()[prefix.len()..].parse::<usize>().unwrap()], fitted.as_f64().unwrap())
    };
    let (bank, players) = (folder.lines("fitted.jsonl"), fit["players"].as_array().unwrap());
    let in_difficulty =
        error(bank.iter().map(|line| pair(&line["answer"], "right ", &truth, &line["difficulty"])).collect());
    let in_ability =
        error(players.iter().map(|player| pair(&player["name"], "p", &abilities, &player["ability"])).collect());
    assert!((0.1..0.8).contains(&in_difficulty) && in_ability < 0.4, "{in_difficulty}, {in_ability}");

    let accuracy = |bank: &str| {
        let game = format!("match --game trivia:bank={bank},players=2,letters=1 --games 200 --seed 2");
        let scholar = "scholar:discrimination=5,strategy=random";
        folder.json(&format!("{game} --agent {scholar} --agent {scholar}"))["stats"]["accuracy"].as_f64().unwrap()
    };
    assert_near(&[accuracy("fitted.jsonl")], &[accuracy("bank.jsonl")], 0.08);
}
