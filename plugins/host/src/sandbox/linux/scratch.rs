//! An agent's scratch space: memory of a fixed size, mounted where only its own processes can see it.
//!
//! The kernel frees it with the last of them, however they end, and two agents share not even a count of free blocks.

use std::{
    env,
    ffi::CString,
    fs, io,
    path::{Path, PathBuf},
};

use rustix::{
    mount::{MountFlags, mount},
    process::{getegid, geteuid},
    thread::{UnshareFlags, unshare_unsafe},
};

use crate::sandbox::{Access, SCRATCH};

const MOST_FILES: u32 = 10_000;

/// Returns the folders that the agent may now write in. Where it gets none it is only more confined, so it still plays.
pub fn mount_for(access: &Access) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if access.scratch_mib > 0
        && let Err(error) = try_mount(access, &mut folders)
    {
        let lack = if folders.is_empty() { "it has no scratch folder" } else { "its own folder is read-only" };
        eprintln!("parlour: {lack}, since this machine does not allow a private mount: {error}");
    }
    folders
}

fn try_mount(access: &Access, folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let (scratch, flags) = (Path::new(SCRATCH).canonicalize()?, MountFlags::NOSUID | MountFlags::NODEV);
    if access.readable.iter().any(|path| path.starts_with(&scratch)) {
        return Err(io::Error::other(format!("it would cover the agent's files in {SCRATCH}")));
    }
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    // SAFETY: only unsharing the table of descriptors is unsound.
    unsafe { unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWNS) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    let options = CString::new(format!("size={}m,nr_inodes={MOST_FILES},mode=700", access.scratch_mib))?;
    mount("tmpfs", &scratch, "tmpfs", flags, &*options)?;
    folders.push(scratch);

    // Programs write `debug.log` where they stand. A grant on a whole folder would lay open a secret within it.
    let own = env::current_dir()?;
    if access.is_entry && !access.hidden.iter().any(|secret| secret.starts_with(&own)) {
        let [changes, work] = [".changes", ".work"].map(|name| format!("{SCRATCH}/{name}"));
        fs::create_dir(&changes).and_then(|()| fs::create_dir(&work))?;
        let options = CString::new(format!("lowerdir=.,upperdir={changes},workdir={work},userxattr"))?;
        mount("overlay", &own, "overlay", flags, &*options)?;
        env::set_current_dir(&own)?;
        folders.push(own);
    }
    Ok(())
}
