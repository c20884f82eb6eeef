//! `tiles -o` destroys no work.

use crate::support::{Folder, noise};

fn with_two_images() -> Folder {
    let folder = Folder::new();
    folder.save("art/cave.png", noise(16, 8, 1)).save("art/house.png", noise(8, 8, 2));
    folder
}

#[test]
fn a_shared_tileset_changes_only_with_all_of_its_maps() {
    let folder = with_two_images();
    // The second run must not take the first one's tileset for a source.
    for _ in 0..2 {
        assert_eq!(folder.json("tiles art -o art/maps", 0)["tiles"], 3);
    }
    let tileset = folder.read("art/maps/tileset.png");
    let spoiled = format!("spoils art/maps{}house.tmx", std::path::MAIN_SEPARATOR);
    folder.refuses("tiles art/cave.png -o art/maps", &spoiled);
    assert_eq!(folder.read("art/maps/tileset.png"), tileset);
    folder.save("art/cave.png", noise(16, 8, 3)).run("tiles art -o art/maps", 0);
    folder.run("tiles art/cave.png -o art/maps --force", 0);
}

#[test]
fn what_an_artist_has_added_is_kept() {
    let folder = with_two_images();
    let additions = [
        ("a.tmx", "</map>", r#"<objectgroup id="2"/></map>"#),
        ("a.tmx", "</map>", r#"<layer id="2"><data/></layer></map>"#),
        ("a.tmx", "</tileset>", r#"<tile id="0"><properties/></tile></tileset>"#),
        ("b.tmj", r#""infinite""#, r#""properties":[],"infinite""#),
        ("b.tmj", "]}]}", r#"]},{"type":"objectgroup"}]}"#),
    ];
    for (name, old, new) in additions {
        let command = format!("tiles art/cave.png -o {name}");
        folder.run(&format!("{command} --force"), 0);
        folder.run(&command, 0);
        let edited = String::from_utf8(folder.read(name)).unwrap().replace(old, new);
        folder.write(name, &edited).refuses(&command, "has gained layers");
        assert_eq!(folder.read(name), edited.as_bytes());
    }
}

#[test]
fn files_that_are_not_ours_are_kept() {
    let folder = with_two_images();
    folder.write("package.json", r#"{"name": "game"}"#).write("notes", "Redraw the roof.");
    folder.refuses("tiles art/cave.png -o package.json", "would be lost");
    folder.refuses("tiles art/cave.png -o notes", "would be lost");
    folder
        .save("maps/tileset.png", noise(8, 8, 9))
        .refuses("tiles art -o maps", "belongs to no map");
}

#[test]
fn a_name_must_fit_and_be_used_once() {
    let folder = with_two_images();
    folder.refuses("tiles art/cave.png -o cave.csv", "-o map.tmx");
    folder.refuses("tiles art/cave.png --near 1 --diff ./n.tileset.png -o n.tmx", "two outputs");
    assert_eq!(folder.names(""), ["art"]);
}
