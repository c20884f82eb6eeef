// After sync_with_stdio(false), GCC's library gives cin and cout buffers of their own, so that cin
// and scanf take input from each other. Clang's library ignores the call. This makes it do the same.
#include <iostream>
#ifdef _LIBCPP_VERSION
// The system's header for these has many short names, which a solution may want for itself.
#define GRIDSYM_TEXT(prefix) #prefix
#define GRIDSYM_SYSTEM(prefix, name) __asm__(GRIDSYM_TEXT(prefix) name)
extern "C" long gridsym_fill(int, void *, unsigned long) GRIDSYM_SYSTEM(__USER_LABEL_PREFIX__, "read");
extern "C" long gridsym_drain(int, const void *, unsigned long) GRIDSYM_SYSTEM(__USER_LABEL_PREFIX__, "write");

struct gridsym_buffer : std::streambuf {
  char bytes[8192];
  int underflow() {
    long count = gridsym_fill(0, bytes, sizeof bytes);
    if (count <= 0) return -1;
    setg(bytes, bytes, bytes + count);
    return (unsigned char)bytes[0];
  }
  int sync() {
    if (pptr() != pbase()) gridsym_drain(1, pbase(), pptr() - pbase());
    setp(bytes, bytes + sizeof bytes);
    return 0;
  }
  int overflow(int next) {
    sync();
    return next == -1 ? 0 : sputc(next);
  }
};

// They are never freed, since the library flushes cout after everything else has been destroyed.
inline bool gridsym_unsync(bool is_synced = true) {
  static bool is_done = false;
  if (!is_synced && !is_done) {
    std::cin.rdbuf(new gridsym_buffer);
    std::cout.rdbuf(new gridsym_buffer);
    is_done = true;
  }
  return is_synced;
}
#define sync_with_stdio(...) sync_with_stdio(gridsym_unsync(__VA_ARGS__))
#endif
