//! `--columns` and `--encoding`, and the refusals that offer them.

use serde_json::Value;

use crate::{faults::wins, rate};

#[track_caller]
fn wins_with(content: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let run = rate(content, &[flags, &["--format", "json"]].concat());
    assert_eq!(run.code, Some(0), "{}", run.err);
    wins(&serde_json::from_str::<Value>(&run.out).unwrap())
}

/// The value of each `--columns` in the refusal of a file, which must name all of `names`.
#[track_caller]
fn offered(content: &str, names: &[&str]) -> Vec<String> {
    let run = rate(content, &[]);
    assert!(run.code == Some(2) && names.iter().all(|name| run.err.contains(&format!("{name:?}"))), "{}", run.err);
    run.err.split("--columns \"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

#[test]
fn any_table_can_be_named() {
    for (content, columns) in [
        ("Tag,Tisch,Wer,Punkte\n1,a,x,1\n1,a,y,2\n1,b,x,0\n1,b,y,5\n", "game=Tag+Tisch,agent=wer,score=Punkte"),
        ("Tag,Wer,Schläge\n1,x,80\n1,y,72\n2,x,79\n2,y,78\n", "game=1,agent=2,penalty=3"),
        ("1;x;2\n1;y;1\n2;x;2\n2;y;1\n", "game,agent,place"),
        ("l,r,u,v\nx,y,1,2\ny,x,3,0\n", "agent=l+r,score=u+v"),
        ("Visitor,PTS,Home,PTS\nx,90,y,99\ny,101,x,80\n", "agent=1+3,score=2+4"),
        ("Tag,x,y,z\nMo,1,2,\nDi,0,3,\n", "score=x+y+z"),
        ("l,r,how\nx,y,0-1\ny,x,1-0\n", "a=l,b=r,result=how"),
        ("l,r,who\nx,y,y\ny,x,y\n", "a=l,b=r,winner=who"),
        ("Sieger,Verlierer\ny,x\ny,x\n", "winner=Sieger,loser=Verlierer"),
        ("winner,loser\nx,y\nx,y\n", "winner=2,loser=1"),
        ("game,player,team,score\n1,a,x,1\n1,b,y,2\n2,c,x,1\n2,d,y,2\n", "agent=team"),
        ("{\"by\": {\"order\": [\"y\", \"x\"]}}\n{\"by\": {\"order\": [\"y\", \"x\"]}}", "ranking=by.order"),
    ] {
        assert_eq!(wins_with(content, &["--columns", columns]), "2: x 0, y 2", "{content}");
    }
    let names = "game,first,last,score\n1,Ann,Lee,2\n1,Ann,Roy,1\n";
    assert_eq!(wins_with(names, &["--columns", "agent=first+last"]), "1: Ann Lee 1, Ann Roy 0");
    for (columns, cause) in [("winner=Sieger", "no column \"Sieger\""), ("champion=1", "the roles are game, agent,")] {
        assert!(rate("winner,loser\na,b\n", &["--columns", columns]).err.contains(cause));
    }
}

#[test]
fn a_refusal_lists_the_header_and_offers_a_flag_that_works() {
    for (content, name) in [
        ("Runde,Wer,Punkte\n1,x,1\n1,y,2\n2,x,0\n2,y,5\n", "Wer"),
        ("Heim;Gast;Tore H;Tore G\nx;y;1;2\ny;x;3;0\n", "Tore G"),
        ("Tag,x,y\nMo,1,2\nDi,0,3\n", "Tag"),
    ] {
        assert_eq!(wins_with(content, &["--columns", &offered(content, &[name])[0]]), "2: x 0, y 2");
    }
}

#[test]
fn two_plausible_readings_are_both_named() {
    for (content, names, readings) in [
        ("race,driver,position,rank\n1,x,1,2\n1,y,2,1\n", ["rank", "position"], ["1: x 0, y 1", "1: x 1, y 0"]),
        (
            "game,player,position,score\n1,x,1,9\n1,y,2,3\n2,x,1,2\n2,y,2,8\n",
            ["position", "score"],
            ["2: x 2, y 0", "2: x 1, y 1"],
        ),
        ("a,b,result,score_a,score_b\nx,y,0,5,1\n", ["result", "score_a"], ["1: x 0, y 1", "1: x 1, y 0"]),
        (
            "date,game,player,score\n1,g,x,4\n1,g,y,3\n2,g,v,2\n3,g,w,5\n",
            ["date", "game"],
            ["1: x 1, y 0", "1: v 0, w 1, x 0, y 0"],
        ),
        (
            "game,player,year,score\n1,x,9,4\n1,y,9,3\n1,v,8,2\n1,w,8,1\n",
            ["year", "game"],
            ["2: v 1, w 0, x 1, y 0", "1: v 0, w 0, x 1, y 0"],
        ),
    ] {
        let read: Vec<_> =
            offered(content, &names).iter().map(|flag| wins_with(content, &["--columns", flag])).collect();
        assert_eq!(read, readings, "{content}");
    }
}

#[test]
fn an_encoding_can_be_named() {
    let polish = b"winner,loser\n\xA3ucja,Micha\xB3\n";
    assert_eq!(wins_with(polish, &["--encoding", "cp1250"]), "1: Michał 0, Łucja 1");
    assert!(rate(polish, &[]).err.contains("give --encoding"));
    assert_eq!(
        wins_with(b"winner,loser\n\x91\xBE\x98Y,\x89\xD4\x8Eq\n", &["--encoding", "Shift_JIS"]),
        "1: 太郎 1, 花子 0"
    );
    assert!(rate(polish, &["--encoding", "utf-8"]).err.contains("line 2: damaged or cut-off UTF-8"));
    assert!(rate(polish, &["--encoding", "klingon"]).err.contains("unknown encoding"));
}
