//! `parlour bank ask`: each question of a bank, put once to each agent.

use std::{num::NonZeroUsize, path::PathBuf};

use parlour_arena::{Entrant, Entry, load_from, random_seed};
use parlour_datasets::Exam;
use parlour_engine::{AnyGame, GameKind, Seed, Spec};
use parlour_host::{Host, HostOptions};
use parlour_tournament::Observer;
use serde_json::json;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    progress::Progress,
};

const MAX_THREADS: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour bank ask questions.csv --agent expert --agent novice --to answers.csv
  parlour bank calibrate answers.csv --bank questions.csv --out fitted.jsonl")]
pub struct Args {
    /// A question file, or a folder with a file for each category [default: the bundled bank]
    file: Option<PathBuf>,
    /// The file to write, ending in .parquet or .csv
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    to: PathBuf,
    /// An agent to ask; give one for each [default: a bundled field]
    #[arg(long = "agent", value_name = "SPEC")]
    agents: Vec<Spec>,
    /// The game whose settings say how the bank is read and its questions are asked, as in trivia:answers=open
    #[arg(long, value_name = "SPEC")]
    game: Option<Spec>,
    /// Hand this agent the questions with their answers, as bundled agents that need them are
    #[arg(long, value_name = "LABEL")]
    open_book: Vec<String>,
    /// The order of options and the agents' guesses follow from it [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// How many questions an agent is asked at once
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// How to print the marks
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    host: HostOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.threads.get() > MAX_THREADS {
        return Err(Failure::input(format!("--threads must be from 1 to {MAX_THREADS}")));
    }
    let mut host = parlour_agents::host(args.host.clone()).map_err(Failure::input)?;
    let game = args.load(&host)?;
    game.notices().iter().for_each(|notice| output::complain("note", notice));
    if let Some(bank) = game.spec().get("bank").map(PathBuf::from) {
        if matches!((bank.canonicalize(), args.to.canonicalize()), (Ok(bank), Ok(to)) if to.starts_with(&bank)) {
            return Err(Failure::input(format!("--to would overwrite {}, which is an input", args.to.display())));
        }
        host.hide(&bank);
    }
    // The file holds the right answers.
    host.hide(&args.to);
    let entrants = args.start(&game, &host)?;

    let (seed, questions, progress) = (args.seed.unwrap_or_else(random_seed), game.questions().len(), Progress::new());
    progress.started((questions * entrants.len()) as u64);
    let exam = Exam { game: &game, seed, threads: args.threads, progress: &|| progress.advanced(1, 0) };
    let marks = exam.hold(&entrants, &args.to).map_err(parlour_tournament::Error::from)?;
    drop(progress);

    let (mut sheet, mut agents) =
        (Sheet::new(["agent", "open book", "answered", "right", "accuracy", "faults"]), vec![]);
    for (Entrant { entry, factory }, marks) in entrants.iter().zip(&marks) {
        let (name, accuracy) = (&entry.label, (marks.answered > 0).then(|| marks.right as f64 / marks.answered as f64));
        factory.usage().iter().for_each(|usage| output::complain("note", &format!("`{name}`: {usage}")));
        marks.first_fault.iter().for_each(|fault| output::complain("warning", &format!("`{name}` failed: {fault}")));
        let counts = [Cell::count(marks.answered), Cell::count(marks.right)];
        let words = [Cell::text(name), Cell::text(if entry.open_book { "yes" } else { "no" })];
        sheet.rows.push([words, counts, [Cell::decimal(accuracy, 3), Cell::count(marks.faults)]].concat());
        agents.push(json!({
            "name": name, "open_book": entry.open_book, "answered": marks.answered, "right": marks.right,
            "accuracy": accuracy, "faults": marks.faults,
        }));
    }
    let file = args.to.display().to_string();
    sheet.footer.push(format!("Asked {questions} questions with the seed {seed}, and wrote the answers to {file}."));
    let settings = json!({ "game": game.spec().to_string() });
    let json = json!({ "file": file, "questions": questions, "seed": seed, "agents": agents, "settings": settings });
    output::print(args.format, &json, &sheet)?;
    match entrants.iter().zip(&marks).find_map(|(entrant, marks)| Some((&entrant.entry.label, marks.outage.as_ref()?)))
    {
        Some((name, outage)) => Err(Failure::run(format!("`{name}` left questions without a verdict; it is {outage}"))),
        None => Ok(()),
    }
}

impl Args {
    fn load(&self, host: &Host) -> Result<AnyGame, Failure> {
        let exams: Vec<GameKind> = host.games().iter().filter_map(|kind| kind.code().exam()).collect();
        let first = || Spec { name: exams.first().map_or("", |exam| exam.name).to_owned(), ..Spec::default() };
        let mut spec = self.game.clone().unwrap_or_else(first);
        if host.game_kind(&spec.name).is_ok() && exams.iter().all(|exam| exam.name != spec.name) {
            return Err(Failure::input(format!("{} has no questions", spec.name)));
        }
        match (&self.file, spec.get("bank")) {
            (Some(_), Some(_)) => return Err(Failure::input("name the bank once, as a file or in --game")),
            (Some(file), None) => spec.set("bank", file.display()),
            (None, _) => {}
        }
        load_from(&exams, &spec).map_err(Failure::input)
    }

    fn start(&self, game: &AnyGame, host: &Host) -> Result<Vec<Entrant>, Failure> {
        let field = game.kind().default_field.iter().filter(|_| self.agents.is_empty()).map(|spec| spec.parse());
        let specs = self.agents.iter().cloned().map(Ok).chain(field);
        let mut entries = Vec::<Entry>::new();
        for spec in specs {
            let mut entry = spec.and_then(|spec| Entry::resolve(&spec, game, host, None)).map_err(Failure::input)?;
            if entries.iter().any(|earlier| earlier.label == entry.label) {
                return Err(Failure::input(format!("two agents are called `{}`; give one a `label`", entry.label)));
            }
            entry.open_book |= self.open_book.contains(&entry.label);
            entries.push(entry);
        }
        if let Some(label) = self.open_book.iter().find(|label| entries.iter().all(|entry| entry.label != **label)) {
            return Err(Failure::input(format!("--open-book names `{label}`, which is not among the agents")));
        }
        entries.into_iter().map(|entry| entry.start(game, host).map_err(Failure::input)).collect()
    }
}
