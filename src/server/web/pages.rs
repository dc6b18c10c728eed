//! The front page with its forms, and the game's page.

use std::net::SocketAddr;

use axum::Form;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::browser::Browser;
use crate::accounts::{Account, LONGEST_NAME};
use crate::doors::DOORS;
use crate::server::credentials::{Refusal, Token};
use crate::term::Escaped;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    password: String,
}

/// Which of the front page's forms was refused.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Join,
    SignIn,
}

pub async fn front(browser: Browser) -> Response {
    match browser.account().await {
        Ok(Some(account)) => front_page(&browser, &welcome_back(&account)).await.into_response(),
        Ok(None) => front_page(&browser, &forms(None, "")).await.into_response(),
        Err(refusal) => refuse(&browser, Attempt::Join, "", refusal).await,
    }
}

pub async fn join(browser: Browser, Form(fields): Form<Fields>) -> Response {
    let sign_up = async {
        // A second account would take the only way back to the first.
        if browser.account().await?.is_some() {
            return Ok(Redirect::to("play").into_response());
        }
        let cookie = Token::new_cookie();
        let token = Token::Cookie(cookie.clone());
        browser.shared.credentials.sign_up(browser.source, &fields.name, None, Some(token)).await?;
        let to_the_map = Redirect::to(&format!("play?door={}", DOORS[0].program()));
        Ok((browser.set_cookie(Some(&cookie)), to_the_map).into_response())
    };
    match sign_up.await {
        Ok(response) => response,
        Err(refusal) => refuse(&browser, Attempt::Join, &fields.name, refusal).await,
    }
}

pub async fn sign_in(browser: Browser, Form(fields): Form<Fields>) -> Response {
    let credentials = &browser.shared.credentials;
    let cookie = Token::new_cookie();
    let sign_in = async {
        let account = credentials.sign_in(browser.source, &fields.name, &fields.password).await?;
        Ok(credentials.welcome(&account, Some(Token::Cookie(cookie.clone()))).await?)
    };
    match sign_in.await {
        Ok(_) => (browser.set_cookie(Some(&cookie)), Redirect::to("play")).into_response(),
        Err(refusal) => refuse(&browser, Attempt::SignIn, &fields.name, refusal).await,
    }
}

pub async fn sign_out(browser: Browser) -> Response {
    let sign_out = async {
        if let Some((account, token)) = browser.account().await?.zip(browser.token()) {
            browser.shared.credentials.forget(&account, token).await?;
        }
        Ok(())
    };
    match sign_out.await {
        Ok(()) => (browser.set_cookie(None), Redirect::to("./")).into_response(),
        Err(refusal) => refuse(&browser, Attempt::SignIn, "", refusal).await,
    }
}

pub async fn play(browser: Browser) -> Response {
    match browser.account().await {
        Ok(Some(_)) => (browser.set_cookie(browser.cookie.as_deref()), Html(include_str!("../../../web/play.html")))
            .into_response(),
        Ok(None) => Redirect::to("./").into_response(),
        Err(refusal) => refuse(&browser, Attempt::Join, "", refusal).await,
    }
}

async fn refuse(browser: &Browser, attempt: Attempt, name: &str, refusal: Refusal) -> Response {
    let cause = if let Refusal::Failed(error) = &refusal { format!("{error:#}") } else { refusal.to_string() };
    browser.shared.host.log.note(format_args!("web {}: {cause}", browser.source));
    let status = match refusal {
        Refusal::BadName | Refusal::BadPassword(_) => StatusCode::BAD_REQUEST,
        Refusal::NameTaken | Refusal::NameLooksTaken | Refusal::NameRefused => StatusCode::CONFLICT,
        Refusal::WrongPassword | Refusal::NoNewAccounts => StatusCode::FORBIDDEN,
        Refusal::TooManySignUps | Refusal::TooManyGuesses => StatusCode::TOO_MANY_REQUESTS,
        Refusal::Busy => StatusCode::SERVICE_UNAVAILABLE,
        Refusal::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, front_page(browser, &forms(Some((attempt, refusal)), name)).await).into_response()
}

async fn front_page(browser: &Browser, entrance: &str) -> Html<String> {
    Html(format!(
        include_str!("../../../web/front.html"),
        board = Escaped(&browser.shared.host.name()),
        entrance = entrance,
        other_ways = other_ways(browser),
        standings = browser.shared.standings().await,
    ))
}

fn forms(refused: Option<(Attempt, Refusal)>, name: &str) -> String {
    let refusal_of = |form| refused.as_ref().filter(|(attempt, _)| *attempt == form).map(|(_, refusal)| refusal);
    let alert = |form| {
        let paragraph = |refusal: &Refusal| format!("<p role=\"alert\">{}</p>", Escaped(&refusal.to_string()));
        refusal_of(form).map(paragraph).unwrap_or_default()
    };
    format!(
        include_str!("../../../web/forms.html"),
        name = Escaped(name),
        longest = LONGEST_NAME,
        join_alert = alert(Attempt::Join),
        sign_in_alert = alert(Attempt::SignIn),
        open = if refusal_of(Attempt::SignIn).is_some() { " open" } else { "" },
    )
}

fn welcome_back(account: &Account) -> String {
    let warning =
        "This account has no password, so signing out loses it. Set one first, in the lobby, under Your account.";
    let warning = if account.password.is_some() { "" } else { warning };
    format!(include_str!("../../../web/welcome.html"), name = Escaped(&account.name), warning = warning)
}

/// Those that this browser's user could reach.
fn other_ways(browser: &Browser) -> String {
    let host = Escaped(&browser.host_name);
    let is_local = ["localhost", "127.0.0.1", "[::1]"].contains(&browser.host_name.as_str());
    let port =
        |address: Option<SocketAddr>| address.filter(|at| is_local || !at.ip().is_loopback()).map(|at| at.port());
    let ssh = port(browser.shared.ssh).map(|port| format!("<code>ssh -p {port} {host}</code>"));
    let telnet = port(browser.shared.telnet).map(|port| format!("<code>telnet {host} {port}</code>"));
    let ways: Vec<_> = ssh.into_iter().chain(telnet).collect();
    if ways.is_empty() {
        String::new()
    } else {
        format!("<p class=\"ways\">Or from a terminal: {}</p>", ways.join(" "))
    }
}
