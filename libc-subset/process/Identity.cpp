// Who a rank is, and on which host.

#include "platform/Platform.h"
#include "process/Process.h"
#include "support/System.h"

#include <limits.h>
#include <pwd.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

[[gnu::noinline]] static abi::Identity identify() {
  abi::Identity Who;
  callSystem({.Call = LibcCall::Identify, .Reply = bufferOf(Who)});
  return Who;
}

/// Programs seed generators and name files with this, so every rank has its
/// own. The step is odd, and above Linux's highest process number.
int libc::processId() {
  constexpr unsigned Step = (1 << 22) + 1;
  return (identify().Process + platform::rank() * Step) & INT_MAX;
}

pid_t getpid() { return processId(); }
pid_t getppid() { return identify().Parent; }
uid_t getuid() { return identify().User; }
uid_t geteuid() { return identify().EffectiveUser; }
gid_t getgid() { return identify().Group; }
gid_t getegid() { return identify().EffectiveGroup; }

static passwd *describeUser(uid_t User) {
  static passwd Entry;
  constexpr size_t TextCount = 4;
  char Texts[1024] = "";
  int64_t Group = callSystem({LibcCall::DescribeUser,
                              {{User}},
                              {},
                              {Texts, sizeof Texts - TextCount}});
  if (Group < 0)
    return nullptr;
  const char *At = Texts;
  auto Next = [&] {
    char *Text = intern(At);
    At += strlen(At) + 1;
    return Text;
  };
  Entry = {Next(), intern("x"), User, gid_t(Group), Next(), Next(), Next()};
  return &Entry;
}

passwd *getpwuid(uid_t User) { return describeUser(User); }

char *getlogin() {
  passwd *Entry = describeUser(identify().User);
  return Entry ? Entry->pw_name : nullptr;
}

int uname(utsname *Names) {
  abi::Identity Who = identify();
  static_assert(sizeof *Names == sizeof Who.Names);
  memcpy(Names, Who.Names, sizeof *Names);
  return 0;
}

int gethostname(char *Name, size_t Capacity) {
  abi::Identity Who = identify();
  const char *Node = Who.Names[offsetof(utsname, nodename) / sizeof *Who.Names];
  size_t Size = strlen(Node) + 1;
  memcpy(Name, Node, smaller(Size, Capacity));
  return Size <= Capacity ? 0 : fail(ENAMETOOLONG);
}
