//! The contract that neither the SIMD level nor the number of threads changes a bit. It is tested
//! inside the crate, since nothing outside may choose the level.

use crate::{Scene, Simulation};
use fearless_simd::Level;
use std::sync::RwLock;

pub(crate) static LEVEL: RwLock<Option<Level>> = RwLock::new(None);

/// Most are large enough to be shared among threads.
const SCENES: &[&str] = &[
    r#""gravity": { "G": 1, "tolerance": 0 },
       "clouds": [{ "shape": "plummer", "count": 1003 }, { "shape": "ball", "count": 701, "mass": 0 }]"#,
    r#""gravity": { "G": 1 }, "clouds": [{ "shape": "plummer", "count": 7001, "total_mass": 1 }]"#,
    r#""gravity": { "G": 1, "tolerance": 1e-2, "softening": 0.01, "min_distance": 0.02 },
       "clouds": [{ "shape": "disc", "count": 40001, "total_mass": 1 }, { "count": 3001, "mass": 0 }]"#,
    r#""gravity": { "G": 1, "tolerance": 1e-7 },
       "clouds": [{ "shape": "galaxy", "count": 2501, "total_mass": 1 }]"#,
    r#""gravity": { "G": 1, "cutoff": 0.2, "min_distance": 0.05 },
       "clouds": [{ "count": 20001, "total_mass": 1 }]"#,
    r#""lattices": [{ "size": [301, 203], "diagonals": true, "temperature": 1, "pin": ["top"] }]"#,
    r#""lattices": [{ "size": [301, 203], "temperature": 30, "breaking_strain": 0.3, "damping": 1 }]"#,
    r#""lattices": [{ "size": [41, 37, 33], "diagonals": true, "temperature": 1, "cubic": 1 }]"#,
    r#""lattices": [{ "size": [401, 303], "rest_ratio": 0, "temperature": 1 }], "drag": { "rate": 1 }"#,
    r#""lattices": [{ "name": "a", "size": [19, 7], "temperature": 1, "damping": 1, "diagonals": true }],
       "springs": [{ "between": ["a[0,0]", "a[18,6]"], "damping": 2 }, { "between": ["a[0,0]", "a[3,3]"], "cubic": 1 }],
       "box": { "min": [0, 0], "max": [19, 7], "edges": "wrap" }"#,
    r#""lennard_jones": {},
       "lattices": [{ "size": [151, 133], "spacing": 1.2, "stiffness": 0, "temperature": 1 }]"#,
];

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower: [Option<Level>; 0] = [];
    lower.into_iter().flatten().chain([best]).collect()
}

fn outcome(scene: &str) -> impl PartialEq + std::fmt::Debug + Send + use<> {
    let text = format!(r#"{{ "time": {{ "step": 0.01, "integrator": "verlet" }}, {scene} }}"#);
    let mut sim = Simulation::new(Scene::parse(&text).unwrap()).unwrap();
    sim.step(3).unwrap();
    if scene.contains("lennard_jones") {
        sim.set("time.integrator", "auto").unwrap();
        sim.step(1).unwrap();
    }
    (sim.hash(), sim.ledger())
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bits() {
    for &scene in SCENES {
        let expected = outcome(scene);
        #[cfg(feature = "threads")]
        for threads in 1..=3 {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| outcome(scene)), expected, "{threads} threads: {scene}");
        }
        for level in levels() {
            *LEVEL.write().unwrap() = Some(level);
            assert_eq!(outcome(scene), expected, "{level:?}: {scene}");
        }
    }
}
