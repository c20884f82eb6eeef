//! Finding the pictures that a map or one of Tiled's tileset files uses, whoever wrote it.

use std::io::{BufRead, BufReader, Read};

use quick_xml::events::Event;
use serde_json::Value;

/// Their paths. There are none if the file is neither XML nor JSON.
pub fn pictures(file: impl Read) -> Option<Vec<String>> {
    let mut text = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file));
    match text.fill_buf().ok()?.trim_ascii_start().first()? {
        b'<' => in_xml(text),
        b'{' => Some(in_json(&serde_json::from_reader(text).ok()?)),
        _ => None,
    }
}

fn in_xml(text: impl BufRead) -> Option<Vec<String>> {
    let mut reader = quick_xml::Reader::from_reader(text);
    let (mut pictures, mut buffer) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(element) | Event::Empty(element) if element.name().as_ref() == "image" => {
                if let Some(source) = element.try_get_attribute("source").ok()? {
                    pictures.push(source.normalized_value(Default::default()).ok()?.into());
                }
            }
            Event::Eof => return Some(pictures),
            _ => {}
        }
    }
}

fn in_json(map: &Value) -> Vec<String> {
    let list = |key| map[key].as_array().into_iter().flatten();
    let parts = list("tilesets").chain(list("layers")).chain([map]);
    parts.filter_map(|part| Some(part["image"].as_str()?.into())).collect()
}
