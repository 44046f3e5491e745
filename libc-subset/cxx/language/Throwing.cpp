// The lives of thrown objects. Unwinding itself is code that the link step
// adds.
//
// Each throw or rethrow is a flight of its own, which is caught once. An object
// lasts while a flight or an `exception_ptr` refers to it.

#include "abi/Unwind.h"
#include "cxx/language/TypeInfo.h"
#include "platform/Report.h"
#include "process/Process.h"

#include <csignal>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <utility>

namespace mpi2gpu::cxx {
namespace {

/// Lies just before the object.
struct alignas(16) Thrown {
  static Thrown &of(void *Object) { return static_cast<Thrown *>(Object)[-1]; }
  void *object() { return this + 1; }

  std::type_info *Type;
  void (*Destroy)(void *);
  size_t References;
};

struct Flight {
  void *Object;
  /// What the handler gets.
  void *Adjusted;
  /// Once it is caught, the flight whose handler this one's is inside.
  Flight *Outer;
};

Flight *InnermostCaught;
int UncaughtCount;
std::terminate_handler OnTerminate;
std::unexpected_handler OnUnexpected;

/// Enough to throw `bad_alloc`, and to rethrow it, when the heap has nothing.
struct alignas(16) Spare {
  char Bytes[sizeof(Thrown) + 15];
  bool IsTaken;
} Spares[3];

void *takeRoom(size_t Size) {
  if (void *Room = malloc(Size))
    return Room;
  for (Spare &Each : Spares)
    if (Size <= sizeof Each.Bytes && !std::exchange(Each.IsTaken, true))
      return &Each;
  platform::abortJob(128 + SIGABRT,
                     "has no memory for an exception; raise --heap-size");
}

void returnRoom(void *Room) {
  for (Spare &Each : Spares)
    if (Room == &Each) {
      Each.IsTaken = false;
      return;
    }
  free(Room);
}

void *retainThrown(void *Object) {
  if (Object)
    ++Thrown::of(Object).References;
  return Object;
}

void releaseThrown(void *Object) {
  if (!Object || --Thrown::of(Object).References)
    return;
  if (auto *Destroy = Thrown::of(Object).Destroy)
    Destroy(Object);
  returnRoom(&Thrown::of(Object));
}

[[noreturn]] void launchFlight(void *Object) {
  if (!Object)
    std::terminate();
  auto *Launched = static_cast<Flight *>(takeRoom(sizeof(Flight)));
  *Launched = {retainThrown(Object), Object};
  ++UncaughtCount;
  __mpi2gpu_raise(Launched);
}

void *caughtObject() {
  return InnermostCaught ? InnermostCaught->Object : nullptr;
}

[[noreturn]] void reportTermination() {
  constexpr int Status = 128 + SIGABRT;
  libc::deliver(SIGABRT);
  void *Object = caughtObject();
  if (!Object)
    platform::abortJob(Status, "called std::terminate");
  const std::type_info &Type = *Thrown::of(Object).Type;
  char Name[256];
  if (demangle(Type.name(), Name, sizeof Name) < 0)
    Name[0] = '\0';
  const char *Shown = *Name ? Name : Type.name();
  if (catches(typeid(std::exception), Type, Object))
    platform::abortJob(Status, "uncaught exception of type %s: %s", Shown,
                       static_cast<std::exception *>(Object)->what());
  platform::abortJob(Status, "uncaught exception of type %s", Shown);
}

} // namespace
} // namespace mpi2gpu::cxx

using namespace mpi2gpu::cxx;

bool __mpi2gpu_catches(void *Exception,
                       const std::type_info *Handler) noexcept {
  auto &Flying = *static_cast<Flight *>(Exception);
  void *Adjusted = Flying.Object;
  bool IsCaught = catches(*Handler, *Thrown::of(Flying.Object).Type, Adjusted);
  Flying.Adjusted = Adjusted;
  return IsCaught;
}

void __mpi2gpu_uncaught(void *Exception) noexcept {
  __cxxabiv1::__cxa_begin_catch(Exception);
  std::terminate();
}

