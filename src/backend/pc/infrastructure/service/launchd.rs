//! The text of the launchd agent.

use super::Job;

pub const LABEL: &str = "regy-pc-agent";
/// The ampersand comes first.
const ENTITIES: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];

pub fn render(job: &Job) -> String {
    let word = |word: &String| format!("    <string>{}</string>\n", escaped(word));
    let variable = |(name, value): (&String, _)| format!("    <key>{}</key>\n{}", escaped(name), word(value));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>{LABEL}</string>
  <key>ProgramArguments</key>
  <array>
{}  </array>
  <key>EnvironmentVariables</key>
  <dict>
{}  </dict>
  <key>RunAtLoad</key>
  <true/>
  <key>KeepAlive</key>
  <dict>
    <key>SuccessfulExit</key>
    <false/>
  </dict>
  <key>ProcessType</key>
  <string>Interactive</string>
</dict>
</plist>
"#,
        job.command.iter().map(word).collect::<String>(),
        job.environment.iter().map(variable).collect::<String>(),
    )
}

pub fn parse(text: &str) -> Job {
    let section = |key: &str, end: &str| {
        let found = text.split_once(&format!("<key>{key}</key>")).and_then(|(_, rest)| rest.split_once(end));
        found.map_or("", |(inside, _)| inside)
    };
    let variables = section("EnvironmentVariables", "</dict>");
    Job {
        command: texts(section("ProgramArguments", "</array>"), "string"),
        environment: texts(variables, "key").into_iter().zip(texts(variables, "string")).collect(),
    }
}

fn texts(xml: &str, tag: &str) -> Vec<String> {
    let unescaped = |text: &str| {
        ENTITIES.iter().rev().fold(text.to_owned(), |text, (plain, entity)| text.replace(entity, plain))
    };
    xml.split(&format!("<{tag}>")).skip(1).filter_map(|rest| rest.split('<').next()).map(unescaped).collect()
}

fn escaped(text: &str) -> String {
    ENTITIES.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(plain, entity))
}
