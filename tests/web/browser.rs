//! Headless Chromium, driven through WebDriver.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use base64::Engine;
use kineo::Picture;
use serde_json::{Value, json};

// WebDriver's characters for keys.
pub const RIGHT: char = '\u{e014}';
pub const DOWN: char = '\u{e015}';
pub const PAGE_DOWN: char = '\u{e00f}';
pub const ENTER: char = '\u{e006}';
pub const BACKSPACE: char = '\u{e003}';
pub const ESCAPE: char = '\u{e00c}';
pub const F11: char = '\u{e03b}';

const PATIENCE: Duration = Duration::from_secs(60);
/// Drawing on the processor, and reaching nothing but loopback.
const FLAGS: [&str; 11] = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const EXPECTED_WARNINGS: [&str; 5] = ["\"tick ", "\"renderer: ", "by a guess", "was made clear", "GPU stall"];

pub struct Browser {
    driver: Child,
    port: u16,
    session: String,
    /// The console so far: each line's level and text.
    console: RefCell<Vec<(String, String)>>,
}

/// Returns it with its port, unless it has exited.
fn start_driver() -> Option<(Child, u16)> {
    let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().expect("chromedriver");
    let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
    let port = lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
    thread::spawn(move || lines.count());
    let Some(port) = port else {
        driver.wait().unwrap();
        return None;
    };
    Some((driver, port))
}

impl Browser {
    /// A browser whose pages are 660×400, and run `spy.js` first.
    pub fn new() -> Self {
        // It exits if the port that it has picked for IPv6 is taken for IPv4.
        let (driver, port) = (0..5).find_map(|_| start_driver()).expect("chromedriver starts");
        let mut browser = Self { driver, port, session: String::new(), console: RefCell::default() };

        // Chromium does not start as root with its sandbox.
        let is_root = tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0;
        let flags = Vec::from_iter(FLAGS.into_iter().chain(is_root.then_some("--no-sandbox")));
        let wanted = json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("spy.js")}));
        browser.set_display(660, 400, 1.0);
        browser
    }

    /// A new browser, with the game at that address running.
    pub fn playing(address: &str) -> Self {
        let browser = Self::new();
        browser.open(address);
        browser.wait_for_frames(3);
        browser
    }

    fn request(&self, method: &str, path: &str, body: &str) -> io::Result<Value> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(2 * PATIENCE))?;
        let head = format!("{method} /session{}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n", self.session);
        stream.write_all(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        let mut reader = BufReader::new(stream);
        let head = Vec::from_iter(reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
        let length =
            head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
        Ok(serde_json::from_reader::<_, Value>(reader.take(length.unwrap_or(0)))?["value"].take())
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let answer = self.request("POST", path, &body.to_string()).unwrap();
        assert!(answer["error"].is_null(), "{path} {body}: {}", answer["message"]);
        answer
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    pub fn open(&self, address: &str) {
        self.post("/url", json!({"url": address}));
    }

    /// The size is in the page's pixels, each of which is `scale` of the display's.
    pub fn set_display(&self, width: u32, height: u32, scale: f64) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": scale, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The value of a JavaScript expression.
    #[track_caller]
    pub fn get(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut is_so: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < PATIENCE, "never: {what}\n{:#?}", self.console());
            thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    pub fn wait_for(&self, condition: &str) {
        self.wait_until(condition, || self.get(condition) == true);
    }

    /// Until the game has drawn that many more.
    #[track_caller]
    pub fn wait_for_frames(&self, count: u64) {
        self.wait_for(&format!("spy.frames >= {}", self.get("spy.frames").as_u64().unwrap() + count));
    }

    /// Until the page shows a message with those words.
    #[track_caller]
    pub fn wait_for_message(&self, words: &str) {
        self.wait_for(&format!("document.body.innerText.includes({})", json!(words)));
    }

    fn keys(&self, key: char, kinds: &[&str]) {
        let actions = Vec::from_iter(kinds.iter().map(|kind| json!({"type": kind, "value": key})));
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
    }

    pub fn hold(&self, key: char) {
        self.keys(key, &["keyDown"]);
    }

    pub fn release(&self, key: char) {
        self.keys(key, &["keyUp"]);
    }

    pub fn tap(&self, key: char) {
        self.keys(key, &["keyDown", "keyUp"]);
    }

    pub fn click(&self, x: u32, y: u32) {
        let actions = json!([
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}));
    }

    /// Puts fingers on the page, moves them or lifts them. `kind` is `touchStart`, `touchMove` or `touchEnd`. The first
    /// two take all the fingers that are down, and the last takes those to lift, or none for all.
    pub fn touch(&self, kind: &str, fingers: &[(u32, u32, u32)]) {
        let points = Vec::from_iter(fingers.iter().map(|(id, x, y)| json!({"id": id, "x": x, "y": y})));
        self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
        self.wait_for_frames(3);
    }

    /// What the display shows. It is also saved under that name.
    pub fn screenshot(&self, name: &str) -> Picture {
        let shot = self.devtools("Page.captureScreenshot", json!({}));
        let path = crate::sites::scratch().join(format!("{name}.png"));
        let png = base64::engine::general_purpose::STANDARD.decode(shot["data"].as_str().unwrap());
        fs::write(&path, png.unwrap()).unwrap();
        Picture::load(path).unwrap()
    }

    fn console(&self) -> Vec<(String, String)> {
        let new = self.post("/se/log", json!({"type": "browser"}));
        let line = |entry: &Value| ["level", "message"].map(|key| entry[key].as_str().unwrap().to_string()).into();
        self.console.borrow_mut().extend(new.as_array().unwrap().iter().map(line).collect::<Vec<(_, _)>>());
        self.console.borrow().clone()
    }

    /// The number of lines in the console that have those words.
    pub fn logged(&self, words: &str) -> usize {
        self.console().iter().filter(|(_, text)| text.contains(words)).count()
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str, count: usize) {
        self.wait_until(words, || self.logged(words) >= count);
    }

    /// No error, and no warning but the probe's own and the emulated GPU's remarks on its speed.
    #[track_caller]
    pub fn assert_clean_console(&self) {
        let is_expected = |text: &str| EXPECTED_WARNINGS.iter().any(|it| text.contains(it));
        let mut problems = self.console();
        problems.retain(|(level, text)| level == "SEVERE" || level == "WARNING" && !is_expected(text));
        assert_eq!(problems, []);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
        let _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