namespace __cxxabiv1 {

void *__cxa_allocate_exception(size_t Size) noexcept {
  return static_cast<Thrown *>(takeRoom(sizeof(Thrown) + Size))->object();
}

void __cxa_free_exception(void *Object) noexcept {
  returnRoom(&Thrown::of(Object));
}

__cxa_exception *
__cxa_init_primary_exception(void *Object, std::type_info *Type,
                             void (*Destroy)(void *)) noexcept {
  Thrown::of(Object) = {Type, Destroy};
  return reinterpret_cast<__cxa_exception *>(&Thrown::of(Object));
}

void __cxa_throw(void *Object, std::type_info *Type, void (*Destroy)(void *)) {
  __cxa_init_primary_exception(Object, Type, Destroy);
  launchFlight(Object);
}

void __cxa_rethrow() { launchFlight(caughtObject()); }

void *__cxa_get_exception_ptr(void *Exception) noexcept {
  return static_cast<Flight *>(Exception)->Adjusted;
}

void *__cxa_begin_catch(void *Exception) noexcept {
  auto *Caught = static_cast<Flight *>(Exception);
  Caught->Outer = std::exchange(InnermostCaught, Caught);
  --UncaughtCount;
  return Caught->Adjusted;
}

void __cxa_end_catch() {
  void *Object = InnermostCaught->Object;
  returnRoom(std::exchange(InnermostCaught, InnermostCaught->Outer));
  releaseThrown(Object);
}

std::type_info *__cxa_current_exception_type() {
  return InnermostCaught ? Thrown::of(InnermostCaught->Object).Type : nullptr;
}

/// An exception has met a `throw(...)` list that lacks its type.
extern "C" [[noreturn]] void __cxa_call_unexpected(void *Exception) {
  struct Handling {
    ~Handling() { __cxa_end_catch(); }
  } UntilReplaced;
  __cxa_begin_catch(Exception);
  std::unexpected();
}

} // namespace __cxxabiv1

namespace std {

void terminate() noexcept {
  if (terminate_handler Handler = std::exchange(OnTerminate, nullptr))
    Handler();
  reportTermination();
}

void unexpected() {
  if (OnUnexpected)
    OnUnexpected();
  terminate();
}

terminate_handler get_terminate() noexcept {
  return OnTerminate ? OnTerminate : reportTermination;
}
terminate_handler set_terminate(terminate_handler Handler) noexcept {
  terminate_handler Earlier = get_terminate();
  OnTerminate = Handler;
  return Earlier;
}

unexpected_handler get_unexpected() noexcept {
  return OnUnexpected ? OnUnexpected : terminate;
}
unexpected_handler set_unexpected(unexpected_handler Handler) noexcept {
  unexpected_handler Earlier = get_unexpected();
  OnUnexpected = Handler;
  return Earlier;
}

int uncaught_exceptions() noexcept { return UncaughtCount; }
bool uncaught_exception() noexcept { return UncaughtCount; }

exception_ptr::exception_ptr(const exception_ptr &Other) noexcept
    : __ptr_(retainThrown(Other.__ptr_)) {}
exception_ptr::~exception_ptr() noexcept { releaseThrown(__ptr_); }

exception_ptr &exception_ptr::operator=(const exception_ptr &Other) noexcept {
  exception_ptr Copy(Other);
  swap(*this, Copy);
  return *this;
}

exception_ptr
exception_ptr::__from_native_exception_pointer(void *Object) noexcept {
  exception_ptr Pointer;
  Pointer.__ptr_ = retainThrown(Object);
  return Pointer;
}

exception_ptr current_exception() noexcept {
  return exception_ptr::__from_native_exception_pointer(caughtObject());
}

void rethrow_exception(exception_ptr Pointer) { launchFlight(Pointer.__ptr_); }

nested_exception::nested_exception() noexcept : __ptr_(current_exception()) {}
nested_exception::~nested_exception() noexcept = default;
void nested_exception::rethrow_nested() const { rethrow_exception(__ptr_); }

} // namespace std
