//! Moving AI grids and PNG masks.

use crate::Desk;
use png::{BitDepth, ColorType};
use serde_json::json;

const GRID: &str = "type octile\nheight 2\nwidth 4\nmap\n@.GW\nSTO.\n";

#[test]
fn a_moving_ai_grid_has_walls_water_and_an_edge() {
    let expected = json!([
        {"name": "walls", "tiles": ["#...", ".##."], "tile_size": [2.0, 2.0]},
        {"name": "water", "tiles": ["...#", "...."], "tile_size": [2.0, 2.0], "layers": 2},
        {"name": "edge of the map", "boundary": [[[0.0, 0.0], [8.0, 0.0], [8.0, 4.0], [0.0, 4.0]]]},
    ]);
    for text in [GRID.into(), GRID.to_uppercase(), GRID.replace('\n', " \r"), format!("\n{}", GRID.trim_end())] {
        assert_eq!(Desk::with("a.map", text).run("convert a.map - --cell-size 2").json(0)["obstacles"], expected);
    }
    assert_eq!(Desk::with("a.map", GRID).run("convert a.map - --open-edge").json(0)["obstacles"].as_array().unwrap().len(), 2);
}

#[test]
fn a_broken_grid_is_refused_with_its_line() {
    for (good, bad, words) in [
        ("STO.", "STO", "line 6: the row has 3 cells"),
        ("STO.", "S#O.", "line 6, column 2"),
        ("STO.\n", "", "after 1 of its 2 rows"),
        ("STO.\n", "STO.\n....\n", "line 7: there are more rows"),
        ("width 4", "width 4000000000", "line 3: the size must be"),
        ("width 4\n", "", "line 3: `width` and `height` must"),
        ("map\n", "", "line 4: expected"),
    ] {
        Desk::with("a.map", GRID.replace(good, bad)).run("convert a.map -").assert_error(words);
    }
    Desk::with("a.map", GRID).run("convert a.map a.map").assert_error("is not replaced");
}

fn png(width: u32, color: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 2);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn black_is_solid_in_every_kind_of_png() {
    let of = |black: &[u8], open: &[u8]| [black, open, open, open, black, black].concat();
    for (color, depth, pixels) in [
        (ColorType::Grayscale, BitDepth::One, vec![0b0110_0000, 0b1000_0000]),
        (ColorType::Grayscale, BitDepth::Sixteen, of(&[0, 255], &[255, 0])),
        (ColorType::Indexed, BitDepth::Eight, of(&[1], &[0])),
        (ColorType::Rgb, BitDepth::Eight, of(&[10, 0, 40], &[250, 255, 240])),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, of(&[0, 255], &[0, 0])),
        (ColorType::Rgba, BitDepth::Eight, of(&[0, 0, 0, 255], &[0, 0, 0, 0])),
    ] {
        let run = Desk::with("a.png", png(3, color, depth, &pixels)).run("convert a.png -");
        assert_eq!((&run.json(0)["obstacles"][0]["tiles"], run.remarks.as_str()), (&json!(["#..", ".##"]), ""), "{color:?}");
    }
}

#[test]
fn a_mask_can_be_inverted_and_its_faults_are_named() {
    let grey = png(3, ColorType::Grayscale, BitDepth::Eight, &[0, 100, 150, 255, 255, 0]);
    let run = Desk::with("a.png", &grey).run("convert a.png - --invert");
    assert!(run.json(0)["obstacles"][0]["tiles"] == json!(["..#", "##."]) && run.remarks.contains("2 pixels neither"), "{run:?}");
    Desk::with("a.png", &grey[..45]).run("convert a.png -").assert_error("the PNG is broken");
    let wide = png(16_392, ColorType::Grayscale, BitDepth::One, &[0; 4098]);
    Desk::with("a.png", wide).run("convert a.png -").assert_error("the limit is 16384");
}
