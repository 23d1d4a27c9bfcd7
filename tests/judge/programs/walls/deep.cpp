#include <iostream>
#include <set>
#include <string>
using namespace std;

const int dy[4] = {0, 1, 0, -1}, dx[4] = {1, 0, -1, 0};
int height, width, regions;
string board[1000];
int id[1000][1000];
int area[500001];

bool is_open(int y, int x) {
    return y >= 0 && y < height && x >= 0 && x < width && board[y][x] == '0';
}

int fill_from(int y, int x) {
    id[y][x] = regions;
    int cells = 1;
    for (int d = 0; d < 4; d++)
        if (is_open(y + dy[d], x + dx[d]) && id[y + dy[d]][x + dx[d]] == 0)
            cells += fill_from(y + dy[d], x + dx[d]);
    return cells;
}

int broken(int y, int x) {
    set<int> near;
    for (int d = 0; d < 4; d++)
        if (is_open(y + dy[d], x + dx[d])) near.insert(id[y + dy[d]][x + dx[d]]);
    int total = 1;
    for (int region : near) total += area[region];
    return total % 10;
}

int main() {
    cin >> height >> width;
    for (int y = 0; y < height; y++) cin >> board[y];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (is_open(y, x) && id[y][x] == 0) {
                regions++;
                area[regions] = fill_from(y, x);
            }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) cout << (is_open(y, x) ? 0 : broken(y, x));
        cout << '\n';
    }
}
