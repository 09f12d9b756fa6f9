//! JSON as short text that fits in storage and in an address: zlib, then base64url.

use super::LoadError;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Higher levels take several times as long over tables of tests, for a few percent.
const LEVEL: u8 = 3;

pub fn pack(json: &str) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), LEVEL))
}

/// Stops at `limit` bytes. zlib's checksum tells damaged text from whole.
pub fn unpack(packed: &str, limit: usize) -> Result<String, LoadError> {
    let damaged = || LoadError::Damaged("a part of it is missing or changed".to_owned());
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let json = decompress_to_vec_zlib_with_limit(&bytes, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LoadError::Swells(limit),
        _ => damaged(),
    })?;
    String::from_utf8(json).map_err(|_| damaged())
}
