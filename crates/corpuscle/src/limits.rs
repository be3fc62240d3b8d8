//! The sizes past which input is refused. Each lies well above real use.

/// Bytes in a scene's text. Larger sets of bodies come as tables or clouds.
pub const SCENE_BYTES: usize = 64 << 20;
/// Values in a scene's text, counted by its commas.
pub const SCENE_VALUES: usize = 5_000_000;
/// Levels of lists and objects inside one another.
pub const NESTING: usize = 32;
/// Particles alive at once.
pub const PARTICLES: usize = 10_000_000;
/// Springs, with those of lattices.
pub const SPRINGS: usize = 50_000_000;
/// Lattices, clouds, emitters or controls, each.
pub const GROUPS: usize = 10_000;
/// Obstacles.
pub const OBSTACLES: usize = 10_000;
/// Particles that one emitter launches in one tick, and sparks in one burst.
pub const EMITTED_PER_TICK: usize = 1_000_000;
/// Steps into which `auto` or `gauss-radau` divides one tick.
// A fuzzer would spend all its time on ticks that come near the real limit.
pub const SUBSTEPS: u32 = if cfg!(fuzzing) { 100 } else { 1_000_000 };
/// Pairs of particles close enough to touch or to feel a Lennard-Jones force.
pub const NEAR_PAIRS: usize = 100_000_000;
/// The magnitude of any number in a scene, such that its cube is still finite.
pub const MAGNITUDE: f64 = 1e100;
