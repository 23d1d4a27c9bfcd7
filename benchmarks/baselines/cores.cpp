// The usual contest solution: backtracking, given up when too few cores are left to catch up.
#include <iostream>
#include <vector>

static int side, taken[12][12], best_count, best_length;
static std::vector<std::pair<int, int>> cores;

static bool inside(int row, int col) { return 0 <= row && row < side && 0 <= col && col < side; }

static void wire_from(size_t next, int count, int length) {
    if (count + int(cores.size() - next) < best_count) return;
    if (next == cores.size()) {
        if (count > best_count || length < best_length) best_count = count, best_length = length;
        return;
    }
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    auto [row, col] = cores[next];
    for (auto [down, right] : steps) {
        int cells = 0, r = row + down, c = col + right;
        for (; inside(r, c) && !taken[r][c]; r += down, c += right) cells++;
        if (inside(r, c)) continue;
        for (int k = 1; k <= cells; k++) taken[row + k * down][col + k * right] = 1;
        wire_from(next + 1, count + 1, length + cells);
        for (int k = 1; k <= cells; k++) taken[row + k * down][col + k * right] = 0;
    }
    wire_from(next + 1, count, length);
}

int main() {
    std::ios::sync_with_stdio(false);
    int boards;
    std::cin >> boards;
    for (int board = 1; board <= boards; board++) {
        std::cin >> side;
        cores.clear();
        for (int row = 0; row < side; row++) {
            for (int col = 0; col < side; col++) {
                std::cin >> taken[row][col];
                if (taken[row][col] && inside(row - 1, col - 1) && inside(row + 1, col + 1))
                    cores.push_back({row, col});
            }
        }
        best_count = best_length = 0;
        wire_from(0, 0, 0);
        std::cout << '#' << board << ' ' << best_length << '\n';
    }
}
