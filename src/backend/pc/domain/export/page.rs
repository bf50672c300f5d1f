//! The export as one page. It has no script, and its policy lets it fetch nothing.

use base64::{Engine, engine::general_purpose::STANDARD};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::{
    Changes, EVIDENCE, NO_CLAIMS, Run, RunCapture, WHOSE_WORDS,
    rows::{WholeRow, remark, time, trouble},
};
use crate::domain::{
    chat::text,
    evidence::{SCREEN, SCREENSHOT},
    protocol::{evidence::Ending, transcript::RowKind},
};

const STYLE: &str = include_str!("page.css");
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/// A longer diff is shown shut.
const OPEN_DIFF_LINES: usize = 200;

/// The page is this, the captures, `middle`, the rows and `END`.
pub fn start(run: &Run) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            meta http-equiv="x-dns-prefetch-control" content="off";
            meta name="referrer" content="no-referrer";
            meta name="viewport" content="width=device-width, initial-scale=1";
            link rel="icon" href="data:,";
            title { (run.task) }
            style { (PreEscaped(STYLE)) }
        }
        (PreEscaped("<body><main>"))
        h1 { (run.task) }
        dl.facts { @for (name, value) in run.facts() { dt { (name) } dd { (value) } } }
        nav aria-label="Sections" {
            a href="#claims" { "Claims" }
            @if !run.captures.is_empty() { a href="#captures" { "Captures" } }
            a href="#changes" { "Changes" }
            a href="#transcript" { "Transcript" }
        }
        h2 #claims { "Claims" }
        @if run.claims.is_empty() { p.faint { (NO_CLAIMS) } } @else { (claims(run)) }
        @if !run.captures.is_empty() { h2 #captures { "Captures" } }
    }
}

pub const END: &str = "</main></body></html>\n";

