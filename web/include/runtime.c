/* Linked into every solution: the handlers of Clang's checks, which report as the terminal's
   do, what WASI's C library lacks, and word to residence.ts of the memory that is used. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct place {
  const char *file;
  unsigned line, column;
};

static void report(const char *file, unsigned line, const char *what) {
  static int reported;
  /* It is written in one piece, and not through stderr, which the overflow may have spoilt. */
  char message[200];
  if (reported++) return;
  snprintf(message, sizeof message, "\n%s:%u:1: runtime error: %s\n", file, line, what);
  write(STDERR_FILENO, message, strlen(message));
}

static size_t rows_read, row_length;

/* `>>` knows no file or line. It names the pattern instead, and run-wasm.ts puts in the line that reads it. */
static void report_row(const char *file, int line) {
  const char *pattern = rows_read > 0 && rows_read >= row_length ? "@after" : "@before";
  report(file ? file : pattern, line, "a row is out of bounds");
}

/* The program goes on, as it would on a judge. */
void __ubsan_handle_out_of_bounds(struct place *at, void *index) {
  report(at->file, at->line, "index out of bounds");
}

void __ubsan_handle_missing_return(struct place *at) {
  report(at->file, at->line, "execution reached the end of a value-returning function");
  __builtin_trap();
}

void gridsym_count_row(size_t length) {
  rows_read++;
  row_length = length;
}

void gridsym_check_row(const char *file, int line, const char *row, size_t room) {
  size_t length = strnlen(row, room);
  if (length == room) report_row(file, line);
  gridsym_count_row(length);
}

void gridsym_check_string(int has_room) {
  if (!has_room) report_row(NULL, 0);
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

/* WASI's library lets a program without main be linked, and then traps. This stands in where the solution
   has none, and makes the linker say so. */
int absent_main(void) __asm__("main is absent");
__attribute__((weak)) int __main_argc_argv(int count, char **words) { return absent_main(); }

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
