// The usual contest solution: from each row in turn, search top first and never unmark.
#include <iostream>
#include <string>
#include <vector>

static std::vector<std::string> field;
static int rows, cols;

static bool reaches_the_end(int row, int col) {
    if (row < 0 || row >= rows || field[row][col] != '.') return false;
    field[row][col] = 'x';
    return col == cols - 1 || reaches_the_end(row - 1, col + 1) || reaches_the_end(row, col + 1) ||
           reaches_the_end(row + 1, col + 1);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> rows >> cols;
    field.resize(rows);
    for (std::string &line : field) std::cin >> line;
    int routes = 0;
    for (int row = 0; row < rows; row++) routes += reaches_the_end(row, 0);
    std::cout << routes << '\n';
}
