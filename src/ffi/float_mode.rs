//! Engines run with flush-to-zero, other rounding modes or traps on. Each call works in the default mode and puts theirs back.

pub struct DefaultFloatMode {
    hosts: Option<register::Mode>,
}

impl DefaultFloatMode {
    #[inline]
    pub fn enter() -> DefaultFloatMode {
        let hosts = Some(register::read()).filter(|&mode| mode & !register::STICKY_FLAGS != register::DEFAULT);
        if hosts.is_some() {
            register::write(register::DEFAULT);
        }
        DefaultFloatMode { hosts }
    }
}

impl Drop for DefaultFloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(mode) = self.hosts {
            register::write(mode);
        }
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod register {
    use std::arch::asm;

    pub(super) type Mode = u32;
    pub(super) const DEFAULT: Mode = 0x1f80;
    pub(super) const STICKY_FLAGS: Mode = 0x3f;

    #[inline]
    pub fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: stores MXCSR into a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    #[inline]
    pub fn write(mode: Mode) {
        // SAFETY: the mode is the default or one that was read from MXCSR, and only the host's code runs under the latter.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub(super) type Mode = u64;
    pub(super) const DEFAULT: Mode = 0;
    pub(super) const STICKY_FLAGS: Mode = 0;

    #[inline]
    pub fn read() -> Mode {
        let mode;
        // SAFETY: reads FPCR.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    #[inline]
    pub fn write(mode: Mode) {
        // SAFETY: the mode is the default or one that was read from FPCR, and only the host's code runs under the latter.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// Elsewhere the host's mode is left as it is.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub(super) type Mode = u8;
    pub(super) const DEFAULT: Mode = 0;
    pub(super) const STICKY_FLAGS: Mode = 0;

    pub fn read() -> Mode {
        DEFAULT
    }

    pub fn write(_: Mode) {}
}
