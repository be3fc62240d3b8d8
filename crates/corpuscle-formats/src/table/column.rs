//! What the usual names of columns mean.

use corpuscle::scene::Units;

/// What a column holds. Axes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Mass,
    Radius,
    Position(usize),
    Velocity(usize),
    Color,
    Pinned,
    Time,
    /// Understood, and of no use: bodies get their ids from their order.
    Skipped,
    Unknown,
}

/// With `*` for the axis.
const POSITIONS: [&str; 9] =
    ["*", "*0", "r*", "pos*", "*pos", "position*", "*position", "coord*", "*coord"];
const VELOCITIES: [&str; 8] = ["v*", "v*0", "v0*", "*v", "vel*", "*vel", "*dot", "d*/dt"];

impl Column {
    /// Letter case, spaces, underscores and a unit make no difference.
    pub fn named(title: &str) -> Self {
        if matches!(title, "_" | "-") {
            return Self::Skipped;
        }
        // A spreadsheet that has saved "# Columns: x, y" makes a cell of "# Columns: x".
        let labelled = title.strip_prefix('#').and_then(|comment| comment.split_once(':'));
        let (name, _) = split_unit(labelled.map_or(title, |(_, name)| name));
        let key: String =
            name.chars().filter(|&c| !c.is_whitespace() && !"_-.:*#[]".contains(c)).collect();
        match key.to_lowercase().as_str() {
            "name" | "names" | "body" | "bodyname" | "label" | "object" | "planet" | "star" => {
                Self::Name
            }
            "mass" | "masses" | "m" => Self::Mass,
            "radius" | "radii" | "r" => Self::Radius,
            "color" | "colour" => Self::Color,
            "pinned" | "fixed" => Self::Pinned,
            "time" | "t" => Self::Time,
            "id" | "index" | "unnamed0" => Self::Skipped,
            key => Self::component(key).unwrap_or(Self::Unknown),
        }
    }

    fn component(key: &str) -> Option<Self> {
        ['x', 'y', 'z'].into_iter().enumerate().find_map(|(axis, letter)| {
            let pattern = key
                .contains(letter)
                .then(|| key.replace("velocity", "vel").replace(letter, "*"))?;
            let is_among = |patterns: &[&str]| patterns.contains(&pattern.as_str());
            let velocity = is_among(&VELOCITIES).then_some(Self::Velocity(axis));
            is_among(&POSITIONS).then_some(Self::Position(axis)).or(velocity)
        })
    }

    pub fn is_numeric(self) -> bool {
        matches!(
            self,
            Self::Mass | Self::Radius | Self::Position(_) | Self::Velocity(_) | Self::Time
        )
    }
}

/// Units that are told from the rest of a name, as in `mass_kg`, without brackets around them.
const BARE_UNITS: [&str; 16] = [
    "kg", "g", "msun", "m", "cm", "km", "au", "pc", "kpc", "m/s", "km/s", "ms", "kms", "m_s",
    "km_s", "mps",
];

/// `Mass (kg)`, `x [au]`, `x / m` or `mass_kg` as a name and a unit.
pub fn split_unit(title: &str) -> (&str, Option<&str>) {
    if let Some((name, unit)) = title.split_once(['(', '[', '{']) {
        let unit = unit.trim().trim_end_matches([')', ']', '}']).trim();
        // In `pos[x]` the brackets hold no unit.
        if !matches!(unit, "x" | "y" | "z") {
            return (name, Some(unit));
        }
    }
    let bare = title.match_indices(['_', ' ', '/']).map(|(at, _)| (&title[..at], &title[at + 1..]));
    let mut bare = bare.filter(|(name, unit)| {
        !name.is_empty() && BARE_UNITS.iter().any(|u| u.eq_ignore_ascii_case(unit))
    });
    bare.next()
        .map_or((title, None), |(name, unit)| (name.trim_end_matches([' ', '/']), Some(unit)))
}

/// One spelling for the ways in which a unit is written.
pub fn usual_spelling(unit: &str) -> String {
    match unit.to_lowercase().as_str() {
        "ms" | "m_s" | "mps" | "m s-1" | "m s^-1" => "m/s".to_owned(),
        "kms" | "km_s" | "km s-1" | "km s^-1" => "km/s".to_owned(),
        "m_sun" | "msol" | "m☉" | "solar masses" => "msun".to_owned(),
        unit => unit.to_owned(),
    }
}

/// The system that has these units of mass, length and, if it is stated, speed.
pub fn system(mass: &str, length: &str, speed: Option<&str>) -> Option<Units> {
    match (mass, length, speed) {
        ("kg", "m", None | Some("m/s")) => Some(Units::Si),
        ("g", "cm", None | Some("cm/s")) => Some(Units::Cgs),
        ("msun", "au", Some("au/d" | "au/day")) => Some(Units::AuDayMsun),
        ("msun", "au", Some("au/yr" | "au/year")) => Some(Units::AuYearMsun),
        ("msun", "pc", Some("pc/myr")) => Some(Units::PcMyrMsun),
        ("msun", "kpc", Some("kpc/gyr")) => Some(Units::KpcGyrMsun),
        _ => None,
    }
}
