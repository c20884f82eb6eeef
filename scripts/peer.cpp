// Two contest solutions to race against. With -DTUNED it reads in large blocks and checks nothing;
// without, it uses iostream as most solutions do. Both stop each comparison at its first difference.
#ifdef TUNED
#include <unistd.h>

#include <cstring>
#else
#include <iostream>
#include <string>
#endif

// `line` is the distance from one row to the next.
static char solve(const char *a, const char *b, int n, int line) {
  // The answer, then which way the columns and the rows of b run through a.
  static const struct { char answer; bool turned, right_to_left, bottom_up; } tests[] = {
      {'1', 1, 0, 1}, {'2', 0, 1, 1}, {'3', 1, 1, 0}, {'4', 0, 1, 0},
      {'5', 0, 0, 1}, {'5', 1, 0, 0}, {'5', 1, 1, 1}, {'6', 0, 0, 0}};
#pragma GCC unroll 8
  for (const auto &test : tests) {
    const int dx = test.right_to_left ? -1 : 1, dy = test.bottom_up ? -line : line;
    const char *start = a + (n - 1) * (test.right_to_left + test.bottom_up * line);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (b[i * line + j] != start[test.turned ? i * dx + j * dy : i * dy + j * dx]) goto next;
    return test.answer;
  next:;
  }
  return '7';
}

#ifdef TUNED
int main() {
  alignas(4096) static char buffer[4096 + (1 << 18)], answers[1 << 18];
  char *const room = buffer + 4096;
  long kept = 0;
  for (long got; (got = read(0, room, 1 << 18)) > 0;) {
    char *at = room - kept, *const end = room + got, *out = answers;
    while (end - at > 2) {
      const int n = at[1] == '0' ? 10 : at[0] - '0', pattern = n * (n + 1);
      char *const a = at + 2 + (n == 10);
      if (end - a < 2 * pattern) break;
      *out++ = solve(a, a + pattern, n, n + 1);
      *out++ = '\n';
      at = a + 2 * pattern;
    }
    kept = end - at;
    memmove(room - kept, at, kept);
    if (write(1, answers, out - answers) < 0) return 1;
  }
}
#else
int main() {
  for (int n; std::cin >> n;) {
    std::string cells, row;
    for (int i = 0; i < 2 * n && std::cin >> row; i++) cells += row;
    std::cout << solve(cells.data(), cells.data() + n * n, n, n) << '\n';
  }
}
#endif
