//! The bounded log.

use regy::infrastructure::log_file::{MAX_BYTES, Reader, Writer};

#[test]
fn the_log_stays_bounded_and_a_follower_misses_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("cache");
    let (mut writer, mut follower) = (Writer::open(&folder).unwrap(), Reader::new(&folder));
    let (mut written, mut followed) = (Vec::new(), Vec::new());
    for number in 0..500 {
        let record = format!("{number:9999}\n");
        writer.append(record.as_bytes()).unwrap();
        written.extend(record.bytes());
        if number % 7 == 2 {
            followed.extend(follower.news().unwrap());
        }
    }
    assert!(followed == written);

    let sizes: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().metadata().unwrap().len()).collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|size| *size <= MAX_BYTES), "{sizes:?}");
    let mut late = Reader::new(&folder);
    let kept = [late.older().unwrap(), late.news().unwrap()].concat();
    assert!(kept.len() as u64 > MAX_BYTES && written.ends_with(&kept));
}

#[test]
fn a_file_takes_1_mib_and_one_byte_more_begins_the_next() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("cache");
    let mut writer = Writer::open(&folder).unwrap();
    let sizes = [(1 << 20) - 1, 1, 1].map(|bytes| {
        writer.append(&vec![b'x'; bytes]).unwrap();
        Reader::new(&folder).news().unwrap().len()
    });
    assert_eq!(sizes, [(1 << 20) - 1, 1 << 20, 1]);
}
