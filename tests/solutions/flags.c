/*
ID: pupil
TASK: transform
LANG: C
*/
#include <stdio.h>

char before[11][11], after[11][11];

int main(void) {
    FILE *in = fopen("transform.in", "r");
    FILE *out = fopen("transform.out", "w");
    int size, x, y, fits, answer = 7;
    fscanf(in, "%d", &size);
    for (x = 0; x < size; x++) fscanf(in, "%s", before[x]);
    for (x = 0; x < size; x++) fscanf(in, "%s", after[x]);

    for (int move = 0; move < 7; move++) {
        fits = 1;
        for (x = 0; x < size; x++) {
            for (y = 0; y < size; y++) {
                int last = size - 1;
                char cell = before[x][y];
                if (move == 0 && cell != after[y][last - x]) fits = 0;
                if (move == 1 && cell != after[last - x][last - y]) fits = 0;
                if (move == 2 && cell != after[last - y][x]) fits = 0;
                if (move == 3 && cell != after[x][last - y]) fits = 0;
                if (move == 4 && cell != after[last - y][last - x]) fits = 0;
                if (move == 5 && cell != after[last - x][y]) fits = 0;
                if (move == 6 && cell != after[y][x]) fits = 0;
            }
        }
        if (fits) {
            answer = move < 4 ? move + 1 : 5;
            break;
        }
    }
    int equal = 1;
    for (x = 0; x < size; x++)
        for (y = 0; y < size; y++)
            if (before[x][y] != after[x][y]) equal = 0;
    if (equal && answer == 7) answer = 6;
    fprintf(out, "%d\n", answer);
    return 0;
}
