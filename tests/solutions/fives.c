#include <stdio.h>

int n;
char a[12][12], b[12][12];

int main(void) {
    int fits1 = 1, fits2 = 1, fits3 = 1, fits4 = 1, fits5 = 1, fits6 = 1, fits7 = 1, fits8 = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    for (int i = 0; i < n; i++) scanf("%s", b[i]);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (b[i][j] != a[n-1-j][i]) fits1 = 0;
            if (b[i][j] != a[n-1-i][n-1-j]) fits2 = 0;
            if (b[i][j] != a[j][n-1-i]) fits3 = 0;
            if (b[i][j] != a[i][n-1-j]) fits4 = 0;
            if (b[i][j] != a[n-1-j][n-1-i]) fits5 = 0;
            if (b[i][j] != a[n-1-i][j]) fits6 = 0;
            if (b[i][j] != a[j][i]) fits7 = 0;
            if (b[i][j] != a[i][j]) fits8 = 0;
        }
    }
    if (fits1) puts("1");
    else if (fits2) puts("2");
    else if (fits3) puts("3");
    else if (fits4) puts("4");
    else if (fits5 || fits6 || fits7) puts("5");
    else if (fits8) puts("6");
    else puts("7");
    return 0;
}
