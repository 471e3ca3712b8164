//! Walks a map's layers, gathers the obstacles, and notes what is left out.

use super::solidity::Rules;
use super::{placement, shapes};
use crate::input::{Import, grid};
use crate::output::counted;
use anyhow::{Context, Result, ensure};
use glam::{DAffine2, DVec2, IVec2};
use raypath::formats::Obstacle;
use raypath::{Error, MAX_OBSTACLES, MAX_TILES_ACROSS, Shape};
use tiled::{ChunkData, Layer, LayerTile, LayerType, Map, Object, ObjectData, Tile, TileLayer};

/// A layer that is not a group, with what its groups pass down to it.
#[derive(Clone, Copy)]
struct Leaf<'a> {
    layer: Layer<'a>,
    offset: DVec2,
    /// What properties, classes and the user say. Names only count where those are silent.
    stated: Option<bool>,
    is_solid: Option<bool>,
    has_parallax: bool,
}

fn flatten<'a>(layers: impl Iterator<Item = Layer<'a>>, group: Option<Leaf>, rules: &Rules, leaves: &mut Vec<Leaf<'a>>) {
    for layer in layers {
        let stated = rules.verdict_on_layer(&layer).or(group.and_then(|group| group.stated));
        let leaf = Leaf {
            layer,
            stated,
            offset: DVec2::new(layer.offset_x.into(), layer.offset_y.into()) + group.map_or(DVec2::ZERO, |group| group.offset),
            is_solid: stated.or(rules.guess_at_layer(&layer)).or(group.and_then(|group| group.is_solid)),
            has_parallax: (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) || group.is_some_and(|group| group.has_parallax),
        };
        match layer.as_group_layer() {
            Some(inner) => flatten(inner.layers(), Some(leaf), rules, leaves),
            None => leaves.push(leaf),
        }
    }
}

pub fn read(map: &Map, solid_names: &[String]) -> Result<Import> {
    let (rules, mut leaves) = (Rules::new(solid_names), Vec::new());
    flatten(map.layers(), None, &rules, &mut leaves);
    let takes_any_shape = !rules.has_names() && leaves.iter().all(|leaf| leaf.is_solid != Some(true));
    let cell = DVec2::new(map.tile_width.into(), map.tile_height.into());
    let mut reader = Reader { rules, takes_any_shape, cell, import: Import::default() };
    for leaf in &leaves {
        reader.read_layer(leaf).with_context(|| format!("layer {:?}", leaf.layer.name))?;
    }
    reader.rules.check_all_used(leaves.iter().map(|leaf| leaf.layer.name.as_str()))?;
    if reader.import.obstacles.is_empty() {
        reader.import.notes.push("nothing in the map is solid; name the solid layers with --solid".into());
    }
    Ok(reader.import)
}

struct Reader<'a> {
    rules: Rules<'a>,
    /// No layer is marked as solid, so the shapes in object layers are taken to be.
    takes_any_shape: bool,
    cell: DVec2,
    import: Import,
}

/// What became of a layer's tiles or objects.
#[derive(Default)]
struct Tally {
    solid: usize,
    open: usize,
    markers: usize,
    unknown_tiles: usize,
}

