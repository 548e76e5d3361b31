//! The organiser's list of who hands in which file.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use parlour_tables::{Options, Source, Table, Wanted, folded};
use parlour_tournament::{Error, Observer};

/// Without a column of files, each is named by its label.
const ROLES: &str = "file/filename/username/login/label/team/teamname label/team/teamname owner";
const MAX_BYTES: u64 = 1 << 20;
/// In bytes. A label is a folder's name, too.
const LONGEST_LABEL: usize = 200;
/// Where a table's reader advises flags that a season lacks, and what a roster is told instead.
const ADVICE: [(&str, &str); 2] = [
    ("name the columns, as in --columns", "its first line must name the columns, as `file,label,owner` does"),
    ("give --encoding", "save it as UTF-8."),
];

/// By the folded name of a file, its label and its owner.
#[derive(Default)]
pub(crate) struct Roster(BTreeMap<String, (String, Option<String>)>);

impl Roster {
    pub fn read(path: &Path, observer: &dyn Observer) -> Result<Self, Error> {
        let (bytes, mut roster) = (parlour_text::read_bytes(path, MAX_BYTES).map_err(Error::Input)?, Self::default());
        let read = || {
            let options = Options::parse(None, None, ROLES)?;
            let source = Source::new(bytes, &options)?;
            let table = Table::find(source.grids()?, &options.columns, &Wanted { roles: ROLES, needed: 1 })?;
            let warnings = table.each(|row| {
                let [file, label, owner] = [0, 1, 2].map(|role| parlour_tables::name(&row.joined(&table.plan[role])));
                roster.add(&file, &label, &owner)
            })?;
            Ok::<Vec<_>, parlour_tables::Error>(source.warning().into_iter().chain(warnings).collect())
        };
        let warnings = read().map_err(|error| Error::Input(reworded(&error.in_file(path.display()).to_string())))?;
        warnings.iter().for_each(|warning| observer.notice(&format!("{}: {}", path.display(), reworded(warning))));
        Ok(roster)
    }

    /// The label and the owner of the file with this [`plain_name`].
    pub fn get(&self, file: &str) -> Option<&(String, Option<String>)> {
        self.0.get(&folded(file)).or_else(|| self.0.get(&folded(&format!("{file}.py"))))
    }

    /// Each label, once.
    pub fn labels(&self) -> BTreeSet<&str> {
        self.0.values().map(|(label, _)| label.as_str()).collect()
    }

    fn add(&mut self, file: &str, label: &str, owner: &str) -> Result<(), String> {
        let file = plain_name(if file.is_empty() { label } else { file });
        let label = if label.is_empty() { &file } else { label };
        check_label(label)?;
        let listed = (label.to_owned(), (!owner.is_empty()).then(|| folded(owner)));
        match self.0.insert(folded(&file), listed.clone()) {
            Some(earlier) if earlier != listed => Err(format!("`{file}` is listed twice, with another label or owner")),
            _ => Ok(()),
        }
    }
}

fn reworded(text: &str) -> String {
    let advise = |(theirs, ours): &(&str, &str)| Some(format!("{}{ours}", text.split_once(theirs)?.0));
    ADVICE.iter().find_map(advise).unwrap_or_else(|| text.to_owned())
}

/// A hand-in's name without `.zip`, and without the ` (2)` that a browser gives a second download.
pub(crate) fn plain_name(written: &str) -> String {
    let name = parlour_tables::name(written);
    let stem =
        name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("zip")).map_or(&*name, |(stem, _)| stem);
    let copy = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    copy.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(stem, |(first, _)| first).to_owned()
}

pub(crate) fn check_label(label: &str) -> Result<(), String> {
    let is_odd = |c: char| c.is_control() || matches!(c, '/' | '\\');
    if label.is_empty() || label.len() > LONGEST_LABEL || label.starts_with('.') || label.contains(is_odd) {
        let label = parlour_tables::quoted(label);
        return Err(format!("the label {label} must be a name of 1 to {LONGEST_LABEL} bytes that a folder can have"));
    }
    Ok(())
}
