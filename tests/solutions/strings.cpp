#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
typedef vector<string> Grid;

Grid turn(const Grid &g) {
    Grid t = g;
    for (size_t r = 0; r < g.size(); r++)
        for (size_t c = 0; c < g.size(); c++)
            t[c][g.size() - 1 - r] = g[r][c];
    return t;
}

Grid flip(Grid g) {
    for (auto &row : g) reverse(row.begin(), row.end());
    return g;
}

int main() {
    int n;
    cin >> n;
    Grid a(n), b(n);
    for (auto &row : a) cin >> row;
    for (auto &row : b) cin >> row;
    Grid m = flip(a);
    if (turn(a) == b) cout << 1;
    else if (turn(turn(a)) == b) cout << 2;
    else if (turn(turn(turn(a))) == b) cout << 3;
    else if (m == b) cout << 4;
    else if (turn(m) == b || turn(turn(m)) == b || turn(turn(turn(m))) == b) cout << 5;
    else if (a == b) cout << 6;
    else cout << 7;
}
