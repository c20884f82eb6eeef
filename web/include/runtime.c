/* Linked into every solution: the handlers of Clang's checks, which report as the terminal's
   do, and what WASI's C library lacks. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct place {
  const char *file;
  unsigned line, column;
};

extern const char *gridsym_source;

static void report(unsigned line, const char *what) {
  static int reported;
  if (!reported++) fprintf(stderr, "\n%s:%u:1: runtime error: %s\n", gridsym_source, line, what);
}

/* The program goes on, as it would on a judge. */
void __ubsan_handle_out_of_bounds(struct place *at, void *index) {
  report(at->line, "index out of bounds");
}

void __ubsan_handle_missing_return(struct place *at) {
  report(at->line, "execution reached the end of a value-returning function");
  __builtin_trap();
}

/* Anything no larger than a pointer may be one, and then its room is unknown. */
void gridsym_check_row(int line, const char *row, size_t room) {
  if (room > sizeof row && strnlen(row, room) == room) report(line, "a string is out of bounds");
}

int gridsym_scanf(int line, size_t room, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int read = vscanf(format, arguments);
  va_end(arguments);
  const char *first = strchr(format, '%');
  if (read > 0 && first[1] == 's') {
    va_start(arguments, format);
    gridsym_check_row(line, va_arg(arguments, char *), room);
    va_end(arguments);
  }
  return read;
}

/* system("pause") is common, and fails harmlessly on a judge too. */
__attribute__((weak)) int system(const char *command) { return -1; }
