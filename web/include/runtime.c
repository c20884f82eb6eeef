/* Linked into every solution: the handlers of Clang's checks, which report as the terminal's
   do, what WASI's C library lacks, and word to residence.ts of the memory that is used. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct place {
  const char *file;
  unsigned line, column;
};

static void report(const char *file, unsigned line, const char *what) {
  static int reported;
  if (!reported++) fprintf(stderr, "\n%s:%u:1: runtime error: %s\n", file, line, what);
}

/* The program goes on, as it would on a judge. */
void __ubsan_handle_out_of_bounds(struct place *at, void *index) {
  report(at->file, at->line, "index out of bounds");
}

void __ubsan_handle_missing_return(struct place *at) {
  report(at->file, at->line, "execution reached the end of a value-returning function");
  __builtin_trap();
}

/* Anything no larger than a pointer may be one, and then its room is unknown. */
void gridsym_check_row(const char *file, int line, const char *row, size_t room) {
  if (room > sizeof row && strnlen(row, room) == room)
    report(file, line, "a string is out of bounds");
}

int gridsym_scanf(const char *file, int line, size_t room, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int read = vscanf(format, arguments);
  va_end(arguments);
  const char *first = strchr(format, '%');
  if (read > 0 && first[1] == 's') {
    va_start(arguments, format);
    gridsym_check_row(file, line, va_arg(arguments, char *), room);
    va_end(arguments);
  }
  return read;
}

/* system("pause") is common, and fails harmlessly on a judge too. */
__attribute__((weak)) int system(const char *command) { return -1; }

/* Luogu's C99 still has this. */
__attribute__((weak)) char *gets(char *row) {
  char *end = row;
  int next;
  while ((next = getchar()) != EOF && next != '\n') *end++ = next;
  if (next == EOF && end == row) return NULL;
  *end = 0;
  return row;
}

#define FROM_THE_PAGE(name) __attribute__((import_module("gridsym"), import_name(name)))
FROM_THE_PAGE("cleared") void tell_cleared(void *start, size_t length);
FROM_THE_PAGE("grown") void tell_grown(void);
void *__real_memset(void *start, int byte, size_t length);
void *__real_sbrk(intptr_t more);

void *__wrap_memset(void *start, int byte, size_t length) {
  if (length >= 1 << 12) tell_cleared(start, length);
  return __real_memset(start, byte, length);
}

void *__wrap_sbrk(intptr_t more) {
  void *start = __real_sbrk(more);
  tell_grown();
  return start;
}
