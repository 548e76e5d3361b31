use crate::*;

const FOUR_TRACKERS: &str = "--agent tracker --agent tracker --agent tracker --agent tracker";

#[test]
fn with_no_arguments_a_tournament_rates_a_field_under_fog_and_says_so() {
    let run = Desk::new().run("tournament --seed 1 --format json");
    assert!(run.code == Some(0) && run.err.contains("hat:fog=0.5"), "{}", run.err);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert!(number(&report["games"]) >= 20_000.0 && report["seed"] == "1" && agents(&report).len() >= 5);
    for agent in agents(&report) {
        assert!(
            number(&agent["rating_low"]) < number(&agent["rating"])
                && number(&agent["rating"]) < number(&agent["rating_high"])
        );
        assert_eq!(agent["faults"], 0);
    }
    assert!(number(&agent(&report, "bayes")["rating_low"]) > number(&agent(&report, "tracker")["rating_high"]));
}

#[test]
fn one_seed_gives_the_same_output_on_one_thread_and_on_two() {
    let desk = Desk::new();
    for game in ["hat", "trivia", "leduc"] {
        let on = |threads| {
            desk.out(&format!("tournament --game {game} --games 1000 --seed 7 --threads {threads} --format json"))
        };
        assert_eq!(on(1), on(2), "{game}");
    }
}

#[test]
fn without_a_seed_a_long_one_is_drawn_and_recorded() {
    let (desk, line) = (Desk::new(), "match --game leduc --agent random --agent random");
    let (first, second) = (desk.json(line), desk.json(line));
    let seed = first["seed"].as_str().unwrap();
    assert!(seed.len() > 25 && first["seed"] != second["seed"]);
    assert_eq!(desk.json(&format!("{line} --seed {seed}")), first);
}

#[test]
fn without_fog_trackers_never_claim_falsely_and_every_game_is_truncated() {
    let report = Desk::new().json(&format!("match --game hat {FOUR_TRACKERS} --games 200 --seed 1"));
    assert_eq!(report["game"], "hat:fog=0", "a bare `hat` would mean fog to `tournament`");
    assert_eq!(
        (&report["games"], &report["truncated"], &report["decisions"]),
        (&200.into(), &200.into(), &200_000.into())
    );
    assert_eq!(
        (number(&report["stats"]["false_claim_rate"]), number(&report["stats"]["passes_per_game"])),
        (0.0, 500.0)
    );
}

#[test]
fn under_fog_trackers_play_as_an_independent_model_of_the_rules_did() {
    let report = Desk::new().json(&format!("match --game hat:fog=0.5 {FOUR_TRACKERS} --games 20000 --seed 1"));
    assert!((21.5..24.5).contains(&number(&report["stats"]["passes_per_game"])), "{}", report["stats"]);
    assert!((0.155..0.185).contains(&number(&report["stats"]["false_claim_rate"])), "{}", report["stats"]);
}

#[test]
fn an_agents_own_fog_is_a_handicap() {
    let line =
        "match --game hat:fog=0.5 --agent tracker:fog=0 --agent tracker --agent tracker --agent tracker --seed 1";
    let report = Desk::new().json(line);
    assert_eq!(number(&agent(&report, "tracker:fog=0")["stats"]["false_claim_rate"]), 0.0);
    assert!(number(&agent(&report, "tracker")["stats"]["false_claim_rate"]) > 0.1);
}

#[test]
#[ignore = "reads ../shared"]
fn a_tournament_runs_on_a_real_bank() {
    let line = "tournament --game trivia:bank=../shared/banks/opentriviaqa/history --games 2000 --seed 1 --format json";
    let run = finish(Desk::new().command(line).current_dir(env!("CARGO_MANIFEST_DIR")));
    assert!(run.code == Some(0) && run.err.contains("1637 questions, without 8 repeated"), "{}", run.err);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert!(number(&agent(&report, "scholar")["rating_low"]) > number(&agent(&report, "guesser")["rating_high"]));
    assert!(agent(&report, "scholar")["open_book"] == true && agent(&report, "guesser")["open_book"] == false);
}

