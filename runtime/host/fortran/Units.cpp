#include "host/fortran/Units.h"

#include "host/Text.h"
#include "host/fortran/Flang.h"

#include <cerrno>
#include <cstring>

namespace mpi2gpu::host::fortran {

/// So long that it is not mistaken for another number in a message.
static int NextNumber = 1'234'000'000;

/// By descriptor.
static constexpr int StandardUnits[] = {5, 6, 0};
static constexpr const char *StandardPaths[] = {"/dev/stdin", "/dev/stdout",
                                                "/dev/stderr"};

Units::Units(uint32_t Rank) : Mark(concat("\1", Rank, "\1")) {}

void Units::connect(int Number, int Descriptor) const {
  Cookie Open = guarded(_FortranAioBeginOpenUnit(Number));
  std::string Path = marked(StandardPaths[Descriptor]);
  std::string_view Action = Descriptor == 0 ? "read" : "write";
  _FortranAioSetFile(Open, Path.data(), Path.size());
  _FortranAioSetAction(Open, Action.data(), Action.size());
  _FortranAioEndIoStatement(Open);
}

int Units::inLibrary(int Unit) {
  if (auto Known = Numbers.find(Unit); Known != Numbers.end())
    return Known->second;
  // The library refuses it.
  if (Unit < 0)
    return Unit;
  int Number = Numbers[Unit] = NextNumber++;
  for (int Descriptor = 0; Descriptor < 3; ++Descriptor)
    if (Unit == StandardUnits[Descriptor])
      connect(Number, Descriptor);
  return Number;
}

int Units::inRank(int64_t Number) const {
  for (auto [Unit, InLibrary] : Numbers)
    if (InLibrary == Number)
      return Unit;
  return -1;
}

static bool isOpen(int Number) {
  bool Opened = false;
  Cookie Inquire = guarded(_FortranAioBeginInquireUnit(Number));
  _FortranAioInquireLogical(Inquire, HashInquiryKeyword("OPENED"), Opened);
  _FortranAioEndIoStatement(Inquire);
  return Opened;
}

int Units::pickUnused() {
  int Unit = -10;
  while (Numbers.contains(Unit) && isOpen(Numbers[Unit]))
    --Unit;
  if (!Numbers.contains(Unit))
    Numbers[Unit] = NextNumber++;
  return Unit;
}

std::string Units::marked(std::string_view Path) const {
  return concat(Mark, Path);
}

static void replaceAll(std::string &Text, const std::string &Old,
                       const std::string &New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
}

std::string Units::unmarked(std::string Text) const {
  // A path that the program gave holds none of our numbers.
  if (Text.starts_with(Mark))
    return Text.substr(Mark.size());
  replaceAll(Text, Mark, "");
  for (auto [Unit, InLibrary] : Numbers)
    replaceAll(Text, concat(InLibrary), concat(Unit));
  return Text;
}

std::optional<int> Units::standardStream(std::string_view Path) const {
  for (int Descriptor = 0; Descriptor < 3; ++Descriptor)
    if (Path == marked(StandardPaths[Descriptor]))
      return Descriptor;
  return std::nullopt;
}

int Units::flushBeforeClose(int Number) {
  int Status =
      _FortranAioEndIoStatement(guarded(_FortranAioBeginFlush(Number)));
  return Status > 0 && Status < IostatGenericError ? Status : 0;
}

void Units::flushAll() {
  if (Busy)
    return;
  for (auto [Unit, InLibrary] : Numbers)
    _FortranAioEndIoStatement(guarded(_FortranAioBeginFlush(InLibrary)));
}

std::string Units::closeAll() {
  std::string Problem;
  if (Busy)
    return Problem;
  for (auto [Unit, InLibrary] : Numbers) {
    int Error = flushBeforeClose(InLibrary);
    if (_FortranAioEndIoStatement(guarded(_FortranAioBeginClose(InLibrary))) ||
        Error)
      Problem = concat("unit ", Unit, " could not be written at exit: ",
                       strerror(Error ? Error : EIO));
  }
  Numbers.clear();
  return Problem;
}

} // namespace mpi2gpu::host::fortran
