//! The folders that a user names with `-L`, from which a program may include.

use std::fs;

use tempfile::TempDir;

use crate::command_line::{emu, folder_with};

/// A program in each dialect that includes the file `@`, and how what it builds ends.
const PROGRAMS: [(&str, &str, &str, u8); 5] = [
    ("lda #1\ninclude \"@\"", "six.asm", "out.bin", 0x60),
    (" org $2000\n lda #1\n icl '@'", "six.asm", "out.xex", 0x60),
    (" org $2000\n lda #1\n ins '@'", "data", "out.xex", 7),
    (" ld a,1\n include \"@\"", "z.asm", "out.bin", 0xC9),
    (" ld a,1\n incbin \"@\"", "data", "out.bin", 7),
];

fn tree() -> TempDir {
    folder_with(&[
        ("common/six.asm", b" rts"),
        ("common/z.asm", b" ret"),
        ("common/data", &[7]),
        ("common too/data", &[8]),
        ("game/parts/deep.asm", b" include \"../../common/z.asm\""),
    ])
}

/// The last byte built.
fn build(tree: &TempDir, source: &str, output: &str, named: &[&str]) -> Result<u8, String> {
    let path = |name: &str| tree.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("game/main"), source).unwrap();
    let mut options = vec!["-o".to_owned(), path(output)];
    options.extend(named.iter().flat_map(|name| ["-L".to_owned(), path(name)]));
    let options: Vec<_> = options.iter().map(String::as_str).collect();
    emu("build", path("game/main").as_ref(), &options)?;
    Ok(*fs::read(path(output)).unwrap().last().unwrap())
}

#[test]
fn a_refusal_names_the_folder_that_lets_the_program_build() {
    let tree = tree();
    for (source, file, output, last) in PROGRAMS {
        let source = source.replace('@', &format!("../common/{file}"));
        let failure = build(&tree, &source, output, &[]).unwrap_err();
        let advice = failure.lines().find_map(|line| line.split_once(" -L ")).unwrap().1;
        assert!(advice.ends_with("common"), "{failure}");
        assert_eq!(build(&tree, &source, output, &[advice]), Ok(last), "{source}");
        assert_eq!(build(&tree, &source, output, &["."]), Ok(last), "{source}");
    }
}

#[test]
fn named_folders_are_searched_in_order_after_the_programs_own() {
    let tree = tree();
    for (source, file, output, last) in PROGRAMS {
        let source = source.replace('@', file);
        assert!(build(&tree, &source, output, &[]).unwrap_err().contains("no such file"));
        assert_eq!(build(&tree, &source, output, &["common", "common too"]), Ok(last));
    }
    let source = " ld a,1\n incbin \"data\"";
    assert_eq!(build(&tree, source, "out.bin", &["common too", "common"]), Ok(8));
    fs::write(tree.path().join("game/data"), [9]).unwrap();
    assert_eq!(build(&tree, source, "out.bin", &["common"]), Ok(9));
}

#[test]
fn a_refusal_in_an_included_sjasmplus_file_names_the_folder_too() {
    let (tree, source) = (tree(), " device zxspectrum48\n ld a,1\n include \"parts/deep.asm\"");
    assert!(build(&tree, source, "out.bin", &[]).unwrap_err().contains("flipside-emu with -L"));
    assert_eq!(build(&tree, source, "out.bin", &["common"]), Ok(0xC9));
}

#[test]
#[cfg(unix)]
fn naming_one_folder_opens_no_other() {
    let tree = tree();
    let other = tree.path().join("common too/data");
    std::os::unix::fs::symlink(&other, tree.path().join("common/link")).unwrap();
    for name in ["../common too/data", "link", "../common/link", "../common/../common too/data"] {
        let source = format!(" ld a,1\n incbin \"{name}\"");
        let failure = build(&tree, &source, "out.bin", &["common"]).unwrap_err();
        assert!(failure.contains("-L '") && failure.contains("/common too'"), "{failure}");
    }
    let source = format!(" ld a,1\n incbin \"{}\"", other.display());
    assert!(build(&tree, &source, "out.bin", &["."]).unwrap_err().contains("from the root"));
}
