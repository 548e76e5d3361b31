//! `parlour bank`: check a question bank, convert it, or judge answers.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use parlour_bank_files::{ReadOptions, Reading, Remark, Report};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
};

#[derive(clap::Subcommand)]
pub enum Bank {
    /// Read a bank, and list what was skipped, what repeats and what is too small to play
    Check {
        #[command(flatten)]
        source: Source,
        /// How to print the findings
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print a bank as JSON Lines, a question a line
    Convert {
        #[command(flatten)]
        source: Source,
    },
    /// Put each question once to each agent, and write the answers for `bank calibrate`
    Ask(Box<super::ask::Args>),
    /// Fit the difficulty of questions and the ability of players to recorded answers
    Calibrate(super::calibrate::Args),
    /// Judge free-text answers, and print a verdict for each
    Judge {
        /// JSON Lines or a table of "question", "answers" (a list) and "given"
        file: PathBuf,
        #[command(flatten)]
        table: TableFlags,
        /// Give the reason with each verdict
        #[arg(long)]
        explain: bool,
    },
}

/// The flags of every command that reads a table.
#[derive(clap::Args)]
pub struct TableFlags {
    /// Roles of columns or JSON fields, by name or by number from 1, as ROLE=NAME,ROLE=A+B
    #[arg(long, value_name = "ROLES", allow_hyphen_values = true)]
    pub columns: Option<String>,
    /// The file's encoding, where the file does not show it, such as windows-1251 or shift_jis
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

impl TableFlags {
    /// A result for JSON, with these flags among the `settings` that gave it.
    pub fn beside<T: Serialize>(&self, result: T, mut settings: Value) -> impl Serialize {
        #[derive(Serialize)]
        struct Both<T> {
            #[serde(flatten)]
            result: T,
            settings: Value,
        }
        (settings["columns"], settings["encoding"]) = (json!(self.columns), json!(self.encoding));
        Both { result, settings }
    }
}

/// A bank, and how to read it.
#[derive(clap::Args)]
pub struct Source {
    /// A question file, or a folder with a file for each category. The roles for --columns are question, answer,
    /// choices, wrong, aliases, category and difficulty
    file: PathBuf,
    #[arg(long, value_name = "FORMAT", help = from_help())]
    from: Option<String>,
    #[command(flatten)]
    table: TableFlags,
}

fn from_help() -> String {
    format!("The bank's format, where its content does not show it: {}", parlour_bank_files::Format::names())
}

impl Source {
    fn read(&self) -> Result<Reading, Failure> {
        let options = ReadOptions::parse(self.from.as_deref(), self.table.columns.as_deref());
        let options =
            options.and_then(|it| it.with_encoding(self.table.encoding.as_deref())).map_err(Failure::input)?;
        parlour_bank_files::read(&self.file, &options).map_err(Failure::input)
    }

    fn require_questions(&self, reading: &Reading) -> Result<(), Failure> {
        match reading.skipped.first() {
            Some(first) if reading.questions.is_empty() => {
                Err(Failure::input(format!("{}: every record was skipped; {first}", self.file.display())))
            }
            _ => Ok(()),
        }
    }
}

impl Bank {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Check { source, format } => {
                let reading = source.read()?;
                let report = reading.report();
                let settings = json!({"file": source.file.to_string_lossy(), "from": report.format});
                output::print(format, &source.table.beside(&report, settings), &sheet(&report, format))?;
                source.require_questions(&reading)
            }
            Self::Convert { source } => {
                let reading = source.read()?;
                for (kind, remarks) in [("skipped", &reading.skipped), ("note", &reading.notes)] {
                    for remark in remarks {
                        output::complain(kind, &format!("{}, {remark}", source.file.display()));
                    }
                }
                print_lines(reading.questions.iter().map(parlour_bank_files::to_json_line))?;
                source.require_questions(&reading)
            }
            Self::Ask(args) => super::ask::run(*args),
            Self::Calibrate(args) => super::calibrate::run(args),
            Self::Judge { file, table: TableFlags { columns, encoding }, explain } => {
                let attempts = parlour_bank_files::read_attempts_with(&file, columns.as_deref(), encoding.as_deref());
                let attempts = attempts.map_err(Failure::input)?;
                print_lines(attempts.iter().map(|attempt| attempt.verdict()).map(|verdict| match explain {
                    true => json!({"correct": verdict.correct, "reason": verdict.reason.to_string()}).to_string(),
                    false => json!({"correct": verdict.correct}).to_string(),
                }))
            }
        }
    }
}

fn print_lines(mut lines: impl Iterator<Item = String>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

fn sheet(report: &Report, format: Format) -> Sheet {
    let mut sheet = Sheet::new(["finding", "count", "where", "detail"]);
    if format == Format::Json {
        return sheet;
    }
    let mut row = |finding: &str, count: Option<usize>, place: &str, detail: &str| {
        sheet.rows.push(vec![Cell::text(finding), Cell::whole(count), Cell::text(place), Cell::text(detail)]);
    };
    let size = match report.enough_for_players {
        0 | 1 => "too few for a game of two players".into(),
        players @ 2..6 => format!("enough for {players} players"),
        _ => String::new(),
    };
    row("format", None, "", &report.format.to_string());
    row("questions", Some(report.questions), "", &size);
    row("duplicates", Some(report.duplicates), "", "");
    row("skipped", Some(report.skipped), "", "");
    for category in &report.categories {
        let size = if category.too_small { " (too small to play)" } else { "" };
        row("category", Some(category.questions), "", &format!("{}{size}", category.name));
    }
    let remarks: [(_, &[Remark]); 3] =
        [("skipped", report.skipped_records), ("duplicate", &report.duplicate_records), ("note", report.notes)];
    for (finding, remarks) in remarks {
        remarks.iter().for_each(|remark| row(finding, None, &remark.place(), &remark.reason));
    }
    sheet
}
