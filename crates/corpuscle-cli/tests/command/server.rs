//! The server gives its site and its one scene to this machine, and nothing else to anyone.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use crate::{Desk, Running};

struct Server {
    /// As `127.0.0.1:port`.
    address: String,
    _process: Running,
}

impl Server {
    fn start(desk: &Desk, scene: &str) -> Self {
        let mut command = desk.command(&format!("play {scene} --port 0 --no-open"));
        let mut process = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        let line =
            BufReader::new(process.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address: line.split('/').nth(2).expect(&line).to_owned(), _process: process }
    }

    /// The lines of the response.
    fn get(&self, path: &str, host: &str) -> impl Iterator<Item = String> + use<> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        BufReader::new(stream).lines().map(Result::unwrap)
    }

    fn head(&self, path: &str, host: &str) -> String {
        self.get(path, host).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

#[test]
fn the_site_is_served_on_loopback_and_no_file_beside_it() {
    let desk = Desk::new();
    let server = Server::start(&desk, "spheres");
    assert!(server.address.starts_with("127.0.0.1:"));
    for (path, kind) in [
        ("/", "text/html"),
        ("/corpuscle.js", "javascript"),
        ("/corpuscle.wasm", "application/wasm"),
    ] {
        let head = server.head(path, &server.address);
        assert!(head.starts_with("HTTP/1.1 200") && head.contains(kind), "{path}: {head}");
    }
    let absolute = format!("/{}", desk.path("orbit.json").display());
    for path in ["/orbit.json", "/presets/../orbit.json", "/%2e%2e/orbit.json", "/live", &absolute]
    {
        assert!(server.head(path, "localhost").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_request_under_another_name_is_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, "orbit.json");
    for host in ["site.test", "localhost.site.test:80", "localhost:80.site.test", ""] {
        for path in ["/", "/live"] {
            assert!(server.head(path, host).starts_with("HTTP/1.1 403"), "{host}{path}");
        }
    }
    assert!(!server.head("/live", "localhost").contains("access-control"));
}

#[test]
fn each_save_is_sent_whether_it_rewrites_or_replaces_the_file() {
    let desk = Desk::new();
    let server = Server::start(&desk, "orbit.json");
    let mut events = server.get("/live", "localhost").filter(|line| line.starts_with("data:"));
    assert!(events.next().unwrap().contains("moon"));
    desk.write("orbit.json", "{ a mistake");
    assert!(events.any(|event| event.contains("a mistake")));
    std::fs::rename(desk.path("spray.json"), desk.path("orbit.json")).unwrap();
    assert!(events.any(|event| event.contains("emitters")));
}
