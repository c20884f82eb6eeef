// USACO Transformations (洛谷 P1205 方块转换), written for Luogu.
#include <iostream>
using namespace std;

int n;

// Unlike a plain array, a struct can be copied and returned.
struct Pattern {
    char cell[12][12];
};

Pattern read_pattern() {
    Pattern a;
    for (int i = 0; i < n; i++) cin >> a.cell[i];
    return a;
}

// A quarter turn clockwise: the top row becomes the right column.
Pattern turn(Pattern a) {
    Pattern b = a;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) b.cell[j][n - 1 - i] = a.cell[i][j];
    return b;
}

// Left and right change places.
Pattern mirror(Pattern a) {
    Pattern b = a;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) b.cell[i][n - 1 - j] = a.cell[i][j];
    return b;
}

bool same(Pattern a, Pattern b) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (a.cell[i][j] != b.cell[i][j]) return false;
    return true;
}

// The smallest number must win, so the tests go in the order of their numbers.
int solve(Pattern a, Pattern b) {
    if (same(turn(a), b)) return 1;
    if (same(turn(turn(a)), b)) return 2;
    if (same(turn(turn(turn(a))), b)) return 3;
    Pattern m = mirror(a);
    if (same(m, b)) return 4;
    for (int turns = 1; turns <= 3; turns++) {
        m = turn(m);
        if (same(m, b)) return 5;
    }
    if (same(a, b)) return 6;
    return 7;
}

int main() {
    cin >> n;
    Pattern before = read_pattern();
    Pattern after = read_pattern();
    cout << solve(before, after) << endl;
    return 0;
}
