//! Which folders may be used.

use std::{fs, os::unix::fs::symlink, path::Path};

use regy::{
    domain::{
        error::Code,
        policy::{Denial, Policy},
    },
    infrastructure::folders::Folders,
};

use crate::config::Scratch;

fn policy(home: &str, allowed: &[&str]) -> Policy {
    let secrets = vec![Path::new(home).join(".local/share/regy/pc-agent")];
    Policy { user_home: home.into(), allowed: allowed.iter().map(Into::into).collect(), secrets }
}

#[test]
fn without_an_allowlist_only_the_fixed_denials_hold() {
    let cases = [
        ("/srv/app", Ok(())),
        ("/home/dev", Ok(())),
        ("/etcetera", Ok(())),
        ("/var", Ok(())),
        ("/home/dev/.sshd", Ok(())),
        ("/", Err(Denial::Root)),
        ("/etc", Err(Denial::System)),
        ("/root/app", Err(Denial::System)),
        ("/var/lib/app", Err(Denial::System)),
        ("/private/etc/ssl", Err(Denial::System)),
        ("/home/dev/.SSH/keys", Err(Denial::Secret)),
        ("/home/dev/.local/share/regy/pc-agent/server-key", Err(Denial::Secret)),
    ];
    for (path, verdict) in cases {
        assert_eq!(policy("/home/dev", &[]).judge(Path::new(path)), verdict, "{path}");
    }
}

#[test]
fn the_users_own_home_is_no_system_folder_unless_it_is_the_root() {
    assert_eq!(policy("/root", &[]).judge(Path::new("/root/app")), Ok(()));
    assert_eq!(policy("/root", &[]).judge(Path::new("/root/.ssh")), Err(Denial::Secret));
    assert_eq!(policy("/", &[]).judge(Path::new("/etc")), Err(Denial::System));
}

#[test]
fn an_allowlist_matches_whole_names_and_lifts_no_denial() {
    let policy = policy("/home/dev", &["/srv/app", "/etc"]);
    assert_eq!(policy.judge(Path::new("/srv/app/src")), Ok(()));
    assert_eq!(policy.judge(Path::new("/srv/app-two")), Err(Denial::NotAllowed));
    assert_eq!(policy.judge(Path::new("/home/dev")), Err(Denial::NotAllowed));
    assert_eq!(policy.judge(Path::new("/etc")), Err(Denial::System));
}

#[test]
fn a_walk_judges_each_entry_as_a_single_path_is_judged() {
    let names = ["var", "lib", "private", "etc", "root", "app", ".SSH", "pc-agent"];
    for (home, allowed) in [("/app", &[][..]), ("/root", &[]), ("/", &["/var", "/private/app"])] {
        let mut policy = policy(home, allowed);
        policy.secrets.push("/var/app/pc-agent".into());
        let (allows_entry, mut denied) = (policy.for_entries(), 0);
        let mut folders: Vec<_> = names.iter().map(|name| Path::new("/").join(name)).collect();
        while let Some(folder) = folders.pop() {
            if policy.judge(&folder).is_err() || folder.iter().count() > 4 {
                continue;
            }
            for entry in names.map(|name| folder.join(name)) {
                assert_eq!(allows_entry(&entry), policy.judge(&entry).is_ok(), "{entry:?}");
                denied += usize::from(!allows_entry(&entry));
                folders.push(entry);
            }
        }
        assert!(denied > 0);
    }
}

#[test]
fn neither_a_link_nor_dots_lead_out_of_the_allowlist() {
    let scratch = Scratch::new();
    let (inside, outside) = (scratch.home().join("inside"), scratch.home().join("outside"));
    fs::create_dir(&inside).unwrap();
    fs::create_dir(&outside).unwrap();
    symlink(&outside, inside.join("link")).unwrap();
    let folders = Folders::new(&scratch.load(&[("PC_AGENT_ALLOWED_WORKDIRS", "~/inside")]).unwrap().settings);

    assert_eq!(folders.workspace(&inside).unwrap(), inside);
    for path in [inside.join("link"), inside.join("../outside"), "inside".into()] {
        let error = folders.workspace(path).unwrap_err();
        assert!(error.code == Code::CwdDenied && error.hint.is_some(), "{error:?}");
    }
}

#[test]
fn credentials_made_after_the_start_are_denied_also_behind_a_linked_folder() {
    let scratch = Scratch::new();
    let real = scratch.home().join("dotfiles");
    fs::create_dir(&real).unwrap();
    symlink(&real, scratch.home().join(".pi")).unwrap();
    let folders = Folders::new(&scratch.load(&[("PI_CODING_AGENT_DIR", "~/.pi/work")]).unwrap().settings);

    for file in ["work/auth.json", "agent/auth.json"] {
        assert_eq!(folders.policy().judge(&real.join(file)), Err(Denial::Secret), "{file}");
    }
    assert_eq!(folders.policy().judge(&real.join("work/settings.json")), Ok(()));
}
