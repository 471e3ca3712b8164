// An engine's frame loop: a guard asks for a path to a moving player on every frame, while a door opens and shuts.
#include "common.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

const int frame_count = 600;
const int frames_per_door_change = 100;
const float guard_radius = 0.45f;

// A walled yard, split by a wall with a door in the middle and a gap at the far end. Pillars and crates fill both halves.
void load_level(rp_world *world) {
    const rp_vec2 yard[] = {{0, 0}, {60, 0}, {60, 40}, {0, 40}, {0, 0}};
    check(rp_world_add_wall(world, yard, 5, 0.5f, nullptr, nullptr));
    add_rectangle(world, 29.5f, 0, 30.5f, 9);
    add_rectangle(world, 29.5f, 11, 30.5f, 36);
    for (int column = 0; column < 10; column++) {
        for (int row = 0; row < 8; row++) {
            const float x = 7.0f + 4.0f * column + (column < 5 ? 0 : 9) + row % 2, y = 4.0f + 4.5f * row + column % 3 * 0.7f;
            if ((column + row) % 3 == 0) {
                add_rectangle(world, x - 0.8f, y - 0.8f, x + 0.8f, y + 0.8f);
            } else {
                check(rp_world_add_circle(world, x, y, 0.9f, nullptr, nullptr));
            }
        }
    }
}

} // namespace

int main() {
    rp_world *world = nullptr;
    rp_path *path = nullptr;
    const Stopwatch loading;
    check(rp_world_create(nullptr, &world));
    check(rp_path_create(&path));
    load_level(world);
    std::printf("Level loaded in %.0f microseconds. There is nothing to bake.\n\n", loading.microseconds());
    std::printf("frame  door  length  points  rays  microseconds\n");

    rp_obstacle_id door = 0;
    std::vector<double> costs;
    for (int frame = 0; frame < frame_count; frame++) {
        const rp_vec2 guard = {3, 8}, player = {57, 10 + 4 * std::sin(frame / 40.0f)};
        const Stopwatch stopwatch;
        if (frame % (2 * frames_per_door_change) == frames_per_door_change) {
            door = add_rectangle(world, 29.8f, 9, 30.2f, 11);
        } else if (frame % (2 * frames_per_door_change) == 0 && door != 0) {
            check(rp_world_remove_obstacle(world, door));
            door = 0;
        }
        check(rp_find_path(world, guard.x, guard.y, player.x, player.y, guard_radius, nullptr, path));
        costs.push_back(stopwatch.microseconds());

        if (frame % (frames_per_door_change / 2) == 0) {
            rp_path_info info = sized<rp_path_info>();
            check(rp_path_get_info(path, &info));
            std::printf("%5d  %s  %6.2f  %6u  %4u  %12.1f\n", frame, door != 0 ? "shut" : "open", info.length,
                        info.point_count, info.ray_count, costs.back());
        }
    }

    std::sort(costs.begin(), costs.end());
    std::printf("\nEdit and shortest path, over %d frames: median %.1f microseconds, worst %.1f.\n", frame_count,
                costs[costs.size() / 2], costs.back());
    rp_path_destroy(path);
    rp_world_destroy(world);
}
