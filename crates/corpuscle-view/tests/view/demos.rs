//! What the demos promise over a long watch.

use crate::demo;

/// Over ten minutes, in a wide box and a tall one.
#[test]
fn constellation_neither_clumps_nor_empties_its_middle() {
    for [width, height] in [[1200.0, 350.0], [390.0, 800.0]] {
        let mut player = demo("constellation");
        player.resize(width, height).unwrap();
        let bounds = player.sim().scene().bounds.clone().unwrap();
        let (size, count) = (bounds.size(), player.sim().particles().len());
        assert!((count as f64 / (size.x * size.y) / 0.000123 - 1.0).abs() < 0.02);
        for _ in 0..2 {
            let (mut central, mut close, mut fastest) = (0, 0, 0.0_f64);
            for _ in 0..60 {
                player.step(100).unwrap();
                let particles = player.sim().particles();
                assert_eq!(particles.len(), count);
                let points: Vec<_> =
                    particles.position.iter().map(|at| at - bounds.center()).collect();
                central += points
                    .iter()
                    .filter(|at| at.x.abs() < size.x / 4.0 && at.y.abs() < size.y / 4.0)
                    .count();
                close += (0..count)
                    .map(|a| {
                        points[..a].iter().filter(|&&b| (points[a] - b).length() < 40.0).count()
                    })
                    .sum::<usize>();
                fastest = particles
                    .velocity
                    .iter()
                    .map(|velocity| velocity.length())
                    .fold(fastest, f64::max);
            }
            // Against points scattered at random.
            let samples = 60.0 * count as f64;
            let central = central as f64 / (samples / 4.0);
            let close = close as f64
                / (samples * (count - 1) as f64 / 2.0 * std::f64::consts::PI * 1600.0
                    / (size.x * size.y));
            assert!(
                (0.75..1.35).contains(&central) && close < 1.5 && fastest < 45.0,
                "{central} {close} {fastest}"
            );
        }
    }
}

#[test]
fn spheres_shrink_to_stay_apart_as_they_get_more() {
    let mut player = demo("spheres");
    player.set("lattices.net.size", [50.0, 50.0].into()).unwrap();
    let frame = player.frame();
    let balls: Vec<_> =
        frame.discs.iter().filter(|disc| disc.profile == corpuscle_view::Profile::Sphere).collect();
    assert!(2.0 * balls[0].radius < balls[1].center[0] - balls[0].center[0]);
    assert_eq!((balls.len(), frame.lines.len()), (2500, 4900));
}
