/* This starts every changed program in C or C++. It reads which switches are on, and can write records.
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

static char gridsym_on[100000];
static int gridsym_n, gridsym_turns;

static int gridsym_number(void) {
    char digits[5] = {0};
    int at, number = 0;
    gridsym_read(0, digits, sizeof digits);
    for (at = 0; at < 5; at++) number = number * 10 + (digits[at] & 15);
    return number;
}

/* Standard input starts with N, how many switches are on, and those. A global of the pupil's may read the
 * case as it is made, so this comes before any. */
__attribute__((constructor(101))) static void gridsym_start(void) {
    int count;
    gridsym_n = gridsym_number();
    for (count = gridsym_number(); count > 0; count--) gridsym_on[gridsym_number()] = 1;
}

/* Every turn of a trial's loops calls this, so that an edit which makes one endless costs little.
 * The last switch is for a program that takes many turns as it is. */
static int gridsym_turn(void) {
    if (++gridsym_turns > (gridsym_on[99999] ? 50000000 : 100000)) __builtin_trap();
    return 1;
}
