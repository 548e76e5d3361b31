//! `parlour bank calibrate`: difficulties and abilities from recorded answers.

use std::path::{Path, PathBuf};

use parlour_bank_files::{ReadOptions, to_json_line};
use parlour_calibration::{Calibration, Context, ROLES, Record};
use serde_json::json;

use super::bank::TableFlags;
use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
pub struct Args {
    /// A table of player, question and correct; a table with a column of 1 and 0 for each question; or the stores of
    /// a trivia tournament. The roles for --columns are player, question, correct, options, count and questions
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    table: TableFlags,
    /// The bank that a file's questions came from, which gives their options and categories
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
    /// As --columns, for the bank
    #[arg(long, value_name = "ROLES", allow_hyphen_values = true, requires = "bank")]
    bank_columns: Option<String>,
    /// As --encoding, for the bank
    #[arg(long, value_name = "NAME", requires = "bank")]
    bank_encoding: Option<String>,
    #[command(flatten)]
    plugins: Plugins,
    /// How many options each question had, where the file does not say; 0 for open questions
    #[arg(long, value_name = "N", value_parser = parse_options)]
    options: Option<usize>,
    /// Write the bank, with its fitted difficulties, to this JSON Lines file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the players in place of the questions. JSON always has both
    #[arg(long)]
    players: bool,
    /// How to print the fit
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn parse_options(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|options| matches!(options, 0 | 2..=26)).ok_or("it must be 0, or from 2 to 26")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let of_bank = ReadOptions::parse(None, args.bank_columns.as_deref());
    let of_bank = of_bank.and_then(|it| it.with_encoding(args.bank_encoding.as_deref())).map_err(Failure::input)?;
    let bank = args.bank.as_deref().map(|path| parlour_bank_files::read(path, &of_bank));
    let bank = bank.transpose().map_err(Failure::input)?;
    if let Some(first) = bank.as_ref().and_then(|bank| bank.skipped.first()) {
        let skipped = format!("records of the bank were skipped, and `bank check` lists them; the first is {first}");
        output::complain("warning", &skipped);
    }
    let file = parlour_tables::Options::parse(args.table.columns.as_deref(), args.table.encoding.as_deref(), ROLES);
    let bank = bank.map(|bank| bank.into_unique()).unwrap_or_default();
    let context = Context { bank, options: args.options, file: file.map_err(Failure::input)? };
    let record = Record::read(&args.answers, args.plugins.host()?.games(), &context).map_err(Failure::input)?;
    record.encoding_note.iter().for_each(|note| output::complain("warning", note));
    let fit = record.fit();
    if let Some(out) = &args.out {
        write_bank(&fit, out, args.answers.iter().chain(&args.bank))?;
        if args.bank.is_none() {
            let (count, out) = (fit.bank.len(), out.display());
            let scope = format!("{out} has the {count} questions that were in play, under their decks' names");
            output::complain("warning", &format!("{scope}; a store keeps no others, so keep the original bank"));
        }
    }
    fit.warnings.iter().for_each(|warning| output::complain("warning", warning));
    let mut sheet = if args.players { players(&fit) } else { questions(&fit) };
    sheet.footer = vec![
        format!(
            "{} answers to {} questions; log-likelihood {:.3}.",
            fit.answers,
            fit.questions.len(),
            fit.log_likelihood
        ),
        format!("On this scale, a player is scholar:ability=ABILITY,discrimination={:.2}", fit.discrimination),
    ];
    let bank = args.bank.as_ref().map(|path| path.to_string_lossy());
    let settings = json!({"answers": output::paths(&args.answers), "bank": bank, "options": args.options});
    Ok(output::print(args.format, &args.table.beside(&fit, settings), &sheet)?)
}

fn write_bank<'a>(fit: &Calibration, out: &Path, mut inputs: impl Iterator<Item = &'a PathBuf>) -> Result<(), Failure> {
    if fit.bank.is_empty() {
        return Err(Failure::input("--out writes a bank, so it needs --bank, with questions in it, or a store"));
    }
    let existing = out.canonicalize();
    if inputs.any(|input| matches!((&existing, input.canonicalize()), (Ok(out), Ok(input)) if *out == input))
        || out.ends_with(parlour_store::FILE_NAME)
    {
        return Err(Failure::input(format!("--out would overwrite {}, which is an input", out.display())));
    }
    let lines: String = fit.bank.iter().map(|question| to_json_line(question) + "\n").collect();
    output::replace(out, lines.as_bytes())
}

fn questions(fit: &Calibration) -> Sheet {
    let mut sheet = Sheet::new(["answers", "right", "difficulty", "discrimination", "guessing", "question"]);
    for question in &fit.questions {
        let counts = [question.answers, question.right].map(Cell::count);
        let curve = [question.difficulty, question.discrimination, question.guessing].map(|x| Cell::decimal(x, 3));
        sheet.rows.push([&counts[..], &curve, &[Cell::text(&question.question)]].concat());
    }
    sheet
}

fn players(fit: &Calibration) -> Sheet {
    let mut sheet = Sheet::new(["player", "answers", "right", "ability", "standard error", "abilities"]);
    for player in &fit.players {
        let abilities: Vec<_> = player.abilities.iter().map(|(name, ability)| format!("{name}:{ability:.2}")).collect();
        let counts = [player.answers, player.right].map(Cell::count);
        let ability = [player.ability, player.standard_error].map(|figure| Cell::decimal(figure, 3));
        sheet
            .rows
            .push([&[Cell::text(&player.name)][..], &counts, &ability, &[Cell::text(abilities.join("+"))]].concat());
    }
    sheet
}
