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

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn a_map_with_any_line_edited_is_kept() {
    let folder = with_two_images();
    for name in ["a.tmx", "b.tmj"] {
        let command = format!("tiles art/cave.png -o {name}");
        folder.run(&command, 0);
        let written = text(&folder, name);
        for (end, _) in written.match_indices('\n') {
            let edited = format!("{}0{}", &written[..end], &written[end..]);
            folder.write(name, &edited).refuses(&command, &format!("{name} was edited"));
            assert_eq!(text(&folder, name), edited);
        }
        folder.run(&format!("{command} --force"), 0);
        assert_eq!(text(&folder, name), written);
    }
}

#[test]
fn a_painted_tileset_is_kept() {
    let (folder, command) = (with_two_images(), "tiles art/cave.png -o a.tmx");
    folder.run(command, 0);
    let mut painted = folder.open("a.tileset.png");
    painted[(3, 3)][0] ^= 1;
    folder.save("a.tileset.png", painted.clone()).refuses(command, "a.tileset.png was edited");
    assert_eq!(folder.open("a.tileset.png"), painted);
}

#[test]
fn a_map_that_nobody_edited_follows_its_source() {
    let folder = with_two_images();
    for name in ["a.tmx", "b.tmj"] {
        let command = format!("tiles art/cave.png -o {name}");
        folder.save("art/cave.png", noise(16, 8, 1)).run(&command, 0);
        folder.write(name, text(&folder, name).replace('\n', "\r\n"));
        folder.save("art/cave.png", noise(24, 8, 3)).run(&command, 0);
        assert!(text(&folder, name).contains("\n1,2,3\n"));
    }
}

#[test]
fn a_map_without_a_digest_is_replaced_only_by_its_equal() {
    let folder = with_two_images();
    for name in ["a.tmx", "b.tmj"] {
        let command = format!("tiles art/cave.png -o {name}");
        folder.save("art/cave.png", noise(16, 8, 1)).run(&command, 0);
        let sealed = text(&folder, name);
        let bare =
            String::from_iter(sealed.split_inclusive('\n').filter(|it| !it.contains("gridsym")));
        folder.write(name, &bare).run(&command, 0);
        assert_eq!(text(&folder, name), sealed);

        folder.write(name, bare.replace("\n1,2\n", "\n2,1\n")).refuses(&command, "no digest");
        // The map would stay the same, but its old tileset may have been painted.
        folder.write(name, &bare).save("art/cave.png", noise(16, 8, 3));
        folder.refuses(&command, "tileset.png was edited, or has no digest");
    }
}

#[test]
fn files_that_are_not_ours_are_kept() {
    let folder = with_two_images();
    folder.write("package.json", r#"{"name": "game"}"#).write("notes", "Redraw the roof.");
    folder.refuses("tiles art/cave.png -o package.json", "would be lost");
    folder.refuses("tiles art/cave.png -o notes", "would be lost");
    folder.save("maps/tileset.png", noise(8, 8, 9)).refuses("tiles art -o maps", "has no digest");
}

#[test]
fn a_name_must_fit_and_be_used_once() {
    let folder = with_two_images();
    folder.refuses("tiles art/cave.png -o cave.csv", "-o map.tmx");
    folder.refuses("tiles art/cave.png --near 1 --diff ./n.tileset.png -o n.tmx", "two outputs");
    assert_eq!(folder.names(""), ["art"]);
}
