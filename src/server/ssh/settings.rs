//! The server's host keys, and the algorithms that it offers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::RsaKeypair;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, MethodSet, Preferred, SshId, cipher};

use crate::server::credentials::Credentials;
use crate::server::host::Host;

const RSA_BITS: usize = 3072;
/// Callers only type, so little need be held for them.
const WINDOW_BYTES: u32 = 16 * 1024;
const BUFFERED_MESSAGES: usize = 8;

/// The first start takes a moment, to make the keys.
pub async fn settings(host: &Arc<Host>, credentials: &Credentials) -> Result<Arc<Config>> {
    let mut stored = credentials.act(|register| register.host.ssh_keys.clone()).await?;
    if stored.is_empty() {
        let made = tokio::task::spawn_blocking(make_keys).await??;
        let keep = credentials.act(|register| {
            if register.host.ssh_keys.is_empty() {
                register.host.ssh_keys = made;
            }
            register.host.ssh_keys.clone()
        });
        stored = keep.await?;
    }
    let keys = stored.iter().map(PrivateKey::from_openssh).collect::<Result<Vec<_>, _>>()?;
    for key in &keys {
        host.journal.note(format_args!("SSH host key {} {}", key.algorithm(), key.fingerprint(HashAlg::Sha256)));
    }
    let usual = Preferred::default();
    // NetRunner has no other.
    let ciphers = [&usual.cipher[..], &[cipher::AES_128_CBC]].concat();
    Ok(Arc::new(Config {
        server_id: SshId::Standard("SSH-2.0-WizardsArena".into()),
        methods: MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..]),
        preferred: Preferred { cipher: ciphers.into(), ..usual },
        keys,
        // Guesses are limited by count, and names are public.
        auth_rejection_time: Duration::ZERO,
        window_size: WINDOW_BYTES,
        maximum_packet_size: WINDOW_BYTES,
        channel_buffer_size: BUFFERED_MESSAGES,
        inactivity_timeout: None,
        ..Config::default()
    }))
}

/// SyncTERM before 2026 knows only RSA.
fn make_keys() -> Result<Vec<String>> {
    let keys = [PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?, RsaKeypair::random(&mut rand::rng(), RSA_BITS)?.into()];
    keys.iter().map(|key| Ok(key.to_openssh(LineEnding::LF)?.to_string())).collect()
}
