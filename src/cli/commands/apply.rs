//! `gridsym apply`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::{
    Transform,
    cli::{console, escape, input, load::GridOptions, output, status::Status},
    format::{name, netpbm, png, text},
    raster::{Legend, Raster, image::Format, text::Reading},
    spelling::Tool,
};

#[derive(Args)]
pub struct Apply {
    /// identity, rot90cw, rot180, rot270cw, flip-lr, flip-tb, transpose or transverse; also rot90ccw,
    /// rot270ccw, mirror, exif:1 to exif:8
    transform: Transform,
    /// A text grid or an image
    file: PathBuf,
    /// Where to write it; it may be FILE
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    options: GridOptions,
}

impl Apply {
    pub fn run(self) -> Result<Status> {
        let name = input::name(&self.file);
        let raster = self.options.read(&self.file)?;
        ensure!(
            !raster.has_more(),
            "{name}: it has further frames or pages, which would be lost; split it first"
        );
        let transform =
            self.options.image.note_orientation(&raster, &self.file).then(self.transform);
        let format = self.output_format(&raster, transform)?;
        let raster = raster.transformed(transform).context(name)?;
        let grid = raster.cells.view();
        output::write(&self.output, |out| match &raster.legend {
            Legend::Image(image) if format == Some(Format::Png) => png::write(out, &grid, image),
            Legend::Image(image) => netpbm::write(out, &grid, image),
            Legend::Text(legend) => {
                let bytes = text::encode(legend, &grid);
                out.write_all(&bytes)?;
                self.warn_if_misread(&bytes, &raster, legend.reading());
                Ok(())
            }
        })?;
        Ok(Status::Yes)
    }

    /// `None` is text.
    fn output_format(&self, raster: &Raster, transform: Transform) -> Result<Option<Format>> {
        let (source, promised) = (raster.format(), name::promised_by(&self.output));
        let format = source
            .map(|it| if it.is_netpbm() && promised != [Format::Png] { it } else { Format::Png });
        if !name::suits(format, &self.output) {
            let mut cure = String::new();
            if source.is_some() && promised == [Format::Jpeg] {
                // Copied EXIF would turn the result once more.
                let copy = if raster.orientation() == Transform::Identity { "all" } else { "none" };
                let from =
                    if source == Some(Format::Jpeg) { &self.file } else { Path::new("IN.jpg") };
                let (turn, to, from) =
                    (Tool::Jpegtran.spell(transform), quoted(&self.output), quoted(from));
                cure = format!(
                    "; this turns a JPEG without loss: jpegtran -copy {copy} -perfect {turn} -outfile {to} {from}"
                );
            }
            let kind = format.map_or("text", Format::name);
            bail!(
                "{}: the result is {kind}, but this name promises another format{cure}",
                escape::path(&self.output)
            );
        }
        let on_screen = input::is_dash(&self.output) && io::stdout().is_terminal();
        ensure!(
            format.is_none() || !on_screen,
            "an image cannot go to a terminal; name a file with -o"
        );
        Ok(format)
    }

    fn warn_if_misread(&self, bytes: &[u8], meant: &Raster, reading: Reading) {
        if !text::pair::reads_back(bytes, &name::extension(&self.output), meant) {
            let kind = if reading == Reading::Chars { "chars" } else { "fields" };
            console::warn(format_args!(
                "the cells of the result would be guessed wrongly; read it with --cells {kind}"
            ));
        }
    }
}

/// A path as a shell takes it.
fn quoted(path: &Path) -> String {
    let name = escape::path(path);
    let plain = name.chars().all(|symbol| symbol.is_alphanumeric() || "/._-".contains(symbol));
    if plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
