//! Catching a closure's panic with its place, and without a message for each of a thousand cases.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub(super) struct Panic {
    /// `FILE:LINE:COLUMN`, if the hook saw it.
    pub(super) place: Option<String>,
    pub(super) message: String,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    install_hook();
    PLACE.take();
    let was_catching = IS_CATCHING.replace(true);
    // What a panic leaves half done can only make the closure's later answers wrong.
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);

    result.map_err(|payload| {
        let message = if let Some(text) = payload.downcast_ref::<&str>() {
            (*text).to_owned()
        } else if let Some(text) = payload.downcast_ref::<String>() {
            text.clone()
        } else {
            "a value that is not text".to_owned()
        };
        Panic { place: PLACE.take(), message }
    })
}

/// Only the hook is told the place. Every other panic goes to the hook that was there before.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // With `panic = "abort"` nothing is caught, so the usual message is all there will be.
            if IS_CATCHING.get() && cfg!(panic = "unwind") {
                PLACE.set(info.location().map(ToString::to_string));
            } else {
                earlier(info);
            }
        }));
    });
}
