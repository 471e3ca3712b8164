// What the C++ examples share: error handling, a box, and a stopwatch.
#pragma once

#include <raypath.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

// An engine would log and carry on; an example may as well stop.
inline rp_status check(rp_status status) {
    if (status < 0) {
        std::fprintf(stderr, "%s: %s\n", rp_status_name(status), rp_status_message(status));
        std::exit(EXIT_FAILURE);
    }
    return status;
}

// A zeroed option or output struct with its size filled in.
template <typename Struct> Struct sized() {
    Struct value = Struct();
    value.struct_size = sizeof value;
    return value;
}

inline rp_obstacle_id add_rectangle(rp_world *world, float left, float bottom, float right, float top) {
    const rp_vec2 corners[] = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    const uint32_t ring_size = 4;
    rp_obstacle_id id = 0;
    check(rp_world_add_rings(world, corners, 4, &ring_size, 1, nullptr, &id));
    return id;
}

class Stopwatch {
public:
    double microseconds() const { return std::chrono::duration<double, std::micro>(Clock::now() - started).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point started = Clock::now();
};
