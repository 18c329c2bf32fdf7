// A program for the step on a grid. Fill in `solve`; the rest reads and prints.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Changes `cells` into the nine cells after the step.
// `direction` is a key of the number pad: 8 is north, and 5 stays. `cells` are the three rows
// joined, such as "##.#@#..#": `#` is a wall, `.` is floor and `@` is the player.
static void solve(int direction, char *cells) {
    // YOUR CODE HERE, or a call to a golf answer that you paste above.
    fprintf(stderr, "fill in solve(%d, %s)\n", direction, cells);
    exit(1);
}

// Where the value of `key` starts in a line of JSON.
static char *value(char *line, const char *key) {
    return strchr(strstr(line, key), ':') + 1;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        char cells[10] = "", *at = value(line, "\"map\"");
        for (int count = 0; count < 9; at++) {
            if (strchr("#.@", *at)) cells[count++] = *at;
        }
        solve(atoi(value(line, "\"directions\"") + 1), cells);
        puts(cells);
        fflush(stdout);
    }
}
