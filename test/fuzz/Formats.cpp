// The host's printf takes any format with any arguments, and a standard
// conversion gives what the C library gives.
//
// An input is a format, its terminator, and then the arguments.

#include "Fuzzer.h"

#include "abi/PrintFormat.h"
#include "host/services/Printer.h"

#include <bit>
#include <cassert>
#include <cstdio>

using namespace mpi2gpu;

/// Wider ones are right, but take too long.
static constexpr int Widest = 9999;

static bool isTooWide(const std::string &Format) {
  abi::Conversion Each;
  for (abi::PrintFormat Parser(Format.c_str()); Parser.next(Each);)
    if (Each.Width.Value > Widest || Each.Precision.Value > Widest)
      return true;
  return false;
}

/// What the C library prints, if the format is one standard conversion.
static std::optional<std::string> expected(const std::string &Format,
                                           uint64_t Bits, const char *Text) {
  if (!Format.starts_with('%'))
    return std::nullopt;
  const char *Rest = &Format[1];
  Rest += strspn(Rest, "-+ #0");
  Rest += strspn(Rest, "0123456789");
  if (*Rest == '.')
    Rest += 1 + strspn(Rest + 1, "0123456789");
  auto Is = [&](std::string_view Modifier, std::string_view Letters) {
    std::string_view End = Rest;
    return End.size() == Modifier.size() + 1 && End.starts_with(Modifier) &&
           Letters.find(End.back()) != Letters.npos;
  };
  auto Print = [&](auto Value) {
    std::string Made(2 * Widest, '\0');
    Made.resize(snprintf(Made.data(), Made.size(), Format.c_str(), Value));
    return Made;
  };
  if (Is("", "diouxXc") || Is("h", "diouxX") || Is("hh", "diouxX"))
    return Print(int(Bits));
  if (Is("l", "diouxX") || Is("ll", "diouxX") || Is("z", "diouxX") ||
      Is("", "p"))
    return Print(Bits);
  if (Is("", "aAeEfFgG") || Is("l", "aAeEfFgG"))
    return Print(std::bit_cast<double>(Bits));
  return Is("", "s") ? std::optional(Print(Text)) : std::nullopt;
}

void mpi2gpu::fuzz(std::string_view Input) {
  Choices Given(Input);
  const std::string Format(Given.bytes(Input.find('\0')));
  Given.any();
  if (isTooWide(Format))
    return;

  constexpr uint32_t Count = 4;
  const bool HasStars = Format.find('*') != std::string::npos;
  uint64_t Arguments[Count], Lengths[Count];
  for (uint64_t &Each : Arguments)
    Each = HasStars ? Given.any<int16_t>() : Given.any<uint64_t>();
  for (uint64_t &Each : Lengths)
    Each = Given.number();
  const std::string Strings(Given.bytes(256));

  std::string Text;
  const std::string Data =
      bytesOf(Arguments) + bytesOf(Lengths) + Format + Strings;
  int Error = host::printTo(Text, {0, EDOM, Count, Count, Format.size()},
                            host::RequestReader(Data));

  // A rank sends no more of a string than is to be printed.
  if (Lengths[0] > strlen(Strings.c_str()) ||
      (Format.ends_with('s') && Format.find('.') != std::string::npos))
    return;
  if (auto Expected =
          expected(Format, Arguments[0], Strings.substr(0, Lengths[0]).c_str()))
    assert(Error == 0 && Text == *Expected);
}
