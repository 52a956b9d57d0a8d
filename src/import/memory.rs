//! Checks that there is enough memory for what a file needs, before it is allocated.
//!
//! Rust aborts when an allocation fails, and the decoders allocate for themselves. So the memory is first reserved in
//! a way that can fail, and given back at once.

use std::cell::Cell;

use crate::base::error::Diagnostic;

const MIB: u64 = 1 << 20;
/// Small requests are added up, and the system is asked once they come to this.
const BYTES_BETWEEN_PROBES: u64 = 16 * MIB;
/// Room for those small requests, and for all that is not counted. A web page never gives memory back, so it keeps no
/// headroom.
const HEADROOM: u64 = if cfg!(web) { 0 } else { 40 * MIB };

thread_local! {
    static BYTES_SINCE_PROBE: Cell<u64> = const { Cell::new(0) };
}

/// Fails if the system would not give `bytes` more.
pub fn check_memory(bytes: u64) -> Result<(), Diagnostic> {
    let total = BYTES_SINCE_PROBE.get().saturating_add(bytes);
    if total < BYTES_BETWEEN_PROBES {
        BYTES_SINCE_PROBE.set(total);
        return Ok(());
    }
    let wanted = bytes.saturating_add(HEADROOM);
    let mut probe = Vec::<u8>::new();
    if usize::try_from(wanted).is_ok_and(|wanted| probe.try_reserve_exact(wanted).is_ok()) {
        // The optimiser would remove an allocation that nothing uses, and assume that it succeeded.
        std::hint::black_box(&mut probe);
        BYTES_SINCE_PROBE.set(0);
        return Ok(());
    }
    Err(out_of_memory(wanted))
}

pub(crate) fn out_of_memory(bytes: u64) -> Diagnostic {
    Diagnostic::error(format!("there is not enough memory: this needs {} MiB more", bytes.div_ceil(MIB)))
        .with_help("make it smaller, or split it into several files")
}
