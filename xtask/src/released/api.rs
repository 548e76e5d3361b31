//! What crates offer, read from rustdoc's pages, and how a later version falls short of it.
//!
//! cargo-semver-checks reads rustdoc's JSON, which does not follow a re-export into another crate. The pages do.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Result, ensure};

/// Each item, by its kind and a path that names it.
#[derive(Default)]
pub struct Api(BTreeMap<String, Item>);

#[derive(Default)]
struct Item {
    /// What a user may rely on: its declaration, fields, variants, methods and impls.
    offers: BTreeSet<String>,
    /// What a user must write out: the fields of a literal, the arms of a match, the items of an impl.
    demands: BTreeSet<String>,
    /// Whether users have been told that it may demand more.
    may_grow: bool,
}

impl Api {
    /// From the folder of one crate's pages.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut api = Self::default();
        api.add(folder, "")?;
        ensure!(!api.0.is_empty(), "rustdoc wrote no pages in {}", folder.display());
        Ok(api)
    }

    pub fn summary(&self) -> String {
        format!("{} items with {} parts", self.0.len(), self.0.values().map(|item| item.offers.len()).sum::<usize>())
    }

    /// Each way in which a program written against this could fail to compile against `later`.
    pub fn breaks_in(&self, later: &Self) -> Vec<String> {
        let mut breaks = Vec::new();
        for (name, then) in &self.0 {
            let Some(now) = later.0.get(name) else {
                breaks.push(format!("{name} is gone"));
                continue;
            };
            breaks
                .extend(then.offers.difference(&now.offers).map(|lost| format!("{name} has lost or changed `{lost}`")));
            let new = now.demands.difference(&then.demands).filter(|_| !then.may_grow);
            breaks.extend(new.map(|new| format!("{name} now demands `{new}`")));
        }
        breaks
    }

    fn add(&mut self, folder: &Path, module: &str) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            if path.is_dir() {
                self.add(&path, &format!("{module}{file}::"))?;
            } else if let Some((kind, name)) = file.strip_suffix(".html").and_then(|stem| stem.split_once('.')) {
                let page = fs::read_to_string(&path)?;
                // A page without a declaration only redirects from a private path.
                let item =
                    between(&page, "class=\"rust item-decl\">", "</pre>").map(|decl| Item::read(kind, decl, &page));
                self.0.extend(item.map(|item| (format!("{kind} {module}{name}"), item)));
            }
        }
        Ok(())
    }
}

impl Item {
    fn read(kind: &str, declaration: &str, page: &str) -> Self {
        let (mut item, declaration) = (Self::default(), text(declaration));
        let head = &declaration[declaration.find("pub ").unwrap_or(0)..];
        let is_exhaustive = !declaration[..declaration.len() - head.len()].contains("non_exhaustive");
        let has_members = ["struct", "enum", "trait", "union"].contains(&kind);
        item.offer(if has_members { head.split(['{', '(', ';']).next().unwrap_or(head) } else { head });
        for section in page.split("<h2 id=\"").skip(1) {
            item.read_section(&section[..section.find('"').unwrap_or(0)], section);
        }
        let is_closed = is_exhaustive && !declaration.contains("private fields") && !declaration.contains("omitted");
        if is_closed && ["struct", "enum"].contains(&kind) {
            item.offer("all of it is public, and it is exhaustive");
        }
        if kind == "trait" && !text(page).contains("is not dyn compatible") {
            item.offer("it is dyn compatible");
        }
        let has_default = kind == "struct" && item.offers.iter().any(|offer| offer.contains(" Default for "));
        item.may_grow = kind != "trait" && (!is_closed || has_default);
        item
    }

    fn read_section(&mut self, title: &str, html: &str) {
        let headers = |html: &'_ str, level: &str| -> Vec<String> {
            let (start, end) = (format!("<{level} class=\"code-header\">"), format!("</{level}>"));
            html.split(&start).skip(1).filter_map(|rest| Some(text(rest.split_once(&end)?.0))).collect()
        };
        let fields = |html: &str, id: &str| -> Vec<String> {
            let spans = html.split("<span id=\"").skip(1).filter(|span| span.starts_with(id));
            spans.filter_map(|span| between(span, "<code>", "</code>").map(text)).collect()
        };
        let (offers, are_demanded) = match title {
            "fields" => (fields(html, "structfield."), true),
            "variants" => {
                let variant = |html| [headers(html, "h3"), fields(html, "variant.")].concat().join(", ");
                (html.split("<section id=\"variant.").skip(1).map(variant).collect(), true)
            }
            "implementations" => (headers(html, "h4"), false),
            "trait-implementations" | "synthetic-implementations" | "foreign-impls" => {
                // Nobody can rely on the lack of an impl, or on one of an unstable trait.
                let is_promise =
                    |header: &String| !["!", " Freeze ", " UnsafeUnpin "].iter().any(|it| header.contains(it));
                let types = headers(html, "h4").into_iter().filter(|header| header.starts_with("type "));
                (headers(html, "h3").into_iter().filter(is_promise).chain(types).collect(), false)
            }
            _ if title.starts_with("required-") => (headers(html, "h4"), true),
            _ if title.starts_with("provided-") => (headers(html, "h4"), false),
            _ => return,
        };
        for offer in offers {
            self.offer(&offer);
            self.demands.extend(are_demanded.then(|| essence(&offer)));
        }
    }

    fn offer(&mut self, declared: &str) {
        let essence = essence(declared);
        self.offers.insert(essence.replace("const fn ", "fn "));
        self.offers.insert(essence);
    }
}

