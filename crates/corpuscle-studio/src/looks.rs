//! The switches of the view, each of which holds for every particle and is scaled to the scene.

use crate::Studio;
use corpuscle::scene::{Shading, Style, View};
use corpuscle::{Command, Logged, SceneError, Target, Value};
use corpuscle_view::{Camera, rounded};

/// The length of a usual arrow, in pixels, and of a trail, in seconds of play.
const ARROW_PIXELS: f64 = 48.0;
const TRAIL_SECONDS: f64 = 4.0;
/// The strain at which a spring is fully red or blue.
const FULL_STRAIN: f64 = 0.15;
/// With more, a body's own style stays as it is.
const MOST_RESTYLED: usize = 200;

/// The values of the view that people have set. They hold at every tick, so that a switch neither
/// ends what lies ahead on the timeline nor is lost by a rewind.
#[derive(Clone, Default)]
pub(crate) struct Dress {
    values: Vec<(String, Value)>,
    /// How many of the simulation's revisions came from them.
    pub revisions: u64,
}

/// Some keys of the view are valid only with a certain box or gravity, so they keep their place in the log.
pub(crate) fn is_timeless(path: &str) -> bool {
    let key = path.strip_prefix("view.");
    key.is_some_and(|key| !matches!(key, "fill" | "links" | "link_distance"))
        || matches!(path, "title" | "description")
}

impl Studio {
    pub(crate) fn wear(&mut self, path: &str, value: &Value) -> Result<(), SceneError> {
        self.player.sim_mut().dress(path, value)?;
        let value = self.sim().scene().get(path)?;
        self.dress.values.retain(|worn| worn.0 != path);
        self.dress.values.push((path.to_owned(), value));
        self.dress.revisions += 1;
        self.edits += 1;
        Ok(())
    }

    /// Puts back what a seek has undone.
    pub(crate) fn dress_again(&mut self) {
        let sim = self.player.sim_mut();
        for (path, value) in &self.dress.values {
            let differs = sim.scene().get(path).is_ok_and(|now| now != *value);
            self.dress.revisions += u64::from(differs && sim.dress(path, value).is_ok());
        }
    }

    /// Commands that would restyle the items as they are now, since the first scene may not have had them.
    pub(crate) fn styling(&self) -> impl Iterator<Item = Logged> {
        let (scene, tick) = (self.sim().scene(), self.sim().tick());
        let of_items = self.dress.values.iter().filter(|(path, _)| !is_timeless(path));
        let worn = of_items.filter(|(path, value)| scene.get(path).is_ok_and(|now| now == *value));
        worn.cloned().map(move |(path, value)| Logged {
            tick,
            time: None,
            command: Command::Set { path, value },
        })
    }

    /// Forgets the values that an edit has since changed.
    pub(crate) fn shed(&mut self) {
        let scene = self.player.sim().scene();
        self.dress.values.retain(|(path, value)| scene.get(path).is_ok_and(|now| now == *value));
    }

    /// Every style in the scene with its path, that of the view last.
    pub(crate) fn styles(&self) -> Vec<(String, &Style)> {
        let scene = self.sim().scene();
        let bodies = scene.bodies.iter().take(MOST_RESTYLED).map(|item| &item.style);
        let lists: [(&str, Vec<_>); 4] = [
            ("bodies", bodies.collect()),
            ("lattices", scene.lattices.iter().map(|item| &item.style).collect()),
            ("clouds", scene.clouds.iter().map(|item| &item.style).collect()),
            ("emitters", scene.emitters.iter().map(|item| &item.style).collect()),
        ];
        let own = lists.into_iter().flat_map(|(list, styles)| {
            let styles = styles.into_iter().enumerate();
            styles.filter_map(move |(i, style)| {
                Some((format!("{list}.{i}.style"), style.as_deref()?))
            })
        });
        own.chain([("view.style".to_owned(), &scene.view.style)]).collect()
    }

