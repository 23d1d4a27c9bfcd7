// The usual contest solution: flood each region, then put each wall's neighbours in a set.
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::string> field(rows);
    for (std::string &line : field) std::cin >> line;

    const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    auto is_open = [&](int r, int c) {
        return 0 <= r && r < rows && 0 <= c && c < cols && field[r][c] == '0';
    };
    std::vector<std::vector<int>> region(rows, std::vector<int>(cols));
    std::vector<int> sizes{0};
    std::queue<std::pair<int, int>> waiting;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (!is_open(row, col) || region[row][col]) continue;
            int label = region[row][col] = sizes.size();
            sizes.push_back(0);
            for (waiting.push({row, col}); !waiting.empty(); waiting.pop()) {
                sizes[label]++;
                for (auto [down, right] : steps) {
                    int r = waiting.front().first + down, c = waiting.front().second + right;
                    if (is_open(r, c) && !region[r][c]) {
                        region[r][c] = label;
                        waiting.push({r, c});
                    }
                }
            }
        }
    }

    for (int row = 0; row < rows; row++) {
        std::string digits(cols, '0');
        for (int col = 0; col < cols; col++) {
            if (is_open(row, col)) continue;
            std::set<int> around;
            for (auto [down, right] : steps)
                if (is_open(row + down, col + right)) around.insert(region[row + down][col + right]);
            int size = 1;
            for (int label : around) size += sizes[label];
            digits[col] += size % 10;
        }
        std::cout << digits << '\n';
    }
}
