def turn(rows):
    return ["".join(column) for column in zip(*reversed(rows), strict=True)]


n = int(input())
before = [input().strip() for _ in range(n)]
after = [input().strip() for _ in range(n)]

candidates = []
for pattern in before, [row[::-1] for row in before]:
    for _ in range(4):
        candidates.append(pattern)
        pattern = turn(pattern)
numbers = zip([6, 1, 2, 3, 4, 5, 5, 5], candidates, strict=True)
print(min((number for number, pattern in numbers if pattern == after), default=7))
