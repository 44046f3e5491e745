#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <typeinfo>

#define SHOW(x) std::printf("%d: %s is %ld\n", __LINE__, #x, long(x))

// Keeps the optimiser from knowing the object's type.
template <class T> T hide(T value) {
  volatile T hidden = value;
  return hidden;
}

struct Base {
  int base = 1;
  Base() { SHOW(kind()); }
  virtual ~Base() { SHOW(kind()); }
  virtual int kind() const { return 10; }
  virtual Base *self() { return this; }
  double scale(double x) const { return x * base; }
};
struct Left : virtual Base {
  int left = 2;
  Left() { SHOW(kind()); }
  int kind() const override { return 20 + left; }
};
struct Right : virtual Base {
  int right = 3;
  virtual long sum(char a, double b, long c) { return right + a + long(b) + c; }
};
struct Big { long words[9]; };
struct Other {
  virtual ~Other() = default;
  virtual Big grow(Big from) = 0;
};
struct Diamond : Left, Right, private Other {
  int own = 4;
  int kind() const override { return 30 + own; }
  Diamond *self() override { return this; }
  long sum(char a, double b, long c) override { return own * Right::sum(a, b, c); }
  Big grow(Big from) override { from.words[8] += own; return from; }
  Other *other() { return this; }
};

static void virtualCalls(Diamond &object) {
  SHOW(hide<Base *>(&object)->kind());
  SHOW(hide<Right *>(&object)->sum(1, 2.5, 3));
  SHOW(hide<Base *>(&object)->self() == static_cast<Base *>(&object));
  SHOW(hide(object.other())->grow({{0, 0, 0, 0, 0, 0, 0, 0, 5}}).words[8]);
}

static void casts(Diamond &object) {
  Base *base = hide<Base *>(&object);
  SHOW(dynamic_cast<Diamond *>(base) == &object);
  SHOW(dynamic_cast<Right *>(hide<Left *>(&object))->right);
  SHOW(dynamic_cast<void *>(base) == &object);
  SHOW(dynamic_cast<Other *>(base) == nullptr);
  SHOW(typeid(*base) == typeid(Diamond));
  SHOW(typeid(*base) == typeid(Left));
  std::printf("names %s %s\n", typeid(*base).name(), typeid(const int *).name());
  Left alone;
  try {
    SHOW(dynamic_cast<Right &>(*hide<Base *>(&alone)).right);
  } catch (const std::bad_cast &) {
    std::puts("bad_cast");
  }
  try {
    std::puts(typeid(*hide<Base *>(nullptr)).name());
  } catch (const std::bad_typeid &) {
    std::puts("bad_typeid");
  }
}

static void memberPointers(Diamond &object) {
  SHOW(object.*hide<int Diamond::*>(&Right::right));
  SHOW((object.*hide(&Base::scale))(7.5) * 2);
  SHOW((object.*hide(&Base::kind))());
  SHOW((object.*hide<long (Diamond::*)(char, double, long)>(&Right::sum))(1, 1, 1));
  SHOW(hide<int (Base::*)() const>(nullptr) == nullptr);
}

static int news, deletes;
void *operator new(std::size_t size) { return ++news, std::malloc(size); }
void operator delete(void *block) noexcept { ++deletes, std::free(block); }
struct alignas(128) Aligned { char byte; };
struct Pooled {
  static void *operator new(std::size_t size) { return SHOW(size), std::malloc(size); }
  static void operator delete(void *block, std::size_t size) { SHOW(size), std::free(block); }
  virtual ~Pooled() = default;
};
struct Larger : Pooled { double more[4]; };

static void allocation() {
  news = deletes = 0;
  delete hide(new int);
  delete[] hide(new Left[2]);
  delete hide(new (std::nothrow) double);
  SHOW(news);
  SHOW(deletes);
  delete hide<Pooled *>(new Larger);
  Aligned *aligned = hide(new Aligned);
  SHOW(reinterpret_cast<std::uintptr_t>(aligned) % 128);
  delete aligned;
}

static void arrays(int count) {
  Left objects[count];
  double table[count][count + 1];
  table[count - 1][count] = objects[count - 1].left;
  SHOW(sizeof table + [&] { return table[count - 1][count]; }());
}

int main() {
  Diamond object;
  virtualCalls(object);
  casts(object);
  memberPointers(object);
  allocation();
  arrays(hide(2));
  std::printf("types %s %zu\n", typeid(std::int64_t).name(), __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}
