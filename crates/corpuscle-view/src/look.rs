//! Each particle's style and colours, worked out once for every change of the scene.

use crate::Rgba;
use crate::color::{Palette, Theme, faded, mixed, rgb, tones};
use corpuscle::scene::{Mark, Paint, Range, Shading, Style, Tone};
use corpuscle::{Scene, Source};

/// For particles that are given no colour: bodies take them in turn, and so do groups.
const COLORS: [u32; 8] =
    [0xffb454, 0x5cc8ff, 0xff6b8b, 0x7be0a4, 0xb794ff, 0xffe27a, 0x4fd6d0, 0xff8f66];
/// For a `color_by` that is given no ramp.
const RAMP: [u32; 5] = [0x3d5afe, 0x29b6f6, 0x6fe3b4, 0xffd54f, 0xff5e57];
/// The colours into which a ramp is divided.
const STEPS: usize = 64;
/// In a larger crowd halos are fainter, or they would add up to a blot.
const GLOWING_CROWD: f32 = 200.0;
/// Different lengths of trail in one scene. Further ones take the last.
const MOST_TRAILS: usize = 64;

/// A style with nothing left out.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub mark: Mark,
    pub size: f32,
    /// The largest radius drawn, in scene lengths.
    pub largest: f64,
    pub glow: f32,
    /// Whether the glow is a haze over a crowd of sparks, rather than a halo around each.
    pub haze: bool,
    pub twinkle: f32,
    /// An index into [`Looks::trails`].
    pub trail: Option<usize>,
    pub trail_width: Option<f32>,
    pub shading: Shading,
    pub range: Option<Range>,
    pub arrow: f64,
    pub label: bool,
    pub grab: bool,
    /// For each colour that a particle may have, its ramp.
    table: Vec<Rgba>,
    steps: usize,
    choices: u32,
}

impl Look {
    pub fn has_choices(&self) -> bool {
        self.choices > 1
    }

