//! The web: a front page, a page that is a terminal, and the WebSocket between that and a call.

mod assets;
mod browser;
mod pages;
mod socket;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::chores::Chore;
use super::credentials::Credentials;
use super::gate::Gate;
use super::host::Host;
use crate::accounts::random_word;
use browser::Peer;

/// A browser opens several connections to load a page. Its call is counted apart, like any other.
const CONNECTIONS_PER_CALLER: u32 = 4;
/// Other sites on the same host name send their cookies too.
const LONGEST_HEAD: usize = 32 * 1024;
const STANDINGS_FRESH_FOR: Duration = Duration::from_secs(2);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const CROWDED: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 23\r\n\r\nToo many connections.\r\n";

struct Shared {
    host: Arc<Host>,
    credentials: Arc<Credentials>,
    cookie_name: String,
    ssh: Option<SocketAddr>,
    telnet: Option<SocketAddr>,
    standings: Mutex<Option<(Instant, String)>>,
}

pub struct Site {
    host: Arc<Host>,
    router: Router,
    gate: Gate,
}

impl Site {
    pub async fn open(
        host: &Arc<Host>,
        credentials: Arc<Credentials>,
        ssh: Option<SocketAddr>,
        telnet: Option<SocketAddr>,
    ) -> Result<Self> {
        let cookie_name = credentials.act(|register| {
            if register.host.cookie_name.is_empty() {
                register.host.cookie_name = format!("arena-{}", random_word(6));
            }
            register.host.cookie_name.clone()
        });
        let cookie_name = cookie_name.await?;
        let limits = host.limits();
        let shared =
            Arc::new(Shared { host: host.clone(), credentials, cookie_name, ssh, telnet, standings: Mutex::default() });
        let router = Router::new()
            .route("/", get(pages::front))
            .route("/join", post(pages::join))
            .route("/sign-in", post(pages::sign_in))
            .route("/sign-out", post(pages::sign_out))
            .route("/play", get(pages::play))
            .route("/call", get(socket::upgrade))
            .route("/assets/{name}", get(assets::serve))
            .route("/health", get("ok\n"))
            .fallback((StatusCode::NOT_FOUND, "There is no such page.\n"))
            .layer(DefaultBodyLimit::max(limits.message_size as usize))
            .layer(middleware::from_fn_with_state(shared.clone(), guard))
            .with_state(shared);
        let [most, most_per_address] =
            [limits.connections, limits.connections_per_address].map(|callers| callers * CONNECTIONS_PER_CALLER);
        Ok(Self { host: host.clone(), router, gate: Gate::new(most, most_per_address) })
    }

    pub fn answer(&self, stream: TcpStream, address: IpAddr) {
        let limits = self.host.limits();
        let peer = Peer { address, is_proxy: limits.proxies.contains(&address.to_canonical()) };
        let Ok(ticket) = self.gate.admit((!peer.is_proxy).then(|| address.into())) else {
            return drop(stream.into_std().and_then(|mut stream| std::io::Write::write(&mut stream, CROWDED)));
        };
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits.handshake_time)
            .max_buf_size(LONGEST_HEAD)
            .keep_alive(false)
            .serve_connection(
                TokioIo::new(stream),
                TowerToHyperService::new(self.router.clone().layer(Extension(peer))),
            )
            .with_upgrades();
        let longest = limits.handshake_time + limits.send_time;
        tokio::spawn(async move {
            let _ = timeout(longest, connection).await;
            drop(ticket);
        });
    }
}

/// Limits a request's time, and says on every answer what a browser may do with it.
async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let too_slow = |_| (StatusCode::REQUEST_TIMEOUT, "That took too long. Please try again.\n").into_response();
    let mut response = timeout(shared.host.limits().handshake_time, next.run(request)).await.unwrap_or_else(too_slow);
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Shared {
    /// However many ask, the world is read once in a while. The page is shown without them if it cannot be.
    async fn standings(self: &Arc<Self>) -> String {
        let shared = self.clone();
        // In a task of its own, so that a browser that hangs up starts no second helper.
        let read = tokio::spawn(async move {
            let mut kept = shared.standings.lock().await;
            if let Some((_, html)) = kept.as_ref().filter(|(made, _)| made.elapsed() < STANDINGS_FRESH_FOR) {
                return html.clone();
            }
            let html: String = shared.host.launcher.run(&Chore::Standings).await.unwrap_or_else(|error| {
                shared.host.log.note(format_args!("the front page has no standings: {error:#}"));
                String::new()
            });
            kept.insert((Instant::now(), html)).1.clone()
        });
        timeout(self.host.limits().handshake_time / 2, read).await.ok().and_then(Result::ok).unwrap_or_default()
    }
}
