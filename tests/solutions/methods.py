class Pattern:
    def __init__(self, rows):
        self.rows = rows

    def turn(self):
        return Pattern(["".join(column) for column in zip(*self.rows[::-1], strict=True)])

    def __eq__(self, other):
        return self.rows == other.rows


n = int(input())
a = Pattern([input().strip() for _ in range(n)])
b = Pattern([input().strip() for _ in range(n)])
m = Pattern([row[::-1] for row in a.rows])
if b == a.turn():
    print(1)
elif b == a.turn().turn():
    print(2)
elif b == a.turn().turn().turn():
    print(3)
elif b == m:
    print(4)
elif b in (m.turn(), m.turn().turn(), m.turn().turn().turn()):
    print(5)
else:
    print(6 if b == a else 7)
