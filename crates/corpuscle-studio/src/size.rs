//! The most that the playground opens, so that a scene or a link cannot take all of a tab's memory.

use corpuscle::scene::read;
use corpuscle::{Command, Scene, SceneError};

/// In a scene's bodies, lattices and clouds. Undo keeps copies of them, in at most 4 GB.
pub const PARTICLES: usize = 1_000_000;

/// The parts of a scene that can make many particles from a few words.
pub(crate) struct Size {
    groups: Scene,
    bodies: usize,
}

impl Size {
    pub fn of(scene: &Scene) -> Result<Self, SceneError> {
        let groups = Scene {
            dimensions: Some(scene.dimensions() as u8),
            bounds: scene.bounds.clone(),
            lattices: scene.lattices.clone(),
            clouds: scene.clouds.clone(),
            ..Scene::default()
        };
        let size = Self { groups, bodies: scene.bodies.len() };
        size.check().map(|()| size)
    }

    fn check(&self) -> Result<(), SceneError> {
        let (scene, dimensions) = (&self.groups, self.groups.dimensions());
        let clouds = scene.clouds.iter().map(|cloud| cloud.count_in(scene, dimensions));
        let groups = clouds.chain(scene.lattices.iter().map(|lattice| lattice.count()));
        if groups.fold(self.bodies, usize::saturating_add) <= PARTICLES {
            return Ok(());
        }
        let message = "the playground's limit is 1,000,000 particles; `corpuscle run` takes more";
        Err(SceneError::new("", message))
    }

    /// Refuses a command that would pass the limit. Any other fault in it is the engine's to name.
    pub fn follow(&mut self, command: &Command) -> Result<(), SceneError> {
        let scene = &mut self.groups;
        match command {
            Command::Set { path, value } if scene.write(path, value).is_ok() => {}
            Command::Add { list, value } if list == "clouds" => scene.clouds.extend(read(value)),
            Command::Add { list, value } if list == "lattices" => {
                scene.lattices.extend(read(value))
            }
            Command::Remove { path } => {
                remove(&mut scene.clouds, path.strip_prefix("clouds."));
                remove(&mut scene.lattices, path.strip_prefix("lattices."));
            }
            _ => return Ok(()),
        }
        self.check()
    }
}

fn remove<T>(list: &mut Vec<T>, index: Option<&str>) {
    if let Some(index) = index.and_then(|index| index.parse().ok()).filter(|&i| i < list.len()) {
        list.remove(index);
    }
}
