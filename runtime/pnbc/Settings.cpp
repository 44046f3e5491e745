#include "pnbc/Settings.h"

#include "plan/planner/Planner.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <locale>
#include <sstream>
#include <strings.h>

namespace mpi2gpu::pnbc {

namespace {

class Variable {
public:
  explicit Variable(const char *Name) : Name(Name), Text(getenv(Name)) {}

  explicit operator bool() const { return Text && *Text; }
  const char *text() const { return Text; }

  [[noreturn]] void reject(const std::string &Wanted) const {
    fprintf(stderr, "pnbc: error: %s is '%s', but must be %s\n", Name, Text,
            Wanted.c_str());
    exit(2);
  }

  template <typename T>
  T oneOf(std::initializer_list<std::pair<const char *, T>> Choices) const {
    std::string Wanted = "one of:";
    for (const auto &[Word, Value] : Choices) {
      if (!strcasecmp(Text, Word))
        return Value;
      Wanted.append(" ").append(Word);
    }
    reject(Wanted);
  }

  int count() const {
    char *End;
    const long Value = strtol(Text, &End, 10);
    if (*End || Value < 1 || Value > INT32_MAX)
      reject("a whole number from 1 on");
    return Value;
  }

  size_t bytes() const {
    char *End;
    double Value = strtod(Text, &End);
    const char *const Units = "KMG";
    if (const char *Unit = *End ? strchr(Units, toupper(*End)) : nullptr) {
      Value = std::ldexp(Value, 10 * (Unit - Units + 1));
      ++End;
    }
    if (End == Text || *End || !(Value >= 0 && Value <= 0x1p40))
      reject("a size such as 64M, up to 1024G");
    return Value;
  }

  plan::Model costs() const {
    std::string Spaced = Text;
    std::ranges::replace(Spaced, ',', ' ');
    std::istringstream In(Spaced);
    In.imbue(std::locale::classic());
    plan::Model Costs = {};
    bool IsValid = true;
    for (double *Cost :
         {&Costs.Near.Alpha, &Costs.Near.Overhead, &Costs.Near.Beta,
          &Costs.Far.Alpha, &Costs.Far.Overhead, &Costs.Far.Beta, &Costs.Gamma})
      IsValid = IsValid && In >> *Cost && *Cost >= 0;
    if (std::string Rest; !IsValid || In >> Rest)
      reject("seven times in nanoseconds, as PNBC_VERBOSE=1 prints them");
    return Costs;
  }

private:
  const char *Name;
  const char *Text;
};

} // namespace

Settings Settings::fromEnvironment() {
  Settings Result;
  if (const Variable Value{"PNBC_PROGRESS"})
    Result.Background = Value.oneOf<Progress>({{"auto", Progress::Auto},
                                               {"thread", Progress::Thread},
                                               {"none", Progress::None}});
  if (const Variable Value{"PNBC_NETWORK"})
    Result.Network =
        Value.oneOf<std::optional<Route>>({{"auto", std::nullopt},
                                           {"window", Route::Window},
                                           {"messages", Route::Messages}});
  if (const Variable Value{"PNBC_COPY"})
    Result.Copy = Value.oneOf<std::optional<CopyMethod>>(
        {{"auto", std::nullopt},
         {"cached", CopyMethod::Cached},
         {"streaming", CopyMethod::Streaming},
         {"kernel", CopyMethod::Kernel}});
  if (const Variable Value{"PNBC_COSTS"})
    Result.Costs = Value.costs();
  if (const Variable Value{"PNBC_MEMORY"})
    Result.WindowBytes = Value.bytes();
  if (const Variable Value{"PNBC_RANKS_PER_NODE"})
    Result.RanksPerNode = Value.count();
  if (const Variable Value{"PNBC_VERBOSE"})
    Result.IsVerbose = Value.oneOf<bool>({{"0", false}, {"1", true}});
  if (const Variable Value{plan::OverrideVariable}) {
    if (strlen(Value.text()) >= sizeof Result.Override ||
        plan::findMistake(Value.text()))
      Value.reject("a short list of algorithms, such as "
                   "'allreduce=ring,alltoall=bruck'");
    strcpy(Result.Override, Value.text());
  }
  return Result;
}

} // namespace mpi2gpu::pnbc
