//! Where our files live. The XDG layout holds on macOS too.

use std::path::PathBuf;

use super::{ConfigError, Variables};

#[derive(Debug, Clone)]
pub struct Locations {
    pub home: PathBuf,
    pub config_home: PathBuf,
    pub config_file: PathBuf,
    pub data_dir: PathBuf,
    pub cache_dir: PathBuf,
}

impl Locations {
    pub fn new(variables: &Variables) -> Result<Self, ConfigError> {
        let absolute = |name| variables.raw(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let home = absolute("HOME")
            .or_else(|| Some(directories::BaseDirs::new()?.home_dir().to_owned()))
            .filter(|home| home.is_absolute())
            .ok_or_else(|| ConfigError("`HOME` names no folder; set it to an absolute path".into()))?;
        let base = |name, default| absolute(name).unwrap_or_else(|| home.join(default));
        let config_home = base("XDG_CONFIG_HOME", ".config");
        Ok(Self {
            config_file: config_home.join("regy/pc-agent.toml"),
            config_home,
            data_dir: base("XDG_DATA_HOME", ".local/share").join("regy/pc-agent"),
            cache_dir: base("XDG_CACHE_HOME", ".cache").join("regy"),
            home,
        })
    }
}