fn claims(run: &Run) -> Markup {
    html! {
        p { strong { (run.summary.in_words()) "." } " " span.faint { (WHOSE_WORDS) } }
        @for entry in &run.claims {
            @let claim = &entry.checked.claim;
            section.card {
                h3 { span class={ "badge " (entry.standing) } { (entry.standing) } span { (claim.step) } }
                @for note in entry.notes() { p.note { (note) } }
                dl.facts {
                    dt { "Expected" } dd { (claim.expected) }
                    dt { "Observed" } dd { (claim.observed) }
                    @if claim.captures.iter().any(|number| run.capture(*number).is_some()) {
                        dt { "Evidence" }
                        dd.links {
                            @for number in claim.captures.iter().filter(|it| run.capture(**it).is_some()) {
                                a href={ "#capture-" (number) } { "Capture " (number) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// `contents` are those of its files; `None` for one that the page has no room for.
pub fn capture(entry: &RunCapture, contents: &[Option<Vec<u8>>]) -> Markup {
    let (checked, capture) = (&entry.checked, &entry.checked.capture);
    let tone = match (checked.is_intact, checked.succeeded) {
        (false, _) => "unproven",
        (true, true) => "pass",
        (true, false) => "fail",
    };
    let files = || entry.files().iter().zip(contents);
    html! {
        section.card id={ "capture-" (capture.number) } {
            h3 { span { "Capture " (capture.number) } span class={ "outcome " (tone) } { (checked.outcome) } }
            pre.target { (capture.target) }
            @if let Ending::Loaded { url, .. } = &capture.ending { @if *url != capture.target { p.faint { "It led to " (url) } } }
            @for note in entry.notes() { p.note { (note) } }
            @for (file, content) in files() {
                @match (file.extension(), content) {
                    (SCREEN, Some(screen)) if !screen.is_empty() => pre.screen tabindex="0" { (String::from_utf8_lossy(screen)) },
                    (SCREENSHOT, Some(png)) => img.shot src=(data("image/png", png)) alt={ "Screenshot of " (text::preview(&capture.target)) };,
                    _ => {}
                }
            }
            p.links.faint {
                span { (time(capture.at)) ", " (format!("{:.1} s", capture.duration_ms as f64 / 1000.0)) }
                @for (file, content) in files() {
                    @match (file.extension(), content) {
                        (_, None) => span { (EVIDENCE) "/" (file.path) " is in the whole export only" },
                        (SCREEN | SCREENSHOT, _) => {}
                        (_, Some(cast)) => a download=(file.path) href=(data("application/x-asciicast", cast)) { "Save the recording" },
                    }
                }
            }
        }
    }
}

pub fn middle(changes: &Changes) -> Markup {
    html! {
        h2 #changes { "Changes" }
        @if changes.files.is_empty() { p.faint { "No changed file is on record for this chat." } }
        @for note in &changes.notes { p.note { (note) } }
        @for file in changes.files.iter().filter(|file| !file.patch.is_empty()) {
            details open[file.added + file.removed <= OPEN_DIFF_LINES] {
                summary { code { (file.path) } span.pass { "+" (file.added) } span.fail { "−" (file.removed) } }
                (diff(&file.patch))
            }
        }
        h2 #transcript { "Transcript" }
    }
}

/// `captures` are the numbers of those that it made.
pub fn row(WholeRow { row, images }: &WholeRow, captures: &[u32]) -> Markup {
    let output = html! { @if !row.text.trim().is_empty() { pre { (row.text.trim_end()) } } };
    html! {
        @match &row.kind {
            RowKind::Prompt { .. } => div.prompt { p.faint { (time(row.at)) } p { (row.text) } },
            RowKind::Text => div.answer { (answer(&row.text)) },
            RowKind::Thinking => details { summary { b { "Thinking" } } (output) },
            RowKind::Notice { title, .. } if row.text.is_empty() => p.note { (title) },
            RowKind::Notice { title, .. } => details { summary { b { (title) } } (output) },
            RowKind::Step { outcome, .. } => @if let Some(remark) = remark(*outcome) { p.note { (remark) " " (row.text) } },
            RowKind::Tool(tool) => details {
                summary {
                    b { (tool.name) }
                    code { (text::preview(&tool.subject)) }
                    @if let Some(trouble) = trouble(tool) { span.fail { (trouble) } }
                }
                pre { (tool.arguments.as_ref().map_or(&tool.subject, |arguments| &arguments.text)) }
                @if let Some(change) = &tool.diff { (diff(&change.text)) }
                (output)
                @for number in captures { p { a href={ "#capture-" (number) } { "Capture " (number) } } }
            },
        }
        @for image in images { img.shot src=(data(image.mime_type, &image.bytes)) alt="An image in the chat"; }
    }
}

fn diff(patch: &str) -> Markup {
    let kind = |line: &str| line.bytes().next().filter(|sign| b"+-@".contains(sign));
    let lines: Vec<_> = patch.split_inclusive('\n').skip_while(|line| !line.starts_with("@@")).collect();
    html! {
        pre.diff {
            @for run in lines.chunk_by(|a, b| kind(a) == kind(b)) {
                @let text = run.concat();
                @let text = text::plain(&text);
                @match kind(&text) {
                    Some(b'+') => ins { (text) },
                    Some(b'-') => del { (text) },
                    Some(_) => span.faint { (text) },
                    None => span { (text) },
                }
            }
        }
    }
}

/// HTML in it stays text, an image becomes a link, and a link leads to the web or nowhere.
fn answer(markdown: &str) -> Markup {
    let mut are_links = Vec::new();
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events = events.filter_map(|event| {
        Some(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            // Below the page's own, so that it cannot pose as one of them.
            Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
                Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs })
            }
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H3)),
            Event::Start(Tag::Link { dest_url, title, id, .. } | Tag::Image { dest_url, title, id, .. }) => {
                let is_link = ["https://", "http://"].iter().any(|start| dest_url.starts_with(start));
                are_links.push(is_link);
                is_link.then_some(Event::Start(Tag::Link {
                    link_type: LinkType::Inline,
                    dest_url,
                    title,
                    id,
                }))?
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                are_links.pop()?.then_some(Event::End(TagEnd::Link))?
            }
            event => event,
        })
    });
    let mut rendered = String::new();
    pulldown_cmark::html::push_html(&mut rendered, events);
    PreEscaped(rendered)
}

fn data(mime_type: &str, bytes: &[u8]) -> String {
    format!("data:{mime_type};base64,{}", STANDARD.encode(bytes))
}
