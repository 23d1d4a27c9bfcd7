#include <stdio.h>

char cell[1002 * 1002];
int stamp[1002 * 1002], todo[1000 * 1000];

int reach(int wall) {
    int steps[] = {1, -1, 1002, -1002}, done = 0, found = 0;
    todo[found++] = wall;
    while (done < found) {
        int here = todo[done++];
        for (int i = 0; i < 4; i++) {
            int next = here + steps[i];
            if (cell[next] == '0' && stamp[next] != wall) stamp[todo[found++] = next] = wall;
        }
    }
    return found;
}

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%s", cell + i * 1002 + 1);
    for (int i = 1; i <= n; i++, putchar('\n'))
        for (int at = i * 1002 + 1; cell[at]; at++) putchar('0' + (cell[at] == '1' ? reach(at) % 10 : 0));
}
