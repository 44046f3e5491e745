// A rank's request, which is trusted in nothing: a program's stray write may
// have damaged it.

#ifndef MPI2GPU_HOST_SERVICES_REQUEST_H
#define MPI2GPU_HOST_SERVICES_REQUEST_H

#include "abi/LibcCalls.h"

#include <cerrno>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// A result that is not negative, or an errno value negated.
using Outcome = int64_t;

/// The outcome of a call that must be repeated later.
constexpr Outcome MustWait = INT64_MIN;

inline Outcome outcomeOf(int64_t SystemResult) {
  return SystemResult < 0 ? -errno : SystemResult;
}

/// Takes a request apart from the front. Nothing is taken past its end.
class RequestReader {
public:
  explicit RequestReader(std::string_view Bytes) : Rest(Bytes) {}

  std::optional<std::string_view> bytes(uint64_t Size) {
    if (Size > Rest.size())
      return std::nullopt;
    std::string_view Taken = Rest.substr(0, Size);
    Rest.remove_prefix(Size);
    return Taken;
  }

  template <typename T> std::optional<T> object() {
    std::optional<std::string_view> Taken = bytes(sizeof(T));
    if (!Taken)
      return std::nullopt;
    T Object;
    Taken->copy(reinterpret_cast<char *>(&Object), sizeof(T));
    return Object;
  }

  /// Returns null if there is no terminator.
  const char *text() {
    const char *Start = Rest.data();
    size_t Length = Rest.find('\0');
    if (Length == std::string_view::npos)
      return nullptr;
    Rest.remove_prefix(Length + 1);
    return Start;
  }

  std::string_view rest() const { return Rest; }

private:
  std::string_view Rest;
};

struct Request {
  uint32_t Rank;
  abi::LibcCall Call;
  abi::LibcNumbers Numbers;
  RequestReader Data;
  std::string &Reply;

  int64_t number(int Index) const { return Numbers.Values[Index]; }

  template <typename T> Outcome replyWith(const T &Object) {
    Reply.append(reinterpret_cast<const char *>(&Object), sizeof Object);
    return 0;
  }

  /// Replies with the terminator too. The outcome is the length without it.
  Outcome replyWithText(std::string_view Text) {
    Reply.append(Text).push_back('\0');
    return Text.size();
  }
};

} // namespace mpi2gpu::host

#endif
