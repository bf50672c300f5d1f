//! Takes a screenshot with the Chromium on the `PATH`, over its DevTools pipe. So the picture never
//! lies in a file that someone else could write, and the page's HTTP status is known.

use std::{path::Path, process::Stdio, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use rustix::process::geteuid;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{ChildStderr, ChildStdin, ChildStdout},
    time::timeout,
};
use url::Url;

use super::{Place, Taken};
use crate::{
    domain::{
        chat::text,
        error::{Code, Error, Result},
        evidence::SCREENSHOT,
        protocol::evidence::Ending,
    },
    infrastructure::process::{self, Lifeline, usual_path},
};

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/// Chromium reads descriptor 3 and writes 4. In a sandbox, the folder is made anew.
const WRAPPER: &str =
    r#"mkdir -p "$0" && export TMPDIR="$0" XDG_CONFIG_HOME="$0" && exec "$@" 3<&0 4>&1 </dev/null >&2"#;
const FLAGS: [&str; 15] = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--hide-scrollbars",
    "--mute-audio",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    // The last two are the address bar's pages, which a window loads even when headless.
    "--disable-features=AutofillServerCommunication,DnsOverHttps,MediaRouter,OptimizationHints,Translate,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    // The switches above miss some of its own requests. These two lead all of them nowhere; only the
    // page's context goes direct.
    "--proxy-server=http://nowhere.invalid",
    "--host-resolver-rules=MAP nowhere.invalid ~NOTFOUND",
];
/// How long a page may wait for its images, and then go on fetching, before its picture is taken anyway.
const LOADING: Duration = Duration::from_secs(10);
const SETTLING: Duration = Duration::from_secs(3);
const MESSAGE_BYTES: u64 = 64 << 20;
const COMPLAINT_BYTES: usize = 600;

async fn argv(lifeline: &Lifeline, scratch: &Path) -> Result<Vec<String>> {
    let path = std::env::join_paths(usual_path(lifeline).await).ok();
    let program = PROGRAMS.iter().find_map(|name| which::which_in(name, path.as_ref(), "/").ok());
    let program = program.ok_or_else(|| {
        Error::new(Code::FileNotFound, "There is no Chromium on the PATH.")
            .hint("The user can install `chromium` or Google Chrome; commands can be captured without it.")
    })?;
    let (scratch, program) = (scratch.to_string_lossy(), program.to_string_lossy());
    let profile = format!("--user-data-dir={scratch}/profile");
    // Chromium refuses to run its own sandbox as root.
    let unsandboxed = geteuid().is_root().then_some("--no-sandbox");
    let start = ["sh", "-c", WRAPPER, &scratch, &program, &profile];
    Ok(start.into_iter().chain(FLAGS).chain(unsandboxed).map(Into::into).collect())
}

/// Returns once the browser has gone. `cut_short` ends it, and says why.
/// `scratch` takes all that it writes.
pub async fn run(
    Place { lifeline, workspace, sandbox }: Place<'_>,
    scratch: &Path,
    (url, viewport): (&Url, (u16, u16)),
    cut_short: impl Future<Output = Ending>,
) -> Result<Taken> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(Code::PtyStartFailed, format!("Chromium cannot be started: {cause}."))
    };
    let argv = argv(lifeline, scratch).await?;
    let mut command =
        sandbox.map_or_else(|| lifeline.command(&argv), |it| it.command(lifeline, &argv, workspace));
    command.current_dir(workspace).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| failed(&error))?;
    let (Some(input), Some(output), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(failed(&"it has no pipes"));
    };
    let complaint = tokio::spawn(last_words(stderr));
    let mut browser = Browser {
        input,
        output: BufReader::new(output),
        unread: Vec::new(),
        last_id: 0,
        page: Page::default(),
    };
    let outcome = tokio::select! {
        outcome = browser.screenshot(url, viewport) => outcome,
        ending = cut_short => Ok(ending.into()),
    };
    drop(browser);
    process::terminate(child.id());
    let _ = child.wait().await;
    let reason = match outcome {
        Ok(taken) => return Ok(taken),
        Err(Trouble::Refused(reason)) => reason,
        Err(Trouble::Gone) => {
            let said = timeout(SETTLING, complaint).await.ok().and_then(Result::ok).unwrap_or_default();
            format!("Chromium ended early. {said}").trim().into()
        }
    };
    Ok(Ending::Failed { reason }.into())
}

async fn last_words(mut stderr: ChildStderr) -> String {
    let (mut said, mut buffer) = (String::new(), [0; 4096]);
    while let Ok(length @ 1..) = stderr.read(&mut buffer).await {
        said = text::tail(&(said + &String::from_utf8_lossy(&buffer[..length])), COMPLAINT_BYTES).into();
    }
    said
}

enum Trouble {
    Gone,
    Refused(String),
}

impl From<std::io::Error> for Trouble {
    fn from(_: std::io::Error) -> Self {
        Self::Gone
    }
}

struct Browser {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The start of the next message.
    unread: Vec<u8>,
    last_id: u64,
    page: Page,
}

/// The main frame, and its latest document.
#[derive(Default)]
struct Page {
    session: Option<Value>,
    frame: Value,
    loader: Value,
    url: String,
    status: Option<u16>,
    failure: Option<String>,
    is_parsed: bool,
    has_loaded: bool,
    is_quiet: bool,
}

