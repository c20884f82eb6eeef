//! The files that `-o` writes: a Tiled map for each image, and their tileset.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use crate::{
    cli::{console, escape, input, output},
    files::name,
    tasks::tiles::{
        Tileset,
        tiled::{self, MAX_TILES},
    },
};

pub struct Outputs {
    /// To be made if need be.
    folder: Option<PathBuf>,
    maps: Vec<PathBuf>,
    tileset_name: String,
    /// The file name of the tileset's picture, which goes beside the maps.
    picture: String,
}

impl Outputs {
    /// Refuses bad names before any work is done.
    pub fn new(target: &Path, images: &[PathBuf]) -> Result<Self> {
        ensure!(
            !input::is_dash(target),
            "a map and its tileset are two files; name one, as in -o map.tmx"
        );
        // A pattern such as *.png may match one image as well as many.
        let looks_like_folder = target.to_string_lossy().ends_with(path::is_separator)
            || target.is_dir() && !is_map_name(target);
        let files = if images.len() > 1 || looks_like_folder {
            Self::in_folder(target, images)?
        } else {
            Self::one_map(target)?
        };
        for path in files.maps.iter().chain([&files.picture_path()]) {
            output::refuse_to_replace(path, images)?;
        }
        Ok(files)
    }

    fn one_map(map: &Path) -> Result<Self> {
        let name = escape::path(map);
        ensure!(name::suits(None, map), "{name}: a map is no image; name it as in -o map.tmx");
        let fit_for_xml = |stem: &&str| {
            !stem.contains(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'))
        };
        let stem = map.file_stem().and_then(|stem| stem.to_str()).filter(fit_for_xml);
        let stem = stem.with_context(|| {
            format!("{name}: a map cannot refer to a file of this name; choose another")
        })?;
        let picture = format!("{stem}.tileset.png");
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
        let (tileset_name, picture) = ("tileset".into(), "tileset.png".into());
        Ok(Self { folder: Some(folder.into()), maps, tileset_name, picture })
    }

    fn picture_path(&self) -> PathBuf {
        self.maps[0].with_file_name(&self.picture)
    }

    /// No file is replaced until all are written, so that old maps keep their tileset.
    pub fn write(&self, tileset: &Tileset) -> Result<()> {
        ensure!(tileset.len() <= MAX_TILES, "a Tiled map holds at most {MAX_TILES} distinct tiles");
        let (image, cells) = tileset.picture()?;
        if let Some(folder) = &self.folder {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", escape::path(folder)))?;
        }
        let mut staged = Vec::new();
        if self.folder.is_none() && output::is_stream(&self.maps[0]) {
            console::warn("the map goes to a device or a pipe, so its tileset is not written");
        } else {
            staged.push(output::stage(&self.picture_path(), |out| {
                tiled::write_tileset(out, &cells.view(), &image)
            })?);
        }
        for (sheet, path) in self.maps.iter().enumerate() {
            let (tileset_name, picture_name) = (&self.tileset_name, &self.picture);
            let map = tiled::Map {
                tileset,
                sheet,
                tileset_name,
                picture_name,
                picture_size: cells.size(),
            };
            staged.push(output::stage(path, |out| {
                if is_json_name(path) { map.write_json(out) } else { map.write_tmx(out) }
            })?);
        }
        staged.into_iter().try_for_each(output::Staged::commit)
    }
}

fn is_json_name(path: &Path) -> bool {
    matches!(&*name::extension(path), "tmj" | "json")
}

fn is_map_name(path: &Path) -> bool {
    is_json_name(path) || name::extension(path) == "tmx"
}
