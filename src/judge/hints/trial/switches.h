/* This starts a trial in C or C++: a solution with many edits in it, each behind a switch.
 * It includes no header, since the pupil's own names might collide with a header's. */

#ifdef __cplusplus
extern "C" {
#endif
#define GRIDSYM_QUOTED(text) #text
#define GRIDSYM_SYMBOL(prefix, name) __asm__(GRIDSYM_QUOTED(prefix) name)
#ifdef _WIN32
int gridsym_read(int, void *, unsigned) GRIDSYM_SYMBOL(__USER_LABEL_PREFIX__, "_read");
int gridsym_write(int, void *, unsigned) GRIDSYM_SYMBOL(__USER_LABEL_PREFIX__, "_write");
#else
/* Pupils often have a function named `read`, but never `readv`. */
struct gridsym_bytes {
    void *start;
    __SIZE_TYPE__ len;
};
long gridsym_readv(int, struct gridsym_bytes *, int) GRIDSYM_SYMBOL(__USER_LABEL_PREFIX__, "readv");
long gridsym_writev(int, struct gridsym_bytes *, int) GRIDSYM_SYMBOL(__USER_LABEL_PREFIX__, "writev");
static void gridsym_read(int file, void *start, unsigned len) {
    struct gridsym_bytes bytes = {start, len};
    gridsym_readv(file, &bytes, 1);
}
static void gridsym_write(int file, void *start, unsigned len) {
    struct gridsym_bytes bytes = {start, len};
    gridsym_writev(file, &bytes, 1);
}
#endif
#ifdef __cplusplus
}
#endif

/* Switch 0 is never asked for, and switch 1 turns the trace on. */
static char gridsym_on[100000], gridsym_has_run[100000];
static int gridsym_line, gridsym_turns;

/* Standard input starts with the numbers of six switches, in five digits each. */
__attribute__((constructor)) static void gridsym_start(void) {
    char digits[30];
    int at, number = 0;
    gridsym_read(0, digits, sizeof digits);
    for (at = 0; at < 30; at++) {
        number = number * 10 + digits[at] - '0';
        if (at % 5 == 4) gridsym_on[number] = 1, number = 0;
    }
}

static void gridsym_say(char mark, int number) {
    char text[7] = {1, mark};
    int at;
    for (at = 6; at > 1; at--, number /= 10) text[at] = '0' + number % 10;
    gridsym_write(2, text, sizeof text);
}

static void gridsym_tell(int flag) { gridsym_say('F', flag != 0); }

static void gridsym_at(int line) {
    gridsym_line = line;
    if (gridsym_on[1] && !gridsym_has_run[line]) gridsym_say('L', line);
    gridsym_has_run[line] = 1;
}

/* Every turn of every loop calls this, so that an edit which makes one endless costs little. */
static int gridsym_turn(void) {
    if (++gridsym_turns > 200000) {
        gridsym_say('S', gridsym_line);
        __builtin_trap();
    }
    return 1;
}
