//! Turns Ctrl-C and SIGTERM into a request to stop. SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, say};

/// Wrappers such as `timeout` deliver one signal twice, so a second counts only after this long.
const ECHO: Duration = Duration::from_secs(1);
/// No one is there to repeat a SIGTERM, so a tick that takes longer than this is not waited for.
const GRACE: Duration = Duration::from_secs(10);

static HEEDED: AtomicBool = AtomicBool::new(false);
/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, received.clone(), signal as usize)
            .expect("these signals can be caught");
    }
    thread::spawn(escalate);
    received
});

/// From here on, a signal no longer ends the process by itself.
pub fn catch() {
    LazyLock::force(&SIGNAL);
}

/// Whether to stop now. The caller must then do so.
pub fn is_requested() -> bool {
    let is_requested = SIGNAL.load(Relaxed) != 0;
    HEEDED.store(is_requested, Relaxed);
    is_requested
}

fn escalate() {
    while SIGNAL.load(Relaxed) == 0 {
        sleep(Duration::from_millis(100));
    }
    sleep(ECHO);
    let code = Failure::Interrupted.exit_code().into();
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_conditional_shutdown(signal, code, Arc::new(true.into()));
    }
    say("Stopping once this tick is done and the files are whole. Ctrl-C again stops at once.");
    sleep(GRACE);
    if SIGNAL.load(Relaxed) == SIGTERM as usize && !HEEDED.load(Relaxed) {
        std::process::exit(code);
    }
}
