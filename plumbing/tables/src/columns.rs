//! `--columns`: the roles that the user gives to columns.

use crate::{Error, Result, quoted, simplified};

/// A reader's roles, with spaces between them. Other spellings of one follow it after slashes.
pub type Roles = &'static str;

pub(crate) fn name(role: Roles) -> &'static str {
    role.split('/').next().unwrap_or_default()
}

/// Roles for columns, each named by its header or by its number from 1. Empty when the user said nothing.
#[derive(Clone, Debug, Default)]
pub struct Columns(Vec<(&'static str, String)>);

/// Where the user's columns are in one header.
#[derive(Clone, Debug, Default)]
pub struct Named {
    /// Each role with a column's index, in the order given.
    pub found: Vec<(&'static str, usize)>,
    /// A name that the header lacks.
    pub missing: Option<String>,
}

impl Named {
    /// The columns with this role, if it was given.
    pub fn get(&self, role: &str) -> Option<Vec<usize>> {
        let columns = self.found.iter().filter(|(named, _)| *named == role).map(|(_, column)| *column);
        Some(columns.collect::<Vec<_>>()).filter(|columns| !columns.is_empty())
    }
}

impl Columns {
    /// Reads `ROLE=NAME,ROLE=A+B`, or one role for each column with `-` for none.
    pub fn parse(text: Option<&str>, roles: Roles) -> Result<Self> {
        let items = (1_usize..).zip(text.unwrap_or_default().split(',').map(str::trim));
        let columns = items.filter(|(_, item)| !matches!(*item, "" | "-" | "_")).map(|(number, item)| {
            let (role, column) = item.split_once('=').map_or((item, number.to_string()), |(a, b)| (a, b.trim().into()));
            let known = roles.split(' ').find(|known| known.split('/').any(|it| it.eq_ignore_ascii_case(role.trim())));
            known.map(|known| (name(known), column)).ok_or_else(|| {
                let (role, roles) = (quoted(role), roles.split(' ').map(name).collect::<Vec<_>>().join(", "));
                Error::new(format!("unknown role {role} for a column; the roles are {roles}, and - for none"))
            })
        });
        columns.collect::<Result<_>>().map(Self)
    }

    /// Whether the user said nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those whose role passes `test`, where one flag describes two files.
    pub fn only(&self, test: impl Fn(&str) -> bool) -> Self {
        Self(self.0.iter().filter(|(role, _)| test(role)).cloned().collect())
    }

    /// Whether no header is needed to find them.
    pub(crate) fn are_numbers(&self) -> bool {
        self.0.iter().all(|(_, series)| series.split('+').all(|column| number(column).is_some()))
    }

    /// Finds the columns among a header's `names`.
    pub fn locate(&self, names: &[String]) -> Named {
        let (mut named, are_numbers) = (Named::default(), self.are_numbers());
        for (role, series) in &self.0 {
            let is_one_name = names.iter().any(|name| name.trim() == series);
            for column in series.split(|c| c == '+' && !is_one_name).map(str::trim) {
                let wanted = Some(simplified(column)).filter(|wanted| !wanted.is_empty());
                let loosely = || names.iter().position(|name| Some(simplified(name)) == wanted);
                let by_name = names.iter().position(|name| name.trim() == column).or_else(loosely);
                match by_name.filter(|_| !are_numbers).or(number(column)) {
                    Some(index) => named.found.push((role, index)),
                    None => named.missing = Some(column.into()),
                }
            }
        }
        named
    }
}

fn number(column: &str) -> Option<usize> {
    usize::from(column.trim().parse::<u16>().ok()?).checked_sub(1)
}
