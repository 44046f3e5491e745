#include "host/fortran/Statement.h"

#include "host/Text.h"
#include "host/fortran/Caller.h"
#include "host/fortran/NamelistInput.h"

#include "flang/ISO_Fortran_binding.h"

#include <cstring>
#include <vector>

namespace mpi2gpu::host::fortran {

using abi::IoAction;
using abi::IoStatement;

void Variable::addDimension(int64_t Lower, int64_t Extent) {
  if (Layout.Rank < std::size(Layout.Dimensions))
    Layout.Dimensions[Layout.Rank++] = {Lower, Extent};
}

void Variable::fill(const int64_t (&Item)[3], std::string_view Elements) {
  int64_t Type = Item[0], Size = Item[1], Count = Item[2];
  if (Layout.Rank == 0 && Count != 1)
    addDimension(1, Count);
  Layout.ElementSize = Size;
  Layout.Version = CFI_VERSION;
  Layout.Type = Type;
  for (int Index = 0; Index < Layout.Rank; ++Index) {
    Layout.Dimensions[Index].Stride = Size;
    Size *= Layout.Dimensions[Index].Extent;
  }
  Data = Elements;
  Data.resize(Size);
  Layout.Base = Data.data();
}

const Fortran::runtime::Descriptor &Variable::descriptor() const {
  return reinterpret_cast<const Fortran::runtime::Descriptor &>(Layout);
}

std::string Statement::describe(std::string_view Problem) const {
  return concat(Source, ":", Line, ": ",
                Unit      ? concat("unit ", *Unit, ": ")
                : Records ? "internal unit: "
                          : "",
                Current->Connected.unmarked(std::string(Problem)));
}

Cookie Statement::beginInternal() {
  const auto &Text = Records->descriptor();
  if (Is == IoStatement::ListOutput)
    return _FortranAioBeginInternalArrayListOutput(Text);
  if (Is == IoStatement::ListInput)
    return _FortranAioBeginInternalArrayListInput(Text);
  if (Is == IoStatement::FormattedOutput)
    return _FortranAioBeginInternalArrayFormattedOutput(Text, Format.data(),
                                                        Format.size());
  return _FortranAioBeginInternalArrayFormattedInput(Text, Format.data(),
                                                     Format.size());
}

Cookie Statement::beginExternal(int Number) {
  switch (Is) {
  case IoStatement::ListOutput:
    return _FortranAioBeginExternalListOutput(Number);
  case IoStatement::ListInput:
    return _FortranAioBeginExternalListInput(Number);
  case IoStatement::FormattedOutput:
    return _FortranAioBeginExternalFormattedOutput(Format.data(), Format.size(),
                                                   nullptr, Number);
  case IoStatement::FormattedInput:
    return _FortranAioBeginExternalFormattedInput(Format.data(), Format.size(),
                                                  nullptr, Number);
  case IoStatement::UnformattedOutput:
    return _FortranAioBeginUnformattedOutput(Number);
  case IoStatement::UnformattedInput:
    return _FortranAioBeginUnformattedInput(Number);
  case IoStatement::Open:
  case IoStatement::OpenNewUnit:
    return _FortranAioBeginOpenUnit(Number);
  case IoStatement::Close:
    FlushError = Units::flushBeforeClose(Number);
    return _FortranAioBeginClose(Number);
  case IoStatement::Flush:
    return _FortranAioBeginFlush(Number);
  case IoStatement::Backspace:
    return _FortranAioBeginBackspace(Number);
  case IoStatement::Endfile:
    return _FortranAioBeginEndfile(Number);
  case IoStatement::Rewind:
    return _FortranAioBeginRewind(Number);
  case IoStatement::WaitAll:
    return _FortranAioBeginWaitAll(Number);
  default:
    return _FortranAioBeginInquireUnit(Number);
  }
}

Cookie Statement::begin(int Named, std::string_view File) {
  Units &Connected = Current->Connected;
  if (Records)
    return beginInternal();
  if (Is == IoStatement::InquireLength)
    return _FortranAioBeginInquireIoLength();
  if (Is == IoStatement::InquireFile) {
    Path = Connected.marked(File);
    return _FortranAioBeginInquireFile(Path.data(), Path.size());
  }
  Unit = Is == IoStatement::OpenNewUnit ? Connected.pickUnused() : Named;
  return beginExternal(Connected.inLibrary(*Unit));
}

static bool specify(Cookie Begun, abi::IoSpecifier Which,
                    std::string_view Value) {
  switch (Which) {
#define MPI2GPU_CASE(Name)                                                     \
  case abi::IoSpecifier::Name:                                                 \
    return _FortranAioSet##Name(Begun, Value.data(), Value.size());
    MPI2GPU_IO_SPECIFIERS(MPI2GPU_CASE)
#undef MPI2GPU_CASE
  }
  return false;
}

bool Statement::transfer(const abi::IoStep &Step, std::string_view Bytes,
                         std::string &Reply) {
  Variable Item;
  Item.fill(Step.Numbers, Bytes);
  if (Step.Does == IoAction::Output)
    return _FortranAioOutputDescriptor(Begun, Item.descriptor());
  bool Succeeded = _FortranAioInputDescriptor(Begun, Item.descriptor());
  if (Succeeded || !Bytes.empty())
    Reply = std::move(Item.Data);
  // The program would go on with the list, whose bounds it may just have read.
  if (!Succeeded && !Handlers) {
    end(Reply);
    Current->Fail(describe("the input is not valid"));
  }
  return Succeeded;
}

bool Statement::transferGroup(bool IsInput, const std::string &Name,
                              std::string &Reply) {
  // As compiled code lays these out.
  using Entry = std::pair<const char *, const void *>;
  std::vector<Entry> Entries;
  Entries.reserve(Members.size());
  for (const Variable &Member : Members)
    Entries.emplace_back(Member.Name.c_str(), &Member.descriptor());
  struct {
    const char *Name;
    size_t Count;
    const Entry *Entries;
    const void *DefinedIo;
  } Layout{Name.c_str(), Entries.size(), Entries.data(), nullptr};

  const auto &Group = reinterpret_cast<const NamelistGroup &>(Layout);
  if (!IsInput)
    return _FortranAioOutputNamelist(Begun, Group);
  bool Succeeded = readNamelist(Begun, Group);
  for (const Variable &Member : Members)
    Reply += Member.Data;
  return Succeeded;
}

void Statement::inquireText(InquiryKeywordHash Keyword, std::string &Text) {
  if (Keyword != HashInquiryKeyword("NAME")) {
    _FortranAioInquireCharacter(Begun, Keyword, Text.data(), Text.size());
    return;
  }
  constexpr size_t RoomForMark = 32;
  size_t Length = Text.size();
  Text.append(RoomForMark, ' ');
  _FortranAioInquireCharacter(Begun, Keyword, Text.data(), Text.size());
  Text = Current->Connected.unmarked(Text);
  Text.resize(Length, ' ');
}

int64_t Statement::inquireNumber(InquiryKeywordHash Keyword, int64_t Number) {
  _FortranAioInquireInteger64(Begun, Keyword, Number);
  return Keyword == HashInquiryKeyword("NUMBER")
             ? Current->Connected.inRank(Number)
             : Number;
}

std::string Statement::message() const {
  return FlushError ? strerror(FlushError) : messageOf(Begun);
}

int Statement::end(std::string &Reply) {
  std::string Message = message();
  int Status = _FortranAioEndIoStatement(Begun);
  Status = FlushError ? FlushError : Status;
  --Current->Connected.Busy;
  int Needed = Status == IostatEnd   ? abi::HandlesEnd
               : Status == IostatEor ? abi::HandlesEndOfRecord
                                     : abi::HandlesError;
  if (Status != IostatOk && !(Handlers & Needed))
    Current->Fail(
        describe(Message.empty() ? concat("I/O error ", Status) : Message));
  if (Records &&
      (Is == IoStatement::ListOutput || Is == IoStatement::FormattedOutput))
    Reply = std::move(Records->Data);
  return Status;
}

int64_t Statement::run(const abi::IoStep &Step, std::string_view Bytes,
                       std::string &Reply) {
  if (Bytes.size() != Step.Size || !Order.admits(Step))
    Current->Fail(describe("the I/O statement is damaged; run with --device "
                           "sim to look for a bad access"));
  auto [First, Second, Third] = Step.Numbers;
  switch (Step.Does) {
  case IoAction::Place:
    Source = Bytes;
    return Line = First;
  case IoAction::Format:
    Format = Bytes;
    return true;
  case IoAction::Records:
    Records.emplace().fill({CFI_type_char, First, Second}, Bytes);
    return true;
  case IoAction::Begin:
    Is = static_cast<IoStatement>(First);
    ++Current->Connected.Busy;
    Begun = guarded(begin(Second, Bytes));
    return true;
  case IoAction::Handle:
    return Handlers = First;
  case IoAction::Specify:
    // The library has refused such a unit, and FORM= would then crash it.
    if (Unit && Current->Connected.inLibrary(*Unit) < 0)
      return false;
    return specify(Begun, static_cast<abi::IoSpecifier>(First), Bytes);
  case IoAction::File:
    Path = Current->Connected.marked(Bytes);
    return _FortranAioSetFile(Begun, Path.data(), Path.size());
  case IoAction::Position:
    return _FortranAioSetPos(Begun, First);
  case IoAction::Record:
    return _FortranAioSetRec(Begun, First);
  case IoAction::RecordLength:
    return _FortranAioSetRecl(Begun, First);
  case IoAction::Output:
  case IoAction::Input:
    return transfer(Step, Bytes, Reply);
  case IoAction::MemberName:
    Members.emplace_back(Bytes);
    return true;
  case IoAction::MemberBound:
    Members.back().addDimension(First, Second);
    return true;
  case IoAction::Member:
    Members.back().fill(Step.Numbers, Bytes);
    return true;
  case IoAction::OutputGroup:
  case IoAction::InputGroup:
    return transferGroup(Step.Does == IoAction::InputGroup, std::string(Bytes),
                         Reply);
  case IoAction::GetNewUnit:
    return messageOf(Begun).empty() ? Unit.value_or(0) : 0;
  case IoAction::GetSize:
    return _FortranAioGetSize(Begun);
  case IoAction::GetLength:
    return _FortranAioGetIoLength(Begun);
  case IoAction::GetMessage:
    Reply = Current->Connected.unmarked(message());
    if (!Reply.empty())
      Reply.resize(First, ' ');
    return true;
  case IoAction::InquireText:
    inquireText(First, Reply = Bytes);
    return true;
  case IoAction::InquireLogical: {
    bool Answer = false;
    _FortranAioInquireLogical(Begun, First, Answer);
    return Answer;
  }
  case IoAction::InquireNumber:
    return inquireNumber(First, Second);
  case IoAction::End:
    return end(Reply);
  default:
    return false;
  }
}

} // namespace mpi2gpu::host::fortran
