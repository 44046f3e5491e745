#include "Simulator/Ptx/Lexer.h"

#include "Simulator/Error.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace mpi2gpu::sim {

static constexpr auto WordCharacters = [] {
  std::array<bool, 256> Table{};
  for (int C = 0; C != 256; ++C)
    Table[C] = (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z') ||
               (C >= '0' && C <= '9') || C == '_' || C == '$' || C == '%' ||
               C == '.';
  return Table;
}();

static bool isInWord(char C) {
  return WordCharacters[static_cast<unsigned char>(C)];
}

Lexer::Nesting::Nesting(Lexer &Tokens) : Tokens(Tokens) {
  constexpr uint32_t Deepest = 256;
  if (Tokens.Depth == Deepest)
    Tokens.fail(format("nested more than %u deep", Deepest));
  ++Tokens.Depth;
}

void Lexer::skipSpace() {
  for (;;) {
    if (*Rest == ' ' || *Rest == '\t' || *Rest == '\r') {
      ++Rest;
    } else if (*Rest == '\n') {
      ++Rest;
      ++Line;
    } else if (*Rest == '/' && Rest[1] == '/') {
      Rest += std::strcspn(Rest, "\n");
    } else if (*Rest == '/' && Rest[1] == '*') {
      const char *End = std::strstr(Rest + 2, "*/");
      if (!End)
        failAt(Line, "unterminated comment");
      for (; Rest != End + 2; ++Rest)
        Line += *Rest == '\n';
    } else {
      return;
    }
  }
}

void Lexer::advance() {
  TakenLine = Line;
  skipSpace();
  const char *End = Rest;
  if (*End == '.') {
    for (++End; isInWord(*End) && *End != '.';)
      ++End;
  } else if (isInWord(*End)) {
    while (isInWord(*End))
      ++End;
  } else if (*End == '"') {
    for (++End; *End != '"'; End += *End == '\\' && End[1] ? 2 : 1)
      if (!*End || *End == '\n')
        failAt(Line, "unterminated string");
    ++End;
  } else if (*End) {
    ++End;
  }
  Token = {Rest, End};
  Rest = End;
}

std::string_view Lexer::take() {
  if (Token.empty())
    fail("unexpected end of the module");
  std::string_view Taken = Token;
  advance();
  return Taken;
}

Word Lexer::parseInteger(std::string_view Digits, int Base) const {
  Word Value = 0;
  auto [Stop, Problem] = std::from_chars(
      Digits.data(), Digits.data() + Digits.size(), Value, Base);
  if (Stop != Digits.data() + Digits.size() || Problem != std::errc())
    fail("expected a number, found", Digits);
  return Value;
}

Word Lexer::takeInteger() {
  bool IsNegative = accept("-");
  std::string_view Text = take();
  if (Text.ends_with('U'))
    Text.remove_suffix(1);
  Word Value;
  if (Text.size() < 2 || Text[0] != '0')
    Value = parseInteger(Text, 10);
  else if (Text[1] == 'x' || Text[1] == 'X')
    Value = parseInteger(Text.substr(2), 16);
  else if (Text[1] == 'b' || Text[1] == 'B')
    Value = parseInteger(Text.substr(2), 2);
  else
    Value = parseInteger(Text, 8);
  return IsNegative ? 0 - Value : Value;
}

static Word bitsOf(double Value, Type As) {
  if (As.Bytes == sizeof(float))
    return std::bit_cast<uint32_t>(static_cast<float>(Value));
  return std::bit_cast<Word>(Value);
}

Word Lexer::takeLiteral(Type As) {
  if (accept("-")) {
    Nesting Negation(*this);
    Word Value = takeLiteral(As);
    return As.isFloat() ? Value ^ Word{1} << (As.bits() - 1) : 0 - Value;
  }
  if (Token.starts_with("0f") || Token.starts_with("0F")) {
    auto Bits = static_cast<uint32_t>(parseInteger(take().substr(2), 16));
    return As == F64 ? bitsOf(std::bit_cast<float>(Bits), As) : Bits;
  }
  if (Token.starts_with("0d") || Token.starts_with("0D")) {
    Word Bits = parseInteger(take().substr(2), 16);
    return As == F32 ? bitsOf(std::bit_cast<double>(Bits), As) : Bits;
  }
  if (As != F32 && As != F64)
    return takeInteger();
  // The sign of an exponent ends a token, so read on in the text itself.
  double Value = 0;
  const char *Start = Token.data();
  auto [Stop, Problem] =
      std::from_chars(Start, Start + std::strcspn(Start, ",;}"), Value);
  if (Problem != std::errc() || Stop < Rest)
    fail("expected a number, found", Token);
  Rest = Stop;
  advance();
  return bitsOf(Value, As);
}

Word Lexer::takeOffset() {
  Word Offset = 0;
  while (accept("+") || Token == "-")
    Offset += takeInteger();
  return Offset;
}

void Lexer::skipLine() {
  if (Line != TakenLine)
    return;
  Rest += std::strcspn(Rest, "\n");
  advance();
}

void Lexer::skipPast(std::string_view Wanted) {
  while (take() != Wanted) {
  }
}

void Lexer::failAt(uint32_t Line, const std::string &Problem) {
  throw Error{Result::InvalidPtx,
              format("PTX line %u: %s", Line, Problem.c_str())};
}

void Lexer::fail(const std::string &Problem) const {
  failAt(TakenLine, Problem);
}

void Lexer::fail(const char *Problem, std::string_view Name) const {
  fail(format("%s '%s'", Problem, std::string(Name).c_str()));
}

void Lexer::failExpecting(std::string_view Wanted) const {
  failAt(Line, format("expected '%s', found '%s'", std::string(Wanted).c_str(),
                      std::string(Token).c_str()));
}

} // namespace mpi2gpu::sim
