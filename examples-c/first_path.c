#include <raypath.h>
#include <stdio.h>

int main(void) {
    const rp_vec2 wall[] = {{0, -20}, {0, 0}};
    const rp_vec2 *points = NULL;
    uint32_t count = 0;
    rp_world *world = NULL;
    rp_path *path = NULL;

    rp_world_create(NULL, &world);
    rp_world_add_wall(world, wall, 2, 0.0f, NULL, NULL);
    rp_world_add_circle(world, 3.0f, -1.5f, 1.0f, NULL, NULL);
    rp_path_create(&path);

    /* From (-5, 0) to (7, -3), for an actor of radius 1. */
    rp_status status = rp_find_path(world, -5, 0, 7, -3, 1.0f, NULL, path);
    if (status < 0) {
        fprintf(stderr, "%s\n", rp_status_message(status));
    }
    rp_path_get_points(path, &points, &count);
    for (uint32_t i = 0; i < count; i++) {
        printf("(%.2f, %.2f)%s", points[i].x, points[i].y, i + 1 < count ? " " : "\n");
    }

    rp_path_destroy(path);
    rp_world_destroy(world);
    return status < 0;
}
