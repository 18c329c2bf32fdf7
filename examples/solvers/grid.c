/* An example program for the step on a grid, on the text protocol: it reads "9 #...@##.#".
 *
 *     cc -o grid examples/solvers/grid.c
 *     holmgang run --kind grid --solver ./grid --protocol text
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MIDDLE = 4 };

/* The keys round the ring, and where each leads among the nine cells. */
static const int KEYS[8] = {8, 9, 6, 3, 2, 1, 4, 7};
static const int CELLS[8] = {1, 2, 5, 8, 7, 6, 3, 0};

static int step(const char *map, int key) {
    int asked = 0;
    while (asked < 8 && KEYS[asked] != key) asked++;
    if (asked == 8) return MIDDLE;

    /* Trying a random side first breaks ties at random. */
    int side = rand() % 2 ? 1 : -1;
    for (int distance = 0; distance <= 4; distance++) {
        int first = CELLS[(asked + 8 + side * distance) % 8];
        int second = CELLS[(asked + 8 - side * distance) % 8];
        if (map[first] == '.') return first;
        if (map[second] == '.') return second;
    }
    return MIDDLE;
}

int main(void) {
    /* Many cases run within one second, so whole seconds would give them all the same seed. */
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    srand((unsigned)now.tv_nsec);

    int key;
    char map[10];
    while (scanf("%d %9s", &key, map) == 2) {
        int end = step(map, key);
        map[MIDDLE] = '.';
        map[end] = '@';
        puts(map);
        fflush(stdout);
    }
    return 0;
}
