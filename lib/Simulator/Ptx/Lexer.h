// Splits PTX into tokens: words, strings and single punctuation marks. A word
// keeps its dots (`ld.global.b32`, `%tid.x`) unless it is a directive.

#ifndef MPI2GPU_SIMULATOR_PTX_LEXER_H
#define MPI2GPU_SIMULATOR_PTX_LEXER_H

#include "Simulator/Ptx/Type.h"

#include <string>
#include <string_view>

namespace mpi2gpu::sim {

class Lexer {
public:
  explicit Lexer(const char *Text) : Rest(Text) { advance(); }

  /// The next token, which is empty at the end of the text.
  std::string_view peek() const { return Token; }
  uint32_t line() const { return Line; }
  bool atNumber() const {
    return Token == "-" || (*Token.data() >= '0' && *Token.data() <= '9');
  }

  std::string_view take();
  bool accept(std::string_view Wanted) {
    if (Token != Wanted)
      return false;
    advance();
    return true;
  }
  void expect(std::string_view Wanted) {
    if (!accept(Wanted))
      failExpecting(Wanted);
  }

  Word takeInteger();
  /// The bits of any numeric literal, as a value of type `As`.
  Word takeLiteral(Type As);
  /// Any `+ N` and `- N` that follow.
  Word takeOffset();
  /// Drops the rest of the line that the last token taken is on.
  void skipLine();
  void skipPast(std::string_view Wanted);

  /// Held by each step of a parser that recurs, so that no text can exhaust the
  /// stack.
  class Nesting {
  public:
    explicit Nesting(Lexer &Tokens);
    Nesting(const Nesting &) = delete;
    Nesting &operator=(const Nesting &) = delete;
    ~Nesting() { --Tokens.Depth; }

  private:
    Lexer &Tokens;
  };

  /// Rejects the module, at the line of the last token taken.
  [[noreturn]] void fail(const std::string &Problem) const;
  /// The same, for "`Problem` '`Name`'".
  [[noreturn]] void fail(const char *Problem, std::string_view Name) const;
  [[noreturn]] static void failAt(uint32_t Line, const std::string &Problem);

private:
  void advance();
  void skipSpace();
  [[noreturn]] void failExpecting(std::string_view Wanted) const;
  Word parseInteger(std::string_view Digits, int Base) const;

  const char *Rest;
  std::string_view Token;
  uint32_t Line = 1;
  uint32_t TakenLine = 1;
  uint32_t Depth = 0;
};

} // namespace mpi2gpu::sim

#endif
