//! How a scene is drawn.

use super::check::Checked;
use super::{Check, Color, Paint, Range, Target, Vector};

section! {
    /// The camera, the background, and what is drawn besides particles. Pixels are CSS pixels.
    pub struct View {
        /// Left out, it is a dark blue. `transparent` shows the page behind.
        pub background: Option<Color> = None,
        /// For every particle, where its own `style` is silent.
        pub style: Style = Style::default(),
        /// Opens without playing.
        pub paused: bool = false,
        /// The point in the middle. Left out, it is the middle of the box, or else of the particles.
        pub center: Option<Vector> = None,
        /// The width and height that must be seen. Left out, it holds the box, or else the particles.
        pub size: Option<Vector> = None,
        /// Pixels of room around that. Below 0, its edges lie outside the picture.
        pub margin: f64 = 12.0,
        /// Puts all spare height above it, so that its bottom is the picture's.
        pub grounded: bool = false,
        /// Gives the box the picture's size, at so many pixels to a unit of length.
        pub fill: Option<f64> = None,
        /// Keeps a particle, a group or `center-of-mass` in the middle. Trails are drawn as seen from it.
        pub follow: Option<Target> = None,
        /// Lets people zoom, pan and orbit. Left out, they can in three dimensions.
        pub navigate: Option<bool> = None,
        /// Degrees by which the camera has gone round the upright axis: y with a box or a field, else z.
        pub turn: Option<f64> = None,
        /// Degrees by which the camera leans away from looking straight at the x–y plane.
        pub tilt: Option<f64> = None,
        /// Degrees by which `turn` grows in a second of play.
        pub spin: f64 = 0.0,
        /// How much larger near things look, in three dimensions. 0 turns it off.
        pub perspective: f64 = 1.0,
        /// Draws a grid, with a bar that gives its scale.
        pub grid: bool = false,
        /// Of springs. `own` takes the colours of their ends.
        pub spring_color: Option<Color> = None,
        /// Of springs, in pixels. 0 hides them.
        pub spring_width: f64 = 1.25,
        /// Colours springs by strain: fully red when stretched by this share, fully blue when squeezed by it.
        pub strain: Option<f64> = None,
        /// Joins near particles with lines that fade with distance.
        pub links: bool = false,
        /// How near. Left out, it is `gravity.cutoff`, so that links join the pairs that interact.
        pub link_distance: Option<f64> = None,
        /// Of links. `own` takes the colours of their ends.
        pub link_color: Option<Color> = None,
        /// Of links, in pixels.
        pub link_width: f64 = 1.0,
        /// Whether a dragged particle leaves at the pointer's speed. Left out, all do but a lattice's.
        pub fling: Option<bool> = None,
        /// How far an arrow key moves the selection. Left out, it is 8 pixels.
        pub nudge: Option<f64> = None,
        /// In a page's background, the pixels within which particles feel the pointer.
        pub pointer_reach: f64 = 140.0,
        /// The pixels a second at which it pushes the nearest away. Below 0, it draws them in.
        pub pointer_push: f64 = 240.0,
    }
}

section! {
    /// How particles are drawn. A key that is left out comes from `view.style`.
    pub struct Style {
        /// Left out: a sphere, or a spark for a burst and for a cloud of over 1,000 points.
        pub mark: Option<Mark> = None,
        /// The least radius drawn, in pixels.
        pub size: Option<f64> = None,
        /// From 0 to 1.
        pub opacity: Option<f64> = None,
        /// The strength of a halo, or of the haze over a crowd of sparks, from 0 to 1.
        pub glow: Option<f64> = None,
        /// How much the brightness flickers, from 0 to 1.
        pub twinkle: Option<f64> = None,
        /// The scene time for which a trail lasts.
        pub trail: Option<f64> = None,
        /// In pixels. Left out, it suits the particle's size.
        pub trail_width: Option<f64> = None,
        /// What picks the colour from `ramp`.
        pub color_by: Option<Shading> = None,
        /// Colours at even steps from the low end of `range` to the high. `own` is the particle's `color`.
        pub ramp: Option<Paint> = None,
        /// The values at the ends of `ramp`. Left out, they are the least and greatest of the moment.
        pub range: Option<Range> = None,
        /// Draws the velocity as an arrow, as long as the way gone in this much scene time.
        pub arrow: Option<f64> = None,
        /// Writes the name beside the particle.
        pub label: Option<bool> = None,
        /// Whether a pointer can take hold of it. Left out, it can of all but sparks.
        pub grab: Option<bool> = None,
    }
}

choice! {
    /// The shape in which a particle is drawn.
    pub enum Mark {
        /// A shaded ball.
        Sphere,
        /// A flat disc.
        Disc,
        /// A point of light. On a dark background, sparks add up.
        Spark,
        /// Nothing but its trail, springs and links.
        Hidden,
    }
}

choice! {
    /// What a particle's colour tells.
    pub enum Shading {
        /// Nothing: it has its own colour.
        Own,
        /// Its speed.
        Speed,
        /// Its mass.
        Mass,
        /// Its y.
        Height,
        /// The share of its lifetime that has passed; if it has none, its age.
        Age,
    }
}

impl View {
    /// What `follow` calls the centre of mass.
    pub const CENTER_OF_MASS: &str = "center-of-mass";

    pub(super) fn check(&self, check: &Check) -> Checked {
        let size = self.size.unwrap_or([1.0, 1.0].into());
        check.vectors(&[("center", self.center.unwrap_or_default()), ("size", size)])?;
        check.positive(&[
            ("size", size.x.min(size.y)),
            ("fill", self.fill.unwrap_or(1.0)),
            ("strain", self.strain.unwrap_or(1.0)),
            ("nudge", self.nudge.unwrap_or(1.0)),
        ])?;
        check.not_negative(&[
            ("perspective", self.perspective),
            ("spring_width", self.spring_width),
            ("link_width", self.link_width),
            ("pointer_reach", self.pointer_reach),
        ])?;
        check.finite(&[
            ("margin", self.margin),
            ("turn", self.turn.unwrap_or(0.0)),
            ("tilt", self.tilt.unwrap_or(0.0)),
            ("spin", self.spin),
            ("pointer_push", self.pointer_push),
        ])?;
        if let Some(distance) = self.link_distance {
            check.reach("link_distance", distance)?;
        }
        let scene = check.scene;
        let reach =
            self.link_distance.or(scene.gravity.as_ref().and_then(|gravity| gravity.cutoff));
        check.that(
            !self.links || reach.is_some(),
            "links",
            "needs `link_distance` or `gravity.cutoff`",
        )?;
        check.that(self.fill.is_none() || scene.bounds.is_some(), "fill", "needs a `box`")?;
        self.style.check(check).map_err(|error| error.within("style"))
    }
}

impl Style {
    pub(super) fn check(&self, check: &Check) -> Checked {
        for (key, share) in
            [("opacity", self.opacity), ("glow", self.glow), ("twinkle", self.twinkle)]
        {
            check.fraction(key, share.unwrap_or(0.0))?;
        }
        for (key, amount) in [
            ("size", self.size),
            ("trail", self.trail),
            ("trail_width", self.trail_width),
            ("arrow", self.arrow),
        ] {
            check.not_negative(&[(key, amount.unwrap_or(0.0))])?;
        }
        let range = self.range.unwrap_or_default();
        check.finite(&[("range", range.min), ("range", range.max)])
    }
}
