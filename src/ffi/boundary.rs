//! What surrounds every export: the default float mode, and no panic getting out or being printed.

use super::float_mode::DefaultFloatMode;
use super::status::{RP_ERROR_INTERNAL, Refusal, rp_status};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub type Answer<T> = Result<T, Refusal>;

pub fn boundary(call: impl FnOnce() -> Answer<rp_status>) -> rp_status {
    static HOOK: Once = Once::new();
    // A hook cannot be changed while the host is itself unwinding.
    if !HOOK.is_completed() && !std::thread::panicking() {
        HOOK.call_once(silence_own_panics);
    }
    let _mode = DefaultFloatMode::enter();
    guarded(call)
}

/// Never inlined, so that no float operation can be moved across the change of mode.
#[inline(never)]
fn guarded(call: impl FnOnce() -> Answer<rp_status>) -> rp_status {
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(status) | Err(Refusal(status))) => status,
        Err(_) => RP_ERROR_INTERNAL,
    }
}

/// A host that is itself written in Rust may share this hook, so panics from its code are passed on.
fn silence_own_panics() {
    let own_source = file!().trim_end_matches("boundary.rs").trim_end_matches(['/', '\\']).trim_end_matches("ffi");
    let hosts_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or(own_source, |location| location.file());
        if !file.starts_with(own_source) && !file.starts_with("/rustc/") && !file.starts_with("library/") {
            hosts_hook(panic);
        }
    }));
}