#[test]
fn a_plugin_that_asks_for_the_bank_gets_it_only_from_the_operator() {
    let desk = Desk::new();
    let bundled = desk.json("agents --game trivia");
    desk.write("theirs.so", std::fs::read(agent(&bundled, "scholar")["source"].as_str().unwrap()).unwrap());
    for theirs in ["scholar --plugin ./theirs.so", "scholar:plugin=./theirs.so,label=scholar"] {
        let line = format!("match --game trivia:players=2 --games 2 --agent random --agent {theirs}");
        desk.refuses(&line, "--open-book");
        assert_eq!(agent(&desk.json(&format!("{line} --open-book scholar")), "scholar")["open_book"], true);
    }
}

#[test]
fn a_report_states_its_prior() {
    let desk = Desk::new();
    assert_eq!(desk.json("tournament --game leduc --games 100 --prior 2")["prior"], 2.0);
}

#[test]
fn a_label_stays_text_in_every_format() {
    let desk = Desk::new();
    let printed =
        |format| desk.out(&format!("match --game leduc --agent random:label==1+|<b> --agent random --format {format}"));
    assert!(printed("table").contains("=1+|<b>"));
    assert!(printed("json").contains("\"=1+|<b>\""));
    assert!(
        printed("csv")
            .starts_with("name,win_share,low,high,games,faults,chips_per_game,score,score_low,score_high\n'=1+|<b>,0.")
    );
    assert!(printed("markdown").contains("| =1+\\|&lt;b&gt; |"));
}

#[test]
fn head_to_head_scores_are_printed_on_request() {
    let line = "tournament --agent tracker:fog=0,label=sharp --agent random --games 600 --seed 1 --format csv";
    let printed = Desk::new().out(&format!("{line} --head-to-head"));
    let (above, below) = printed.strip_prefix("name,sharp,random\nsharp,,").unwrap().split_once("\nrandom,").unwrap();
    let [above, below] = [above, below.trim_end_matches([',', '\n'])].map(|score| score.parse::<f64>().unwrap());
    assert!(above > 0.7 && (above + below - 1.0).abs() < 0.002, "{printed}");
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let desk = Desk::new();
    let cases = [
        ("tournament --game chess", "choose from: hat, trivia, leduc"),
        ("tournament --game hat:players=2", "from 3 to 8"),
        ("tournament --game trivia:bank=nowhere.csv", "nowhere.csv"),
        ("tournament --agent nobody --agent random", "unknown agent `nobody`; choose from: "),
        ("tournament --agent decay:halflife=3 --agent random", "half_life"),
        ("tournament --agent tracker:fog=2 --agent random", "`fog` must be a number from 0 to 1"),
        ("tournament --agent bayes:half_life=8 --agent random", "half_life"),
        ("tournament --agent scholar --agent random", "`scholar` does not play hat"),
        ("tournament --agent random --agent random:first=0", "duplicate label"),
        ("tournament --agent random", "at least two entrants"),
        ("tournament --plugin nowhere.so", "nowhere.so"),
        ("tournament --games 0", "--games must be from 1"),
        ("tournament --precision 0", "a precision must be a number above 0"),
        ("tournament --precision 5 --seed 1 --shard 1/2 --out s", "cannot be sharded"),
        ("tournament --score-precision 1", "played for places"),
        ("tournament --replace bayes --keep bayes", "both --replace and --keep"),
        ("tournament --threads 0", "--threads must be from 1"),
        ("tournament --seed x", "a seed is a whole number"),
        ("tournament --prior nan", "--prior must be"),
        ("tournament --shard 3/2", "a shard is I/N"),
        ("tournament --shard 1/2 --out s", "--shard needs --seed"),
        ("tournament --rounds 3", "needs --schedule swiss"),
        ("tournament --schedule sprt --elo0 5 --elo1 1", "elo0 must be less than elo1"),
        ("tournament --open-book nobody", "unknown entrant `nobody`"),
        ("tournament nowhere.toml", "nowhere.toml"),
        ("match --agent random", "4 seats and needs an --agent for each, not 1"),
        ("match --game leduc --agent random:label=a --agent random:first=1,label=a", "duplicate label"),
        ("match --schedule swiss", "for `tournament`"),
        ("report nowhere", "`nowhere` holds no store"),
        ("agents nobody", "unknown agent `nobody`"),
    ];
    cases.into_iter().for_each(|(line, cause)| desk.refuses(line, cause));
    assert_eq!(desk.path().read_dir().unwrap().count(), 0, "a refusal leaves nothing behind");
}
