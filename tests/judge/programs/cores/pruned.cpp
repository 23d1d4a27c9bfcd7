#include <cstdio>

const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
int n, cell[12][12];
int count, core_r[12], core_c[12];
int best_wired, best_length;

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < n; }

bool is_free(int i, int d) {
    for (int r = core_r[i] + DR[d], c = core_c[i] + DC[d]; inside(r, c); r += DR[d], c += DC[d])
        if (cell[r][c] != 0) return false;
    return true;
}

int draw(int i, int d, int value) {
    int length = 0;
    for (int r = core_r[i] + DR[d], c = core_c[i] + DC[d]; inside(r, c); r += DR[d], c += DC[d]) {
        cell[r][c] = value;
        length++;
    }
    return length;
}

void solve(int i, int wired, int length) {
    if (wired + count - i < best_wired) return;
    if (i == count) {
        if (wired > best_wired || length < best_length) {
            best_wired = wired;
            best_length = length;
        }
        return;
    }
    for (int d = 0; d < 4; d++) {
        if (!is_free(i, d)) continue;
        solve(i + 1, wired + 1, length + draw(i, d, 2));
        draw(i, d, 0);
    }
    solve(i + 1, wired, length);
}

int main() {
    int cases;
    scanf("%d", &cases);
    for (int t = 1; t <= cases; t++) {
        scanf("%d", &n);
        count = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                scanf("%d", &cell[r][c]);
                if (cell[r][c] == 0 || r == 0 || c == 0 || r == n - 1 || c == n - 1) continue;
                core_r[count] = r;
                core_c[count++] = c;
            }
        best_wired = 0;
        best_length = 144;
        solve(0, 0, 0);
        printf("#%d %d\n", t, best_length);
    }
}
