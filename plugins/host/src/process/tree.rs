//! A process and its descendants, as Linux shows them in `/proc`. Other systems show nothing here.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::Duration,
};

/// `/proc` counts time in hundredths of a second.
const JIFFY: Duration = Duration::from_millis(10);

/// What some processes are doing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    /// The processor time that they have had.
    pub cpu: Duration,
    /// Whether a thread is running, or waiting for a processor or a disk.
    pub wants_to_run: bool,
}

/// The activity of `root` and its descendants.
pub(crate) fn activity(root: u32) -> Option<Activity> {
    stat(&folder(root))?;
    let mut activity = Activity::default();
    for id in descendants(root).into_iter().chain([root]) {
        // Its own time in user and kernel mode, then that of the children that it has reaped.
        let times = stat(&folder(id)).unwrap_or_default().into_iter().skip(11).take(4);
        activity.cpu += JIFFY * times.filter_map(|time| time.parse::<u32>().ok()).sum();
        let mut states = threads(id).into_iter().filter_map(|thread| stat(&thread)?.into_iter().next());
        activity.wants_to_run = activity.wants_to_run || states.any(|state| state == "R" || state == "D");
    }
    Some(activity)
}

/// The threads of `root`'s descendants, and the KiB of memory that they hold apart from mapped files.
#[cfg(unix)]
pub(crate) fn holdings(root: u32) -> (usize, u64) {
    let kibibytes = |thread: &PathBuf| {
        let status = fs::read(thread.join("status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
        let fields = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"].map(|name| field(name)?.parse::<u64>().ok());
        fields.into_iter().flatten().reduce(|sum, size| sum + size)
    };
    descendants(root).into_iter().map(threads).fold((0, 0), |(count, memory), threads| {
        // Any thread tells of its whole process, unless that thread has ended.
        (count + threads.len(), memory + threads.iter().find_map(kibibytes).unwrap_or(0))
    })
}

/// The process group of the agent under `keeper`. A sandboxed agent's processes cannot leave it.
#[cfg(unix)]
pub(crate) fn group_under(keeper: u32) -> Option<rustix::process::Pid> {
    use rustix::process::{Pid, getpgid};
    children(keeper).into_iter().find_map(|id| getpgid(Some(Pid::from_raw(id as i32)?)).ok())
}

pub(crate) fn kill_descendants(root: u32) {
    descendants(root).into_iter().for_each(kill);
}

#[cfg(unix)]
fn kill(id: u32) {
    use rustix::process::{Pid, Signal, kill_process};
    let _ = Pid::from_raw(id as i32).map(|id| kill_process(id, Signal::KILL));
}

#[cfg(not(unix))]
fn kill(_: u32) {}

fn descendants(root: u32) -> Vec<u32> {
    let (mut found, mut unvisited) = (Vec::new(), children(root));
    while let Some(id) = unvisited.pop() {
        found.push(id);
        unvisited.extend(children(id));
    }
    found
}

fn children(parent: u32) -> Vec<u32> {
    static ARE_LISTED: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*ARE_LISTED {
        return children_by_search(parent);
    }
    let lists = threads(parent).into_iter().filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn children_by_search(parent: u32) -> Vec<u32> {
    let ids = entries(Path::new("/proc")).into_iter().filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    ids.filter(|&id| stat(&folder(id)).is_some_and(|fields| fields.get(1) == Some(&parent.to_string()))).collect()
}

fn folder(id: u32) -> PathBuf {
    format!("/proc/{id}").into()
}

fn threads(id: u32) -> Vec<PathBuf> {
    entries(&folder(id).join("task"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The fields from the state on. The name before them is the process's own choice, and may hold anything.
fn stat(folder: &Path) -> Option<Vec<String>> {
    let stat = fs::read(folder.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().take(15).map(String::from).collect())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_child_is_found_with_or_without_the_kernels_list() {
        let mut child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
        let found = [children, children_by_search].map(|find| find(std::process::id()).contains(&child.id()));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(found, [true, true]);
    }
}
