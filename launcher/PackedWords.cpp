// Each word is followed by a comma, and its own commas, percent signs and
// equals signs are written as in a URL.

#include "PackedWords.h"

#include "host/Text.h"

#include <charconv>
#include <cstdlib>
#include <utility>

namespace mpi2gpu::launcher {

using host::concat;

void packWords(const char *Prefix, const Command &Words) {
  // Half of what Linux allows.
  constexpr size_t LongestValue = 64 << 10;
  std::string Packed;
  for (const std::string &Word : Words) {
    for (char Next : Word)
      Packed += Next == ','   ? "%2c"
                : Next == '%' ? "%25"
                : Next == '=' ? "%3d"
                              : std::string{Next};
    Packed += ',';
  }
  for (size_t Index = 0; Index * LongestValue < Packed.size(); ++Index)
    setenv(concat(Prefix, Index).c_str(),
           Packed.substr(Index * LongestValue, LongestValue).c_str(),
           /*replace=*/1);
}

Command unpackWords(const char *Prefix) {
  std::string Packed;
  for (size_t Index = 0;
       const char *Part = getenv(concat(Prefix, Index).c_str()); ++Index) {
    Packed += Part;
    unsetenv(concat(Prefix, Index).c_str());
  }
  Command Words;
  std::string Word;
  for (size_t At = 0; At < Packed.size(); ++At) {
    char Next = Packed[At];
    if (Next == ',') {
      Words.push_back(std::exchange(Word, {}));
      continue;
    }
    if (Next == '%' && At + 2 < Packed.size()) {
      std::from_chars(&Packed[At + 1], &Packed[At + 3], Next, 16);
      At += 2;
    }
    Word += Next;
  }
  return Words;
}

} // namespace mpi2gpu::launcher
