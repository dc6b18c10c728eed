//! The server's host keys, and the algorithms that it offers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::RsaKeypair;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, MethodSet, SshId, cipher};

use crate::server::credentials::Credentials;
use crate::server::host::Host;

const RSA_BITS: usize = 3072;
/// Callers only type, so little need be held for them.
const WINDOW_BYTES: u32 = 16 * 1024;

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
        host.log.note(format_args!("SSH host key {} {}", key.algorithm(), key.fingerprint(HashAlg::Sha256)));
    }
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-WizardsArena".into());
    config.methods =
        MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..]);
    // NetRunner has no other.
    config.preferred.cipher.to_mut().push(cipher::AES_128_CBC);
    config.keys = keys;
    // Guesses are limited by count, and names are public.
    config.auth_rejection_time = Duration::ZERO;
    config.window_size = WINDOW_BYTES;
    config.maximum_packet_size = WINDOW_BYTES;
    config.inactivity_timeout = None;
    Ok(Arc::new(config))
}

/// SyncTERM before 2026 knows only RSA.
fn make_keys() -> Result<Vec<String>> {
    let keys = [
        PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?,
        RsaKeypair::random(&mut rand::rng(), RSA_BITS)?.into(),
    ];
    keys.iter().map(|key| Ok(key.to_openssh(LineEnding::LF)?.to_string())).collect()
}
