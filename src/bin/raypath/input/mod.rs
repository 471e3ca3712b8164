//! Reads any kind of level as a scene. A file's contents say what it is; its name does not matter.

mod mask;
mod moving_ai;
mod tiled;

use crate::{arguments, output};
use anyhow::{Context, Result, bail, ensure};
use raypath::formats::{MAX_FILE_SIZE, Obstacle, SceneFile, decode_text};
use raypath::{Shape, UVec2, Vec2};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How JPEG, BMP, GIF, WebP, TIFF and Photoshop files begin.
const OTHER_IMAGES: [&[u8]; 7] = [b"\xff\xd8\xff", b"BM", b"GIF8", b"RIFF", b"II*\0", b"MM\0*", b"8BPS"];

#[derive(clap::Args)]
pub struct Source {
    /// A scene file, a Tiled map, a Moving AI grid or a PNG mask
    pub scene: PathBuf,

    /// Tiled: a layer's name, or an object's or a tile's class, that is solid. May be repeated
    ///
    /// Without it, layers with names such as "Collision", "Solid", "Walls", "Obstacles" or "Blocked" are solid, and if there
    /// are none, every object layer. Tile collision shapes count too, and a property "solid" or "collides" decides either way.
    #[arg(long, value_name = "NAME", help_heading = "Maps")]
    solid: Vec<String>,

    /// Moving AI and PNG: the size of one cell or pixel [default: 1]
    #[arg(long, value_name = "SIZE", value_parser = arguments::positive_size, allow_negative_numbers = true, help_heading = "Maps")]
    cell_size: Option<f32>,

    /// PNG: white is solid, in place of black
    #[arg(long, help_heading = "Maps")]
    invert: bool,

    /// Let actors walk off the edge of the map
    #[arg(long, help_heading = "Maps")]
    open_edge: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Scene,
    Tiled,
    MovingAi,
    Mask,
}

/// What a map's reader finds.
#[derive(Default)]
struct Import {
    obstacles: Vec<Obstacle>,
    /// From (0, 0). An infinite map has none.
    size: Option<Vec2>,
    /// What was left out or had to be guessed.
    notes: Vec<String>,
}

impl Source {
    pub fn read(&self) -> Result<SceneFile> {
        read_bytes(&self.scene).and_then(|bytes| self.parse(&bytes)).with_context(|| self.scene.display().to_string())
    }

    pub fn file_name(&self) -> String {
        self.scene.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn parse(&self, bytes: &[u8]) -> Result<SceneFile> {
        let (format, cell_size) = (format_of(bytes)?, self.cell_size.unwrap_or(1.0));
        self.check_options(format)?;
        let Import { mut obstacles, size, notes } = match format {
            Format::Scene => return Ok(SceneFile::parse(bytes)?),
            Format::Tiled => tiled::read(&self.scene, bytes, &self.solid)?,
            Format::MovingAi => moving_ai::read(&decode_text(bytes)?, cell_size)?,
            Format::Mask => mask::read(bytes, cell_size, self.invert)?,
        };
        if let Some(size) = size.filter(|_| !self.open_edge) {
            let edge =
                Shape::boundary(&[Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], &[4]).context("the map's size")?;
            obstacles.push(Obstacle { name: "edge of the map".into(), ..edge.into() });
        }
        notes.iter().for_each(|note| output::remark("note", note));
        let mut file = SceneFile::default();
        (file.obstacles, file.y_down) = (obstacles, true);
        Ok(file)
    }

    fn check_options(&self, format: Format) -> Result<()> {
        ensure!(self.solid.is_empty() || format == Format::Tiled, "--solid is for Tiled maps, and this is not one");
        ensure!(!self.invert || format == Format::Mask, "--invert is for PNG masks, and this is not one");
        ensure!(!self.open_edge || format != Format::Scene, "--open-edge is for maps, and this is a scene file");
        let has_cells = matches!(format, Format::MovingAi | Format::Mask);
        ensure!(self.cell_size.is_none() || has_cells, "--cell-size is for Moving AI grids and PNG masks, and this is neither");
        Ok(())
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (file, limit, mut bytes) = (std::fs::File::open(path)?, u64::from(MAX_FILE_SIZE), Vec::new());
    // A pipe states no length, so what is read is counted too.
    let is_too_large = file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit;
    ensure!(!is_too_large, "the file is larger than the limit of {limit} bytes");
    Ok(bytes)
}

pub fn format_of(bytes: &[u8]) -> Result<Format> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => return Ok(Format::Mask),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => bail!("the file is compressed; unpack it first"),
        _ if OTHER_IMAGES.iter().any(|start| bytes.starts_with(start)) => bail!("masks are read only as PNG"),
        _ => {}
    }
    let text = decode_text(bytes)?;
    let first_word = text.split_whitespace().next().unwrap_or_default();
    Ok(match first_word.chars().next() {
        Some('<') => Format::Tiled,
        Some(letter) if letter.is_alphabetic() && moving_ai::is_heading(first_word) => Format::MovingAi,
        Some(letter) if letter.is_alphanumeric() => {
            bail!("this is not a scene file, a Tiled map, a Moving AI grid or a PNG mask")
        }
        _ if text.contains("\"tilewidth\"") && SceneFile::parse(bytes).is_err() => {
            bail!("Tiled's JSON format is not read; save the map as TMX")
        }
        _ => Format::Scene,
    })
}

/// An obstacle of the cells whose bytes are not 0.
fn grid(name: &str, cells: &[u8], size: UVec2, origin: Vec2, cell_size: Vec2) -> Result<Obstacle> {
    let shape = Shape::tiles(cells, size, size.x as usize, origin, cell_size).context("the outline of the solid cells")?;
    Ok(Obstacle { name: name.into(), ..shape.into() })
}
