//! What the tests of several subjects need.

use std::{
    fs,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run, and no file of failures.
pub fn seeded(seed: u64, cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::with_cases(cases) }
}

pub fn write(file: &Path, content: impl AsRef<[u8]>) -> PathBuf {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
    file.to_owned()
}

/// Adds that many files and folders. The files of a folder are one empty file under many names, which is quick.
pub fn fill_with_entries(top: &Path, count: usize) {
    const IN_A_FOLDER: usize = 1000;
    for n in 0..count {
        let folder = top.join((n / IN_A_FOLDER).to_string());
        match n % IN_A_FOLDER {
            0 => fs::create_dir(folder),
            1 => fs::write(folder.join("1"), ""),
            name => fs::hard_link(folder.join("1"), folder.join(name.to_string())),
        }
        .unwrap();
    }
}
