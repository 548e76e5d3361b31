//! A zip, a folder or a lone Python file, listed and held to the limits before any of it is copied.

use std::{
    borrow::Cow,
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::{
    Error,
    names::{self, shown},
    refuse,
};

/// Of a zip, and also of its files together.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;
/// A zip's table of contents is read whole before it can be counted. This leaves room for a large virtual environment.
const LARGEST_TABLE: u64 = 16 << 20;
const LONGEST_CHAIN_OF_LINKS: usize = 8;

pub struct HandIn {
    archive: Option<ZipArchive<Rationed>>,
    files: BTreeMap<String, Content>,
}

#[derive(Clone)]
struct Content {
    size: u64,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Zipped(usize),
    Loose(PathBuf),
}

enum Item {
    File(Content),
    Link(String),
}

impl HandIn {
    pub fn open(source: &Path) -> Result<Self, Error> {
        let (items, archive) = if source.is_dir() {
            (list_folder(source)?, None)
        } else if is_script(source) {
            (list_script(source)?, None)
        } else {
            let mut archive = open_zip(source)?;
            (list_zip(&mut archive)?, Some(archive))
        };
        let mut files = BTreeMap::new();
        for name in items.keys() {
            if let Some(file) = names::steps(name).find(|step| step != name && items.contains_key(*step)) {
                refuse!("{} is both a folder, and a file or a link", shown(file));
            }
            files.insert(name.clone(), follow(name, &items)?);
        }
        if files.values().fold(0, |sum: u64, file| sum.saturating_add(file.size)) > MOST_BYTES {
            let largest = files.iter().max_by_key(|(_, file)| file.size).map_or("", |(name, _)| name);
            refuse!(
                "its files come to more than the limit of {} MiB; the largest is {}",
                MOST_BYTES >> 20,
                shown(largest)
            );
        }
        while let Some(top) = names::wrapper(files.keys().map(String::as_str)).map(|top| format!("{top}/")) {
            files =
                files.into_iter().filter_map(|(name, file)| Some((name.strip_prefix(&top)?.into(), file))).collect();
        }
        if files.is_empty() {
            refuse!("it has no files");
        }
        Ok(Self { archive, files })
    }

    pub fn digest(&mut self) -> Result<String, Error> {
        let mut hash = Sha256::new();
        for (name, file) in &self.files {
            hash.update(format!("{name}\0{}\0", file.size));
            copy(&mut self.archive, name, file, &mut hash)?;
        }
        Ok(format!("{:x}", hash.finalize()))
    }

    /// A link becomes a copy of its file, so no later step meets one.
    pub fn unpack(&mut self, into: &Path) -> Result<(), Error> {
        for (name, file) in &self.files {
            fs::create_dir_all(into.join(names::split(name).0))?;
            copy(&mut self.archive, name, file, &mut File::create(into.join(name))?)?;
        }
        Ok(())
    }
}

pub fn is_script(source: &Path) -> bool {
    source.is_file() && names::has_extension(&source.to_string_lossy(), &["py"])
}

/// Its own name would change its digest with each download, and could hide a module such as `random`.
fn list_script(source: &Path) -> Result<BTreeMap<String, Item>, Error> {
    let content = Content { size: source.metadata()?.len(), place: Place::Loose(source.to_owned()) };
    Ok([("agent.py".to_owned(), Item::File(content))].into())
}

fn open_zip(source: &Path) -> Result<ZipArchive<Rationed>, Error> {
    let size = source.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let Some(size) = size else { refuse!("it is neither a zip nor a folder") };
    if size > MOST_BYTES {
        refuse!("the zip is larger than the limit of {} MiB", MOST_BYTES >> 20);
    }
    let ration = Rc::new(Cell::new(LARGEST_TABLE));
    match ZipArchive::new(Rationed { file: BufReader::new(File::open(source)?), left: Rc::clone(&ration) }) {
        _ if ration.replace(u64::MAX) == 0 => {
            refuse!("it is not a whole zip, or its list of files is over the limit of {} MiB", LARGEST_TABLE >> 20)
        }
        Ok(archive) => Ok(archive),
        Err(error) => refuse!("it is not a zip, or only part of one ({error}); zip the folder again"),
    }
}

fn list_zip(archive: &mut ZipArchive<Rationed>) -> Result<BTreeMap<String, Item>, Error> {
    let damaged = |error| Error::Refused(format!("the zip is damaged: {error}"));
    let mut listed = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        // macOS writes names in UTF-8 without saying so.
        let given = str::from_utf8(entry.name_raw()).map(Cow::from).or_else(|_| entry.name()).map_err(damaged)?;
        let name = names::check(&given)?;
        if !given.ends_with(['/', '\\']) && !name.is_empty() {
            listed.push((name, entry.is_symlink(), Content { size: entry.size(), place: Place::Zipped(index) }));
        }
    }
    let all: BTreeSet<_> = listed.iter().map(|(name, ..)| name.as_str()).collect();
    let is_kept = |name: &str| !names::steps(name).any(|step| names::is_litter(step, |other| all.contains(other)));
    let mut items = BTreeMap::new();
    for (name, is_link, content) in listed.iter().filter(|(name, ..)| is_kept(name)) {
        let item = match content.place {
            Place::Zipped(index) if *is_link => {
                let mut target = String::new();
                let read = archive.by_index(index).map_err(damaged)?.take(4096).read_to_string(&mut target);
                read.map(|_| Item::Link(target)).map_err(|error| damaged(error.into()))?
            }
            _ => Item::File(content.clone()),
        };
        add(&mut items, name.clone(), item)?;
    }
    Ok(items)
}

