//! What a request says of the browser that made it.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum_extra::extract::cookie::CookieJar;

use super::Shared;
use crate::accounts::Account;
use crate::server::credentials::{Refusal, Token};
use crate::server::gate::Source;

/// The longest that browsers allow. Each visit to the game renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// The other end of the connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub is_proxy: bool,
}

pub struct Browser {
    pub shared: Arc<Shared>,
    pub source: Source,
    /// The server's name, as the browser knows it.
    pub host_name: String,
    pub cookie: Option<String>,
    is_encrypted: bool,
}

impl FromRequestParts<Arc<Shared>> for Browser {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Self::Rejection> {
        let headers = &parts.headers;
        let peer = *parts.extensions.get::<Peer>().ok_or((StatusCode::INTERNAL_SERVER_ERROR, ""))?;
        let text = |name: &str| headers.get(name)?.to_str().ok();
        let forwarded = |name| text(name).filter(|_| peer.is_proxy);
        let host = forwarded("x-forwarded-host").or(text("host")).unwrap_or_default();
        let acts = parts.method != Method::GET || headers.contains_key(header::UPGRADE);
        let is_foreign = |origin: &[u8]| {
            !["http", "https"].iter().any(|scheme| origin.eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
        };
        if acts && headers.get(header::ORIGIN).is_some_and(|origin| is_foreign(origin.as_bytes())) {
            return Err((StatusCode::FORBIDDEN, "That request came from another site's page.\n"));
        }
        Ok(Self {
            shared: shared.clone(),
            source: true_address(peer.address, headers, &shared.host.limits().proxies).into(),
            host_name: host.parse().map(|host: Authority| host.host().to_owned()).unwrap_or_default(),
            cookie: CookieJar::from_headers(headers).get(&shared.cookie_name).map(|cookie| cookie.value().into()),
            is_encrypted: forwarded("x-forwarded-proto") == Some("https"),
        })
    }
}

/// Each proxy adds the address that called it. Anything further left may be the browser's own invention.
fn true_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().map(|line| line.as_bytes());
    let mut claims = lines.flat_map(|line| line.split(|&byte| byte == b',')).rev();
    let mut address = peer;
    while proxies.contains(&address.to_canonical())
        && let Some(claim) = claims.next().and_then(|claim| str::from_utf8(claim).ok()?.trim().parse().ok())
    {
        address = claim;
    }
    address
}

impl Browser {
    pub fn token(&self) -> Option<Token> {
        self.cookie.clone().map(Token::Cookie)
    }

    pub async fn account(&self) -> Result<Option<Account>, Refusal> {
        let Some(token) = self.token() else { return Ok(None) };
        Ok(self.shared.credentials.holder_of(&token).await?)
    }

    /// The header that sets the cookie, or with `None` removes it.
    pub fn set_cookie(&self, value: Option<&str>) -> [(header::HeaderName, String); 1] {
        let name = &self.shared.cookie_name;
        let seconds = if value.is_some() { COOKIE_SECONDS } else { 0 };
        let secure = if self.is_encrypted { "; Secure" } else { "" };
        let value = value.unwrap_or_default();
        [(header::SET_COOKIE, format!("{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"))]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::server::seeded())]

        #[test]
        fn only_what_a_named_proxy_added_is_believed(invented in "([0-9.,: ]|10\\.0\\.0\\.1|é){0,20}", browser: [u8; 3]) {
            let proxy = IpAddr::from([10, 0, 0, 1]);
            let browser = IpAddr::from([192, browser[0], browser[1], browser[2]]);
            let claims = axum::http::HeaderValue::from_bytes(format!("{invented}, {browser}").as_bytes()).unwrap();
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), claims)]);
            prop_assert_eq!(true_address(proxy, &headers, &[proxy]), browser);
            prop_assert_eq!(true_address(proxy, &headers, &[]), proxy);
        }
    }
}
