#include <stdio.h>

int n;
char a[10][11], b[10][11];

int fits(int mirrored, int turns) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            int row = i, column = mirrored ? n - 1 - j : j;
            for (int turn = 0; turn < turns; turn++) {
                int old_row = row;
                row = column;
                column = n - 1 - old_row;
            }
            if (a[i][j] != b[row][column]) return 0;
        }
    return 1;
}

int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    for (int i = 0; i < n; i++) scanf("%s", b[i]);
    int test = 1;
    while (test < 9 && !fits(test / 4 % 2, test % 4)) test++;
    printf("%d\n", test < 5 ? test : test < 8 ? 5 : test - 2);
    return 0;
}