    /// The ramp of a particle that made the choice `pick` among the colours.
    pub fn ramp(&self, pick: u32) -> &[Rgba] {
        &self.table[(pick % self.choices) as usize * self.steps..][..self.steps]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Looks {
    pub palette: Palette,
    pub all: Vec<Look>,
    /// Each length of trail that occurs, in scene time.
    pub trails: Vec<f64>,
    bodies: Vec<usize>,
    /// A lattice's look is followed by those of its nodes, and an emitter's by that of its burst.
    lattices: Vec<usize>,
    clouds: Vec<usize>,
    emitters: Vec<usize>,
}

/// What a look is made from: styles in order of rank, a colour, and how many particles share it.
struct Recipe<'a> {
    styles: [Option<&'a Style>; 2],
    color: Option<&'a Paint>,
    fallback: &'a [u32],
    crowd: usize,
    points: bool,
    largest: f64,
}

impl Looks {
    pub fn of(scene: &Scene, theme: Theme) -> Self {
        let mut looks = Self { palette: Palette::of(&scene.view, theme), ..Self::default() };
        let (mut turn, largest) = (0, f64::INFINITY);
        let mut group = |color, style, crowd, points| {
            turn += 1;
            Recipe {
                styles: [style, None],
                color,
                fallback: &COLORS[turn % COLORS.len()..][..1],
                crowd,
                points,
                largest,
            }
        };
        for (index, body) in scene.bodies.iter().enumerate() {
            let before = &scene.bodies[index.saturating_sub(1)];
            if index == 0 || before.color != body.color || before.style != body.style {
                let (styles, crowd) = ([body.style.as_deref(), None], scene.bodies.len());
                let points = body.radius == 0.0;
                looks.add(
                    scene,
                    &Recipe {
                        styles,
                        color: body.color.as_ref(),
                        fallback: &COLORS,
                        crowd,
                        points,
                        largest,
                    },
                );
            }
            looks.bodies.push(looks.all.len() - 1);
        }
        for lattice in &scene.lattices {
            looks.lattices.push(looks.all.len());
            let mut whole =
                group(lattice.color.as_ref(), lattice.style.as_deref(), lattice.count(), false);
            // Balls that fill an extent shrink as they get more, so that they stay apart.
            if let Some(extent) = lattice.extent.filter(|_| scene.collisions.is_none()) {
                let spacing =
                    |axis: usize| extent.vec3()[axis] / (lattice.counts()[axis] as f64 - 1.0);
                whole.largest = 0.42 * spacing(0).min(spacing(1));
            }
            looks.add(scene, &whole);
            for node in &lattice.nodes {
                let styles = [node.style.as_deref(), whole.styles[0]];
                looks.add(
                    scene,
                    &Recipe { styles, color: node.color.as_ref().or(whole.color), ..whole },
                );
            }
        }
        let dimensions = if scene.clouds.is_empty() { 2 } else { scene.dimensions() };
        for cloud in &scene.clouds {
            looks.clouds.push(looks.all.len());
            let crowd = cloud.count_in(scene, dimensions);
            looks.add(
                scene,
                &group(
                    cloud.color.as_ref(),
                    cloud.style.as_deref(),
                    crowd,
                    cloud.radius.max == 0.0,
                ),
            );
        }
        for emitter in &scene.emitters {
            looks.emitters.push(looks.all.len());
            let life =
                emitter.lifetime.map_or(2.0 * scene.time.speed.unwrap_or(1.0), |life| life.max);
            let crowd = (emitter.rate * life) as usize;
            let launched = group(emitter.color.as_ref(), emitter.style.as_deref(), crowd, false);
            looks.add(scene, &launched);
            let burst = emitter.burst.as_ref();
            let styles = [burst.and_then(|burst| burst.style.as_deref()), None];
            let color = burst.and_then(|burst| burst.color.as_ref()).or(launched.color);
            looks.add(scene, &Recipe { styles, color, crowd: 2000, points: true, ..launched });
        }
        looks
    }

    /// The index in `all` of the look of a particle from this source.
    #[inline]
    pub fn index(&self, source: Source) -> usize {
        match source {
            Source::Body(body) => self.bodies[body as usize],
            Source::Lattice(lattice) => self.lattices[lattice as usize],
            Source::Node(lattice, node) => self.lattices[lattice as usize] + 1 + node as usize,
            Source::Cloud(cloud) => self.clouds[cloud as usize],
            Source::Emitter(emitter) => self.emitters[emitter as usize],
            Source::Burst(emitter) => self.emitters[emitter as usize] + 1,
            Source::Spring(_) => unreachable!("a spring makes no particle"),
        }
    }

    fn add(&mut self, scene: &Scene, recipe: &Recipe) {
        let styles: Vec<&Style> =
            recipe.styles.into_iter().flatten().chain([&scene.view.style]).collect();
        macro_rules! given {
            ($key:ident) => {
                styles.iter().find_map(|style| style.$key.as_ref())
            };
        }
        let amount = |given: Option<&f64>| given.map(|&amount| amount.min(1e4) as f32);
        let dust = recipe.points && recipe.crowd > 1000;
        let mark = *given!(mark).unwrap_or(if dust { &Mark::Spark } else { &Mark::Sphere });
        let shading = *given!(color_by).unwrap_or(&Shading::Own);
        let fixed = |colors: &[u32]| colors.iter().map(|&hex| Tone::Fixed(rgb(hex))).collect();
        let ramp = match shading {
            Shading::Own => vec![Tone::Own],
            Shading::Age => {
                tones(given!(ramp)).unwrap_or(vec![Tone::Own, Tone::Own, Tone::Fixed([0; 4])])
            }
            _ => tones(given!(ramp)).unwrap_or_else(|| fixed(&RAMP)),
        };
        let steps = if ramp.len() == 1 { 1 } else { STEPS };
        let (palette, opacity) = (self.palette, amount(given!(opacity)).unwrap_or(1.0));
        let owns = tones(recipe.color).unwrap_or_else(|| fixed(recipe.fallback));
        let mut table = Vec::new();
        for &own in &owns {
            let stop = |index: usize| {
                palette.resolve(ramp[index.min(ramp.len() - 1)], palette.resolve(own, palette.ink))
            };
            for step in 0..steps {
                let along = (step * (ramp.len() - 1)) as f32 / (STEPS - 1) as f32;
                let color = faded(
                    mixed(stop(along as usize), stop(along as usize + 1), along.fract()),
                    opacity,
                );
                table.push(if mark == Mark::Spark { palette.light(color) } else { color });
            }
        }
        let size = (9.0 / (recipe.crowd as f32).sqrt().sqrt()).clamp(0.8, 4.5);
        let share = (GLOWING_CROWD / recipe.crowd as f32).min(1.0);
        let haze = mark == Mark::Spark && share < 1.0;
        let glow = amount(given!(glow)).unwrap_or(0.0) * if haze { 1.0 } else { share };
        let trail =
            given!(trail).filter(|&&lasts| lasts > 0.0).map(|&lasts| self.trail_index(lasts));
        self.all.push(Look {
            mark,
            size: amount(given!(size)).unwrap_or(size),
            largest: recipe.largest,
            glow: if glow < 0.02 { 0.0 } else { glow },
            haze,
            twinkle: amount(given!(twinkle)).unwrap_or(0.0),
            trail,
            trail_width: amount(given!(trail_width)),
            shading,
            range: given!(range).copied(),
            arrow: *given!(arrow).unwrap_or(&0.0),
            label: *given!(label).unwrap_or(&false),
            grab: *given!(grab).unwrap_or(&(mark != Mark::Spark)),
            table,
            steps,
            choices: owns.len() as u32,
        });
    }

    fn trail_index(&mut self, lasts: f64) -> usize {
        self.trails.iter().position(|&known| known == lasts).unwrap_or_else(|| {
            if self.trails.len() < MOST_TRAILS {
                self.trails.push(lasts);
            }
            self.trails.len() - 1
        })
    }
}
