#include <stdio.h>

int n;
char a[15][15], b[15][15], m[15][15];

int quarter(char p[15][15]) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (p[r][c] != b[c][n-1-r]) return 0;
    return 1;
}

/* The top half is compared first, and then the rest. */
int half(char p[15][15]) {
    for (int i = 0; i < n / 2; i++)
        for (int j = 0; j < n; j++)
            if (p[i][j] != b[n-1-i][n-1-j]) return 0;
    for (int y = n / 2; y < n; y++)
        for (int x = 0; x < n; x++)
            if (p[y][x] != b[n-1-y][n-1-x]) return 0;
    return 1;
}

int three_quarters(char p[15][15]) {
    int steps = 0;
    for (int u = 0; u < n; u++) {
        for (int v = 0; v < n; v++) {
            if (p[u][v] != b[n-1-steps][u]) return 0;
            steps++;
        }
        steps = 0;
    }
    return 1;
}

int same(char p[15][15]) {
    int is_same = 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (p[i][j] != b[i][j]) {
                is_same = 0;
                break;
            }
        }
    return is_same;
}

int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    for (int i = 0; i < n; i++) scanf("%s", b[i]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) m[i][j] = a[i][j];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n / 2; j++) {
            char kept = m[i][j];
            m[i][j] = m[i][n-1-j];
            m[i][n-1-j] = kept;
        }
    if (quarter(a)) puts("1");
    else if (half(a)) puts("2");
    else if (three_quarters(a)) puts("3");
    else if (same(m)) puts("4");
    else if (quarter(m) || half(m) || three_quarters(m)) puts("5");
    else if (same(a)) puts("6");
    else puts("7");
    return 0;
}
