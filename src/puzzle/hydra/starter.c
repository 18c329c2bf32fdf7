// A program for the hydra. Fill in `solve`; the rest reads and prints.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Prints a shortest plan that kills, such as "-1 /2 -9", or "impossible", with no line end.
// `cuts` has the heads that each of `count` swords cuts. `/2` is the bisector.
static void solve(int heads, int regrow, const int *cuts, int count, int bisector) {
    // YOUR CODE HERE, or a call to a golf answer that you paste above.
    fprintf(stderr, "fill in solve(%d, %d, {%d, ...}, %d, %d)\n", heads, regrow, *cuts, count, bisector);
    exit(1);
}

// Where the value of `key` starts in a line of JSON.
static char *value(char *line, const char *key) {
    return strchr(strstr(line, key), ':') + 1;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        int cuts[32] = {0}, count = 0;
        char *at = value(line, "\"cuts\"");
        while (*at != ']' && at[1] != ']') cuts[count++] = (int)strtol(at + 1, &at, 10);
        int heads = atoi(value(line, "\"heads\"")), regrow = atoi(value(line, "\"regrow\""));
        solve(heads, regrow, cuts, count, *value(line, "\"bisector\"") == 't');
        puts("");
        fflush(stdout);
    }
}
