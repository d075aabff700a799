use super::{FileFormat, push_frame};

/// The first line and the rest. A fuzzer cannot guess a checksum, so these become a file's header and payload.
pub(crate) fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
    (&bytes[..end], bytes.get(end + 1..).unwrap_or_default())
}

pub(crate) fn framed<'a>(format: FileFormat, payloads: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = format.title().into_bytes();
    payloads.into_iter().for_each(|payload| push_frame(&mut file, payload));
    file
}
