//! What must hold across all features: under a failing disk, over time, at each limit, and for secrets.

mod deadlines;
mod disk;
mod formats;
mod leaks;
mod limits;
mod secrets;

/// For a run that is longer than CI's, or has another seed.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}
