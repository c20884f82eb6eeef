//! Exit statuses.

/// How a command ended. Scripts rely on the numbers.
#[derive(Clone, Copy)]
pub enum Status {
    Yes = 0,
    No = 1,
    Trouble = 2,
    /// What a shell reports for a command that Ctrl-C ended.
    Interrupted = 130,
}

impl From<bool> for Status {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}
