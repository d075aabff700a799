use std::io;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::notation::Excerpt;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Connects to `HOST` or `HOST:PORT`. A write that is not taken within `patience` fails.
pub(super) fn connect(address: &str, usual_port: u16, patience: Duration) -> Result<(TcpStream, SocketAddr)> {
    let (host, port) = split(address, usual_port)?;
    let open = || {
        let mut attempt = Err(io::ErrorKind::NotFound.into());
        for address in (host, port).to_socket_addrs()? {
            attempt = TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).map(|stream| (stream, address));
            if attempt.is_ok() {
                break;
            }
        }
        let (stream, address) = attempt?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(patience))?;
        io::Result::Ok((stream, address))
    };
    open().with_context(|| format!("cannot connect to {}, port {port}", Excerpt::of(host)))
}

/// An IPv6 address needs brackets only if a port follows.
fn split(address: &str, usual_port: u16) -> Result<(&str, u16)> {
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            (host, port.parse().ok().with_context(|| format!("{} is not a port", Excerpt::of(port)))?)
        }
        _ => (address, usual_port),
    };
    Ok((host.trim_matches(['[', ']']), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_is_optional() {
        for (address, expected) in [
            ("localhost", ("localhost", 7)),
            ("127.0.0.1:80", ("127.0.0.1", 80)),
            ("::1", ("::1", 7)),
            ("[::1]", ("::1", 7)),
            ("[::1]:80", ("::1", 80)),
        ] {
            assert_eq!(split(address, 7).unwrap(), expected);
        }
        assert_eq!(split("localhost:65536", 7).unwrap_err().to_string(), "'65536' is not a port");
    }
}
