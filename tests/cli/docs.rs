use std::fs;

use gridsym::Transform;

use crate::support::Folder;

/// `TRYCMD=overwrite cargo test` brings the pages up to date.
#[test]
fn the_examples_print_what_the_pages_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn the_table_of_transforms_is_true() {
    let (page, folder) = (fs::read_to_string("docs/transforms.md").unwrap(), Folder::new());
    let cells = |line: &str| {
        Vec::from_iter(line.trim_matches('|').split('|').map(|it| it.trim().replace('`', "")))
    };
    folder.write("a", "abc\ndef\n").write("a.png", fs::read("docs/img/identity.png").unwrap());
    let (mut columns, mut checked) = (Vec::new(), 0);
    for row in page.lines().filter(|line| line.starts_with("| ")).map(cells) {
        let Ok(name) = row[0].parse::<Transform>() else {
            columns = row;
            continue;
        };
        let moved = folder.run(&format!("apply {name} a"), 0).out;
        for (column, cell) in columns.iter().zip(&row).skip(1) {
            let (shown, actual) = match &**column {
                "Picture" => {
                    let picture = cell.split(['(', ')']).nth(1).unwrap();
                    folder.write("b", fs::read(format!("docs/{picture}")).unwrap());
                    (name.name(), folder.run("which a.png b", 0).out)
                }
                "abc/def becomes" => (&**cell, moved.trim_end().replace('\n', "/")),
                tool => (
                    &**cell,
                    folder.write("b", &moved).run(&format!("which a b --as {tool}"), 0).out,
                ),
            };
            assert_eq!(shown, actual.trim_end(), "{name} in {column}");
            checked += 1;
        }
    }
    assert_eq!(checked, 8 * 11);
}

#[test]
fn help_completions_and_the_manual_know_the_options() {
    let folder = Folder::new();
    assert!(folder.run("--help", 0).out.lines().next().unwrap().contains("P1205"));
    assert!(folder.run("judge -h", 0).out.contains("unsandboxed"));
    assert!(folder.run("completions bash", 0).out.contains("--tolerance"));
    assert!(folder.run("man", 0).out.contains(r"\-\-tolerance"));
}
