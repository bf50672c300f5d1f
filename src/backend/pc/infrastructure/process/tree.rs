//! Who descends from whom. Only Linux tells; elsewhere a process has no known children.

use rustix::process::Pid;

pub fn children(parent: Pid) -> Vec<Pid> {
    children_in(&parentage(), parent).collect()
}

pub fn descendants(root: Pid) -> Vec<Pid> {
    let parentage = parentage();
    let mut found: Vec<_> = children_in(&parentage, root).collect();
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children_in(&parentage, parent));
        next += 1;
    }
    found
}

fn children_in(parentage: &[(Pid, Pid)], parent: Pid) -> impl Iterator<Item = Pid> {
    parentage.iter().filter(move |(_, its_parent)| *its_parent == parent).map(|(pid, _)| *pid)
}

/// Each living process with its parent.
fn parentage() -> Vec<(Pid, Pid)> {
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    let read = |entry: std::fs::DirEntry| {
        let own = pid(entry.file_name().to_str()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name before these fields may itself hold spaces and brackets.
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
        fields.next().filter(|state| *state != "Z")?;
        Some((own, pid(fields.next()?)?))
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}
