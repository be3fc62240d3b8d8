//! A scene, and perhaps a recording, as text that fits in an address.
//!
//! The code is `VERSION.LENGTH.CRC.DATA`. `DATA` is JSON, deflated and written in base64url; `LENGTH`
//! counts its characters, and `CRC` is their CRC-32 in hex.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use corpuscle::scene::read;
use corpuscle::{Logged, Scene, SceneError, Value};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const VERSION: &str = "1";
/// Bytes of JSON in a link.
pub const UNPACKED_BYTES: usize = 4 << 20;
/// Characters in a link's code. Firefox opens no longer address.
pub const CODE_LENGTH: usize = 1_000_000;

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub scene: Scene,
    pub log: Vec<Logged>,
    /// The tick at which a recording ends.
    pub until: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is cut off. Ask for it again, or for the scene as a file.")]
    CutOff,
    #[error("This link has been altered or damaged.")]
    Altered,
    #[error("This link was made by a later version of Corpuscle.")]
    Version,
    #[error(
        "This is more than a link may hold (4 MB unpacked, 1 MB packed). Share a file instead."
    )]
    TooLarge,
    #[error("The scene in this link has a mistake: {0}")]
    Scene(#[from] SceneError),
}

pub fn encode(scene: &Scene, log: &[Logged], until: Option<u64>) -> Result<String, LinkError> {
    let mut entries = vec![("scene".to_owned(), scene.to_value())];
    if until.is_some() {
        entries
            .extend([("log".to_owned(), Value::of(log)), ("until".to_owned(), Value::of(&until))]);
    }
    let json = Value::Object(entries).to_string();
    if json.len() > UNPACKED_BYTES {
        return Err(LinkError::TooLarge);
    }
    Some(pack(json.as_bytes())).filter(|code| code.len() <= CODE_LENGTH).ok_or(LinkError::TooLarge)
}

/// The code for any bytes, whether or not they would open.
pub fn pack(bytes: &[u8]) -> String {
    let data = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(bytes, 9));
    format!("{VERSION}.{}.{:08x}.{data}", data.len(), crc32fast::hash(data.as_bytes()))
}

fn unpack(code: &str) -> Result<Vec<u8>, LinkError> {
    if code.len() > CODE_LENGTH {
        return Err(LinkError::TooLarge);
    }
    let parts: Vec<&str> = code.splitn(4, '.').collect();
    match parts[0] {
        VERSION | "" => {}
        other if other.parse::<u32>().is_ok_and(|version| version > 1) => {
            return Err(LinkError::Version);
        }
        _ => return Err(LinkError::Altered),
    }
    let [_, length, crc, data] = parts[..] else { return Err(LinkError::CutOff) };
    let length: usize = length.parse().map_err(|_| LinkError::Altered)?;
    // What follows the data, such as the full stop of a sentence, does no harm.
    let data = data.as_bytes().get(..length).ok_or(LinkError::CutOff)?;
    if crc != format!("{:08x}", crc32fast::hash(data)) {
        return Err(LinkError::Altered);
    }
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Altered)?;
    decompress_to_vec_with_limit(&packed, UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Altered,
    })
}

pub fn decode(code: &str) -> Result<Shared, LinkError> {
    let json: Value = String::from_utf8(unpack(code)?).map_err(|_| LinkError::Altered)?.parse()?;
    let part = |key| json.get(key).unwrap_or(&Value::Null);
    Ok(Shared {
        scene: Scene::from_value(part("scene"))?,
        log: read::<Option<_>>(part("log")).map_err(|e| e.within("log"))?.unwrap_or_default(),
        until: read(part("until")).map_err(|error| error.within("until"))?,
    })
}
