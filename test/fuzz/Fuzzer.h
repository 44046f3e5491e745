// What every fuzzer shares. tools/fuzz.sh runs one.

#ifndef MPI2GPU_TEST_FUZZ_FUZZER_H
#define MPI2GPU_TEST_FUZZ_FUZZER_H

#include <cstdint>
#include <string>
#include <string_view>

namespace mpi2gpu {

/// Each fuzzer defines this, and asserts what must hold for any input.
void fuzz(std::string_view Input);

template <typename T> std::string bytesOf(const T &Object) {
  return {reinterpret_cast<const char *>(&Object), sizeof Object};
}

/// Takes choices from the front of an input, and zeros once that is used up.
class Choices {
public:
  explicit Choices(std::string_view Input) : Rest(Input) {}

  bool empty() const { return Rest.empty(); }

  std::string_view bytes(size_t Most) {
    std::string_view Taken = Rest.substr(0, Most);
    Rest.remove_prefix(Taken.size());
    return Taken;
  }

  template <typename T = uint8_t> T any() {
    T Value{};
    bytes(sizeof Value).copy(reinterpret_cast<char *>(&Value), sizeof Value);
    return Value;
  }

  /// Mostly a small number, which one byte gives.
  int64_t number() {
    auto Small = any<int8_t>();
    return Small == INT8_MIN       ? any<int64_t>()
           : Small == INT8_MIN + 1 ? any<uint16_t>()
                                   : Small;
  }

private:
  std::string_view Rest;
};

} // namespace mpi2gpu

#endif
