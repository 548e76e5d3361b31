//! The search for the separator and the header, and the refusal when there is none.

use std::cmp::Reverse;

use crate::{Columns, Error, Grid, Named, Result, Roles, Row, Table, columns, is_number, quoted, simplified};

/// The header must be among this many rows, not counting blank ones.
const SAMPLE_ROWS: usize = 50;

/// What a kind of table knows of its own columns.
pub trait Reader {
    /// Which column is what.
    type Plan;
    /// The most columns that it can want.
    const MAX_COLUMNS: usize = 200_100;

    /// How to read the rows under a heading and how sure that is, such as the number of columns known; or what it lacks.
    fn plan(&self, heading: &Heading) -> Result<(usize, Self::Plan), String>;

    /// Roles for the columns of a table that was not understood, which the refusal offers as a flag. A role with no
    /// column gets a placeholder.
    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)>;
}

/// A row that may be a table's header, or the lack of one, with the rows around it.
#[derive(Clone)]
pub struct Heading<'a> {
    /// What the rows come from.
    pub grid: &'a Grid<'a>,
    /// The first rows.
    pub sample: &'a [Row<'a>],
    /// The header's place among them, or `None` to read them all as data.
    pub at: Option<usize>,
    /// The header's cells.
    pub names: Vec<String>,
    /// The columns that the user gave roles, which overrule any guess.
    pub named: Named,
    /// The commonest number of cells in a row that has several.
    pub width: usize,
    /// The place of the first row that is so wide. A title above the table is narrower.
    pub first: usize,
}

impl<'a> Heading<'a> {
    fn new(grid: &'a Grid<'a>, sample: &'a [Row<'a>]) -> Self {
        let widths = || sample.iter().map(Row::width).filter(|&width| width > 1);
        let usual = widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), Reverse(width)));
        let width = usual.unwrap_or_default();
        let first = sample.iter().position(|row| row.width() >= width && !row.value(0).starts_with("# "));
        let first = first.filter(|_| !matches!(grid, Grid::Objects { .. })).unwrap_or_default();
        Self { grid, sample, at: None, names: Vec::new(), named: Named::default(), width, first }
    }

    fn with(&self, at: Option<usize>, columns: &Columns) -> Self {
        let names: Vec<_> = at.iter().flat_map(|&at| self.sample[at].texts()).map(String::from).collect();
        Self { at, named: columns.locate(&names), names, ..*self }
    }

    /// The first rows of data.
    pub fn below(&self) -> &'a [Row<'a>] {
        let first_split = || self.sample.iter().position(|row| row.width() > 1).unwrap_or_default();
        &self.sample[self.at.map_or_else(first_split, |at| at + 1)..]
    }

    /// The first values of a column, without the missing ones.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.below().iter().map(move |row| row.value(column)).filter(|value| !value.is_empty())
    }

    /// Whether a column has values, and most of them pass `test`.
    pub fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.values(column).filter(|value| test(value)).count() * 2 > self.values(column).count()
    }

    /// Whether a name passes `test` as most of its column does, which shows a row of data.
    pub fn has_alike(&self, test: fn(&str) -> bool) -> bool {
        let is_usual = |at| self.sample.iter().filter(|row| test(row.value(at))).count() * 2 > self.sample.len();
        self.names.iter().enumerate().any(|(column, name)| test(name) && is_usual(column))
    }

    fn looks_like_data(&self) -> bool {
        self.has_alike(is_number) || self.has_alike(|cell| cell.ends_with('?'))
    }

    /// Each name [`simplified`], for guessing by; empty where the user has given the column a role.
    pub fn free_names(&self) -> Vec<String> {
        let is_free = |column| self.named.found.iter().all(|(_, named)| *named != column);
        self.names.iter().enumerate().map(|(at, name)| if is_free(at) { simplified(name) } else { "".into() }).collect()
    }

    /// How many rows are of the usual width, which is high under the right separator.
    pub fn regularity(&self) -> usize {
        self.sample.iter().filter(|row| row.width() == self.width && self.width > 1).count()
    }

    fn read_by<R: Reader>(&self, reader: &R) -> Result<(usize, R::Plan), String> {
        let width = self.sample.iter().map(Row::width).max().unwrap_or_default();
        let beyond = self.named.found.iter().find(|(_, at)| *at >= width).map(|(_, at)| (at + 1).to_string());
        match self.named.missing.clone().or(beyond) {
            Some(name) => Err(format!("no column {}", quoted(&name))),
            None => reader.plan(self),
        }
    }

    /// The first of the rows that the reader is surest of, or else no row at all.
    fn choose<R: Reader>(&self, columns: &Columns, reader: &R) -> Option<(Self, usize, R::Plan)> {
        let read = |heading: Self| heading.read_by(reader).ok().map(|(weight, plan)| (heading, weight, plan));
        let is_objects = matches!(self.grid, Grid::Objects { .. });
        let headless = (columns.are_numbers() && !is_objects).then(|| read(self.with(None, columns))).flatten();
        // Column numbers fit any row, so then its names, or the numbers under it, must show that it is a header.
        let may_be_header = |&at: &usize| {
            let shown = self.with(Some(at), &Columns::default());
            let heads_numbers = |(column, name): (usize, &String)| {
                name.contains(char::is_alphabetic)
                    && shown.values(column).all(is_number)
                    && shown.is_mostly(column, is_number)
            };
            columns.is_empty()
                || headless.is_none()
                || reader.plan(&shown).is_ok()
                || (at == self.first && !shown.looks_like_data() && shown.names.iter().enumerate().any(heads_numbers))
        };
        let rows = (0..if is_objects { 1 } else { self.sample.len() }).rev().filter(may_be_header);
        rows.filter_map(|at| read(self.with(Some(at), columns))).max_by_key(|(_, weight, _)| *weight).or(headless)
    }

    /// Says what the likeliest header lacks, lists it, and offers a flag.
    fn refusal(&self, columns: &Columns, reader: &impl Reader) -> Error {
        let Some(row) = self.sample.get(self.first) else { return Error::new("the file is empty") };
        let heading = self.with(Some(self.first), columns);
        let lack = heading.read_by(reader).err().unwrap_or_default();
        let names: Vec<_> = row.texts().take(40).map(quoted).collect();
        let shown = if heading.looks_like_data() { self.with(None, &Columns::default()) } else { heading };
        let flag = flag(&shown.names, &reader.example(&shown));
        Error::at(row.line, format!("{lack} among {}; name the columns, as in {flag}", names.join(", ")))
    }
}

