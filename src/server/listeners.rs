//! The listening sockets, and what the sysop is told of them.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::arrival::Arrival;
use super::credentials::Credentials;
use super::host::Host;
use super::web::Site;
use super::{rlogin, ssh, telnet};
use crate::config::FILE_NAME;
use crate::door::tell_sysop;
use crate::sys::{self, shell_quoted};

const BACKLOG: u32 = 1024;
/// Little is held for a caller who has stopped reading.
const SEND_BUFFER: u32 = 32 * 1024;
const PROBE_SILENCE_AFTER: Duration = Duration::from_secs(120);
/// A socket, a door's pipes and process, a lock, and a browser's other connections.
const FILES_PER_CALLER: u64 = 10;
const OTHER_FILES: u64 = 64;
const REST_AFTER_ERROR: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Way {
    Telnet,
    Ssh,
    Web,
    Rlogin,
}

pub struct Listener {
    way: Way,
    address: SocketAddr,
    socket: TcpListener,
}

impl Listener {
    pub fn bind(way: Way, address: SocketAddr) -> Result<Self> {
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            sys::allow_quick_restart(&socket)?;
            socket.set_send_buffer_size(SEND_BUFFER)?;
            socket.bind(address)?;
            io::Result::Ok(Self { way, address: socket.local_addr()?, socket: socket.listen(BACKLOG)? })
        };
        let key = way.to_string().to_uppercase();
        bind().with_context(|| format!("cannot listen for {way} on {address} (--{way}, or {key} in {FILE_NAME})"))
    }

    /// What a person types to call it.
    fn how_to_call(&self) -> String {
        let port = self.address.port();
        let is_open = self.address.ip().is_unspecified();
        let name = if is_open { "localhost".into() } else { self.address.ip().to_string() };
        match self.way {
            Way::Web if is_open => format!("In a browser   http://{name}:{port}/"),
            Way::Web => format!("In a browser   http://{}/", self.address),
            Way::Ssh => format!("By SSH         ssh -p {port} {name}"),
            Way::Telnet => format!("By telnet      telnet {name} {port}"),
            Way::Rlogin => "From a board   see `wa-util board add --help`".into(),
        }
    }

    /// `None` once the server is closing.
    async fn accept(&self, host: &Host) -> Option<(TcpStream, SocketAddr)> {
        loop {
            let accepted = tokio::select! {
                accepted = self.socket.accept() => accepted,
                () = host.until_closing() => return None,
            };
            match accepted {
                Ok((stream, peer)) => {
                    let _ = stream.set_nodelay(true);
                    let _ =
                        SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(PROBE_SILENCE_AFTER));
                    return Some((stream, peer));
                }
                Err(error) => host.log.note(format_args!("cannot answer {}: {error}", self.way)),
            }
            tokio::time::sleep(REST_AFTER_ERROR).await;
        }
    }

    async fn answer_calls<F: Future<Output = ()> + Send + 'static>(
        self,
        host: Arc<Host>,
        credentials: Arc<Credentials>,
        answer: impl Fn(Arc<Arrival>, TcpStream) -> F,
    ) {
        while let Some((stream, peer)) = self.accept(&host).await {
            let source = peer.ip().into();
            match Arrival::admit(&host, &credentials, self.way.into(), source) {
                Ok(arrival) => drop(tokio::spawn(answer(arrival, stream))),
                Err(crowded) => {
                    let mark = if self.way == Way::Rlogin { &[rlogin::REFUSED][..] } else { &[] };
                    let words = [mark, format!("{crowded}\r\n").as_bytes()].concat();
                    let _ = stream.into_std().and_then(|mut stream| stream.write(&words));
                }
            }
        }
    }

    async fn serve(self, host: Arc<Host>, credentials: Arc<Credentials>, others: Vec<(Way, SocketAddr)>) -> Result<()> {
        match self.way {
            Way::Telnet => self.answer_calls(host, credentials, telnet::answer).await,
            Way::Rlogin => self.answer_calls(host, credentials, rlogin::answer).await,
            Way::Ssh => {
                let settings = ssh::settings(&host, &credentials).await?;
                self.answer_calls(host, credentials, |arrival, stream| ssh::answer(arrival, stream, settings.clone()))
                    .await;
            }
            Way::Web => {
                let address_of = |wanted| others.iter().find(|(way, _)| *way == wanted).map(|&(_, address)| address);
                let site = Site::open(&host, credentials, address_of(Way::Ssh), address_of(Way::Telnet)).await?;
                while let Some((stream, peer)) = self.accept(&host).await {
                    site.answer(stream, peer.ip());
                }
            }
        }
        Ok(())
    }
}

pub fn start(listeners: Vec<Listener>, host: &Arc<Host>) -> Result<()> {
    let wanted = u64::from(host.limits().connections) * FILES_PER_CALLER + OTHER_FILES;
    let allowed = sys::allow_open_files(wanted);
    if allowed < wanted {
        tell_sysop(format_args!("warning: CONNECTIONS may need {wanted} open files, but the system allows {allowed}"));
    }
    let credentials = Credentials::open(host)?;
    let addresses: Vec<_> = listeners.iter().map(|listener| (listener.way, listener.address)).collect();
    // A service may have nowhere to print.
    let _ = addresses.iter().try_for_each(|(way, address)| writeln!(io::stdout(), "{way} {address}"));
    let _ = advise(&listeners, host, &mut io::stderr());
    for listener in listeners {
        let way = listener.way;
        let serving = listener.serve(host.clone(), credentials.clone(), addresses.clone());
        let host = host.clone();
        tokio::spawn(async move {
            serving.await.unwrap_or_else(|error| host.log.note(format_args!("{way} is not served: {error:#}")));
        });
    }
    Ok(())
}

fn advise(listeners: &[Listener], host: &Host, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n{} is open. Ctrl-C closes it.\n", host.name())?;
    let (web, others): (Vec<_>, Vec<_>) = listeners.iter().partition(|listener| listener.way == Way::Web);
    web.iter().chain(&others).try_for_each(|listener| writeln!(out, "  {}", listener.how_to_call()))?;
    if listeners.iter().all(|listener| listener.address.ip().is_loopback()) {
        writeln!(out, "\nOnly this machine can call. To let friends in, give them its address and start with")?;
        writeln!(out, "  --web 0.0.0.0:8080 --ssh 0.0.0.0:2222\nFor the internet, read SYSOP.TXT first.")?;
    }
    writeln!(out, "\nTo look after it: wa-util --dir {} --help\n", shell_quoted(host.board.dir.path()))
}
