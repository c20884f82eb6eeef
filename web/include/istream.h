// Stands in for <istream>, to check `cin >> row` as stdio.h does scanf. From C++20 it is bounded.
#pragma once
#include_next <istream>
#include <stdio.h>

#if __cplusplus < 202002L
namespace std {
// An operator cannot be told its line, so the compiler is made to name it in a warning.
__attribute__((deprecated("gridsym reads a row here"))) inline istream &operator>>(istream &in, char (&row)[10]) {
  in >> static_cast<char *>(row);
  gridsym_check_row("solution.cpp", 0, row, sizeof row);
  return in;
}
}
#endif
