import sys

sys.stdin = open("sample_input.txt")  # noqa: SIM115


def way_out(row, col, down, right):
    cells = []
    while 0 < row < side - 1 and 0 < col < side - 1:
        row, col = row + down, col + right
        if board[row][col]:
            return None
        cells.append((row, col))
    return cells


def paint(cells, value):
    for row, col in cells:
        board[row][col] = value


def search(index, wired, length):
    global most, least
    if index == len(cores):
        if wired > most:
            most, least = wired, length
        elif wired == most:
            least = min(least, length)
        return
    for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if cells := way_out(*cores[index], *step):
            paint(cells, 2)
            search(index + 1, wired + 1, length + len(cells))
            paint(cells, 0)
    search(index + 1, wired, length)


most = 0
for case in range(1, int(input()) + 1):
    side = int(input())
    board = [list(map(int, input().split())) for _ in range(side)]
    inner = range(1, side - 1)
    cores = [(row, col) for row in inner for col in inner if board[row][col]]
    most, least = 0, 999
    search(0, 0, 0)
    print(f"#{case} {least}")
