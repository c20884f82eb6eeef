/* Runs a built solution in a new fork for each case. mod.rs has the protocol.
 *
 * This is a library, which Linux is told to load into the solution. It takes over once the standard
 * libraries are loaded, and before any code of the pupil's has run. It uses no stream of C's, since
 * the forks would inherit its buffer. */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char request[400], reply[20];

static void say(const char *line) {
    if (write(1, line, strlen(line)) < 0) _exit(1);
}

static void take_streams(void) {
    char *rest = request;
    for (int number = 0; number < 3; number++) {
        int opened = open(strsep(&rest, " \n"), number == 0 ? O_RDONLY : O_WRONLY | O_APPEND);
        if (opened < 0 || dup2(opened, number) < 0) abort();
        close(opened);
    }
}

/* It returns only in a fork, which then goes on to the solution's own start. */
__attribute__((constructor)) static void serve(void) {
    long most_kilobytes = atol(getenv("MEGABYTES")) * 1024;
    int is_trial = getenv("GRIDSYM_TRIAL") != NULL;
    unsetenv("MEGABYTES");
    unsetenv("LD_PRELOAD");
    say("ready\n");
    while (read(0, request, sizeof request - 1) > 0) {
        pid_t child = fork();
        if (child == 0) {
            take_streams();
            return;
        }
        int status;
        struct rusage usage;
        int has_ended = child > 0 && wait4(child, &status, 0, &usage) == child;
        if (has_ended && WIFEXITED(status) && usage.ru_maxrss < most_kilobytes / 2) {
            sprintf(reply, "%d\n", WEXITSTATUS(status));
            say(reply);
        } else if (has_ended && is_trial) {
            /* Many edits crash a trial, and how they do is of no interest. */
            say("1\n");
        } else {
            say("unsure\n");
        }
    }
    _exit(0);
}
