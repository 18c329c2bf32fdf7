// A program for the shield wall. Fill in `solve`; the rest reads and prints.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns who wins: "vikings" or "saxons".
// Each wall has one letter for each fighter, from left to right, such as "MMJ" and "FEF".
//
// You may return a line of JSON with more, and all of it is checked. For "J" against "F":
//
//     {"winner": "vikings", "rounds": 3, "survivors": "J", "health": [12],
//      "log": [{"vikings": [14], "saxons": [3]}, {"vikings": [13], "saxons": [1]}]}
//
// The log has the health in each wall after each round. With it, a failure names the first round and
// fighter that go wrong. Add to it only `if (round <= 30)`, as some battles have thousands of rounds.
static const char *solve(char *vikings, char *saxons) {
    // YOUR CODE HERE, or a call to a golf answer that you paste above.
    fprintf(stderr, "fill in solve(%s, %s)\n", vikings, saxons);
    exit(1);
}

// Where the value of `key` starts in a line of JSON.
static char *value(char *line, const char *key) {
    return strchr(strstr(line, key), ':') + 1;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        char *vikings = value(line, "\"vikings\""), *saxons = value(line, "\"saxons\"");
        vikings = strtok(vikings, "\"");
        saxons = strtok(saxons, "\"");
        puts(solve(vikings, saxons));
        fflush(stdout);
    }
}
