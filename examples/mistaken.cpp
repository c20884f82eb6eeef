// It passes the sample, and is wrong. Can you see why?
#include <iostream>
using namespace std;

int n;
char a[12][12], b[12][12];

int main() {
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    for (int i = 0; i < n; i++) cin >> b[i];

    bool fits[7] = {true, true, true, true, true, true, true};
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (a[i][j] != b[j][n - 1 - i]) fits[0] = false;
            if (a[i][j] != b[n - 1 - i][n - 1 - j]) fits[1] = false;
            if (a[i][j] != b[n - 1 - j][i]) fits[2] = false;
            if (a[i][j] != b[i][n - 1 - j]) fits[3] = false;
            if (a[i][j] != b[n - 1 - j][n - 1 - i]) fits[4] = false;
            if (a[i][j] != b[n - 1 - i][j]) fits[5] = false;
            if (a[i][j] != b[i][j]) fits[6] = false;
        }

    if (fits[0]) cout << 1;
    else if (fits[1]) cout << 2;
    else if (fits[2]) cout << 3;
    else if (fits[3]) cout << 4;
    else if (fits[4] || fits[5]) cout << 5;
    else if (fits[6]) cout << 6;
    else cout << 7;
    return 0;
}
