//! A program that plays the first legal action.

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.split_once(r#""legal":["#).and_then(|(_, legal)| legal.split([',', ']']).next()) {
            _ if line.contains(r#""type":"hello""#) => println!(r#"{{"type":"ready","protocol":1}}"#),
            Some(action) => println!(r#"{{"type":"action","action":{action}}}"#),
            None => println!(r#"{{"type":"ok"}}"#),
        }
    }
}