fn list_folder(folder: &Path) -> Result<BTreeMap<String, Item>, Error> {
    let name_of = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let is_kept = |path: &Path| !names::is_litter(&name_of(path), |other| folder.join(other).exists());
    let mut items = BTreeMap::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| is_kept(entry.path())) {
        let entry = entry.map_err(io::Error::from)?;
        let (name, kind) = (names::check(&name_of(entry.path()))?, entry.file_type());
        if kind.is_symlink() {
            add(&mut items, name, Item::Link(entry.path().read_link()?.to_string_lossy().into_owned()))?;
        } else if kind.is_file() {
            let size = entry.metadata().map_err(io::Error::from)?.len();
            add(&mut items, name, Item::File(Content { size, place: Place::Loose(entry.into_path()) }))?;
        } else if !kind.is_dir() {
            refuse!("{} is not a plain file", shown(&name));
        }
    }
    Ok(items)
}

fn add(items: &mut BTreeMap<String, Item>, name: String, item: Item) -> Result<(), Error> {
    if items.contains_key(&name) {
        refuse!("it holds {} twice", shown(&name));
    }
    if items.len() == MOST_FILES {
        refuse!("it has more than the limit of {MOST_FILES} files");
    }
    items.insert(name, item);
    Ok(())
}

/// The file that `name` is, or leads to.
fn follow(name: &str, items: &BTreeMap<String, Item>) -> Result<Content, Error> {
    let mut reached = name.to_owned();
    for _ in 0..=LONGEST_CHAIN_OF_LINKS {
        match items.get(&reached) {
            Some(Item::File(content)) => return Ok(content.clone()),
            Some(Item::Link(target)) => match names::resolve(names::split(&reached).0, target) {
                Some(next) => reached = next,
                None => refuse!("the link {} points outside the entry; hand in the file itself", shown(name)),
            },
            None => break,
        }
    }
    refuse!("the link {} does not lead to a file of the entry; hand in a copy of what it means", shown(name))
}

/// Copies no more than the size that was listed, whatever the file turns out to hold.
fn copy(
    archive: &mut Option<ZipArchive<Rationed>>,
    name: &str,
    Content { size, place }: &Content,
    output: &mut impl Write,
) -> Result<(), Error> {
    let unreadable = |cause: String| match place {
        Place::Zipped(_) => Error::Refused(format!("cannot unzip {}: {cause}; make a plain zip again", shown(name))),
        Place::Loose(_) => Error::System(format!("cannot read {}: {cause}", shown(name))),
    };
    let mut input: Box<dyn Read> = match (place, archive) {
        (Place::Zipped(index), Some(archive)) => {
            Box::new(archive.by_index(*index).map_err(|error| unreadable(error.to_string()))?)
        }
        (Place::Loose(path), _) => Box::new(File::open(path).map_err(|error| unreadable(error.to_string()))?),
        (Place::Zipped(_), None) => unreachable!("only a zip has zipped files"),
    };
    let (mut chunk, mut left) = ([0; 1 << 16], *size);
    loop {
        let length = input.read(&mut chunk).map_err(|error| unreadable(error.to_string()))?;
        match left.checked_sub(length as u64) {
            Some(0) if length == 0 => return Ok(()),
            Some(rest) if length > 0 => left = rest,
            _ => return Err(unreadable(format!("it does not have the {size} bytes that were listed"))),
        }
        output.write_all(&chunk[..length])?;
    }
}

/// A file that seems to end once so many bytes have been read.
struct Rationed {
    file: BufReader<File>,
    left: Rc<Cell<u64>>,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&mut self.file).take(self.left.get()).read(buffer)?;
        self.left.set(self.left.get() - length as u64);
        Ok(length)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