/// A flag to copy, with a column's number wherever its name would not survive that.
pub(crate) fn flag(names: &[String], roles: &[(&str, Vec<usize>)]) -> String {
    let is_plain = |name: &&String| {
        let is_unique = names.iter().filter(|other| other == name).count() == 1;
        is_unique
            && name.contains(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c))
    };
    let name = |&column: &usize| names.get(column).filter(is_plain).cloned().unwrap_or((column + 1).to_string());
    let item = |(role, columns): &(&str, Vec<usize>)| {
        let series = columns.iter().map(name).collect::<Vec<_>>().join("+");
        format!("{role}={}", if columns.is_empty() { "NAME" } else { &series })
    };
    format!("--columns \"{}\"", roles.iter().map(item).collect::<Vec<_>>().join(","))
}

impl<'a, P> Table<'a, P> {
    /// The table that `reader` is surest of, among the grids that a file could be.
    pub fn find<R: Reader<Plan = P>>(grids: Vec<Grid<'a>>, columns: &Columns, reader: &R) -> Result<Self> {
        let (mut tables, mut refusals) = (Vec::new(), Vec::new());
        for grid in grids {
            let mut cut_short = None;
            let rows = grid.rows(R::MAX_COLUMNS).map_while(|row| row.map_err(|error| cut_short = Some(error)).ok());
            let sample: Vec<_> = rows.take(SAMPLE_ROWS).collect();
            let survey = Heading::new(&grid, &sample);
            let regularity = survey.regularity();
            let Some((heading, weight, plan)) = survey.choose(columns, reader) else {
                let error = cut_short.unwrap_or_else(|| survey.refusal(columns, reader));
                refusals.push(((regularity, survey.width), error));
                continue;
            };
            let last_unread = sample[..sample.len() - heading.below().len()].to_vec();
            let (names, named, max_columns) = (heading.names, heading.named, R::MAX_COLUMNS);
            let table =
                Self { plan, names, named, above: last_unread, width: heading.width, grid, max_columns, rival: None };
            tables.push(((weight, regularity, table.width), table));
        }
        tables.sort_by_key(|(sureness, _)| *sureness);
        let refusal = || refusals.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, error)| error);
        let (_, table) = tables.pop().ok_or_else(|| refusal().unwrap_or(Error::new("the file is empty")))?;
        Ok(Self { rival: tables.pop().and_then(|(_, rival)| rival.sheet().map(String::from)), ..table })
    }
}

/// A reader of columns that are called by their roles, or by another spelling of them.
pub struct Wanted {
    /// Its plan has the columns of each.
    pub roles: Roles,
    /// So many of them, from the first, must be there.
    pub needed: usize,
}

impl Wanted {
    /// Each role, with the columns that were found for it.
    fn find(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        let names = heading.free_names();
        let find = |role: Roles| {
            let guess = || role.split('/').find_map(|spelling| names.iter().position(|name| name == spelling));
            let name = columns::name(role);
            (name, heading.named.get(name).unwrap_or_else(|| guess().into_iter().collect()))
        };
        self.roles.split(' ').map(find).collect()
    }
}

impl Reader for Wanted {
    type Plan = Vec<Vec<usize>>;

    fn plan(&self, heading: &Heading) -> Result<(usize, Self::Plan), String> {
        let found = self.find(heading);
        let missing = found.iter().take(self.needed).filter(|(_, columns)| columns.is_empty());
        match missing.map(|(role, _)| quoted(role)).collect::<Vec<_>>().join(" and ") {
            missing if missing.is_empty() => Ok((1, found.into_iter().map(|(_, columns)| columns).collect())),
            missing => Err(format!("expected {missing}")),
        }
    }

    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        self.find(heading).into_iter().take(self.needed).collect()
    }
}
