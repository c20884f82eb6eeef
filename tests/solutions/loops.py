import sys


def turn(grid):
    turned = [[""] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            turned[j][n - 1 - i] = grid[i][j]
    return turned


def mirror(grid):
    copy = [row[:] for row in grid]
    for row in copy:
        row.reverse()
    return copy


def solve(a, b):
    now = a
    for count in range(1, 4):
        now = turn(now)
        if now == b:
            return count
    now = mirror(a)
    if now == b:
        return 4
    for _ in range(3):
        now = turn(now)
        if now == b:
            return 5
    if a == b:
        return 6
    return 7


n = int(sys.stdin.readline())
first = [list(sys.stdin.readline().strip()) for _ in range(n)]
second = [list(sys.stdin.readline().strip()) for _ in range(n)]
print(solve(first, second))
