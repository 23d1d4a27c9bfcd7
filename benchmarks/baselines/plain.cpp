// The plain kernels, a byte per cell: what the bit-level methods must not fall far behind.
#include <cstdint>
#include <vector>

extern "C" long count_routes(const uint8_t *blocked, long rows, long cols) {
    std::vector<uint8_t> closed(blocked, blocked + rows * cols);
    std::vector<int> path(cols);
    long routes = 0;
    for (long start = 0; start < rows; start++) {
        if (closed[start * cols]) continue;
        path[0] = start;
        long col = 0;
        while (0 <= col && col < cols - 1) {
            long row = path[col] ? path[col] - 1 : 0;
            long last = path[col] + 1 < rows ? path[col] + 1 : rows - 1;
            while (row <= last && closed[row * cols + col + 1]) row++;
            if (row > last) {
                col--;
            } else {
                path[++col] = row;
                closed[row * cols + col] = 1;
            }
        }
        routes += col >= 0;
    }
    return routes;
}

// Two passes with union-find. `labels` is scratch of the map's size.
extern "C" void wall_sizes(const uint8_t *blocked, long rows, long cols, int *labels, int *sizes) {
    std::vector<int> parent{0}, area{0};
    auto root = [&](int label) {
        while (parent[label] != label) label = parent[label] = parent[parent[label]];
        return label;
    };
    for (long row = 0, cell = 0; row < rows; row++) {
        for (long col = 0; col < cols; col++, cell++) {
            int label = 0;
            if (!blocked[cell]) {
                int up = row ? labels[cell - cols] : 0, left = col ? labels[cell - 1] : 0;
                label = up ? up : left;
                if (!label) {
                    parent.push_back(label = parent.size());
                    area.push_back(0);
                } else if (left && left != label) {
                    parent[root(left)] = root(label);
                }
                area[label]++;
            }
            labels[cell] = label;
        }
    }
    for (std::size_t label = 1; label < parent.size(); label++) {
        parent[label] = root(label);
        if (parent[label] != int(label)) area[parent[label]] += area[label];
    }
    for (long row = 0, cell = 0; row < rows; row++) {
        for (long col = 0; col < cols; col++, cell++) {
            sizes[cell] = 0;
            if (!blocked[cell]) continue;
            int a = row ? parent[labels[cell - cols]] : 0;
            int b = col ? parent[labels[cell - 1]] : 0;
            int c = col + 1 < cols ? parent[labels[cell + 1]] : 0;
            int d = row + 1 < rows ? parent[labels[cell + cols]] : 0;
            sizes[cell] = 1 + area[a] + area[b] * (b != a) + area[c] * (c != a && c != b) +
                          area[d] * (d != a && d != b && d != c);
        }
    }
}
