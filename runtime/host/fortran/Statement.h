// One I/O statement of a rank's, from its first step to its last.

#ifndef MPI2GPU_HOST_FORTRAN_STATEMENT_H
#define MPI2GPU_HOST_FORTRAN_STATEMENT_H

#include "abi/FortranCalls.h"
#include "host/fortran/Flang.h"
#include "host/fortran/StepChecker.h"

#include <deque>
#include <optional>
#include <string_view>

namespace mpi2gpu::host::fortran {

/// A copy of a rank's variable, behind a descriptor of Flang's.
class Variable {
public:
  explicit Variable(std::string_view Name = {}) : Name(Name) {}
  Variable(const Variable &) = delete;
  Variable &operator=(const Variable &) = delete;

  void addDimension(int64_t Lower, int64_t Extent);
  /// Takes an item of abi/FortranCalls.h.
  void fill(const int64_t (&Item)[3], std::string_view Elements);
  const Fortran::runtime::Descriptor &descriptor() const;

  std::string Name, Data;

private:
  struct {
    void *Base;
    int64_t ElementSize;
    int32_t Version;
    uint8_t Rank, Type, Attribute, Extra;
    struct {
      int64_t Lower, Extent, Stride;
    } Dimensions[15];
  } Layout{};
};

class Statement {
public:
  /// Works for the `Current` caller. Returns the reply's value.
  int64_t run(const abi::IoStep &Step, std::string_view Bytes,
              std::string &Reply);

  /// Puts the statement's place and unit before `Problem`.
  std::string describe(std::string_view Problem) const;

private:
  Cookie beginInternal();
  Cookie beginExternal(int Number);
  Cookie begin(int Named, std::string_view Path);
  bool transfer(const abi::IoStep &Step, std::string_view Bytes,
                std::string &Reply);
  bool transferGroup(bool IsInput, const std::string &Name, std::string &Reply);
  void inquireText(InquiryKeywordHash Keyword, std::string &Text);
  int64_t inquireNumber(InquiryKeywordHash Keyword, int64_t Number);
  std::string message() const;
  int end(std::string &Reply);

  StepChecker Order;
  abi::IoStatement Is{};
  std::string Source, Format, Path;
  int Line = 0;
  std::optional<int> Unit;
  std::optional<Variable> Records;
  std::deque<Variable> Members;
  /// The `IoHandler`s that the program has.
  int64_t Handlers = 0;
  Cookie Begun = nullptr;
  /// Why a CLOSE could not write what was left, as an errno value.
  int FlushError = 0;
};

} // namespace mpi2gpu::host::fortran

#endif
