//! Ties an engine, and whatever it starts, to the runner's life.
//!
//! A runner that is killed outright runs no code, so the ending has to follow from something that the system
//! does for it: closing its files and handles.

pub(super) use system::Tether;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Waits for the end of its input, then kills its process group. It ignores what a terminal or an engine
    /// may send the whole group: stopped, it would hang the runner, and dead, it would kill nothing.
    const WATCHER: &str = "trap '' HUP INT QUIT TERM USR1 USR2 TSTP TTIN TTOU; read -r line; kill -s KILL 0";

    /// A shell that leads the engine's process group, and whose input only the runner holds open.
    /// The group also keeps Ctrl-C from the engine, where it would look like a crash.
    pub(crate) struct Tether(Child);

    impl Tether {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut watcher = Command::new("/bin/sh");
            watcher.args(["-c", WATCHER]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let watcher = watcher.process_group(0).spawn();
            let tether = Self(watcher.map_err(|error| io::Error::other(format!("/bin/sh: {error}")))?);
            Ok((command.process_group(tether.0.id().cast_signed()).spawn()?, tether))
        }
    }

    impl Drop for Tether {
        fn drop(&mut self) {
            // Waiting closes the watcher's input first.
            _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the engine, where it would look like a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes end when its last handle is closed.
    pub(crate) struct Tether {
        _job: Job,
    }

    impl Tether {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            let job = job.map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok((child, Self { _job: job }))
        }
    }
}
