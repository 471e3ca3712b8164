/*
 * raypath: exact 2D paths for disk-shaped actors, with no grid and no navigation mesh.
 * Generated from src/ffi; do not edit. C89 and C++98.
 *
 * These rules hold for every call, so the calls do not repeat them.
 *
 * Statuses  A call that can fail returns an rp_status, negative for errors. A refused call changes nothing,
 *           except that it sets an output handle to NULL and an output id to 0.
 * Numbers   Lengths are in your own units. NaN, infinity, a negative size and a magnitude above
 *           RP_MAX_COORDINATE are refused.
 * Pointers  None may be NULL unless its call says so, and none is kept after the call returns.
 * Options   NULL means the defaults. Otherwise zero the struct, set struct_size to its sizeof, and fill in
 *           what you need: zero is each field's default. Set struct_size in output structs too.
 * Arrays    A stride is the distance in bytes from one element to the next; 0 means tightly packed.
 * Handles   Destroy them in any order; destroying NULL does nothing. Do not destroy one that is in use.
 * Ids       0 is never an id, ids stay under 2^53, and a removed object's id is never issued again.
 * Threads   Any thread may make any call. Queries on one world run side by side; an edit waits for those
 *           under way. The library starts no threads, calls nothing back and prints nothing.
 * Touching  A disk may touch obstacles, so a gap of exactly one diameter is open. At radius 0 a path never
 *           passes through a seam between shapes, a pinch point or a wall of no thickness.
 */

#ifndef RAYPATH_H
#define RAYPATH_H

#include <stdint.h>

/* Define RP_STATIC when linking the static library on Windows. */
#if defined(_WIN32) && !defined(RP_STATIC)
#define RP_API __declspec(dllimport)
#else
#define RP_API
#endif

#if defined(_WIN32)
#define RP_CALL __cdecl
#else
#define RP_CALL
#endif

/**
 * The most work that one query does, whatever its options say.
 */
#define RP_MAX_WORK 16777216

/**
 * A flag of rp_path_options: keep the rays cast, for rp_path_get_rays.
 */
#define RP_PATH_RECORD_RAYS 1

/**
 * The path ends at the goal.
 */
#define RP_REASON_COMPLETE 0

/**
 * The disk does not fit at the goal.
 */
#define RP_REASON_GOAL_BLOCKED 1

/**
 * The disk fits at the goal, but no way leads there.
 */
#define RP_REASON_WALLED_OFF 2

/**
 * The work ran out, and the path leads to the nearest point seen so far. The goal may well be reachable.
 */
#define RP_REASON_OUT_OF_BUDGET 3

/**
 * The disk overlaps obstacles at the start and has nowhere to step out to. The path is the start alone.
 */
#define RP_REASON_START_BLOCKED 4

/**
 * The version of this header: major * 10000 + minor * 100 + patch.
 */
#define RP_VERSION 100

/**
 * The largest magnitude of any coordinate or length.
 */
#define RP_MAX_COORDINATE 1e8

/**
 * The most points in one world, over all its obstacles.
 */
#define RP_MAX_POINTS 16777216

/**
 * The most obstacles in one world.
 */
#define RP_MAX_OBSTACLES 4194304

/**
 * The result of a query, and the memory that queries work in: reuse one, and they allocate nothing once it is
 * warm. Give each thread its own; overlapping use is refused with RP_ERROR_BUSY.
 */
typedef struct rp_path rp_path;

/**
 * A set of obstacles on an unbounded plane. They may overlap, touch and repeat. One world serves every radius.
 */
typedef struct rp_world rp_world;

/**
 * The result of a call: RP_OK, another success above zero, or an error below it.
 */
typedef int32_t rp_status;

/**
 * Options for rp_find_path.
 */
typedef struct rp_path_options {
    uint32_t struct_size;
    /**
    * RP_PATH_ flags.
    */
    uint32_t flags;
    /**
    * Stops the search after about this much work, one unit of which is a ray or a node. Default: RP_MAX_WORK.
    */
    uint32_t max_work;
} rp_path_options;

/**
 * A point or a vector.
 */
