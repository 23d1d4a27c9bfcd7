rows, cols = map(int, input().split())
grid = [list(input()) for _ in range(rows)]


def lay(row, col):
    if col == cols - 1:
        return True
    for near in (row - 1, row, row + 1):
        if 0 <= near < rows and grid[near][col + 1] == ".":
            grid[near][col + 1] = "x"
            if lay(near, col + 1):
                return True
    return False


count = 0
for start in range(rows):
    count += lay(start, 0)
print(count)
