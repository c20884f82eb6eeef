/* This watches a program in C or C++, and can force what its comparisons give. mod.rs has the records and the
 * switches. Statements, loops and comparisons are known by the numbers of their nodes. */

enum { GRIDSYM_DIFFERS = 9000, GRIDSYM_SURVEY = 10000, GRIDSYM_STEPS, GRIDSYM_FIRST_TEST };

static char gridsym_record[8000];
static int gridsym_len, gridsym_records;

static void gridsym_put(long long number) {
    int shift = 60;
    if (gridsym_len > 7900) return;
    while (shift > 0 && !(number >> shift & 15)) shift -= 4;
    gridsym_record[gridsym_len++] = ' ';
    for (; shift >= 0; shift -= 4) gridsym_record[gridsym_len++] = "0123456789abcdef"[number >> shift & 15];
}

static void gridsym_open(char mark, int node) {
    gridsym_record[0] = 1, gridsym_record[1] = mark, gridsym_len = 2;
    gridsym_put(node);
}

static void gridsym_close(void) {
    gridsym_record[gridsym_len++] = '\n';
    if (gridsym_records++ < 5000) gridsym_write(2, gridsym_record, gridsym_len);
}

/* Where each running function is. `calls` counts those that its statement has made. */
static struct gridsym_frame { int statement, loop, calls; } gridsym_frames[64];
static int gridsym_depth, gridsym_outer[10000], gridsym_count[10000], gridsym_most[10000];
static char gridsym_is_known[100000];
#define GRIDSYM_HERE gridsym_frames[gridsym_depth % 64]

static int gridsym_enter(void) { return GRIDSYM_HERE.calls++, gridsym_depth++; }
static void gridsym_leave(int *depth) { gridsym_depth = *depth; }
/* Many pupils define `int` as `long long`, and this stands in their text. */
#define GRIDSYM_ENTER __attribute__((cleanup(gridsym_leave))) signed gridsym_caller = gridsym_enter();

static void gridsym_at(int statement, int loop) {
    GRIDSYM_HERE.statement = statement, GRIDSYM_HERE.loop = loop, GRIDSYM_HERE.calls = 0;
    gridsym_outer[statement] = loop, gridsym_count[statement] = 0;
}

static void gridsym_again(int loop) {
    int count = ++gridsym_count[loop];
    GRIDSYM_HERE.statement = GRIDSYM_HERE.loop = loop, GRIDSYM_HERE.calls = 0;
    if (count > 2000000) gridsym_open('S', loop), gridsym_records = 0, gridsym_close(), __builtin_trap();
    if (gridsym_on[GRIDSYM_SURVEY] && count > gridsym_most[loop] && count <= 11) {
        gridsym_open('T', loop), gridsym_put(gridsym_most[loop] = count), gridsym_close();
    }
}

/* Whether steps are wanted, and no loop over cells is running. */
static int gridsym_is_a_step(int loop) {
    int depth = gridsym_depth;
    if (!gridsym_on[GRIDSYM_STEPS] || depth >= 64) return 0;
    for (; depth >= 0; loop = --depth < 0 ? 0 : gridsym_frames[depth].loop) {
        for (; loop; loop = gridsym_outer[loop]) {
            if (gridsym_on[loop]) return 0;
        }
    }
    return 1;
}

static int gridsym_step(char mark, int statement) {
    return gridsym_is_a_step(gridsym_outer[statement]) && (gridsym_open(mark, statement), gridsym_close(), 1);
}

/* A test is a comparison, with the calls that led to it and the turn of each loop that is not over cells.
 * This returns whether it is to succeed, as it is by its own switch or by that of one of those calls. */
static int gridsym_test(int comparison) {
    unsigned place = 0;
    int depth, loop, test = 0, succeeds = 0;
    gridsym_open('K', comparison);
    for (depth = 1; depth <= gridsym_depth && depth < 64; depth++) {
        place = place * 8191 + gridsym_frames[depth].statement;
        for (loop = gridsym_frames[depth].loop; loop; loop = gridsym_outer[loop]) {
            place = place * 131 + (gridsym_on[loop] ? 0 : gridsym_count[loop]);
        }
        place = place * 131 + (depth < gridsym_depth ? gridsym_frames[depth].calls : comparison);
        gridsym_put(gridsym_frames[depth].statement), gridsym_put(place);
        test = GRIDSYM_FIRST_TEST + place % 89989, succeeds |= gridsym_on[test];
    }
    if (!gridsym_is_known[test]) gridsym_is_known[test] = 1, gridsym_close();
    return succeeds;
}

/* What a comparison is forced to find: 1 for equal, 0 for different, or else -1. */
static int gridsym_forced, gridsym_equals;

/* Returns whether the operands are wanted. The record for them is then open. */
static int gridsym_compares(int comparison) {
    int is_wanted;
    gridsym_forced = gridsym_on[comparison] ? gridsym_test(comparison) : -1;
    if (gridsym_forced == 1 && gridsym_on[GRIDSYM_DIFFERS + gridsym_equals++ % 1000]) gridsym_forced = 0;
    is_wanted = gridsym_forced == 1 || (gridsym_forced < 0 && gridsym_on[GRIDSYM_SURVEY]);
    if (is_wanted) gridsym_open('C', comparison);
    return is_wanted;
}