typedef struct rp_vec2 {
    float x;
    float y;
} rp_vec2;

/**
 * What the last query found and spent.
 */
typedef struct rp_path_info {
    uint32_t struct_size;
    /**
    * Why the path ends where it does: an RP_REASON_ value.
    */
    uint32_t reason;
    /**
    * 1 if the start overlapped an obstacle, so that the first leg steps out of it; else 0.
    */
    uint32_t start_moved;
    /**
    * The length of the polyline.
    */
    float length;
    uint32_t point_count;
    /**
    * Rays cast.
    */
    uint32_t ray_count;
    /**
    * Corners searched onwards from.
    */
    uint32_t node_count;
    /**
    * All the work, in the units of max_work.
    */
    uint32_t work;
} rp_path_info;

/**
 * A line for a debug overlay.
 */
typedef struct rp_segment {
    struct rp_vec2 from;
    struct rp_vec2 to;
} rp_segment;

/**
 * Options for rp_world_create. This version has none.
 */
typedef struct rp_world_options {
    uint32_t struct_size;
} rp_world_options;

/**
 * Options for a new obstacle. This version has none.
 */
typedef struct rp_obstacle_options {
    uint32_t struct_size;
} rp_obstacle_options;

/**
 * Names an obstacle within its world.
 */
typedef uint64_t rp_obstacle_id;

/**
 * The call succeeded.
 */
#define RP_OK 0

/**
 * The path does not reach the goal; it ends as near to it as the disk can get.
 */
#define RP_PARTIAL 1

/**
 * A pointer that is required is NULL.
 */
#define RP_ERROR_NULL_POINTER -1

/**
 * A handle is of another type than the call takes.
 */
#define RP_ERROR_WRONG_HANDLE -2

/**
 * An id belongs to a removed object, or to none of the kind that the call takes.
 */
#define RP_ERROR_STALE_ID -3

/**
 * A number is NaN.
 */
#define RP_ERROR_NOT_A_NUMBER -4

/**
 * A number is infinite.
 */
#define RP_ERROR_INFINITE -5

/**
 * A radius, thickness or other size is negative.
 */
#define RP_ERROR_NEGATIVE -6

/**
 * A number's magnitude is above RP_MAX_COORDINATE.
 */
#define RP_ERROR_OUT_OF_RANGE -7

/**
 * A ring is empty, or the ring sizes do not add up to the number of points.
 */
#define RP_ERROR_RING_SIZES -8

/**
 * A shape has no points.
 */
#define RP_ERROR_EMPTY_SHAPE -9

/**
 * A count is above its RP_MAX_ limit.
 */
#define RP_ERROR_TOO_MANY -10

/**
 * A struct's struct_size is not set to its size.
 */
#define RP_ERROR_STRUCT_SIZE -11

/**
 * An option holds a value, flag or field that this version does not know.
 */
#define RP_ERROR_UNKNOWN_OPTION -12

/**
 * A stride is smaller than the array's elements.
 */
#define RP_ERROR_STRIDE -13

/**
 * Another call is using the handle.
 */
#define RP_ERROR_BUSY -14

/**
 * Memory could not be allocated.
 */
#define RP_ERROR_OUT_OF_MEMORY -15

/**
 * The library hit a bug of its own. Please report it.
 */
#define RP_ERROR_INTERNAL -16

/**
 * An earlier internal error left the object half changed. It can only be destroyed.
 */
#define RP_ERROR_POISONED -17

