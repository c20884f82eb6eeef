//! What is compiled once for all sources in C and C++: our server, and `bits/stdc++.h`, on which GCC
//! spends most of a build.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
};

use foldhash::HashMap;
use tempfile::TempDir;

use super::{Program, Rights, Workplace, warm::C_SERVER};
use crate::judge::{Purpose, Recipe};

/// Compiling the header takes as long as three builds, so it waits until so many have shown the need.
const BUILDS_WITHOUT: usize = 2;

/// The header can only be used under the flags that it was compiled with.
type Flags = (Option<&'static str>, Purpose);

pub struct Precompiled {
    folder: TempDir,
    headers: Mutex<HashMap<Flags, Header>>,
    server: OnceLock<Option<PathBuf>>,
}

#[derive(Default, Clone)]
struct Header {
    builds_without: usize,
    /// This is the folder to search before all others, or `None` if the header did not compile.
    made: Arc<OnceLock<Option<PathBuf>>>,
}

impl Precompiled {
    pub fn new(folder: TempDir) -> Self {
        Self { folder, headers: Mutex::default(), server: OnceLock::new() }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Counts a build that succeeded, and that would have been quicker with the header.
    pub fn count(&self, recipe: Recipe) {
        self.with_header(recipe, |header| header.builds_without += 1);
    }

    /// The folder for `-I`, once it is worth having. `compiler` has the recipe's flags already.
    pub fn header(
        &self,
        recipe: Recipe,
        compiler: Program,
        rights: Option<&Rights>,
    ) -> Option<PathBuf> {
        let Header { builds_without, made } = self.with_header(recipe, |header| header.clone());
        if builds_without < BUILDS_WITHOUT {
            return None;
        }
        let name = format!("{}-{:?}", recipe.standard?, recipe.purpose);
        let command = compiler.with(["-xc++-header", "input", "-o", "bits/stdc++.h.gch"]);
        let make = || self.compile(&name, "#include <bits/stdc++.h>\n", &command, rights);
        made.get_or_init(make).clone()
    }

    fn with_header<T>(&self, recipe: Recipe, look: impl FnOnce(&mut Header) -> T) -> T {
        let mut headers = self.headers.lock().expect("nothing panics with the lock");
        look(headers.entry((recipe.standard, recipe.purpose)).or_default())
    }

    /// The library that makes a server of a built solution. `compiler` may be C's or C++'s.
    pub fn server(&self, compiler: &Program, rights: Option<&Rights>) -> Option<&Path> {
        let make = || {
            let command =
                compiler.clone().with(["-shared", "-fPIC", "-xc", "input", "-o", "forks.so"]);
            let library = self.compile("server", C_SERVER, &command, rights)?.join("forks.so");
            // The loader would take either of these for the end of the path.
            (!library.to_str()?.contains([' ', ':'])).then_some(library)
        };
        self.server.get_or_init(make).as_deref()
    }

    /// Runs `command` in a new folder, in which the file `input` holds `text`, and returns the folder.
    /// Any trouble is passed over, since all that is made here only saves time.
    fn compile(
        &self,
        name: &str,
        text: &str,
        command: &Program,
        rights: Option<&Rights>,
    ) -> Option<PathBuf> {
        let place = Workplace::new(self.folder(), name, rights).ok()?;
        let folder = place.folder();
        fs::create_dir(folder.join("bits")).ok()?;
        fs::write(folder.join("input"), text).ok()?;
        if let Ok(true) = place.succeeds(command) {
            return Some(folder.into());
        }
        // Half a header may be what has filled the disk.
        let _ = fs::remove_dir_all(folder);
        None
    }
}
