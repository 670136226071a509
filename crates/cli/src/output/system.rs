//! What only some operating systems offer, each with a plain way beside it.

use std::fs::File;

/// A larger pipe lets writer and reader run without waiting on each other.
#[cfg(target_os = "linux")]
pub fn widen_pipe(file: &File) {
    // It may be no pipe, or the system may allow none so large; either is fine.
    let _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub fn widen_pipe(_: &File) {}

#[cfg(unix)]
pub fn free_space(file: &File) -> Option<u64> {
    let disk = rustix::fs::fstatvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Elsewhere a full disk shows as a failed write.
#[cfg(not(unix))]
pub fn free_space(_: &File) -> Option<u64> {
    None
}
