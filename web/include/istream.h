// Stands in for <istream>, to check `cin >> row` as stdio.h does scanf.
#pragma once
#include_next <istream>
#include <stdio.h>

// An operator cannot be told its line, so the compiler is made to name it in a warning. Once it is
// inlined, the room that its argument has is known.
#define GRIDSYM_READER \
  __attribute__((always_inline, deprecated("gridsym reads a row here"))) inline istream &

namespace std {
GRIDSYM_READER operator>>(istream &in, string &row) {
  gridsym_check_string(__builtin_dynamic_object_size(&row, 0) >= sizeof row);
  operator>> <char, char_traits<char>, allocator<char> >(in, row);
  gridsym_count_row(row.size());
  return in;
}

// From C++20 the library reads no more than an array has room for.
#if __cplusplus < 202002L
GRIDSYM_READER operator>>(istream &in, char *row) {
  operator>> <char, char_traits<char> >(in, row);
  gridsym_check_row(0, 0, row, __builtin_dynamic_object_size(row, 0));
  return in;
}

// The type tells its room even in a function that is not inlined. `enable_if` makes this one win.
GRIDSYM_READER operator>>(istream &in, char (&row)[10]) __attribute__((enable_if(true, ""))) {
  operator>> <char, char_traits<char> >(in, row);
  gridsym_check_row(0, 0, row, sizeof row);
  return in;
}
#endif
}
