//! Looking into a map that is about to be replaced. Tiled may have saved it again, in its own style.

use std::io::{BufRead, BufReader, Read};

use quick_xml::events::Event;
use serde_json::Value;

/// It can be one of Tiled's tileset files too.
#[derive(Default)]
pub struct OldMap {
    /// The paths of the pictures that it uses.
    pub pictures: Vec<String>,
    /// Whether it holds more than the one tileset and the one layer of tiles that we write.
    pub has_additions: bool,
}

impl OldMap {
    /// There is none if it is neither XML nor JSON.
    pub fn read(file: impl Read) -> Option<Self> {
        let mut text = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file));
        match text.fill_buf().ok()?.trim_ascii_start().first()? {
            b'<' => Self::of_xml(text),
            b'{' => Some(Self::of_json(&serde_json::from_reader(text).ok()?)),
            _ => None,
        }
    }

    fn of_xml(text: impl BufRead) -> Option<Self> {
        // Each may be there once. Tiled itself adds the last three.
        let mut expected = vec![
            "map",
            "tileset",
            "image",
            "layer",
            "data",
            "editorsettings",
            "export",
            "chunksize",
        ];
        let (mut this, mut reader, mut buffer) =
            (Self::default(), quick_xml::Reader::from_reader(text), Vec::new());
        loop {
            buffer.clear();
            let element = match reader.read_event_into(&mut buffer).ok()? {
                Event::Start(element) | Event::Empty(element) => element,
                Event::Eof => return Some(this),
                _ => continue,
            };
            let (name, before) = (element.name(), expected.len());
            expected.retain(|&it| it != name.as_ref());
            this.has_additions |= expected.len() == before;
            if name.as_ref() == "image"
                && let Some(source) = element.try_get_attribute("source").ok()?
            {
                this.pictures.push(source.normalized_value(Default::default()).ok()?.into());
            }
        }
    }

    fn of_json(map: &Value) -> Self {
        let list = |key| map[key].as_array().map_or(&[][..], Vec::as_slice);
        let (layers, tilesets) = (list("layers"), list("tilesets"));
        let parts = || tilesets.iter().chain(layers).chain([map]);
        let has_extras = |part: &Value| {
            ["properties", "tiles", "wangsets", "terrains"]
                .iter()
                .any(|key| part.get(key).is_some())
        };
        let is_plain = matches!((layers, tilesets), ([layer], [_]) if layer["type"] == "tilelayer");
        Self {
            pictures: parts().filter_map(|part| Some(part["image"].as_str()?.into())).collect(),
            has_additions: !is_plain || parts().any(has_extras),
        }
    }
}
