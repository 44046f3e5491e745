#include "host/observe/Json.h"

#include <bit>
#include <cstdint>
#include <cstdio>

namespace mpi2gpu::host {

/// Of the character of several bytes with which `Text` starts, or 0.
static size_t lengthOfCharacter(std::string_view Text) {
  constexpr uint32_t Smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  auto Lead = static_cast<uint8_t>(Text.front());
  size_t Length = std::countl_one(Lead);
  if (Length < 2 || Length > 4 || Length > Text.size())
    return 0;
  uint32_t Code = Lead & 0x7F >> Length;
  for (uint8_t Byte : Text.substr(1, Length - 1)) {
    if (Byte >> 6 != 0b10)
      return 0;
    Code = Code << 6 | (Byte & 0x3F);
  }
  bool IsSurrogate = Code >= 0xD800 && Code <= 0xDFFF;
  return Code < Smallest[Length] || Code > 0x10FFFF || IsSurrogate ? 0 : Length;
}

/// Perfetto shows escapes by number as they are written, so they come last.
static std::string spell(char Byte) {
  constexpr std::string_view Special = "\"\\\b\f\n\r\t", Letters = "\"\\bfnrt";
  if (size_t Index = Special.find(Byte); Index != Special.npos)
    return {'\\', Letters[Index]};
  if (static_cast<uint8_t>(Byte) >= 0x80)
    return "\uFFFD";
  if (Byte >= ' ')
    return {Byte};
  char Escape[16];
  snprintf(Escape, sizeof Escape, "\\u%04x", Byte);
  return Escape;
}

std::string quoteForJson(std::string_view Text) {
  std::string Quoted = "\"";
  while (!Text.empty()) {
    size_t Length = lengthOfCharacter(Text);
    if (Length)
      Quoted += Text.substr(0, Length);
    else
      Quoted += spell(Text.front());
    Text.remove_prefix(Length ? Length : 1);
  }
  return Quoted + '"';
}

} // namespace mpi2gpu::host
