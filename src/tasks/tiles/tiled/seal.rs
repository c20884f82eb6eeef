//! Telling whether a map and its tileset's picture are still as they were written.
//!
//! One line of the map is its seal: a property with a digest of all the other lines, and one of the picture.

use sha2::{Digest, Sha256};

/// A digest is the start of a SHA-256, in so many hexadecimal digits.
const DIGITS: usize = 32;
const BEFORE_PICTURE_DIGEST: &str = ", picture ";

pub fn digest(content: &[u8]) -> String {
    Sha256::digest(content)[..DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The map, in XML or JSON, with its seal.
pub fn add(map: &str, picture_digest: &str) -> String {
    let value = format!("map {}{BEFORE_PICTURE_DIGEST}{picture_digest}", digest(map.as_bytes()));
    let (seal, next_line) = if map.starts_with('<') {
        let property = format!(r#"<property name="gridsym" value="{value}"/>"#);
        (format!(" <properties>{property}</properties>"), " <tileset ")
    } else {
        let property = format!(r#"{{"name":"gridsym","type":"string","value":"{value}"}}"#);
        (format!(r#""properties":[{property}],"#), r#""tilesets":"#)
    };
    map.replacen(next_line, &format!("{seal}\n{next_line}"), 1)
}

/// The digest of the picture that the map was written with. There is none if the map has changed since.
pub fn verify(sealed: &str) -> Option<&str> {
    let seal = sealed.split_inclusive('\n').find(|line| line.contains(BEFORE_PICTURE_DIGEST))?;
    let picture_digest = seal.split_once(BEFORE_PICTURE_DIGEST)?.1.get(..DIGITS)?;
    (add(&sealed.replacen(seal, "", 1), picture_digest) == sealed).then_some(picture_digest)
}