static void gridsym_next_operand(void) { gridsym_record[gridsym_len++] = '|'; }

/* This stands for strcmp, strncmp and memcmp. */
static int gridsym_order(int comparison, int ends_at_nul, const void *a, const void *b, unsigned long len) {
    const unsigned char *sides[2] = {(const unsigned char *)a, (const unsigned char *)b};
    unsigned long at, side;
    if (gridsym_compares(comparison)) {
        for (side = 0; side < 2; side++, gridsym_next_operand()) {
            for (at = 0; at < len && at < 1500 && (sides[side][at] || !ends_at_nul); at++) gridsym_put(sides[side][at]);
        }
        gridsym_close();
    }
    if (gridsym_forced >= 0) return !gridsym_forced;
    return ends_at_nul ? __builtin_strncmp((const char *)a, (const char *)b, len) : __builtin_memcmp(a, b, len);
}

#ifdef __cplusplus
/* Many solutions are so old that they build only as C++98. */
#if __cplusplus >= 201103L
#define GRIDSYM_ANY &&
#else
#define GRIDSYM_ANY const &
#endif
#define GRIDSYM_IF_VALID(Result, use) __decltype(void(use), Result())
#define GRIDSYM_SOME(T) (*(const T *)0)

/* A number is written as it is, a string or a vector as its size and its items, and anything else not at all.
 * All rows get one width, or a line end would put the later ones out of step. */
template <class T> static void gridsym_value(const T &, ...) {}
template <class T> static GRIDSYM_IF_VALID(void, GRIDSYM_SOME(T) % 2) gridsym_value(const T &number, long) {
    gridsym_put((long long)number);
}
template <class T> static GRIDSYM_IF_VALID(void, GRIDSYM_SOME(T)[GRIDSYM_SOME(T).size()]) gridsym_value(const T &items, int) {
    gridsym_put(items.size());
    for (unsigned at = 0; at < items.size() && at < 200; at++) gridsym_value(items[at], 0);
    for (unsigned at = items.size(); at % 12; at++) gridsym_put(0);
}

template <class A, class B> static bool gridsym_is_forced(int comparison, const A &a, const B &b) {
    if (gridsym_compares(comparison)) gridsym_value(a, 0), gridsym_next_operand(), gridsym_value(b, 0), gridsym_close();
    return gridsym_forced >= 0;
}
template <class A, class B> static bool gridsym_equal(int comparison, A GRIDSYM_ANY a, B GRIDSYM_ANY b) {
    return gridsym_is_forced(comparison, a, b) ? gridsym_forced : a == b;
}
template <class A, class B> static bool gridsym_unequal(int comparison, A GRIDSYM_ANY a, B GRIDSYM_ANY b) {
    return gridsym_is_forced(comparison, a, b) ? !gridsym_forced : a != b;
}

template <class T> static GRIDSYM_IF_VALID(int, GRIDSYM_SOME(T).size()) gridsym_size(const T &items, int) { return items.size(); }
static int gridsym_size(const volatile void *items, long otherwise) { return items ? otherwise : 0; }
#else
static int gridsym_is_same(int comparison, long long a, long long b) {
    if (gridsym_compares(comparison)) gridsym_put(a), gridsym_next_operand(), gridsym_put(b), gridsym_close();
    return gridsym_forced >= 0 ? gridsym_forced : a == b;
}
#define gridsym_equal(comparison, a, b) gridsym_is_same(comparison, (long long)(a), (long long)(b))
#define gridsym_unequal(comparison, a, b) (!gridsym_equal(comparison, a, b))
#define gridsym_size(items, otherwise) ((items) ? (otherwise) : 0)
#endif

static void gridsym_integer(int node, long long value) { gridsym_open('N', node), gridsym_put(value), gridsym_close(); }

/* Behind a pointer there are N rows, and it is safe to look at one more only if they are arrays. */
#define GRIDSYM_IS_ARRAY(row) (sizeof(row) != sizeof(void *) && gridsym_size(row, -1) < 0)
#define GRIDSYM_ROWS(grid) \
    gridsym_size(grid, (int)((void *)&(grid) == (void *)&(grid)[0] ? sizeof(grid) / sizeof(grid)[0] \
                             : &(grid)[0] ? gridsym_n + GRIDSYM_IS_ARRAY((grid)[0]) : 0))
#define GRIDSYM_GRID(node, grid) \
    gridsym_open('G', node); \
    for (int gridsym_y = 0, gridsym_x = 0; gridsym_y <= gridsym_n; gridsym_y++, gridsym_x = 0) \
        for (; gridsym_x <= gridsym_n; gridsym_x++) \
            gridsym_put(gridsym_y < GRIDSYM_ROWS(grid) && gridsym_x < gridsym_size((grid)[gridsym_y], 99) \
                            ? (long long)(grid)[gridsym_y][gridsym_x] : 0); \
    gridsym_close();
