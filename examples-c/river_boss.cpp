// An engine that keeps its own actors, with one steering handle each. The boss stands in a bay of the river bank, a few steps
// from the player on the other side. A plain wall follower paces there for ever; the default mode takes the bridge.
#include "common.hpp"

#include <cmath>

namespace {

const float frame_seconds = 1.0f / 60;
const float patience_seconds = 60;

void load_level(rp_world *world) {
    const rp_vec2 valley[] = {{-30, -12}, {30, -12}, {30, 12}, {-30, 12}, {-30, -12}};
    const rp_vec2 river[] = {{-30, -2}, {-12, -3}, {-4, -2}, {-4, 3}, {4, 3}, {4, -2}, {14, -3}, {21, -1}};
    const rp_vec2 beyond_bridge[] = {{27, -1}, {30, 0}};
    check(rp_world_add_wall(world, valley, 5, 0, nullptr, nullptr));
    check(rp_world_add_wall(world, river, 8, 2, nullptr, nullptr));
    check(rp_world_add_wall(world, beyond_bridge, 2, 2, nullptr, nullptr));
}

void hunt(rp_world *world, const char *name, uint32_t mode) {
    rp_actor_options options = sized<rp_actor_options>();
    options.mode = mode;
    options.arrival_distance = 2; // The reach of its club.
    options.max_acceleration = 12;
    rp_steering *boss = nullptr;
    check(rp_steering_create(world, 1.0f, 4.0f, &options, &boss));

    // The player is not steered by raypath, so its signals stay zero.
    rp_neighbor player = rp_neighbor();
    player.id = 2;
    player.position = {0, 7};
    player.radius = 0.4f;

    rp_steering_input input = sized<rp_steering_input>();
    input.id = 1;
    input.position = {0, -1};
    input.seconds = frame_seconds;
    rp_steering_output output = sized<rp_steering_output>();
    float time = 0, walked = 0;
    for (; time < patience_seconds && output.state != RP_STATE_ARRIVED; time += frame_seconds) {
        input.target = player.position;
        check(rp_steering_update(boss, &input, &player, 1, 0, &output));
        input.position.x += output.velocity.x * frame_seconds;
        input.position.y += output.velocity.y * frame_seconds;
        walked += std::hypot(output.velocity.x, output.velocity.y) * frame_seconds;
    }
    std::printf("%s boss: %s after %.0f seconds and %.0f metres.\n", name, rp_state_name(output.state), time, walked);
    rp_steering_destroy(boss);
}

} // namespace

int main() {
    rp_world *world = nullptr;
    check(rp_world_create(nullptr, &world));
    load_level(world);
    hunt(world, "Reactive", RP_MODE_REACTIVE);
    hunt(world, "Adaptive", RP_MODE_ADAPTIVE);
    rp_world_destroy(world);
}