impl Browser {
    async fn screenshot(&mut self, url: &Url, (width, height): (u16, u16)) -> Result<Taken, Trouble> {
        let context = self.call("Target.createBrowserContext", json!({ "proxyServer": "direct://" })).await?;
        let context = &context["browserContextId"];
        self.call("Browser.setDownloadBehavior", json!({ "behavior": "deny", "browserContextId": context }))
            .await?;
        let target = json!({ "url": "about:blank", "browserContextId": context });
        self.page.frame = self.call("Target.createTarget", target).await?["targetId"].take();
        let attach = json!({ "targetId": self.page.frame, "flatten": true });
        self.page.session = Some(self.call("Target.attachToTarget", attach).await?["sessionId"].take());
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.send("Emulation.setDeviceMetricsOverride", metrics).await?;
        self.send("Page.enable", json!({})).await?;
        self.send("Network.enable", json!({})).await?;
        // Its answer follows theirs. A navigation that overtakes them is not told with its address.
        self.call("Page.setLifecycleEventsEnabled", json!({ "enabled": true })).await?;

        if let Some(error) =
            self.call("Page.navigate", json!({ "url": url.as_str() })).await?["errorText"].as_str()
        {
            // An HTTP error with no body gets Chromium's own page, which is worth its picture.
            if self.page.status.is_none_or(|status| status < 400) {
                return Err(Trouble::Refused(format!("the page did not load ({error})")));
            }
        }
        self.until(|page| page.is_parsed).await?;
        timeout(LOADING, self.until(|page| page.has_loaded)).await.unwrap_or(Ok(()))?;
        timeout(SETTLING, self.until(|page| page.is_quiet)).await.unwrap_or(Ok(()))?;
        // A script may have led to another page meanwhile.
        self.until(|page| page.is_parsed).await?;
        if let Some(unreachable) = self.page.failure.take().filter(|_| self.page.status.is_none()) {
            return Err(Trouble::Refused(format!("the page led to {unreachable}, which did not load")));
        }

        let picture = self.call("Page.captureScreenshot", json!({ "format": "png" })).await?;
        let png =
            picture["data"].as_str().and_then(|data| STANDARD.decode(data).ok()).ok_or(Trouble::Gone)?;
        let ending =
            Ending::Loaded { url: text::head(&self.page.url, 2000).into(), status: self.page.status };
        Ok(Taken { ending, is_cut: false, files: vec![(SCREENSHOT, png)] })
    }

    async fn until(&mut self, holds: impl Fn(&Page) -> bool) -> Result<(), Trouble> {
        while !holds(&self.page) {
            self.next().await?;
        }
        Ok(())
    }

    async fn call(&mut self, method: &str, parameters: Value) -> Result<Value, Trouble> {
        let id = self.send(method, parameters).await?;
        loop {
            let mut message = self.next().await?;
            if message["id"] == id {
                return match message["error"]["message"].as_str() {
                    Some(error) => Err(Trouble::Refused(format!("Chromium refused `{method}`: {error}"))),
                    None => Ok(message["result"].take()),
                };
            }
        }
    }

    async fn send(&mut self, method: &str, parameters: Value) -> Result<u64, Trouble> {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = &self.page.session {
            message["sessionId"] = session.clone();
        }
        self.input.write_all(format!("{message}\0").as_bytes()).await?;
        Ok(self.last_id)
    }

    /// Safe to cancel.
    async fn next(&mut self) -> Result<Value, Trouble> {
        (&mut self.output).take(MESSAGE_BYTES).read_until(0, &mut self.unread).await?;
        let message = std::mem::take(&mut self.unread);
        let message: Value =
            serde_json::from_slice(message.strip_suffix(&[0]).ok_or(Trouble::Gone)?).unwrap_or_default();
        match message["method"].as_str().unwrap_or_default() {
            // An open dialog would hold the page for ever.
            "Page.javascriptDialogOpening" => {
                self.send("Page.handleJavaScriptDialog", json!({ "accept": false })).await?;
            }
            "Inspector.targetCrashed" => return Err(Trouble::Refused("the page crashed".into())),
            event => self.page.follow(event, &message["params"]),
        }
        Ok(message)
    }
}

impl Page {
    fn follow(&mut self, event: &str, details: &Value) {
        let details = if event == "Page.frameNavigated" { &details["frame"] } else { details };
        if details["frameId"] != self.frame && details["id"] != self.frame {
            return;
        }
        let text = |value: &Value| value.as_str().map(str::to_owned);
        match event {
            "Network.responseReceived" if details["type"] == "Document" => {
                self.begin(&details["loaderId"]);
                let response = &details["response"];
                let is_http = response["url"].as_str().is_some_and(|url| url.starts_with("http"));
                self.status =
                    response["status"].as_u64().and_then(|it| it.try_into().ok()).filter(|_| is_http);
            }
            // The tab's first, empty document is not the page.
            "Page.frameNavigated" if self.loader.is_null() && details["url"] == "about:blank" => {}
            "Page.frameNavigated" => {
                self.begin(&details["loaderId"]);
                self.failure = text(&details["unreachableUrl"]);
                self.url = self.failure.clone().or(text(&details["url"])).unwrap_or_default();
            }
            "Page.lifecycleEvent" if details["loaderId"] == self.loader => {
                self.is_parsed |= details["name"] == "DOMContentLoaded";
                self.has_loaded |= details["name"] == "load";
                self.is_quiet |= details["name"] == "networkIdle";
            }
            _ => {}
        }
    }

    fn begin(&mut self, loader: &Value) {
        if self.loader != *loader {
            let (session, frame) = (self.session.take(), self.frame.take());
            *self = Self { session, frame, loader: loader.clone(), ..Self::default() };
        }
    }
}
