//! The files that `-o` writes: a Tiled map for each image, and their tileset.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use super::work;
use crate::{
    cli::{console, escape, input, output},
    files::name,
    tasks::tiles::{
        Tileset,
        tiled::{self, MAX_TILES, seal},
    },
};

pub struct Outputs {
    /// To be made if need be.
    folder: Option<PathBuf>,
    maps: Vec<PathBuf>,
    tileset_name: String,
    /// The tileset's picture, which goes beside the maps.
    picture: PathBuf,
}

impl Outputs {
    /// With `are_many`, the target is a folder however many images there happen to be.
    pub fn new(target: &Path, images: &[PathBuf], are_many: bool) -> Result<Self> {
        let is_stdout = input::is_dash(target);
        ensure!(!is_stdout, "a map and its tileset are two files; name one, as in -o map.tmx");
        // A pattern such as *.png may match one image as well as many.
        let looks_like_folder = target.to_string_lossy().ends_with(path::is_separator)
            || target.is_dir() && !is_map_name(target);
        let files = if are_many || looks_like_folder {
            Self::in_folder(target, images)?
        } else {
            Self::one_map(target)?
        };
        for path in files.paths() {
            output::refuse_to_replace(path, images)?;
        }
        Ok(files)
    }

    fn one_map(map: &Path) -> Result<Self> {
        let name = escape::path(map);
        // A name such as level.2 promises no format.
        let extension = name::extension(map);
        let is_fit = is_map_name(map)
            || extension == "xml"
            || extension.chars().all(|it| it.is_ascii_digit());
        ensure!(
            is_fit,
            "{name}: a map is Tiled's XML or JSON; name it as in -o map.tmx or -o map.tmj"
        );
        let fit_for_xml = |stem: &&str| {
            !stem.contains(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'))
        };
        let stem = map.file_stem().and_then(|stem| stem.to_str()).filter(fit_for_xml);
        let stem = stem.with_context(|| {
            format!("{name}: a map cannot refer to a file of this name; choose another")
        })?;
        let picture = map.with_file_name(format!("{stem}.tileset.png"));
        Ok(Self { folder: None, maps: vec![map.into()], tileset_name: stem.into(), picture })
    }

    fn in_folder(folder: &Path, images: &[PathBuf]) -> Result<Self> {
        ensure!(
            folder.is_dir() || !folder.exists() && !is_map_name(folder),
            "{}: each image gets a map of its own, so -o names a folder, as in -o maps",
            escape::path(folder)
        );
        let (mut maps, mut sources) = (Vec::new(), HashMap::default());
        for image in images {
            let mut name = image.file_stem().unwrap_or_default().to_owned();
            name.push(".tmx");
            // Windows and macOS take a.tmx and A.tmx for one file.
            if let Some(other) = sources.insert(name.to_string_lossy().to_lowercase(), image) {
                let [other, image, name] = [other, image, Path::new(&name)].map(escape::path);
                bail!("{other} and {image} would both become {name}; rename one");
            }
            maps.push(folder.join(name));
        }
        let (tileset_name, picture) = ("tileset".into(), shared_picture(folder));
        Ok(Self { folder: Some(folder.into()), maps, tileset_name, picture })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.maps.iter().chain([&self.picture]).map(PathBuf::as_path)
    }

    /// No file is replaced until all are written, so that old maps keep their tileset.
    pub fn write(&self, tileset: &Tileset, may_destroy: bool) -> Result<()> {
        let fits = tileset.count() <= MAX_TILES;
        ensure!(fits, "a Tiled map holds at most {MAX_TILES} distinct tiles");
        let (image, cells) = tileset.picture()?;
        let _made = self.folder.as_deref().map(output::NewFolders::make).transpose()?;
        let picture_name = &self.picture.file_name().unwrap_or_default().to_string_lossy();
        let (tileset_name, picture_size) = (&self.tileset_name, cells.size());
        let text_of = |sheet: usize| {
            let map = tiled::Map { tileset, sheet, tileset_name, picture_name, picture_size };
            map.text(is_json_name(&self.maps[sheet]))
        };
        let (mut staged, mut content) = (Vec::new(), Vec::new());
        tiled::write_tileset(&mut content, &cells.view(), &image)?;
        if self.folder.is_none() && output::is_stream(&self.maps[0]) {
            console::warn("the map goes to a device or a pipe, so its tileset is not written");
        } else {
            if !may_destroy {
                work::refuse_to_destroy(&self.maps, text_of, &self.picture, &content)?;
            }
            staged.push(output::stage(&self.picture, |out| out.write_all(&content))?);
        }
        let picture_digest = seal::digest(&content);
        for (sheet, path) in self.maps.iter().enumerate() {
            let text = seal::add(&text_of(sheet), &picture_digest);
            staged.push(output::stage(path, |out| out.write_all(text.as_bytes()))?);
        }
        staged.into_iter().try_for_each(output::Staged::commit)
    }
}

/// Where the tileset goes, if the maps go into this folder.
pub fn shared_picture(folder: &Path) -> PathBuf {
    folder.join("tileset.png")
}

fn is_json_name(path: &Path) -> bool {
    matches!(&*name::extension(path), "tmj" | "json")
}

fn is_map_name(path: &Path) -> bool {
    is_json_name(path) || name::extension(path) == "tmx"
}
