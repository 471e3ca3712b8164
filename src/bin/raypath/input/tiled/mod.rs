//! Orthogonal Tiled maps, in pixels with y growing downwards.

mod layers;
mod placement;
mod screening;
mod shapes;
mod solidity;
mod tile_data;

use super::{Import, read_bytes};
use anyhow::{Context, Result, anyhow, ensure};
use raypath::Vec2;
use raypath::formats::decode_text;
use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tiled::{DefaultResourceCache, Orientation, ResourceCache, Template, Tileset};

/// The crate keeps what it has read, so a file comes round again and again only in a cycle.
const MAX_READS_OF_ONE_FILE: u32 = 8;

/// Hands the crate the map and the files that it names, each screened first.
struct Files<'a> {
    /// Until it has been handed over. It may have come from a pipe, which cannot be read again.
    map: Option<&'a [u8]>,
    read_counts: HashMap<PathBuf, u32>,
}

impl Files<'_> {
    fn text_of(&mut self, path: &Path) -> Result<String> {
        if let Some(bytes) = self.map.take() {
            return screening::screen(&decode_text(bytes)?, &["map"]);
        }
        let mut read = || {
            let count = self.read_counts.entry(path.canonicalize()?).or_default();
            *count += 1;
            ensure!(*count <= MAX_READS_OF_ONE_FILE, "the file refers to itself through templates or tilesets");
            screening::screen(&decode_text(&read_bytes(path)?)?, &["tileset", "template"])
        };
        read().with_context(|| format!("it needs {}", path.display()))
    }
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        self.text_of(path).map(Cursor::new).map_err(|error| io::Error::other(format!("{error:#}")))
    }
}

/// The crate's own cache knows a file by the spelling of its path, which differs for each folder that refers to it.
struct Cache(DefaultResourceCache);

fn true_path(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().canonicalize().unwrap_or_else(|_| path.as_ref().into())
}

impl ResourceCache for Cache {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<Tileset>> {
        self.0.get_tileset(true_path(path))
    }

    fn insert_tileset(&mut self, path: impl AsRef<Path>, tileset: Arc<Tileset>) {
        self.0.insert_tileset(true_path(path), tileset);
    }

    fn get_template(&self, path: impl AsRef<Path>) -> Option<Arc<Template>> {
        self.0.get_template(true_path(path))
    }

    fn insert_template(&mut self, path: impl AsRef<Path>, template: Arc<Template>) {
        self.0.insert_template(true_path(path), template);
    }
}

pub fn read(path: &Path, bytes: &[u8], solid_names: &[String]) -> Result<Import> {
    let files = Files { map: Some(bytes), read_counts: HashMap::new() };
    let mut loader = tiled::Loader::with_cache_and_reader(Cache(DefaultResourceCache::new()), files);
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err: cause, .. } => anyhow!("{cause}"),
        other => anyhow!("{other}"),
    })?;
    ensure!(map.orientation == Orientation::Orthogonal, "the map is {}, and only orthogonal maps are read", map.orientation);
    let size = Vec2::new(map.width as f32 * map.tile_width as f32, map.height as f32 * map.tile_height as f32);
    Ok(Import { size: (!map.infinite()).then_some(size), ..layers::read(&map, solid_names)? })
}
