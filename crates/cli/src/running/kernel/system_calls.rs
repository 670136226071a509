//! Seccomp filters for what Landlock does not cover, or covers only in the newest kernels.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Calls that `libc` does not name everywhere. New calls have one number on all processors.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

/// A call, and the cases of it that are meant. With none listed, all are.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

/// `builds` is for a run that may be a compiler. Where both filters match, the last one counts.
pub fn filters(builds: bool) -> Result<[BpfProgram; 2]> {
    Ok([filter(ignored(builds)?, 0)?, filter(refused()?, libc::EACCES)?])
}

/// These fail.
fn refused() -> Result<Calls> {
    use libc::*;
    // Landlock stops the emptying of a file only from Linux 6.2 on.
    let empties = |flags| Ok::<_, anyhow::Error>(vec![bits(flags, O_ACCMODE | O_TRUNC, O_TRUNC)?]);
    let mut calls = vec![(SYS_openat, empties(2)?)];
    #[cfg(target_arch = "x86_64")]
    calls.push((SYS_open, empties(1)?));
    calls.extend(always(&[SYS_truncate, SYS_openat2]));
    // Python's `touch` sets the time of a path to now, and makes the file only if that fails.
    let pointer = |at, test| SeccompCondition::new(at, SeccompCmpArgLen::Qword, test, 0);
    let touches = vec![pointer(1, SeccompCmpOp::Ne)?, pointer(2, SeccompCmpOp::Eq)?];
    calls.push((SYS_utimensat, vec![SeccompRule::new(touches)?]));
    // The network and local servers, with io_uring as a second way to them.
    calls.extend(always(&[SYS_socket, SYS_io_uring_setup]));
    // The kernel's store of passwords.
    calls.extend(always(&[SYS_keyctl, SYS_add_key, SYS_request_key]));
    Ok(calls)
}

/// These seem to succeed and do nothing, since tools such as `cp` and `timeout` make them as a
/// matter of course.
fn ignored(builds: bool) -> Result<Calls> {
    use libc::*;
    // No process can leave the run's group, so one signal ends them all.
    let mut calls = always(&[SYS_setsid, SYS_setpgid]);
    // `timeout` signals the group that it believes it has made.
    calls.push((SYS_kill, vec![bits(0, -1, 0)?]));
    // Landlock does not guard a file's owner, times, attributes or mode.
    calls.extend(always(&[SYS_fchown, SYS_fchownat, SYS_utimensat, FILE_SETATTR]));
    calls.extend(always(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT]));
    calls.extend(always(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT]));
    let modes = |at| if builds { modes_of_no_program(at) } else { Ok(Vec::new()) };
    calls.extend([(SYS_fchmod, modes(1)?), (SYS_fchmodat, modes(2)?), (FCHMODAT2, modes(2)?)]);
    #[cfg(target_arch = "x86_64")]
    {
        calls.extend(always(&[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]));
        calls.push((SYS_chmod, modes(1)?));
    }
    Ok(calls)
}

/// A linker has to make its output executable, and a filter cannot see which file a call names. So
/// a mode such as 755 may be set, and none that shuts the owner out or lets others write.
fn modes_of_no_program(argument: u8) -> Result<Vec<SeccompRule>> {
    let lacks = [0o400, 0o200, 0o100].map(|bit| bits(argument, bit, 0));
    let has = [0o4000, 0o2000, 0o020, 0o002].map(|bit| bits(argument, bit, bit));
    lacks.into_iter().chain(has).collect()
}

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The case in which the bits of an argument under `mask` are those of `value`.
fn bits(argument: u8, mask: i32, value: i32) -> Result<SeccompRule> {
    let [mask, value] = [mask, value].map(|bits| u64::from(bits.cast_unsigned()));
    let test = SeccompCmpOp::MaskedEq(mask);
    Ok(SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        test,
        value,
    )?])?)
}

/// Makes the calls return an error number, where 0 is success.
fn filter(calls: Calls, error: i32) -> Result<BpfProgram> {
    // On x86-64, each call has a second number for programs with short pointers.
    let tables: &[c_long] = if cfg!(target_arch = "x86_64") { &[0, 0x4000_0000] } else { &[0] };
    let numbered = tables.iter().flat_map(|table| {
        #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some processors")]
        calls.iter().map(move |(call, cases)| (i64::from(call | table), cases.clone()))
    });
    let action = SeccompAction::Errno(error.cast_unsigned());
    let processor = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(BTreeMap::from_iter(numbered), SeccompAction::Allow, action, processor)?;
    Ok(filter.try_into()?)
}
