/* Runs one solution on very many cases in one process. mutants.py builds it, with the solution's `main`
 * and `fopen` renamed, and its globals in a section of their own.
 *
 * Standard input has the cases, each as its answer, its text and a NUL. The first that fails is printed. */

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char __start_globals[], __stop_globals[];
int solution(void);

FILE *open_stream(const char *name, const char *mode) { return *mode == 'r' ? stdin : stdout; }

int main(void) {
    FILE *cases = stdin, *report = stdout;
    char *line = NULL, printed[100];
    size_t room = 0;
    while (getdelim(&line, &room, 0, cases) > 0) {
        memset(__start_globals, 0, __stop_globals - __start_globals);
        memset(printed, 0, sizeof printed);
        stdin = fmemopen(line + 1, strlen(line + 1), "r");
        stdout = fmemopen(printed, sizeof printed - 1, "w");
        ualarm(200000, 0);
        int status = solution();
        fclose(stdin);
        fclose(stdout);
        if (status != 0 || printed[0] != line[0] || printed[1 + strspn(printed + 1, " \n")]) {
            fputs(line + 1, report);
            return 1;
        }
    }
    return 0;
}
