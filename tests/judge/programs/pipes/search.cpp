#include <bits/stdc++.h>
using namespace std;

int rows, cols;
char grid[10000][501];
bool seen[10000][500];

bool lay(int row, int col) {
    seen[row][col] = true;
    if (col == cols - 1) return true;
    for (int step = -1; step <= 1; step++) {
        int near = row + step;
        if (near < 0 || near >= rows) continue;
        if (grid[near][col + 1] == 'x' || seen[near][col + 1]) continue;
        if (lay(near, col + 1)) return true;
    }
    return false;
}

int main() {
    freopen("C:\\Users\\me\\input (1).txt", "r", stdin);
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) scanf("%s", grid[row]);
    int count = 0;
    for (int row = 0; row < rows; row++) count += lay(row, 0);
    printf("%d\n", count);
}
