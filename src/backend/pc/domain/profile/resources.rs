//! The lists of extensions, skills, prompts, themes and packages, of all layers in one `settings.json`.
//!
//! Pi keeps the first resource of a name, so the nearest layer goes first. It also holds a layer's
//! patterns against that layer's resources alone, so each pattern is tied to the layer's own paths.

use std::path::{Path, PathBuf};

use super::{
    Fault,
    json::{Content, Fields, Node},
};
use crate::domain::paths::as_pi_resolves;

pub const KINDS: [&str; 4] = ["extensions", "skills", "prompts", "themes"];
/// A pattern may start with one: to exclude by a glob, to include one path, or to exclude one.
const SIGNS: [char; 3] = ['!', '+', '-'];
const BUILT_IN: &str = "builtin:";
/// What Pi does not take for a path, as in its `isLocalPath`.
const NO_PATHS: [&str; 7] = ["npm:", "git:", "github:", "http:", "https:", "ssh:", BUILT_IN];

/// One layer's share of one kind.
pub struct Share {
    /// What its relative paths start from.
    pub base: PathBuf,
    /// From its `settings.json`.
    pub listed: Vec<Node>,
    /// The files and folders that Pi would take from it unasked.
    pub found: Vec<PathBuf>,
    /// A further base for its patterns, in which Pi still looks by itself: `~/.agents`.
    pub beside: Option<PathBuf>,
}

/// `shares` has the nearest layer first.
pub fn join(shares: &[Share], home: &Path) -> Result<Vec<Node>, Fault> {
    let has_filter = |share: &Share| share.listed.iter().filter_map(Node::text).any(is_filter);
    let is_filtered = shares.iter().any(has_filter);
    let mut joined = Vec::<Node>::new();
    for share in shares {
        let nearer = joined.len();
        let not_text = |entry: &Node| entry.fault("each entry of this list must be a text in quotes");
        let listed =
            share.listed.iter().map(|entry| Ok((entry, entry.text().ok_or_else(|| not_text(entry))?)));
        let (patterns, paths): (Vec<_>, Vec<_>) =
            listed.collect::<Result<Vec<_>, _>>()?.into_iter().partition(|(_, text)| is_pattern(text));
        let named: Vec<_> = paths.iter().map(|(_, text)| absolute(text, &share.base, home)).collect();
        joined.extend(paths.iter().zip(&named).map(|((entry, _), path)| entry.with_text(shown(path))));
        joined.extend(share.found.iter().map(|path| Node::implied(shown(path), path)));

        let bases: Vec<_> = [&share.base].into_iter().chain(&share.beside).collect();
        let roots: Vec<_> = named.iter().chain(&share.found).chain(&share.beside).collect();
        for (entry, text) in patterns {
            let (sign, pattern) = text.split_at(usize::from(!is_filter(text)));
            let tied = if pattern.starts_with(BUILT_IN) {
                // In one list, Pi goes by the sign and not by the order.
                let mut switches = joined[..nearer].iter().filter_map(|it| it.text()?.strip_prefix(SIGNS));
                let is_decided = switches.any(|switch| is_match(switch, pattern));
                if is_decided { Vec::new() } else { vec![pattern.to_owned()] }
            } else if matches!(sign, "+" | "-") {
                bases.iter().map(|base| shown(&absolute(pattern, base, home))).collect()
            } else if pattern.starts_with(['/', '~']) {
                vec![pattern.to_owned()]
            } else if pattern.contains('/') {
                bases.iter().map(|base| format!("{}/{pattern}", literal(base))).collect()
            } else {
                roots.iter().map(|root| by_name(root, pattern)).collect()
            };
            joined.extend(tied.into_iter().map(|pattern| entry.with_text(format!("{sign}{pattern}"))));
        }

        // One filter would otherwise switch off all that it does not match.
        let unfiltered = share.found.iter().chain(named.iter().filter(|_| !has_filter(share)));
        let keep = |path: &PathBuf| Node::implied(format!("{}{{,/**}}", literal(path)), path);
        joined.extend(unfiltered.filter(|_| is_filtered).map(keep));
    }
    Ok(joined)
}

/// `shares` has the nearest layer first: of two entries for one package, Pi keeps the first.
pub fn join_packages(shares: &[Share], home: &Path) -> Result<Vec<Node>, Fault> {
    let mut joined = Vec::<Node>::new();
    for share in shares {
        let nearer = joined.len();
        for entry in &share.listed {
            let source = source_of(entry).ok_or_else(|| entry.fault("a package needs a `source`"))?;
            let source =
                if is_local(source) { shown(&absolute(source, &share.base, home)) } else { source.into() };
            let is_same = |it: &&Node| source_of(it).map(unpinned) == Some(unpinned(&source));
            let autoload = joined[..nearer].iter().find(is_same).and_then(|it| it.get("autoload"));
            if let Some(off) = autoload.filter(|it| it.boolean() == Some(false)) {
                return Err(off.fault(
                    "`autoload` cannot adjust an outer layer's package; remove it, and list what to load",
                ));
            }
            joined.push(match &entry.content {
                Content::Object(fields) => {
                    let source = Fields::from([("source".into(), entry.with_text(source))]);
                    entry.with(Content::Object(fields.clone().into_iter().chain(source).collect()))
                }
                _ => entry.with_text(source),
            });
        }
    }
    Ok(joined)
}

/// The file or folder that a joined entry names, unless it is a pattern or is fetched.
pub fn path_of(entry: &Node) -> Option<&Path> {
    source_of(entry).filter(|it| !is_pattern(it)).map(Path::new).filter(|path| path.is_absolute())
}

pub fn is_pattern(text: &str) -> bool {
    text.starts_with(SIGNS) || text.contains(['*', '?'])
}

fn is_filter(text: &str) -> bool {
    is_pattern(text) && !text.starts_with(SIGNS)
}

fn source_of(package: &Node) -> Option<&str> {
    package.get("source").unwrap_or(package).text()
}

fn is_local(source: &str) -> bool {
    !NO_PATHS.iter().any(|scheme| source.trim().starts_with(scheme))
}

fn unpinned(source: &str) -> &str {
    let is_version = |(name, version): &(&str, &str)| !name.ends_with(':') && !version.contains('/');
    source.rsplit_once('@').filter(is_version).map_or(source, |(name, _)| name)
}

fn absolute(text: &str, base: &Path, home: &Path) -> PathBuf {
    as_pi_resolves(text.trim(), base, home).unwrap_or_else(|| base.join(text.trim()))
}

/// Matches a name beneath `root`, and `root` itself by its name.
fn by_name(root: &Path, pattern: &str) -> String {
    let names_root = root.file_name().is_some_and(|name| is_match(pattern, name));
    match root.parent().filter(|_| names_root) {
        Some(parent) => format!("{{{}/{pattern},{}/**/{pattern}}}", literal(parent), literal(root)),
        None => format!("{}/**/{pattern}", literal(root)),
    }
}

fn is_match(glob: &str, name: impl AsRef<Path>) -> bool {
    globset::Glob::new(glob).is_ok_and(|glob| glob.compile_matcher().is_match(name))
}

/// A path that stays itself within a glob.
fn literal(path: &Path) -> String {
    let escape = |char: char| "\\[]{}()*?,".contains(char).then_some('\\').into_iter().chain([char]);
    shown(path).chars().flat_map(escape).collect()
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
