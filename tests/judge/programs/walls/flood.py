from collections import deque

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
label = [[0] * cols for _ in range(rows)]
sizes = [0]


def around(row, col):
    for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
        if 0 <= r < rows and 0 <= c < cols:
            yield r, c


def flood(row, col):
    label[row][col] = len(sizes)
    queue, size = deque([(row, col)]), 0
    while queue:
        size += 1
        for r, c in around(*queue.popleft()):
            if grid[r][c] == "0" and not label[r][c]:
                label[r][c] = len(sizes)
                queue.append((r, c))
    return size


def digit(row, col):
    if grid[row][col] == "0":
        return 0
    regions = {label[r][c] for r, c in around(row, col)}
    return (1 + sum(sizes[region] for region in regions)) % 10


for row in range(rows):
    for col in range(cols):
        if grid[row][col] == "0" and not label[row][col]:
            sizes.append(flood(row, col))
for row in range(rows):
    print("".join(str(digit(row, col)) for col in range(cols)))
