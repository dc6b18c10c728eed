//! Crowds, floods and broken clients, none of which disturbs another caller.

use super::web::join;
use super::*;

const EVERY_WAY: [Way; 4] = [Way::Telnet, Way::Ssh, Way::Web, Way::Rlogin];

#[test]
fn a_silent_truncated_endless_or_foreign_handshake_is_ended() {
    let board = hall("HANDSHAKETIME = 2\nSIGNINTIME = 8\nPERADDRESS = 50");
    let server = Server::start(&board, &EVERY_WAY);
    let mut bystander = into_the_arena(sign_up(server.telnet(), "Zed"));
    let endless = |start: &[u8]| [start, &[b'x'; 40_000]].concat();
    let cases = [
        (Way::Telnet, vec![], "You took too long to sign in."),
        (Way::Telnet, b"\xff\xfa\x1f\0".into(), "You took too long to sign in."),
        (Way::Telnet, endless(b"\xff\xfa\x18\0")[..900].into(), "a setting that is too long"),
        (Way::Rlogin, vec![], ""),
        (Way::Rlogin, b"\0secret\0[DE".into(), ""),
        (Way::Rlogin, endless(b"\0")[..900].into(), "is too long"),
        (Way::Rlogin, b"GET / HTTP/1.1\r\n".into(), "for boards that call by RLogin"),
        (Way::Ssh, vec![], ""),
        (Way::Ssh, b"SSH-2.0-x\r\n\0\0\x01\x04\x05\x14".into(), ""),
        (Way::Ssh, b"SSH-2.0-x\r\n\xff\xff\xff\xff\0\0\0\0".into(), ""),
        (Way::Ssh, endless(b"SSH-2.0-"), ""),
        (Way::Web, vec![], ""),
        (Way::Web, b"GET / HT".into(), ""),
        (Way::Web, endless(b"GET / HTTP/1.1\r\ncookie: "), ""),
        (
            Way::Web,
            b"POST /join HTTP/1.1\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: 9\r\n\r\nn"
                .into(),
            "408",
        ),
    ];
    let lines = cases.map(|(way, bytes, complaint)| (Line::to(&server, way).send(bytes), complaint));
    take_a_step(&board, &mut bystander, "Zed");
    for (line, complaint) in lines {
        assert_says(&line.last_words(), complaint);
    }
    take_a_step(&board, &mut bystander, "Zed");
    assert!(!server.journal().contains("panicked"));
}

#[test]
fn connections_are_limited_in_all_and_from_one_address() {
    let board = hall("CONNECTIONS = 3\nPERADDRESS = 2");
    let server = Server::start(&board, &[Way::Telnet, Way::Web, Way::Rlogin]);
    let admitted = |host| {
        let mut call = server.telnet_from(host);
        call.expect("Name:");
        call
    };
    let refusal = |host, way| Line::from_host(host, server.address(way)).last_words();
    let (first, _second) = (admitted(1), admitted(1));
    assert_says(&refusal(1, Way::Telnet), "too many connections from your address");
    let _third = admitted(2);
    assert_says(&refusal(3, Way::Rlogin), "\x01Every line is busy.");
    assert_eq!(web::Page::open(&server, "", &join(&server, "Zed")).ending(), Some(1013));
    drop(first);
    server.wait_to_note("hung up");
    eventually("a free line", || {
        server.telnet_from(3).wait_until("words", |screen| screen.contains('.')).contains("name")
    });
}

#[test]
fn a_flood_of_sign_ups_makes_only_the_days_few() {
    let board = hall("SIGNUPS = 3");
    let server = Server::start(&board, &[Way::Telnet, Way::Web]);
    let mut statuses = std::thread::scope(|scope| {
        let join = |number| server.post("/join", &format!("name=Flood{number}"));
        let floods: Vec<_> = (0..12).map(join).map(|request| scope.spawn(|| request.send().status)).collect();
        Vec::from_iter(floods.into_iter().map(|flood| flood.join().unwrap()))
    });
    statuses.sort();
    assert_eq!(statuses, [vec![303; 3], vec![429; 9]].concat());
    let mut call = server.telnet();
    call.line("Another");
    call.expect("No more accounts can be made from your address today.");
    sign_up(server.telnet_from(2), "Neighbour");
}

#[test]
fn wrong_passwords_shut_out_the_guesser_and_not_the_owner() {
    let board = hall("WRONGPASSWORDS = 3");
    let server = Server::start(&board, &[Way::Telnet, Way::Web]);
    sign_up(server.telnet(), "Zed");
    let send = |host, form: &str| server.post("/sign-in", form).send_from(host).status;
    let guess = |host, password: &str| send(host, &format!("name=Zed&password={password}"));
    assert_eq!((guess(4, "hunter+two"), send(1, "name=Zedd&password=hunter+two")), (303, 403));
    assert_eq!(["a", "b", "c", "hunter+two"].map(|password| guess(2, password)), [403, 403, 403, 429]);
    assert_eq!(["d", "e"].map(|password| guess(3, password)), [403, 429]);
    assert_eq!(["typo", "hunter+two"].map(|password| guess(4, password)), [403, 303]);
    let mut guesser = server.telnet_from(2);
    guesser.press(format!("Zed\r{PASSWORD}\r"));
    guesser.expect("too many wrong passwords from your address");
    guesser.wait_for_the_end();
    sign_in(server.telnet(), "Zed");
}

#[test]
fn a_caller_who_never_reads_is_dropped() {
    let board = hall("SENDTIME = 1");
    board.util(&["board", "add", "DEN", "--secret", "s"]).ok();
    let server = Server::start(&board, &[Way::Telnet, Way::Rlogin]);
    let mut bystander = into_the_arena(sign_up(server.telnet(), "Zed"));
    let mut deaf = server.rlogin(["s", "[DEN]Deaf", "ansi"]);
    rustix::net::sockopt::set_socket_recv_buffer_size(&deaf.0, 1024).unwrap();
    deaf.read_to("Press Enter");
    let mut deaf = Some(deaf.send("\r\r\r\r\r"));
    eventually("the caller to be dropped", || {
        deaf = deaf.take().map(|line| line.send("\x0c"));
        server.journal().contains("the caller stopped reading")
    });
    take_a_step(&board, &mut bystander, "Zed");
    eventually("the door to close", || who(&board) == ["arena Zed"]);
}