/// A declaration without what may change freely: the names of parameters, and the value of a constant.
fn essence(declared: &str) -> String {
    let declared = declared.trim();
    if !declared.contains("fn ") {
        let is_constant = declared.trim_start_matches("pub ").starts_with("const ");
        return declared.split(" = ").next().filter(|_| is_constant).unwrap_or(declared).to_owned();
    }
    let without_name = |piece: &str| {
        let is_name = |word: &str| word.chars().all(|c| c.is_lowercase() || c.is_numeric() || "_ ".contains(c));
        piece.split_once(": ").filter(|(word, _)| is_name(word)).map_or(piece, |(_, rest)| rest).trim_start().to_owned()
    };
    declared.split_inclusive(['(', ',']).map(without_name).collect::<String>().replace(",)", ")").replace(',', ", ")
}

fn between<'a>(html: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(html.split_once(start)?.1.split_once(end)?.0)
}

/// The words of some HTML, on one line.
fn text(html: &str) -> String {
    let spaced = html.replace("<div", " <div").replace("</div>", " ");
    let words: String =
        spaced.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, after)| after)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&"), ("ⓘ", "")];
    let words = entities.iter().fold(words, |words, (entity, sign)| words.replace(entity, sign));
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use xshell::{Shell, cmd};

    use super::*;

    fn api(source: &str) -> Api {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        shell.change_dir(folder.path());
        cmd!(shell, "rustdoc --edition 2024 --cap-lints allow --crate-name it -").stdin(source).quiet().run().unwrap();
        Api::read(&folder.path().join("doc/it")).unwrap()
    }

    /// Each line is an item as it was, as it is, and what is said of that; nothing if the change is harmless.
    const CHANGES: &str = "
        pub fn a() {} | | fn a is gone
        pub fn b(x: u8) {} | pub fn b(x: u16) {} | fn b has lost or changed `pub fn b(u8)`
        pub fn c(x: u8, y: u8) {} | pub const fn c(first_of_two_long_names_for_it: u8, second_of_two_long_names_for_it: u8) {} |
        pub const D: u8 = 1; | pub const D: u8 = 2; |
        pub const E: u8 = 1; | pub const E: i8 = 1; | constant E has lost or changed `pub const E: u8`
        pub struct F { pub x: u8 } | pub struct F { pub x: u8, pub y: u8 } | struct F now demands `y: u8`
        #[derive(Default)] pub struct G { pub x: u8 } | #[derive(Default)] pub struct G { pub x: u8, pub y: u8 } |
        #[derive(Default)] pub struct H { pub x: u8 } | #[derive(Default)] pub struct H { pub x: u8, y: u8 } | struct H has lost or changed `all of it is public, and it is exhaustive`
        pub struct I { pub x: u8, y: u8 } | pub struct I { x: u8, pub y: u8 } | struct I has lost or changed `x: u8`
        pub enum J { X } | pub enum J { X, Y } | enum J now demands `Y`
        #[non_exhaustive] pub enum K { X } | #[non_exhaustive] pub enum K { X, Y } |
        #[non_exhaustive] pub enum L { X { x: u8 } } | #[non_exhaustive] pub enum L { X { x: u8, y: u8 } } | enum L has lost or changed `X, x: u8`
        pub trait M { fn x(&self); } | pub trait M { fn x(&self); fn y(&self); } | trait M now demands `fn y(&self)`
        pub trait N { fn x(&self); } | pub trait N { fn x(&self) {} fn y(&self) {} } |
        pub trait O {} | pub trait O { fn x<T>(&self) {} } | trait O has lost or changed `it is dyn compatible`
        pub trait P {} | pub trait P: Send {} | trait P has lost or changed `pub trait P`
        #[derive(Debug)] pub struct Q; | pub struct Q; | struct Q has lost or changed `impl Debug for Q`
        pub struct R(u8); | pub struct R(std::sync::MutexGuard<'static, u8>); | struct R has lost or changed `impl Send for R`
        pub struct S; impl S { pub fn x(&self) {} } | pub struct S; impl S { pub fn x(&mut self) {} } | struct S has lost or changed `pub fn x(&self)`
        pub mod t { pub struct T; } | mod moved { pub struct T; } pub mod t { pub use crate::moved::T; } |";

    #[test]
    fn every_kind_of_break_is_found_and_no_harmless_change_is() {
        let column = |at| CHANGES.lines().filter_map(move |line| line.split('|').nth(at)).map(str::trim);
        let [then, now] = [0, 1].map(|at| api(&column(at).collect::<Vec<_>>().join("\n")));
        let expected: BTreeSet<_> = column(2).filter(|said| !said.is_empty()).map(String::from).collect();
        assert_eq!(BTreeSet::from_iter(then.breaks_in(&now)), expected);
    }
}
