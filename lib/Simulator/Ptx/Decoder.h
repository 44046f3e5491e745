// Parses function bodies: their scopes, labels and operands. What each
// instruction means is up to the files in Instructions/, which read their
// operands from here and emit code.

#ifndef MPI2GPU_SIMULATOR_PTX_DECODER_H
#define MPI2GPU_SIMULATOR_PTX_DECODER_H

#include "Simulator/Ptx/Assembler.h"
#include "Simulator/Ptx/Declarations.h"
#include "Simulator/Ptx/Mnemonic.h"

#include <utility>

namespace mpi2gpu::sim {

/// A `.param` variable. It lives in registers, one for every eight bytes.
struct Parameter {
  Register First;
  uint32_t Bytes;
};

/// The usual operands: a destination, then up to three sources.
struct Operands {
  Register To;
  Operand A, B, C;
};

class Decoder : public Assembler {
public:
  explicit Decoder(ModuleScope &Module)
      : Tokens(Module.Tokens), Module(Module) {}

  void decodeFunction(Function &Output, const std::vector<Declaration> &Results,
                      const std::vector<Declaration> &Parameters);

  /// Each of these parses one operand, and any comma after it.
  Register destination();
  Operand source(Type As);
  Label label();
  Operands operands(Type As, unsigned SourceCount);
  /// What follows the `[` of `[register + offset]` or `[variable + offset]`.
  Operand address(Space In);
  /// The same for `[parameter + offset]`, if that is what comes next.
  std::optional<std::pair<Parameter, Word>> parameterAddress();
  Parameter parameter();
  /// The name of a `.callprototype`, or of a `.branchtargets` list.
  const Signature &prototype();
  const std::vector<Label> &branchTargets();
  bool atRegister();
  bool hasOperand() const { return Tokens.peek() != ";"; }
  void skipComma() { Tokens.accept(","); }

  /// The instruction's `@p`, for one that can make better use of it than being
  /// jumped over. Only `bra` is offered it.
  std::optional<Operand> takeGuard() { return std::exchange(Guard, {}); }
  /// The flag that `.cc` sets.
  Register carry() const { return Carry; }
  const Function &function() const { return *Current; }

  Lexer &Tokens;
  ModuleScope &Module;

private:
  struct Symbol {
    enum Kind : uint8_t { Reg, RegRange, Param, Local, Static };

    std::string_view Name;
    Kind Is;
    /// The first register, or the offset among the function's locals.
    uint32_t Start = 0;
    /// Registers in a range, or bytes in a parameter.
    uint32_t Size = 0;
    uint32_t Alignment = 1;
    StaticSymbol Global{};
    /// Where a parameter is copied to, once its address has been taken.
    std::optional<uint32_t> Copy;
  };

  /// Labels may be used before they are defined, so they are bound when their
  /// block ends. Those that it does not define then pass to the one around it.
  struct NamedLabel {
    /// One for each block that has used the name.
    std::vector<Label> Aliases;
    uint32_t FirstUse = 0;
    std::optional<size_t> Position;
  };
  struct Block {
    size_t FirstSymbol;
    std::unordered_map<std::string_view, NamedLabel> Labels;
  };

  void parseBlock();
  void closeBlock();
  void parseStatement();
  void parseDirective(std::string_view Directive);
  Register declareRegisters(Word Count);
  void parseRegisters();
  void parseLabelled(std::string_view Name);
  void parseInstruction(std::string_view Text, uint32_t Line);
  void declareParameter(const Declaration &Declared);
  uint32_t placeLocal(Word Bytes, Word Alignment);
  void copyAddressedParameters();

  /// Finds a name in the function. `Index` is its place in a range.
  Symbol *findSymbol(std::string_view Name, uint32_t &Index);
  Operand valueOf(std::string_view Name, std::optional<Space> In);

  Function *Current = nullptr;
  std::vector<Symbol> Symbols;
  /// The end of the function's own parameters among `Symbols`.
  size_t ParameterEnd = 0;
  std::vector<Block> Blocks;
  std::unordered_map<std::string_view, Signature> Prototypes;
  std::unordered_map<std::string_view, std::vector<Label>> TargetLists;
  uint32_t File = 0, SourceLine = 0;
  std::optional<Operand> Guard;
  Register Carry;
};

} // namespace mpi2gpu::sim

#endif
