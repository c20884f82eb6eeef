"""Prints src/judge/compiler/dialect/headers.txt: which headers of GCC declare which names.

Give it the compiler that Luogu uses by default, which is GCC 9. conda-forge has it:

    micromamba create -p gcc9 -c conda-forge gxx_linux-64=9
    python3 scripts/headers.py gcc9/bin/x86_64-conda-linux-gnu-g++ -std=c++14
"""

import re
import subprocess
import sys
from collections import defaultdict

# The names that solutions use from the library, or take for their own, under each one's own header.
NAMES = {
    "algorithm": "all_of any_of binary_search copy copy_if copy_n count count_if equal fill fill_n "
    "find find_if for_each generate lower_bound max max_element merge min min_element mismatch "
    "next_permutation none_of partition prev_permutation random_shuffle replace reverse "
    "reverse_copy rotate rotate_copy search shuffle sort stable_sort swap_ranges transform unique "
    "upper_bound",
    "bitset": "bitset",
    "cassert": "assert",
    "cctype": "isalpha isdigit isspace tolower toupper",
    "climits": "INT_MAX INT_MIN LLONG_MAX",
    "cmath": "ceil cos exp fabs floor j0 j1 jn log log2 pow round sin sqrt tan y0 y1 yn",
    "cstdint": "int64_t uint8_t uint16_t uint32_t uint64_t",
    "cstdio": "EOF fclose fflush fgets fopen fprintf freopen fscanf getchar printf putchar puts "
    "scanf sprintf sscanf stdin stdout",
    "cstdlib": "abs atoi calloc exit free malloc qsort rand srand system",
    "cstring": "index memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp "
    "strncpy strstr",
    "ctime": "clock time",
    "deque": "deque",
    "functional": "bind function",
    "iomanip": "setfill setprecision setw",
    "iostream": "cerr cin cout",
    "limits": "numeric_limits",
    "list": "list",
    "map": "map multimap",
    "memory": "make_shared make_unique shared_ptr unique_ptr",
    "numeric": "accumulate iota",
    "queue": "priority_queue queue",
    "set": "multiset set",
    "stack": "stack",
    "string": "getline stoi string to_string",
    "tuple": "make_tuple",
    "unordered_map": "unordered_map",
    "unordered_set": "unordered_set",
    "utility": "make_pair pair",
    "vector": "vector",
}
# These are declared long before they are given a body, so a whole type is asked for.
TYPES = {
    "array<int, 1>": "array",
    "tuple<int>": "tuple",
    "fstream": "fstream",
    "ifstream": "fstream",
    "ofstream": "fstream",
    "istringstream": "sstream",
    "stringstream": "sstream",
}
OTHER_HEADERS = "assert.h bits/stdc++.h cfloat ctype.h istream iterator limits.h math.h memory.h \
ostream stdbool.h stdint.h stdio.h stdlib.h string.h time.h"


def bare(name: str) -> str:
    return name.split("<")[0]


def declared_by(header: str, names: list[str]) -> set[str]:
    """One compilation tries every name, each on a line with its own number."""
    code = f"#include <{header}>\nnamespace std {{}}\nusing namespace std;\n"
    for number, name in enumerate(names, 1):
        use = f"int size = sizeof({name});" if name in TYPES else f"using ::{name};"
        code += f'#ifndef {bare(name)}\n#line {number} "name"\n'
        code += f"namespace n{number} {{ {use} }}\n#endif\n"
    command = [*sys.argv[1:], "-fsyntax-only", "-xc++", "-"]
    said = subprocess.run(command, input=code, capture_output=True, text=True, check=False).stderr
    missing = {int(number) for number in re.findall(r"^name:(\d+):\d+: error", said, re.MULTILINE)}
    return {name for number, name in enumerate(names, 1) if number not in missing}


def main() -> None:
    homes = {name: home for home, names in NAMES.items() for name in names.split()} | TYPES
    headers = sorted({*homes.values(), *OTHER_HEADERS.split()})
    declared = {header: declared_by(header, list(homes)) for header in headers}
    rows = defaultdict(list)
    for name, home in homes.items():
        assert name in declared[home], name
        others = [it for it in headers if it != home and name in declared[it]]
        rows[" ".join([home, *others])].append(bare(name))
    for providers, names in rows.items():
        print(f"{' '.join(names)}: {providers}")
    # The last row has no names, and lists the headers that were asked.
    print(f": {' '.join(headers)}")


if __name__ == "__main__":
    main()
