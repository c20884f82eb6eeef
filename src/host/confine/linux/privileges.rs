//! Taking root's powers from a program, where the judge is run as root, as it is in a container.

use rustix::{
    io::Result,
    process::{self, Uid},
    thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets},
};

use crate::host::confine::Role;

const NOBODY: u32 = 65534;

/// It keeps only the power to pass over a file's permissions, since its tool may lie under `/root`.
/// Landlock's rules hold all the same.
pub fn give_up(role: Role) -> Result<()> {
    let held = thread::capabilities(None)?.effective;
    let kept = held & CapabilitySet::DAC_OVERRIDE;
    // Root is exempt from the limit on processes, so a solution becomes another user. We must still
    // be able to end it.
    let needed = CapabilitySet::DAC_OVERRIDE
        | CapabilitySet::SETUID
        | CapabilitySet::SETPCAP
        | CapabilitySet::KILL;
    if role == Role::Solution && process::getuid().is_root() && held.contains(needed) {
        thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        let nobody = Uid::from_raw(NOBODY);
        // This fails in a namespace that has no other user, whose root is not exempt anyway.
        let _ = thread::set_thread_res_uid(nobody, nobody, nobody);
    }
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: kept };
    thread::set_capabilities(None, sets)?;
    if !kept.is_empty() {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(())
}
