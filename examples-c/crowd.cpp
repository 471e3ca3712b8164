// A crowd that the library keeps and moves: two armies swap sides through two gates, and one gate shuts on the way.
#include "common.hpp"

#include <set>
#include <vector>

namespace {

const float frame_seconds = 1.0f / 60;
const int army_size = 200;

// The engine's own record of a soldier. The crowd writes straight into it.
struct Soldier {
    rp_actor_id id;
    int health;
    rp_vec2 position;
};

void load_level(rp_world *world) {
    const rp_vec2 field[] = {{-45, -30}, {45, -30}, {45, 30}, {-45, 30}, {-45, -30}};
    check(rp_world_add_wall(world, field, 5, 0, nullptr, nullptr));
    add_rectangle(world, -1, -30, 1, -14);
    add_rectangle(world, -1, -8, 1, 8);
    add_rectangle(world, -1, 14, 1, 30);
}

std::vector<Soldier> muster(rp_crowd *crowd) {
    std::vector<Soldier> soldiers(2 * army_size);
    for (int number = 0; number < 2 * army_size; number++) {
        const int place = number % army_size;
        const float x = (number < army_size ? -1 : 1) * (18 + 2.5f * (place / 20)), y = 2.5f * (place % 20) - 23.75f;
        check(rp_crowd_add_actor(crowd, x, y, 0.45f, 4.0f, nullptr, &soldiers[number].id));
        check(rp_crowd_set_actor_target(crowd, soldiers[number].id, -x, y));
    }
    return soldiers;
}

} // namespace

int main() {
    rp_world *world = nullptr;
    rp_crowd *crowd = nullptr;
    check(rp_world_create(nullptr, &world));
    load_level(world);
    check(rp_crowd_create(world, nullptr, &crowd));
    std::vector<Soldier> soldiers = muster(crowd);
    const uint32_t count = static_cast<uint32_t>(soldiers.size());
    std::vector<rp_event> events(count);

    std::set<rp_actor_id> in_place;
    uint32_t arrived = 0;
    int frame = 0;
    double microseconds = 0;
    for (; arrived < count && frame < 300 * 60; frame++) {
        if (frame == 15 * 60) {
            std::printf("The north gate shuts, with %u soldiers in place.\n", arrived);
            add_rectangle(world, -1, 8, 1, 14);
        }
        const Stopwatch stopwatch;
        check(rp_crowd_step(crowd, frame_seconds));
        microseconds += stopwatch.microseconds();
        check(rp_crowd_get_actor_motions(crowd, &soldiers[0].id, count, sizeof(Soldier), &soldiers[0].position,
                                         sizeof(Soldier), nullptr, 0));
        uint32_t event_count = 0;
        check(rp_crowd_get_events(crowd, events.data(), count, 0, &event_count));
        for (uint32_t number = 0; number < event_count; number++) {
            // One that sets off again will arrive a second time.
            if (events[number].kind == RP_EVENT_ARRIVED) {
                in_place.insert(events[number].actor);
            } else {
                in_place.erase(events[number].actor);
            }
        }
        arrived = static_cast<uint32_t>(in_place.size());
    }
    std::printf("%u of %u arrived in %.0f seconds, at %.0f microseconds a step.\n", arrived, count, frame * frame_seconds,
                microseconds / frame);
    rp_crowd_destroy(crowd);
    rp_world_destroy(world);
}
