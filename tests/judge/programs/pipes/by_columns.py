rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
heads = set(range(rows))
for col in range(1, cols):
    moved = set()
    for row in sorted(heads):
        for near in range(max(row - 1, 0), min(row + 2, rows)):
            if grid[near][col] == "." and near not in moved:
                moved.add(near)
                break
    heads = moved
print(len(heads))
