//! What a running program has taken, on the systems that have no `/proc` to tell it.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{platform::Child, watch::Usage};

pub fn usage(child: &Child, _largest_file: u64) -> Usage {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let mut usage = Usage::default();
    let mut family = Vec::from_iter(system.process(Pid::from_u32(child.id())));
    let mut others = Vec::from_iter(system.processes().values());
    while let Some(member) = family.pop() {
        usage.bytes += member.memory();
        usage.time += Duration::from_millis(member.accumulated_cpu_time());
        // On Windows an older process may name a parent that has gone, and whose number is used again.
        family.extend(others.extract_if(.., |it| {
            it.parent() == Some(member.pid()) && it.start_time() >= member.start_time()
        }));
    }
    usage
}
