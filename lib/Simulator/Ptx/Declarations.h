// Declarations of variables and signatures, and the names of a module.

#ifndef MPI2GPU_SIMULATOR_PTX_DECLARATIONS_H
#define MPI2GPU_SIMULATOR_PTX_DECLARATIONS_H

#include "Simulator/Program.h"
#include "Simulator/Ptx/Lexer.h"

#include <unordered_map>

namespace mpi2gpu::sim {

struct Declaration {
  std::string_view Name;
  Type Element;
  Word Alignment;
  /// Zero for `name[]`.
  Word Bytes;
};

/// Parses what follows a state space, up to any initialiser.
Declaration parseDeclaration(Lexer &Tokens);

/// Parses `(.param ..., .param ...)`, if it is there.
std::vector<Declaration> parseParameters(Lexer &Tokens);

Signature signatureOf(const std::vector<Declaration> &Results,
                      const std::vector<Declaration> &Parameters);

/// The state space of `.global`, `.const` or `.shared`.
std::optional<Space> staticSpaceNamed(std::string_view Directive);

/// A name that outlives a call: a function, or a variable that is not local.
struct StaticSymbol {
  Space In;
  /// The address within its state space.
  Word Address;
  Function *Code = nullptr;
};

class ModuleScope {
public:
  ModuleScope(Lexer &Tokens, Program &Output)
      : Tokens(Tokens), Output(Output) {}

  /// Parses a variable up to its semicolon, and places it.
  std::pair<std::string_view, StaticSymbol> parseVariable(Space In,
                                                          bool IsExtern);
  void add(std::string_view Name, const StaticSymbol &Symbol);
  Function &declareFunction(std::string_view Name, const Signature &Type);

  const StaticSymbol &find(std::string_view Name) const;
  /// Finds a function for a call or an alias.
  Function &useFunction(std::string_view Name);
  /// The address of a symbol within its state space.
  Word addressOf(const StaticSymbol &Symbol);

  Lexer &Tokens;
  Program &Output;

private:
  void parseInitializer(Type Element, std::string &Bytes);
  Word parseInitialValue(Type Element);

  std::unordered_map<std::string_view, StaticSymbol> Symbols;
};

} // namespace mpi2gpu::sim

#endif
