//! seccomp: the system calls that an agent may make. Any other fails as if the kernel lacked it.
//!
//! Left out on purpose are sockets, changes to a file's mode, times or attributes, locks, shared memory and keys that
//! outlive a process, namespaces, `io_uring`, leaving the process group, and all that acts on another process.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files, which Landlock guards, and descriptors.
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev,
    SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_ftruncate, SYS_pwrite64, SYS_pwritev, SYS_fsync,
    SYS_fdatasync,
    // Waiting, and talking over a pair of sockets that it made.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getsockopt,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_membarrier,
    // Its own threads and children.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    // Its own signals and timers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_rt_sigpending,
    SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_delete, SYS_nanosleep, SYS_clock_nanosleep,
    // Asking.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom, SYS_uname,
    SYS_sysinfo, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups,
];

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALSO_ALLOWED: &[c_long] = &[
    SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_getrlimit, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link,
];

/// `renameat`, which the `libc` crate does not name here.
#[cfg(not(target_arch = "x86_64"))]
const ALSO_ALLOWED: &[c_long] = &[38];

/// Calls that succeed and do nothing. OpenMP and .NET abort if they cannot choose their processors, and an agent that
/// could would leave those that the operator chose.
const IGNORED: &[c_long] = &[SYS_sched_setaffinity];

/// Compilers and `make` insist on these, and Landlock could not keep them to the entry's folder.
#[rustfmt::skip]
const IGNORED_IN_A_BUILD: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_setresuid, SYS_setresgid,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

const NEW_NAMESPACES: c_int =
    CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;

const SOCKET_TYPE: c_int = 0xf;
const EXACTLY: c_int = -1;

pub fn restrict(is_build: bool) -> Result<(), seccompiler::Error> {
    let this = std::process::id() as c_int;
    let ignored = IGNORED.iter().chain(if is_build { IGNORED_IN_A_BUILD } else { &[] });
    let ignored: BTreeMap<_, _> = ignored.map(|&call| (call, Vec::new())).collect();
    // Both filters judge each call, and an error number from either, even 0, prevails over letting it through.
    let mut rules = ignored.clone();
    apply(ignored, SeccompAction::Allow, SeccompAction::Errno(0))?;
    rules.extend(ALLOWED.iter().chain(ALSO_ALLOWED).map(|&call| (call, Vec::new())));
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    rules.extend([
        (SYS_clone, when(0, NEW_NAMESPACES, &[0])?),
        // A datagram socket could send to any address, even as one of a pair.
        (SYS_socketpair, when(1, SOCKET_TYPE, &[SOCK_STREAM, SOCK_SEQPACKET])?),
        (SYS_fcntl, when(1, EXACTLY, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        (SYS_ioctl, when(1, EXACTLY, &requests)?),
        (SYS_prctl, when(0, EXACTLY, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_prlimit64, when(0, EXACTLY, &[0])?),
        (SYS_kill, when(0, EXACTLY, &[0, this, -this])?),
        (SYS_tkill, when(0, EXACTLY, &[this])?),
        (SYS_tgkill, when(0, EXACTLY, &[this])?),
    ]);
    apply(rules, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)
}

fn apply(
    rules: BTreeMap<c_long, Vec<SeccompRule>>,
    unlisted: SeccompAction,
    listed: SeccompAction,
) -> Result<(), seccompiler::Error> {
    let filter: BpfProgram =
        SeccompFilter::new(rules, unlisted, listed, std::env::consts::ARCH.try_into()?)?.try_into()?;
    seccompiler::apply_filter(&filter)
}

/// Allows a call when the bits of `mask` in one of its arguments are among `values`.
fn when(argument: u8, mask: c_int, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    let bits = |value: c_int| u64::from(value as u32);
    let rule = |&value: &c_int| {
        let masked = SeccompCmpOp::MaskedEq(bits(mask));
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, masked, bits(value))?])
    };
    values.iter().map(rule).collect()
}
