//! Bad input to the calls for levels, searches and casts gets its own status and changes nothing.

use crate::bad_input::{BAD_NUMBERS, changes_nothing};
use crate::sized;
use crate::support::solid::{Solid, at};
use crate::support::stage::{CCrowd, CSteering};
use raypath::ffi::*;
use std::ptr::{null, null_mut};

#[test]
fn every_number_is_checked() {
    changes_nothing(|world, path| unsafe {
        let (id, (w, p)) = (world.add(&Solid::Circle(at(50.0, 50.0), 1.0)), (world.0, path.0));
        let (point, word, hit) = (&mut rp_vec2::default() as *mut _, &mut 0u32 as *mut u32, &mut sized!(rp_hit {}) as *mut _);
        let with = |n: [f32; 8]| {
            let disk = rp_disk { center: at(n[2], n[3]).into(), radius: n[4] };
            rp_find_path(
                w,
                0.0,
                5.0,
                1.0,
                5.0,
                0.5,
                &sized!(rp_path_options { range: n[0], max_length: n[1], disks: &disk, disk_count: 1 }),
                p,
            )
        };
        let list = |n: [f32; 8]| [rp_vec2 { x: 1.0, y: 1.0 }, rp_vec2 { x: n[0], y: n[1] }];
        // Each call, with how many numbers it takes and which of them are sizes.
        type Call<'a> = (usize, &'a [usize], &'a dyn Fn([f32; 8]) -> rp_status);
        let calls: [Call; 16] = [
            (5, &[2, 3], &|n| rp_world_add_box(w, n[0], n[1], n[2], n[3], n[4], null(), null_mut())),
            (2, &[], &|n| rp_world_add_boundary(w, list(n).as_ptr(), 2, &2, 1, null(), null_mut())),
            (4, &[2, 3], &|n| rp_world_add_tiles(w, &1, 1, 1, 0, n[0], n[1], n[2], n[3], null(), null_mut())),
            (3, &[], &|n| rp_world_set_obstacle_transform(w, id, n[0], n[1], n[2])),
            (5, &[4], &|n| rp_world_cast(w, n[0], n[1], n[2], n[3], n[4], null(), hit)),
            (3, &[2], &|n| rp_world_nearest_free_point(w, n[0], n[1], n[2], null(), p, point)),
            (5, &[4], &|n| rp_world_move_and_slide(w, n[0], n[1], n[2], n[3], n[4], null(), p, point, hit)),
            (5, &[4], &|n| rp_world_is_reachable(w, n[0], n[1], n[2], n[3], n[4], null(), p, word)),
            (8, &[2, 7], &|n| rp_world_would_block(w, list(n).as_ptr(), 2, n[2], n[3], n[4], n[5], n[6], n[7], null(), p, word)),
            (4, &[2, 3], &|n| rp_world_random_point(w, n[0], n[1], n[2], n[3], 1, null(), p, point)),
            (5, &[4], &|n| rp_find_path_to_nearest(w, n[2], n[3], list(n).as_ptr(), 2, 0, n[4], null(), p)),
            (5, &[4], &|n| rp_path_begin(w, n[0], n[1], n[2], n[3], n[4], null(), p)),
            (3, &[2], &|n| rp_path_simplify(w, list(n).as_ptr(), 2, 0, n[2], null(), p)),
            (1, &[], &|n| rp_path_get_point_at(p, n[0], point, null_mut())),
            (1, &[], &|n| rp_world_is_path_clear(w, p, n[0], word)),
            (5, &[0, 1, 4], &with),
        ];
        let revision = world.revision();
        for (number, (count, sizes, call)) in calls.into_iter().enumerate() {
            for place in 0..count {
                for (bad, status) in BAD_NUMBERS.into_iter().chain(sizes.contains(&place).then_some((-1.0, RP_ERROR_NEGATIVE))) {
                    let numbers = std::array::from_fn(|at| if at == place { bad } else { 2.0 });
                    assert_eq!(call(numbers), status, "call {number}, number {place}");
                }
            }
        }
        assert_eq!(world.revision(), revision);
    });
}

#[test]
fn grids_and_moves_that_cannot_be() {
    changes_nothing(|world, _| unsafe {
        let add = |tiles: *const u8, size: [u32; 3], origin: f32, tile: f32| {
            rp_world_add_tiles(world.0, tiles, size[0], size[1], size[2], origin, 0.0, tile, tile, null(), null_mut())
        };
        let bytes = [1; 4];
        assert_eq!(add(null(), [2, 2, 0], 0.0, 1.0), RP_ERROR_NULL_POINTER);
        assert_eq!(add(bytes.as_ptr(), [2, 2, 1], 0.0, 1.0), RP_ERROR_STRIDE);
        assert_eq!(add(bytes.as_ptr(), [0, 2, 0], 0.0, 1.0), RP_ERROR_EMPTY_SHAPE);
        assert_eq!(add(bytes.as_ptr(), [2, RP_MAX_TILES_ACROSS + 1, 0], 0.0, 1.0), RP_ERROR_TOO_MANY);
        assert_eq!(add(bytes.as_ptr(), [2, 2, 0], 0.0, 0.0), RP_ERROR_TILE_SIZE);
        assert_eq!(add(bytes.as_ptr(), [2, 2, 0], 1e7, 1.0), RP_ERROR_TILE_SIZE);
        assert_eq!(add(bytes.as_ptr(), [2, 2, 0], 9e7, 1e7), RP_ERROR_OUT_OF_RANGE);
        assert_eq!(rp_world_add_box(world.0, 9e7, 0.0, 9e7, 1.0, 0.0, null(), null_mut()), RP_ERROR_OUT_OF_RANGE);

        let (grid, wall) =
            (world.add_tiles(&bytes, 2, at(40.0, 0.0), at(1.0, 1.0)), world.add(&Solid::Wall(vec![at(9e3, 0.0); 2], 1.0)));
        let revision = world.revision();
        assert_eq!(rp_world_set_tile(world.0, wall, 0, 0, 1), RP_ERROR_NOT_TILES);
        assert_eq!(
            [(2, 0), (0, u32::MAX)].map(|(column, row)| rp_world_set_tile(world.0, grid, column, row, 0)),
            [RP_ERROR_OFF_GRID; 2]
        );
        assert_eq!(rp_world_set_obstacle_transform(world.0, grid, 1e7, 0.0, 0.0), RP_ERROR_TILE_SIZE);
        assert_eq!(rp_world_set_obstacle_transform(world.0, wall, 1e8, 0.0, 0.0), RP_ERROR_OUT_OF_RANGE);
        assert_eq!(world.revision(), revision);
    });
}

