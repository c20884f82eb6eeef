#include <stdio.h>

int n;
char a[11][11], b[11][11];

char quarter(int y, int x) { return a[n - 1 - x][y]; }
char half(int y, int x) { return a[n - 1 - y][n - 1 - x]; }
char back(int y, int x) { return a[x][n - 1 - y]; }
char mirror(int y, int x) { return a[y][n - 1 - x]; }
char rising(int y, int x) { return a[n - 1 - x][n - 1 - y]; }
char upturned(int y, int x) { return a[n - 1 - y][x]; }
char falling(int y, int x) { return a[x][y]; }
char kept(int y, int x) { return a[y][x]; }

char (*cells[])(int, int) = {0, quarter, half, back, mirror, rising, upturned, falling, kept};

int fits(int move) {
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            if (cells[move](y, x) != b[y][x]) return 0;
    return 1;
}

int main(void) {
    int move;
    scanf("%d", &n);
    for (int y = 0; y < n; y++) scanf("%s", a[y]);
    for (int y = 0; y < n; y++) scanf("%s", b[y]);
    for (move = 1; move < 9; move++)
        if (fits(move)) break;
    int answer = move < 5 ? move : move < 8 ? 5 : move - 2;
    printf("%d\n", answer);
    return 0;
}
