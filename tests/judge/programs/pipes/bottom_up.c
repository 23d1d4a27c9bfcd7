#include <stdio.h>

static char map[10002][502];
static int path[500], tried[500];

int main(void) {
    int height, width, total = 0;
    scanf("%d%d", &height, &width);
    for (int y = 1; y <= height; y++) scanf("%s", map[y]);
    for (int start = height; start > 0; start--) {
        int x = 0;
        path[0] = start;
        tried[0] = 0;
        /* The last column is open, so reaching the one before it is enough. */
        while (x >= 0 && x < width - 2) {
            if (tried[x] == 3) {
                x--;
                continue;
            }
            int y = path[x] + 1 - tried[x]++;
            if (map[y][x + 1] != '.') continue;
            map[y][++x] = 'o';
            path[x] = y;
            tried[x] = 0;
        }
        total += x > 0;
    }
    printf("%d", total);
    return 0;
}
