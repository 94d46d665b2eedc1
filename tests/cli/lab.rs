//! The lab's server. `tests/browser` has its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::harness::*;

const REQUEST: &str = r#"{"verdict":{"puzzle":"@wikipedia"}}"#;

struct Lab {
    child: Child,
    host: String,
}

impl Lab {
    fn start() -> Self {
        let dir = Dir::new();
        let mut line = String::new();
        let mut child = dir.spawn("exec sudolab lab --port 0");
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            child,
            host: line
                .trim_start_matches("http://")
                .trim_end_matches(['/', '\n'])
                .into(),
        }
    }

    /// `HOST` stands for its own.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut response = String::new();
        stream
            .write_all(request.replace("HOST", &self.host).as_bytes())
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn post(&self, headers: &str) -> String {
        self.send(&format!(
            "POST /ask HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{REQUEST}",
            REQUEST.len()
        ))
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn it_answers_only_its_own_page_on_loopback() {
    let lab = Lab::start();
    assert!(lab.host.starts_with("127.0.0.1:"));
    assert!(
        lab.post("Host: HOST\r\nOrigin: http://HOST\r\n")
            .contains("One solution")
    );
    for headers in [
        "",
        "Host: example.com\r\n",
        "Host: HOST\r\nHost: example.com\r\n",
        "Host: HOST\r\nOrigin: null\r\n",
        "Host: HOST\r\nOrigin: http://127.0.0.1:1\r\n",
        "Host: HOST\r\nOrigin: http://HOST.example.com\r\n",
    ] {
        assert!(lab.post(headers).starts_with("HTTP/1.1 403"), "{headers}");
    }
}

#[test]
fn it_serves_no_file_and_takes_no_large_request() {
    let lab = Lab::start();
    for (start, status) in [
        ("GET / HTTP/1.1", "200"),
        ("GET /../Cargo.toml HTTP/1.1", "404"),
        ("POST /ask HTTP/1.1", "411"),
        ("POST /ask HTTP/1.1\r\nContent-Length: 99999999", "413"),
        (&format!("GET /{} HTTP/1.1", "x".repeat(100_000)), "400"),
    ] {
        assert_eq!(
            &lab.send(&format!("{start}\r\nHost: HOST\r\n\r\n"))[9..12],
            status
        );
    }
}

#[test]
fn a_request_that_never_ends_is_dropped() {
    assert_eq!(
        Lab::start().send("POST /ask HTTP/1.1\r\nHost: HOST\r\nContent-Length: 9\r\n\r\n{"),
        ""
    );
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let lab = Lab::start();
    run(&format!(
        "sudolab lab --port {}",
        lab.host.split_once(':').unwrap().1
    ))
    .exits(2)
    .complains("cannot listen");
}
