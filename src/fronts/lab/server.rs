//! The page and its requests over HTTP, for this machine's browser alone.
//!
//! The server is written directly on `httparse`, because it must cap what a connection may take,
//! and notice when one is dropped. A connection carries one request.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::limits::{MOST_REQUEST_BYTES, too_large};
use super::page::page;
use super::{refusal, reply};

const MOST_CONNECTIONS: usize = 32;
const MOST_HEAD_BYTES: usize = 64 << 10;
/// How long to wait for a request to arrive, and again for each part of the response to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub struct Server(TcpListener);

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let port = self.address()?.port();
        // Each thread takes one connection at a time, so further ones wait their turn.
        thread::scope(|scope| {
            for _ in 0..MOST_CONNECTIONS {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || self.serve_each(port))?;
            }
            Ok(())
        })
    }

    fn serve_each(&self, port: u16) {
        for stream in self.0.incoming().flatten() {
            // A connection that fails is no concern of the next.
            let _ = serve(stream, port);
        }
    }
}

struct Response {
    status: &'static str,
    kind: &'static str,
    body: String,
}

impl Response {
    fn refusal(status: &'static str, reason: &str) -> Self {
        Self {
            status,
            kind: "application/json",
            body: refusal(reason),
        }
    }
}

/// A stream whose reads share one deadline.
struct Arriving<'a> {
    stream: &'a TcpStream,
    start: Instant,
}

impl<'a> Arriving<'a> {
    fn new(stream: &'a TcpStream) -> Self {
        Self {
            stream,
            start: Instant::now(),
        }
    }
}

impl Read for Arriving<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = PATIENCE
            .checked_sub(self.start.elapsed())
            .ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn serve(stream: TcpStream, port: u16) -> io::Result<()> {
    let stream = Arc::new(stream);
    let Response { status, kind, body } = respond(&stream, port)?;
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n\r\n",
        body.len()
    );
    stream.set_nonblocking(false)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    (&*stream).write_all((head + &body).as_bytes())?;
    // To close with a refused body unread would reset the connection, and lose the response.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut Arriving::new(&stream), &mut io::sink())?;
    Ok(())
}

/// Reads one request, and works out its response.
fn respond(stream: &Arc<TcpStream>, port: u16) -> io::Result<Response> {
    let mut arriving = Arriving::new(stream);
    let mut received = Vec::new();
    let (head_length, wanted) = loop {
        let mut chunk = [0; 4096];
        match arriving.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => received.extend(&chunk[..count]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&received) {
            Ok(httparse::Status::Complete(length)) => break (length, route(&head, port)),
            Ok(httparse::Status::Partial) if received.len() < MOST_HEAD_BYTES => {}
            _ => {
                return Ok(Response::refusal(
                    "400 Bad Request",
                    "the request's head is malformed or too long",
                ));
            }
        }
    };
    let length = match wanted {
        Route::Now(response) => return Ok(response),
        Route::Library { length } => length,
    };
    let mut body = vec![0; length];
    (&received[head_length..])
        .chain(arriving)
        .read_exact(&mut body)?;

    ask_library(&body, stream)
}

fn ask_library(request: &[u8], stream: &Arc<TcpStream>) -> io::Result<Response> {
    // The page stops a request by dropping its connection, which the work looks for now and then.
    stream.set_nonblocking(true)?;
    let stream = Arc::clone(stream);
    let is_wanted = move || is_open(&stream);
    let replied = catch_unwind(AssertUnwindSafe(|| reply(request, is_wanted)));
    Ok(match replied {
        Ok(body) => Response {
            status: "200 OK",
            kind: "application/json",
            body,
        },
        Err(_) => Response::refusal(
            "500 Internal Server Error",
            "sudolab failed, through a fault of its own",
        ),
    })
}

/// Whether the other end of a non-blocking stream is still there.
fn is_open(stream: &TcpStream) -> bool {
    match stream.peek(&mut [0]) {
        Ok(count) => count > 0,
        Err(error) => error.kind() == io::ErrorKind::WouldBlock,
    }
}

/// What the head of a request calls for.
enum Route {
    /// The response is known without the body.
    Now(Response),
    /// A body of this length is to be read and handed to the library.
    Library { length: usize },
}

fn route(head: &httparse::Request, port: u16) -> Route {
    if !is_local(head, port) {
        let reason = "the lab answers only its own page, on this machine";
        return Route::Now(Response::refusal("403 Forbidden", reason));
    }
    let path = head.path.and_then(|path| path.split('?').next());
    Route::Now(match (head.method, path) {
        (Some("GET"), Some("/")) => Response {
            status: "200 OK",
            kind: "text/html; charset=utf-8",
            body: page(""),
        },
        // A length that is stated twice has a comma in it once joined, and so is refused.
        (Some("POST"), Some("/ask")) => match header_values(head, "content-length")
            .join(",")
            .parse()
        {
            Ok(length) if length <= MOST_REQUEST_BYTES => return Route::Library { length },
            Ok(_) => Response::refusal("413 Content Too Large", &too_large().to_string()),
            Err(_) => Response::refusal("411 Length Required", "the request must state its length"),
        },
        _ => Response::refusal("404 Not Found", "the lab has only its page"),
    })
}

/// Another site could point a name of its own at this machine, which shows in `Host`. It could
/// also post here from its own pages, which shows in `Origin`.
fn is_local(head: &httparse::Request, port: u16) -> bool {
    // A browser leaves out the usual port.
    let suffix = if port == 80 {
        String::new()
    } else {
        format!(":{port}")
    };
    let is_ours =
        |host: &str| matches!(host.strip_suffix(&suffix), Some("127.0.0.1" | "localhost"));
    for origin in header_values(head, "origin") {
        if !origin.strip_prefix("http://").is_some_and(is_ours) {
            return false;
        }
    }
    matches!(&header_values(head, "host")[..], [host] if is_ours(host))
}

/// The value of each header with this name, in lower case.
fn header_values(head: &httparse::Request, name: &str) -> Vec<String> {
    let mut values = Vec::new();
    for header in head.headers.iter() {
        if header.name.eq_ignore_ascii_case(name) {
            values.push(String::from_utf8_lossy(header.value).to_ascii_lowercase());
        }
    }
    values
}
