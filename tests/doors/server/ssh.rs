//! SSH, with OpenSSH as the client.

use std::process::Command;

use rustix::process::Signal;
use rustix::termios::{Winsize, tcsetwinsize};

use super::telnet::wait_for_rows;
use super::*;
use crate::support::{Ends, Pty, Ran, Wire};

fn ring(ssh: Command) -> Session {
    Session::start(ssh, Wire::Console)
}

/// A key needs no password, and the user's name is suggested.
#[track_caller]
fn sign_up_with_key(mut call: Session) -> Session {
    call.expect("Name:");
    call.press("\ry");
    call.expect(LOBBY);
    call
}

#[test]
fn a_new_key_signs_up_plays_and_is_known_again_by_a_server_that_has_been_restarted() {
    if !is_installed("ssh") {
        return;
    }
    let (board, zed) = (hall(""), Ssh::new());
    let server = Server::start(&board, &[Way::Ssh]);
    let (pty, mut ssh) = (Pty::open(80, 24), zed.command(&server, "Zed", &[]));
    pty.attach(&mut ssh);
    let mut call = into_the_arena(sign_up_with_key(Session::on(ssh, true, || Ends::both(pty.master))));
    take_a_step(&board, &mut call, "Zed");
    tcsetwinsize(&pty.device, Winsize { ws_col: 120, ws_row: 36, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    call.signal(Signal::WINCH);
    wait_for_rows(&call, 36);
    call.kill();
    eventually("the door to close", || server.doors().is_empty());

    drop(server);
    let server = Server::start(&board, &[Way::Ssh]);
    let mut call = ring(zed.command(&server, "anybody", &["-oStrictHostKeyChecking=yes"]));
    assert_says(&call.expect(LOBBY), "Welcome, Zed.");
    let mut call = into_the_arena(call);
    call.press("6");
    eventually("a second step", || wizard(&board, "Zed")["x"] == HALL.0 + 2);
    call.press("qy ");
    call.expect(LOBBY);
    call.press("q");
    assert_eq!(call.exit_code(), 0);
    assert_says(&call.transcript(), "Goodbye.");

    let mut stranger = ring(Ssh::new().command(&server, "Zed", &[]));
    stranger.expect("Name:");
    stranger.press("\r");
    stranger.expect("That name is taken, and has no password.");
}

#[test]
fn an_account_is_opened_by_its_password_which_can_also_add_a_key() {
    if !is_installed("ssh") {
        return;
    }
    let (board, zed) = (Board::new(), Ssh::new());
    let server = Server::start(&board, &[Way::Telnet, Way::Ssh]);
    sign_up(server.telnet(), "Zed");
    for method in ["password", "keyboard-interactive"] {
        ring(zed.with_password(&server, "zed", method, PASSWORD)).expect("Welcome, Zed.");
        let mut wrong = ring(zed.with_password(&server, "zed", method, "not the password"));
        assert_eq!(wrong.exit_code(), 255);
        assert_says(&wrong.stderr(), "Permission denied");
        sign_up(ring(zed.with_password(&server, "newcomer", method, "anything")), &method[..8]);
    }
    sign_in(ring(zed.command(&server, "root", &[])), "Zed");
    let mut call = ring(zed.command(&server, "root", &[]));
    call.expect("Welcome, Zed.");
    call.press("yf");
    call.expect("They are forgotten.");
    ring(zed.command(&server, "root", &[])).expect("Name:");
    assert_never_written(&server, &board, &[PASSWORD, "not the password"]);
}

#[test]
fn bbs_terminals_find_algorithms_that_they_have() {
    if !is_installed("ssh") {
        return;
    }
    let board = Board::new();
    let server = Server::start(&board, &[Way::Ssh]);
    for (_terminal, host_key, exchange, cipher) in [
        ("SyncTERM 1.9", "rsa-sha2-256", "diffie-hellman-group14-sha256", "aes128-ctr"),
        ("SyncTERM 1.9", "ssh-rsa", "diffie-hellman-group-exchange-sha256", "aes256-ctr"),
        ("SyncTERM 2026", "ssh-ed25519", "curve25519-sha256", "aes256-ctr"),
        ("NetRunner", "rsa-sha2-256", "diffie-hellman-group-exchange-sha256", "aes128-cbc"),
    ] {
        let (host_key, exchange) = (format!("-oHostKeyAlgorithms={host_key}"), format!("-oKexAlgorithms={exchange}"));
        let options = [&host_key, &exchange, "-c", cipher, "-m", "hmac-sha2-256"];
        ring(Ssh::new().command(&server, "Zed", &options)).expect("Name:");
    }
}

#[test]
fn there_is_no_command_file_transfer_or_forwarding() {
    if !is_installed("ssh") {
        return;
    }
    let (board, zed) = (Board::new(), Ssh::new());
    let server = Server::start(&board, &[Way::Ssh, Way::Web]);
    sign_up_with_key(ring(zed.command(&server, "Zed", &[])));
    let own_web = server.address(Way::Web).to_string();
    let remote = format!("127.0.0.1:0:{own_web}");
    for (options, command, complaint) in [
        (&[][..], Some("echo ran"), "a terminal, and nothing else"),
        (&["-s"], Some("sftp"), "subsystem request failed"),
        (&["-W", &own_web], None, "forwarding failed"),
        (&["-N", "-oExitOnForwardFailure=yes", "-R", &remote], None, "forwarding failed"),
    ] {
        let ran = Ran::from(zed.command(&server, "Zed", options).args(command));
        assert!(ran.code != 0 && ran.stdout.is_empty(), "{ran:?}");
        assert_says(&ran.stderr, complaint);
    }
}

#[test]
fn a_caller_at_the_password_prompt_has_the_time_to_sign_in_and_not_that_of_a_handshake() {
    if !is_installed("ssh") {
        return;
    }
    let (board, zed) = (Board::with_config("HANDSHAKETIME = 3"), Ssh::new());
    let server = Server::start(&board, &[Way::Telnet, Way::Ssh]);
    sign_up(server.telnet(), "Zed");
    let slowly = format!("'$(sleep 4)'{PASSWORD}");
    ring(zed.with_password(&server, "Zed", "password", &slowly)).expect("Welcome, Zed.");
}

struct Trusting;

impl russh::client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &russh::keys::PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

#[tokio::test]
async fn keys_typed_while_a_slow_client_has_no_room_are_all_answered() {
    let board = Board::new();
    let server = Server::start(&board, &[Way::Ssh]);
    let mut config = russh::client::Config::default();
    (config.window_size, config.maximum_packet_size) = (16, 16);
    let mut client = russh::client::connect(config.into(), server.address(Way::Ssh), Trusting).await.unwrap();
    assert!(client.authenticate_password("", "").await.unwrap().success());
    let mut channel = client.channel_open_session().await.unwrap();
    channel.request_shell(false).await.unwrap();
    for key in "Zed\rya password typed early\ra password typed early\r".bytes() {
        channel.data_bytes(vec![key]).await.unwrap();
    }
    let mut shown = String::new();
    while !shown.contains("Welcome, Zed.") {
        match channel.wait().await {
            Some(russh::ChannelMsg::Data { data }) => shown += &String::from_utf8_lossy(&data),
            other => assert!(other.is_some(), "it ended at {shown}"),
        }
    }
}
