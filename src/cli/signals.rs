//! Turning Ctrl-C and SIGTERM into a request to stop.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use signal_hook::consts;

use crate::report::Signal;

/// From now on, a signal only leaves its number in the result.
pub(super) fn catch() -> Result<Arc<AtomicUsize>, String> {
    let caught = Arc::default();
    let catch = |number, signal: Signal| {
        let registered =
            signal_hook::flag::register_usize(number, Arc::clone(&caught), signal as usize);
        registered.map(drop).map_err(|error| format!("signals can't be handled: {error}"))
    };
    catch(consts::SIGINT, Signal::Interrupt)?;
    catch(consts::SIGTERM, Signal::Terminate)?;
    // Under nohup, standard error is no terminal and a hang-up must stay ignored.
    if std::io::stderr().is_terminal() {
        #[cfg(unix)]
        catch(consts::SIGHUP, Signal::Hangup)?;
    }
    // With this caught, a write past `ulimit -f` is an error like any other.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(consts::SIGXFSZ, Arc::default());
    Ok(caught)
}