    /// Sets a key of the view's style, and clears it wherever another style would outrank that.
    fn restyle(&mut self, key: &str, value: Value) -> Result<(), SceneError> {
        let sets = |style: &Style| Value::of(style).get(key).is_some_and(|own| *own != Value::Null);
        let styles = self.styles().into_iter().filter(|(_, style)| sets(style));
        for path in styles.map(|(path, _)| path).collect::<Vec<_>>() {
            self.wear(&format!("{path}.{key}"), &Value::Null)?;
        }
        self.wear(&format!("view.style.{key}"), &value)
    }

    /// Turns `vectors`, `trails`, `labels`, `grid` or `strain` on or off.
    pub fn show(&mut self, what: &str, on: bool) -> Result<(), SceneError> {
        let amount = |amount: f64| if on { rounded(amount, 2).into() } else { Value::Null };
        self.edit("", |studio| match what {
            "vectors" => studio.restyle("arrow", amount(studio.arrow_time())),
            "trails" => studio.restyle("trail", amount(TRAIL_SECONDS * studio.sim().speed())),
            "labels" => studio.restyle("label", on.into()),
            "strain" => studio.put("view.strain", amount(FULL_STRAIN)),
            _ => studio.put(&format!("view.{what}"), on.into()),
        })
    }

    pub fn color_by(&mut self, shading: Shading) -> Result<(), SceneError> {
        self.edit("", |studio| {
            studio.restyle("range", Value::Null)?;
            studio.restyle("color_by", Value::of(&shading))
        })
    }

    /// Keeps the `selection` or the `center-of-mass` in the middle, or else nothing.
    pub fn follow(&mut self, what: &str) -> Result<(), SceneError> {
        let target = match (what, self.selected()) {
            (View::CENTER_OF_MASS, _) => Some(Target::from(what)),
            ("selection", Some(index)) => {
                let id = Target::Id(self.sim().particles().id[index]);
                Some(
                    self.sim()
                        .address(index)
                        .filter(|at| matches!(at, Target::Name(_)))
                        .unwrap_or(id),
                )
            }
            _ => None,
        };
        self.set("view.follow", Value::of(&target))
    }

    /// Puts the camera back where the scene has it. If it is there already, takes in what lies outside.
    pub fn fit(&mut self) {
        let moved = self.player.camera != Camera::default();
        self.player.fit();
        let (lens, middle, insets) = (self.player.lens(), self.middle(), self.player.insets);
        let shown = self.sim().particles().position.iter().filter_map(|at| lens.project(at));
        let mut pixels: Vec<[f64; 2]> = shown.map(|(at, _)| at.map(f64::from)).collect();
        if moved || pixels.is_empty() {
            return;
        }
        // A few stragglers of a crowd are left outside.
        let (first, last) = (pixels.len() / 100, pixels.len() - 1 - pixels.len() / 100);
        let spans = [0, 1].map(|axis| {
            pixels.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
            [pixels[first][axis], pixels[last][axis]].map(|end| end - middle[axis])
        });
        let room = [0, 1].map(|axis| (middle[axis] - insets[axis]).max(1.0));
        if (0..2).any(|axis| spans[axis].iter().any(|end| end.abs() > room[axis])) {
            let [x, y] = [0, 1].map(|axis| 1.7 * room[axis] / (spans[axis][1] - spans[axis][0]));
            self.player.steer(spans.map(|[low, high]| -0.5 * (low + high)), true);
            self.player.zoom(middle, x.min(y).min(1.0));
        }
    }

    fn arrow_time(&self) -> f64 {
        let velocities = &self.sim().particles().velocity;
        let usual = velocities.iter().map(|v| v.length()).sum::<f64>() / velocities.len() as f64;
        let time = ARROW_PIXELS / (self.player.lens().scale * usual);
        if time.is_normal() { time } else { 0.3 * self.sim().speed() }
    }
}