#ifdef __cplusplus
extern "C" {
#endif /* __cplusplus */

/**
 * Makes an empty path, which serves any world. Release it with rp_path_destroy.
 */
RP_API rp_status RP_CALL rp_path_create(struct rp_path **out_path);

/**
 * Releases a path and its points.
 */
RP_API void RP_CALL rp_path_destroy(struct rp_path *path);

/**
 * Finds the shortest path for a disk, whose radius may be 0, and writes it into path.
 *
 * Where the path bends, its points go round the outside of the arc, so walking straight from each to the next
 * touches nothing. A start that overlaps an obstacle steps out by the shortest way, on its own side of any wall.
 *
 * Returns RP_OK if the path ends at the goal. Returns RP_PARTIAL if not: the path is then the shortest to the
 * nearest point that can be reached, and rp_path_get_info gives the reason.
 */
RP_API rp_status RP_CALL rp_find_path(const struct rp_world *world,
    float start_x,
    float start_y,
    float goal_x,
    float goal_y,
    float radius,
    const struct rp_path_options *options,
    struct rp_path *path);

/**
 * Gives the path's points, the start first; none before the first query. They belong to the path, and last until
 * it is next written or destroyed.
 */
RP_API rp_status RP_CALL rp_path_get_points(const struct rp_path *path,
    const struct rp_vec2 **out_points,
    uint32_t *out_count);

/**
 * Gives the path's length, why it ends where it does, and what the query spent.
 */
RP_API rp_status RP_CALL rp_path_get_info(const struct rp_path *path, struct rp_path_info *out_info);

/**
 * Copies the rays of the last query, in the order cast, if it had the flag RP_PATH_RECORD_RAYS. A ray that hit
 * nothing is cut short.
 *
 * out_rays: room for capacity rays; may be NULL if that is 0. out_count: how many there are, even above capacity.
 */
RP_API rp_status RP_CALL rp_path_get_rays(const struct rp_path *path,
    struct rp_segment *out_rays,
    uint32_t capacity,
    uint32_t stride,
    uint32_t *out_count);

/**
 * The name of a status's constant, such as "RP_ERROR_STALE_ID". The string is static and never NULL.
 */
RP_API const char *RP_CALL rp_status_name(rp_status status);

/**
 * What a status means, in English. The string is static and never NULL.
 */
RP_API const char *RP_CALL rp_status_message(rp_status status);

/**
 * The version of the library that is loaded, in the form of RP_VERSION.
 */
RP_API uint32_t RP_CALL rp_version(void);

/**
 * Makes an empty world. Release it with rp_world_destroy.
 */
RP_API rp_status RP_CALL rp_world_create(const struct rp_world_options *options, struct rp_world **out_world);

/**
 * Releases a world. Paths found in it stay readable.
 */
RP_API void RP_CALL rp_world_destroy(struct rp_world *world);

/**
 * Adds one solid made of closed rings, filled even-odd. Rings may be concave, cross themselves, lie within each
 * other to make holes, and wind either way. Repeated and collinear points are fine, and so is repeating the first
 * point at the end. The next query goes round it.
 *
 * points: the rings back to back. ring_sizes: the points in each, none 0, adding up to point_count.
 * out_id: may be NULL.
 */
RP_API rp_status RP_CALL rp_world_add_rings(struct rp_world *world,
    const struct rp_vec2 *points,
    uint32_t point_count,
    const uint32_t *ring_sizes,
    uint32_t ring_count,
    const struct rp_obstacle_options *options,
    rp_obstacle_id *out_id);

/**
 * Adds a solid disk, whose radius may be 0. The next query goes round it.
 *
 * out_id: may be NULL.
 */
RP_API rp_status RP_CALL rp_world_add_circle(struct rp_world *world,
    float x,
    float y,
    float radius,
    const struct rp_obstacle_options *options,
    rp_obstacle_id *out_id);

/**
 * Adds everything within thickness / 2 of an open polyline, so its ends and bends are round. A thickness of 0
 * blocks too. The next query goes round it.
 *
 * out_id: may be NULL.
 */
RP_API rp_status RP_CALL rp_world_add_wall(struct rp_world *world,
    const struct rp_vec2 *points,
    uint32_t point_count,
    float thickness,
    const struct rp_obstacle_options *options,
    rp_obstacle_id *out_id);

/**
 * Removes an obstacle, leaving whole any that it overlapped. The next query may go through its place.
 */
RP_API rp_status RP_CALL rp_world_remove_obstacle(struct rp_world *world, rp_obstacle_id id);

#ifdef __cplusplus
}  /* extern "C" */
#endif  /* __cplusplus */

#endif  /* RAYPATH_H */
