//! Moving the camera by hand.

use crate::Player;

const DEGREES_A_PIXEL: f64 = 0.35;
const ZOOM_LIMITS: [f64; 2] = [1e-4, 1e7];

impl Player {
    pub(crate) fn navigable(&self) -> bool {
        self.whole_window || self.sim.scene().view.navigate.unwrap_or(self.sim.dimensions() == 3)
    }

    /// Zooms, if the wheel is not the page's. `ctrl` is also how a trackpad reports a pinch.
    pub fn wheel(&mut self, at: [f64; 2], pixels: f64, ctrl: bool) -> bool {
        let used = self.whole_window || (ctrl && self.navigable());
        if used && pixels.is_finite() {
            let power = if ctrl {
                0.01 * pixels.clamp(-25.0, 25.0)
            } else {
                0.002 * pixels.clamp(-300.0, 300.0)
            };
            self.zoom(at, libm::exp(-power));
        }
        used
    }

    /// Zooms by a factor, and keeps what is at the pixel `at` in its place.
    pub fn zoom(&mut self, at: [f64; 2], factor: f64) {
        let before = self.lens();
        self.camera.zoom = (self.camera.zoom * factor).clamp(ZOOM_LIMITS[0], ZOOM_LIMITS[1]);
        if self.sim.scene().view.follow.is_none() {
            self.camera.pan +=
                before.unproject(at, before.center) - self.lens().unproject(at, before.center);
        }
        self.changed = true;
    }

    /// Moves the picture by pixels. In three dimensions it orbits instead, unless `pan` is set.
    pub fn steer(&mut self, by: [f64; 2], pan: bool) {
        if pan || self.sim.dimensions() == 2 {
            self.camera.pan -= self.lens().across(by);
        } else {
            let lean = if crate::camera::stands_on_y(self.sim.scene()) { by[1] } else { -by[1] };
            self.camera.turn -= by[0] * DEGREES_A_PIXEL;
            self.camera.tilt += lean * DEGREES_A_PIXEL;
        }
        self.changed = true;
    }
}
