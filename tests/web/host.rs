//! A plain static host on loopback. It serves from a sub-folder, and gives the wasm the wrong type.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const FOLDER: &str = "/games/a%20game/";

pub type Files = HashMap<String, Vec<u8>>;

pub fn files_in(folder: &Path) -> Files {
    let read = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().flatten().map(read).collect()
}

/// Serves them until the tests end, and gives the address of `index.html`.
pub fn serve(files: Files) -> String {
    let (listener, files) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(files));
    let address = format!("http://{}{FOLDER}index.html", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let files = files.clone();
            thread::spawn(move || answer(stream, &files));
        }
    });
    address
}

fn answer(mut stream: TcpStream, files: &Files) -> io::Result<()> {
    let head: Vec<_> = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let name = head.first().and_then(|line| line.split([' ', '?']).nth(1)?.strip_prefix(FOLDER)).unwrap_or_default();
    let (status, body) = files.get(name).map_or(("404 Not Found", &[][..]), |body| ("200 OK", body));
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        _ => "text/plain",
    };
    write!(stream, "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n")?;
    // Slowly enough for a loading bar to have steps.
    body.chunks(1 << 18)
        .try_for_each(|chunk| stream.write_all(chunk).map(|()| thread::sleep(Duration::from_millis(10))))
}
