//! Ways to call a server: a bare socket, an HTTP request, and OpenSSH.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::net::{AddressFamily, SocketFlags, SocketType};
use tempfile::TempDir;

use super::{Server, Way};
use crate::support::{PATIENCE, Session};

/// A test that needs a client which is missing says so and passes, unless WA_NEED_CLIENTS is set, as it is in CI.
pub fn is_installed(client: &str) -> bool {
    let is_found = std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|dir| dir.join(client).is_file());
    assert!(is_found || std::env::var_os("WA_NEED_CLIENTS").is_none(), "{client} is not installed");
    if !is_found {
        // The test runner would hide `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped: a test needs {client}, which is not installed");
    }
    is_found
}

pub struct Line(pub TcpStream);

impl Line {
    pub fn to(server: &Server, way: Way) -> Self {
        Self::from_host(1, server.address(way))
    }

    /// From the loopback address that ends with this number.
    pub fn from_host(host: u8, server: SocketAddr) -> Self {
        let socket = rustix::net::socket_with(AddressFamily::INET, SocketType::STREAM, SocketFlags::CLOEXEC, None);
        let socket = socket.unwrap();
        rustix::net::bind(&socket, &SocketAddrV4::new(Ipv4Addr::new(127, 0, 0, host), 0)).unwrap();
        rustix::net::connect(&socket, &server).unwrap();
        let stream = TcpStream::from(socket);
        stream.set_nodelay(true).and_then(|()| stream.set_read_timeout(Some(PATIENCE))).unwrap();
        Self(stream)
    }

    /// What a server that has hung up cannot take is dropped.
    pub fn send(mut self, bytes: impl AsRef<[u8]>) -> Self {
        let _ = self.0.write_all(bytes.as_ref());
        self
    }

    /// All that comes, up to the end of these bytes.
    #[track_caller]
    pub fn read_to(&mut self, wanted: impl AsRef<[u8]>) -> Vec<u8> {
        let (mut bytes, mut next) = (Vec::new(), [0]);
        while !bytes.ends_with(wanted.as_ref()) {
            assert!(self.0.read_exact(&mut next).is_ok(), "it ended at {:?}", String::from_utf8_lossy(&bytes));
            bytes.extend(next);
        }
        bytes
    }

    /// All that comes before the server hangs up.
    #[track_caller]
    pub fn last_words(mut self) -> String {
        let mut bytes = Vec::new();
        let ending = self.0.read_to_end(&mut bytes).err().map(|error| error.kind());
        let words = String::from_utf8_lossy(&bytes).into_owned();
        assert_ne!(ending, Some(std::io::ErrorKind::WouldBlock), "the line is still open after {words:?}");
        words
    }

    /// With a UTF-8 terminal at this end.
    pub fn watched(self) -> Session {
        Session::over(self.0)
    }
}

impl Server {
    /// A telnet client that declines to give its type and size.
    pub fn telnet_from(&self, host: u8) -> Session {
        Line::from_host(host, self.address(Way::Telnet)).send(b"\xff\xfc\x18\xff\xfc\x1f").watched()
    }

    pub fn telnet(&self) -> Session {
        self.telnet_from(1)
    }

    pub fn rlogin(&self, fields: [&str; 3]) -> Line {
        Line::to(self, Way::Rlogin).send(format!("\0{}\0", fields.join("\0")))
    }

    pub fn get(&self, path: &str) -> Request {
        Request { server: self.address(Way::Web), head: format!("GET {path} HTTP/1.1\r\n"), body: String::new() }
    }

    pub fn post(&self, path: &str, form: &str) -> Request {
        let request = Request { head: format!("POST {path} HTTP/1.1\r\n"), body: form.into(), ..self.get(path) };
        request
            .with("content-type", "application/x-www-form-urlencoded")
            .with("content-length", &form.len().to_string())
    }
}

pub struct Request {
    server: SocketAddr,
    head: String,
    body: String,
}

pub struct Answer {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Request {
    pub fn with(self, name: &str, value: &str) -> Self {
        Self { head: format!("{}{name}: {value}\r\n", self.head), ..self }
    }

    pub fn send(self) -> Answer {
        self.send_from(1)
    }

    pub fn send_from(self, host: u8) -> Answer {
        let Self { server, head, body } = self;
        let answer = Line::from_host(host, server).send(format!("{head}host: {server}\r\n\r\n{body}")).last_words();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    /// As a browser sends it back.
    pub fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }
}

/// One person's OpenSSH, with their own key and known hosts.
pub struct Ssh(TempDir);

impl Ssh {
    pub fn new() -> Self {
        let ssh = Self(TempDir::new().unwrap());
        let made =
            Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(ssh.file("key")).status();
        assert!(made.unwrap().success());
        ssh
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, server: &Server, user: &str, options: &[&str]) -> Command {
        let mut command = Command::new("ssh");
        command.env("TERM", "xterm").args(["-F", "none", "-l", user]).args(options).arg("-i").arg(self.file("key"));
        command.args(["-oIdentitiesOnly=yes", "-oIdentityAgent=none", "-oStrictHostKeyChecking=accept-new"]);
        command.args(["-oHostKeyAlias=arena", "-oGlobalKnownHostsFile=none", "-oNumberOfPasswordPrompts=1"]);
        command.arg(format!("-oUserKnownHostsFile={}", self.file("hosts").display()));
        command.args(["-p", &server.address(Way::Ssh).port().to_string(), "127.0.0.1"]);
        command
    }

    /// It offers no key, and answers with this password by this method.
    pub fn with_password(&self, server: &Server, user: &str, method: &str, password: &str) -> Command {
        let asker = self.file(&format!("{method} {password}"));
        // Written by a shell: a file that this process had open could not be run until every other test's fork had gone.
        let script = format!("#!/bin/sh\necho '{password}'");
        Command::new("sh").args(["-c", r#"printf '%s\n' "$0" >"$1""#, &script]).arg(&asker).status().unwrap();
        std::fs::set_permissions(&asker, PermissionsExt::from_mode(0o700)).unwrap();
        let mut command = self.command(server, user, &[&format!("-oPreferredAuthentications={method}")]);
        command.env("SSH_ASKPASS", asker).env("SSH_ASKPASS_REQUIRE", "force");
        command
    }
}
