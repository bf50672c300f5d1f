//! `ops/dev` in more than one checkout.

use std::{fs, process::Command};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn checkouts_that_share_the_build_folder_each_run_their_own_code() {
    let scratch = tempfile::tempdir().unwrap();
    for name in ["one", "two"] {
        let source = scratch.path().join(name).join("src/backend/pc");
        fs::create_dir_all(&source).unwrap();
        let manifest = "[package]\nname = 'regy'\nedition = '2024'\n[lib]\npath = 'src/backend/pc/lib.rs'";
        fs::write(scratch.path().join(name).join("Cargo.toml"), manifest).unwrap();
        fs::write(source.join("lib.rs"), format!("pub const NAME: &str = {name:?};")).unwrap();
        fs::write(source.join("../../main.rs"), r#"fn main() { print!("{}", regy::NAME) }"#).unwrap();
    }
    for name in ["one", "two", "one"] {
        let script = r#". ops/lib/common.sh; . ops/lib/tools.sh; need_rust; cd "$root"; cargo run --offline"#;
        let mut bash = Command::new("bash");
        bash.args(["-ec", script]).current_dir(ROOT).env("root", scratch.path().join(name));
        let output = bash.env("CARGO_BUILD_BUILD_DIR", scratch.path().join("build")).output().unwrap();
        assert_eq!(output.stdout, name.as_bytes(), "{output:?}");
    }
}
