#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>

// The lines are sorted before they are compared, so each carries its place.
static int step;
#define SAY(format, ...) std::printf("%03d " format "\n", ++step __VA_OPT__(, ) __VA_ARGS__)
#define APART __attribute__((noinline))

struct Noisy {
  const char *name;
  Noisy(const char *name, bool fails = false) : name(name) {
    if (fails)
      throw std::runtime_error(name);
  }
  ~Noisy() { SAY("~%s with %d under way", name, std::uncaught_exceptions()); }
};

APART static double descend(int depth) {
  Noisy level("level");
  if (depth == 0)
    throw std::out_of_range("bottom");
  return descend(depth - 1) + 1;
}

static void unwinding() {
  try {
    try {
      Noisy inner("inner");
      SAY("got %f", descend(2));
    } catch (int) {
      SAY("wrong handler");
    }
  } catch (const std::runtime_error &) {
    SAY("wrong handler");
  } catch (const std::logic_error &error) {
    SAY("by base class: %s", error.what());
  }
}

struct HalfBuilt : Noisy {
  Noisy first{"first"}, second{"second", true}, third{"third"};
  HalfBuilt() try : Noisy("base") {
  } catch (...) {
    SAY("function-try-block");
  }
  ~HalfBuilt() { SAY("never"); }
  static void operator delete(void *block) { SAY("freed"), ::operator delete(block); }
};

static void halfBuilt() {
  try {
    new HalfBuilt;
  } catch (const std::exception &error) {
    SAY("%s", error.what());
  }
  try {
    Noisy array[] = {{"zero"}, {"one"}, {"two", true}};
  } catch (...) {
    SAY("array");
  }
  for (bool fails : {true, false, true})
    try {
      static Noisy once("static", fails);
      SAY("static is built");
    } catch (...) {
      SAY("static will be tried again");
    }
}

struct A { int a = 1; virtual ~A() = default; };
struct B { int b = 2; };
struct Both : A, virtual B {};
template <class T> APART void raise(T value) { throw value; }

static void matching() {
  static Both both;
  try { raise(Both()); } catch (B copy) { SAY("second base %d", copy.b); }
  try { raise(&both); } catch (const B *pointer) { SAY("pointer %d", pointer->b); }
  try { raise(nullptr); } catch (A *pointer) { SAY("null %d", !pointer); }
  try { raise(1L); } catch (int) { SAY("wrong"); } catch (long value) { SAY("long %ld", value); }
  try { raise("text"); } catch (const char *text) { SAY("%s", text); }
}

struct CatchesInside {
  ~CatchesInside() {
    try { raise(5); } catch (int value) { SAY("%d within unwinding", value); }
  }
};

static void rethrowing() {
  try {
    try {
      CatchesInside guard;
      raise(Both());
    } catch (A &error) {
      error.a = 7;
      throw;
    }
  } catch (Both &error) {
    SAY("the same object %d", error.a);
  }

  std::exception_ptr saved;
  try { descend(0); } catch (...) { saved = std::current_exception(); }
  for (int round = 0; round < 2; ++round)
    try {
      try { std::rethrow_exception(saved); } catch (...) { std::throw_with_nested(std::domain_error("outer")); }
    } catch (const std::exception &outer) {
      try { std::rethrow_if_nested(outer); } catch (const std::exception &inner) { SAY("%s, %s", outer.what(), inner.what()); }
    }
}

struct Task { virtual long run(int) = 0; };
struct Failing : Task { long run(int code) override { throw code; } };

static void indirectly() {
  Failing failing;
  Task *volatile task = &failing;
  long sum = 0;
  for (int code = 0; code < 4; ++code)
    try { sum += 100 + task->run(code); } catch (int thrown) { sum += thrown; }
  SAY("sum %ld", sum);

  void (*volatile callback)(int) = raise<int>;
  try { callback(8); } catch (int value) { SAY("callback %d", value); }
  int numbers[] = {2, 1};
  try {
    std::qsort(numbers, 2, sizeof(int), [](const void *, const void *) -> int { throw 9; });
  } catch (int value) {
    SAY("through the C library %d", value);
  }
}

static std::jmp_buf target;
APART static void leave(bool jumps) {
  if (jumps)
    std::longjmp(target, 1);
  throw 1;
}

static void withJumps() {
  for (volatile int jumps = 1; jumps >= 0; jumps = jumps - 1) {
    if (setjmp(target)) {
      SAY("a jump passes a handler by");
      continue;
    }
    try { leave(jumps); } catch (...) { SAY("an exception passes setjmp by"); }
  }
}

int main() {
  unwinding();
  halfBuilt();
  matching();
  rethrowing();
  indirectly();
  withJumps();

  std::set_terminate([] {
    SAY("noexcept terminates");
    std::fflush(stdout);
    std::_Exit(0);
  });
  try {
    []() noexcept { raise(1); }();
  } catch (...) {
    SAY("wrong handler");
  }
}
