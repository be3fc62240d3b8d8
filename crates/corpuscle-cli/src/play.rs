//! `play` and `export`: the commands that hand out the embedded web build.

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use clap::Args;
use corpuscle::{Scene, Simulation};
use corpuscle_formats::page;
use include_dir::{Dir, include_dir};

use crate::failure::{Failure, Outcome, say, warn};
use crate::input::{self, Input, Opened};

static SITE: Dir = include_dir!("$CORPUSCLE_SITE");

/// The same on every day, because a browser keeps the playground's autosave by port.
const USUAL_PORT: u16 = 7420;
const POLL: Duration = Duration::from_millis(100);

#[derive(Args, Default)]
#[command(
    after_help = "Examples:\n  corpuscle play fireworks\n  corpuscle play orbit.json --port 8000 --no-open"
)]
pub struct Play {
    /// A scene file or a name from `corpuscle list`; left out, the gallery opens
    scene: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any free one [default: 7420, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Play {
    pub fn execute(&self) -> Outcome {
        let mut routes = Router::new().fallback(get(site_file));
        let mut query = String::new();
        if let Some(name) = self.scene.as_deref().and_then(input::gallery_name) {
            query = format!("?scene={name}");
        } else if let Some(path) = self.scene.clone() {
            read_and_check(&path)?;
            routes = routes.route("/live", get(async move || live(path)));
            query = "?live".to_owned();
        }
        let listener = self.listen()?;
        let serve = async {
            let url = format!("http://{}/{query}", listener.local_addr()?);
            say(format!("Corpuscle is at {url} until you press Ctrl-C."));
            if !self.no_open && open::that_detached(&url).is_err() {
                warn("found no browser to open it in");
            }
            listener.set_nonblocking(true)?;
            axum::serve(
                tokio::net::TcpListener::from_std(listener)?,
                routes.layer(middleware::from_fn(guard)),
            )
            .await
        };
        let served = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|rt| rt.block_on(serve));
        served.map_err(|error: io::Error| Failure::Run(format!("the server failed: {error}")))
    }

    fn listen(&self) -> Outcome<TcpListener> {
        let ports = self.port.map_or(USUAL_PORT..=USUAL_PORT + 100, |port| port..=port);
        let addresses: Vec<_> =
            ports.clone().map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        TcpListener::bind(&addresses[..]).map_err(|error| {
            Failure::Run(format!("could not listen on port {}: {error}", ports.start()))
        })
    }
}

/// A page on another site can point its own name at 127.0.0.1, but the browser still sends that name.
/// The port is not compared, so that a forwarded one works.
async fn guard(request: Request, next: Next) -> Response {
    let host =
        request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local)) {
        return (StatusCode::FORBIDDEN, "This server answers only to localhost.\n").into_response();
    }
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The site is public, so a page on any origin may load the element from here. The user's scene is not part of it.
async fn site_file(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(file) = SITE.get_file(path) else {
        return (StatusCode::NOT_FOUND, "Not found.\n").into_response();
    };
    let kind = mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream");
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    (headers, file.contents()).into_response()
}

/// The file's text. A mistake or a warning is printed once, however many pages ask, and left for them to show too.
fn read_and_check(path: &Path) -> Outcome<String> {
    static CHECKED: Mutex<Option<String>> = Mutex::new(None);
    let (Opened::Scene(source), true) = (input::open(path)?, path.is_file()) else {
        return Err(Failure::input(path.display(), "`play` takes a scene file or a gallery name"));
    };
    let last = CHECKED.lock().expect("nothing panics with it").replace(source.text.clone());
    if last.as_ref() != Some(&source.text) {
        match Scene::parse(&source.text).and_then(Simulation::new) {
            Ok(sim) => sim.warnings().iter().for_each(warn),
            Err(error) => source.failure(error).print(),
        }
    }
    Ok(source.text)
}

/// Sends the file now, and each time that it changes.
fn live(path: PathBuf) -> impl IntoResponse {
    Sse::new(futures_util::stream::unfold(None, move |sent| next_save(path.clone(), sent)))
}

type Version = Option<(SystemTime, u64)>;

/// Polls by name, since editors save by replacing the file, and waits until the file has stopped changing.
async fn next_save(
    path: PathBuf,
    mut sent: Version,
) -> Option<(Result<Event, Infallible>, Version)> {
    let version = || path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok();
    let mut last = version();
    loop {
        let now = version();
        if now.is_some() && now != sent && (now == last || sent.is_none()) {
            sent = now;
            match read_and_check(&path) {
                Ok(text) => {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let message = serde_json_lenient::json!({ "name": name, "text": text });
                    return Some((Ok(Event::default().data(message.to_string())), sent));
                }
                Err(failure) => failure.print(),
            }
        }
        last = now;
        tokio::time::sleep(POLL).await;
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  corpuscle export spheres -o lesson.html\n  corpuscle export orbit.json --set time.speed=2 -o orbit.html"
)]
pub struct Export {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Export {
    pub fn execute(&self) -> Outcome {
        let destination = self.input.claims().claim(&self.output, &["html", "htm"])?;
        let (sim, None) = self.input.simulation()? else {
            return Err(Failure::input(
                self.input.scene.display(),
                "`export` takes a scene, not a checkpoint",
            ));
        };
        let script = SITE.get_file("standalone.js").and_then(|file| file.contents_utf8());
        let page =
            page::standalone(sim.scene(), script.expect("the web build makes standalone.js"));
        if page.len() > corpuscle::limits::SCENE_BYTES {
            return Err(Failure::input(
                self.output.display(),
                "the scene is larger than a page can open",
            ));
        }
        destination.write(|out| out.write_all(page.as_bytes()))
    }
}