#[test]
fn stale_ids_lists_and_options() {
    changes_nothing(|world, path| unsafe {
        let (id, points, mut word) = (world.add(&Solid::Circle(at(50.0, 50.0), 1.0)), [rp_vec2::default(); 2], 0);
        world.remove(id);
        let (crowd, steering) = (CCrowd::new(world, 0), CSteering::new(world, 1.0, 1.0, &sized!(rp_actor_options {})));
        let actor = crowd.add(at(9.0, 9.0), 1.0, 1.0, None);
        let edits = [
            rp_world_set_obstacle_enabled(world.0, id, 1),
            rp_world_set_obstacle_layers(world.0, id, 1),
            rp_world_set_obstacle_transform(world.0, id, 0.0, 0.0, 0.0),
            rp_world_set_tile(world.0, id, 0, 0, 0),
            rp_world_get_obstacle_info(world.0, id, &mut sized!(rp_obstacle_info {})),
            rp_world_cast(
                world.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                &sized!(rp_query_options { ignored_obstacle: id }),
                &mut sized!(rp_hit {}),
            ),
            rp_crowd_set_actor_path_options(crowd.0, id, null()),
        ];
        assert_eq!(edits, [RP_ERROR_STALE_ID; 7]);
        let disks = &rp_disk::default();
        for (options, status) in [
            (sized!(rp_path_options { ignored_obstacle: id }), RP_ERROR_STALE_ID),
            (sized!(rp_path_options { flags: RP_PATH_NEEDS_SIGHT, sight_ignored_obstacle: actor }), RP_ERROR_STALE_ID),
            (sized!(rp_path_options { disk_count: 1 }), RP_ERROR_NULL_POINTER),
            (sized!(rp_path_options { disks: disks, disk_count: 1, disk_stride: 8 }), RP_ERROR_STRIDE),
            (sized!(rp_path_options { disks: disks, disk_count: RP_MAX_EXTRA_POINTS + 1 }), RP_ERROR_TOO_MANY),
            (sized!(rp_path_options { flags: 1 << 31 }), RP_ERROR_UNKNOWN_OPTION),
        ] {
            assert_eq!(world.find_with(at(0.0, 5.0), at(1.0, 5.0), 0.5, Some(&options), path), status);
            assert_eq!(
                [rp_crowd_set_actor_path_options(crowd.0, actor, &options), rp_steering_set_path_options(steering.0, &options)],
                [status; 2]
            );
        }
        for (first, count, stride, status) in [
            (points.as_ptr(), 0, 0, RP_ERROR_EMPTY_LIST),
            (null(), 2, 0, RP_ERROR_NULL_POINTER),
            (points.as_ptr(), 2, 4, RP_ERROR_STRIDE),
            (points.as_ptr(), RP_MAX_LIST + 1, 0, RP_ERROR_TOO_MANY),
        ] {
            assert_eq!(rp_find_path_to_nearest(world.0, 0.0, 0.0, first, count, stride, 0.5, null(), path.0), status);
            assert_eq!(rp_path_simplify(world.0, first, count, stride, 0.5, null(), path.0), status);
            let blocks = rp_world_would_block(world.0, first, count, 0.0, 0.0, 0.0, 1.0, 1.0, 0.5, null(), null_mut(), &mut word);
            assert!(blocks == if status == RP_ERROR_EMPTY_LIST { RP_ERROR_EMPTY_SHAPE } else { status } || stride != 0);
        }
        let unused = crate::support::abi::CPath::new();
        assert_eq!(rp_path_continue(unused.0, 1), RP_ERROR_WRONG_ORDER);
        assert_eq!(rp_world_is_path_clear(world.0, unused.0, 0.0, &mut word), RP_ERROR_EMPTY_LIST);
        assert_eq!(rp_path_get_point_at(unused.0, 0.0, &mut rp_vec2::default(), null_mut()), RP_ERROR_EMPTY_LIST);
        assert_eq!(
            rp_world_is_reachable(world.0, 0.0, 0.0, 0.0, 0.0, 0.0, null(), world.0.cast(), &mut word),
            RP_ERROR_WRONG_HANDLE
        );
        assert_eq!(rp_world_is_reachable(world.0, 0.0, 0.0, 0.0, 0.0, 0.0, null(), path.0, null_mut()), RP_ERROR_NULL_POINTER);
        let hurried = sized!(rp_path_options { max_work: 1 });
        assert_eq!(
            (rp_world_is_reachable(world.0, -5.0, 0.0, 5.0, 0.0, 0.5, &hurried, null_mut(), &mut word), word),
            (RP_PARTIAL, 0)
        );
    });
}