impl Reader<'_> {
    fn read_layer(&mut self, leaf: &Leaf) -> Result<()> {
        let (mut tally, name) = (Tally::default(), &leaf.layer.name);
        let noun = match leaf.layer.layer_type() {
            LayerType::Tiles(tiles) => self.read_tiles(leaf, &tiles, &mut tally).map(|()| "tile")?,
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    self.read_object(leaf, &object, &mut tally).with_context(|| format!("object {}", object.id()))?;
                }
                "object"
            }
            LayerType::Image(_) | LayerType::Group(_) => {
                self.import.notes.push(format!("layer {name:?} is an image, which is not read"));
                return Ok(());
            }
        };
        let mut note = format!("layer {name:?}: {} of {} solid", tally.solid, counted(tally.solid + tally.open, noun));
        if tally.markers > 0 {
            note += &format!("; {} left out", counted(tally.markers, "point or text object"));
        }
        if tally.unknown_tiles > 0 {
            note += &format!("; {} missing from the tileset", counted(tally.unknown_tiles, "tile"));
        }
        if leaf.has_parallax && tally.solid > 0 {
            note += "; its parallax is not read";
        }
        self.import.notes.push(note);
        Ok(())
    }

    fn add(&mut self, obstacle: Obstacle) -> Result<()> {
        ensure!(self.import.obstacles.len() < MAX_OBSTACLES as usize, "the map has more than {MAX_OBSTACLES} obstacles");
        self.import.obstacles.push(obstacle);
        Ok(())
    }

    fn verdict_on_tile(&self, tile: Option<&Tile>) -> Option<bool> {
        let tile = tile?;
        self.rules.verdict(&tile.user_type, &tile.properties).or(self.rules.verdict("", &tile.tileset().properties))
    }

    /// The shapes that were drawn on a tile in the collision editor, but for those that say they are not solid.
    fn collision_shapes<'a>(&self, tile: Option<&'a Tile>) -> Vec<&'a ObjectData> {
        let objects = tile.and_then(|tile| tile.collision.as_ref()).map_or(&[][..], |layer| layer.object_data());
        let is_solid = |object: &&ObjectData| self.rules.verdict(&object.user_type, &object.properties) != Some(false);
        objects.iter().filter(is_solid).filter(|object| shapes::convert(&object.shape, DAffine2::IDENTITY).is_some()).collect()
    }

    fn read_object(&mut self, leaf: &Leaf, object: &Object, tally: &mut Tally) -> Result<()> {
        let (shift, image) = (DAffine2::from_translation(leaf.offset), object.get_tile());
        let tile = image.and_then(|image| image.get_tile());
        let own_verdict = self.rules.verdict(&object.user_type, &object.properties).or(self.verdict_on_tile(tile.as_ref()));
        let (is_solid, drawn) = (own_verdict.or(leaf.is_solid), self.collision_shapes(tile.as_ref()));
        let shapes: Vec<Result<Shape, Error>> = match image {
            _ if is_solid == Some(false) => Vec::new(),
            Some(image) => {
                let transform = shift * placement::of_tile_object(object, &image);
                let outline = shapes::corners(placement::image_size(image.get_tileset(), image.id()));
                let whole = (drawn.is_empty() && is_solid == Some(true)).then(|| shapes::polygon(outline, transform));
                drawn
                    .iter()
                    .filter_map(|part| shapes::convert(&part.shape, transform * placement::of_object(part)))
                    .chain(whole)
                    .collect()
            }
            None => match shapes::convert(&object.shape, shift * placement::of_object(object)) {
                Some(shape) => is_solid.unwrap_or(self.takes_any_shape).then_some(shape).into_iter().collect(),
                None => {
                    tally.markers += 1;
                    return Ok(());
                }
            },
        };
        *if shapes.is_empty() { &mut tally.open } else { &mut tally.solid } += 1;
        shapes.into_iter().try_for_each(|shape| {
            let mut obstacle = Obstacle { name: object.name.clone(), ..shape?.into() };
            obstacle.options.user_value = object.id().into();
            self.add(obstacle)
        })
    }

    fn read_tiles(&mut self, leaf: &Leaf, tiles: &TileLayer, tally: &mut Tally) -> Result<()> {
        let mut whole_cells = Vec::new();
        for place in areas(tiles).into_iter().flat_map(places_in) {
            if let Some(tile) = tiles.get_tile(place.x, place.y)
                && self.read_tile(leaf, &tile, place, tally).with_context(|| format!("tile {},{}", place.x, place.y))?
            {
                whole_cells.push(place);
            }
        }
        let Some(&first) = whole_cells.first() else { return Ok(()) };
        // A finite layer keeps its own columns and rows, so that a game can dig by them.
        let whole = matches!(tiles, TileLayer::Finite(_)).then(|| areas(tiles)[0]);
        let spanned = || whole_cells.iter().fold((first, first + 1), |(low, high), &place| (low.min(place), high.max(place + 1)));
        let (low, high) = whole.unwrap_or_else(spanned);
        let size = (high - low).as_uvec2();
        ensure!(size.max_element() <= MAX_TILES_ACROSS, "its solid tiles lie more than {MAX_TILES_ACROSS} apart");
        let mut cells = vec![0; size.element_product() as usize];
        whole_cells
            .iter()
            .map(|&place| (place - low).as_uvec2())
            .for_each(|place| cells[(place.y * size.x + place.x) as usize] = 1);
        self.add(grid(&leaf.layer.name, &cells, size, (leaf.offset + low.as_dvec2() * self.cell).as_vec2(), self.cell.as_vec2())?)
    }

    /// Adds a tile's collision shapes, or returns true if its whole cell is solid: such cells are merged into one outline.
    fn read_tile(&mut self, leaf: &Leaf, image: &LayerTile, place: IVec2, tally: &mut Tally) -> Result<bool> {
        let tile = image.get_tile();
        // A tileset that does not state its size lists only its special tiles.
        tally.unknown_tiles += usize::from(tile.is_none() && image.get_tileset().tilecount > 0);
        let (is_solid, drawn) = (self.verdict_on_tile(tile.as_ref()).or(leaf.is_solid), self.collision_shapes(tile.as_ref()));
        if !is_solid.unwrap_or(!drawn.is_empty()) {
            tally.open += 1;
            return Ok(false);
        }
        tally.solid += 1;
        let (mut is_whole, in_cell) = (drawn.is_empty(), placement::of_layer_tile(image, self.cell));
        let shift = DAffine2::from_translation(leaf.offset + place.as_dvec2() * self.cell);
        for part in drawn {
            let transform = in_cell * placement::of_object(part);
            if shapes::fills_cell(&part.shape, transform, self.cell) {
                is_whole = true;
            } else if let Some(shape) = shapes::convert(&part.shape, shift * transform) {
                self.add(Obstacle { name: part.name.clone(), ..shape?.into() })?;
            }
        }
        Ok(is_whole)
    }
}

/// The first place in each of a layer's parts, and the one diagonally past its last.
fn areas(tiles: &TileLayer) -> Vec<(IVec2, IVec2)> {
    match tiles {
        TileLayer::Finite(tiles) => vec![(IVec2::ZERO, IVec2::new(tiles.width() as i32, tiles.height() as i32))],
        TileLayer::Infinite(tiles) => {
            let mut chunks: Vec<(i32, i32)> = tiles.chunks().map(|(place, _)| place).collect();
            // They come in the order of a hash table.
            chunks.sort_unstable();
            let size = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            chunks.into_iter().map(IVec2::from).map(|chunk| (chunk * size, (chunk + 1) * size)).collect()
        }
    }
}

fn places_in((low, high): (IVec2, IVec2)) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |row| (low.x..high.x).map(move |column| IVec2::new(column, row)))
}
