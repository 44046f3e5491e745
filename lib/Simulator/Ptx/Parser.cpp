#include "Simulator/Ptx/Parser.h"

#include "Simulator/Error.h"
#include "Simulator/Ptx/Decoder.h"

#include <algorithm>

namespace mpi2gpu::sim {
namespace {

/// The number in "7.3" or "sm_70", without what surrounds its digits.
unsigned digitsOf(std::string_view Text) {
  unsigned Value = 0;
  for (char C : Text)
    if (C >= '0' && C <= '9')
      Value = Value * 10 + (C - '0');
  return Value;
}

class Parser {
public:
  Parser(const char *Text, Program &Output)
      : Tokens(Text), Output(Output), Module(Tokens, Output), Bodies(Module) {}

  void parse() {
    parseHeader();
    while (!Tokens.peek().empty())
      parseDirective();
    resolveCalls();
  }

private:
  void parseHeader() {
    Tokens.expect(".version");
    if (digitsOf(Tokens.take()) > model::NewestPtx)
      throw Error{Result::UnsupportedPtxVersion,
                  "the PTX is of a newer version than the simulator knows"};
    Tokens.expect(".target");
    std::string_view Target = Tokens.take();
    if (digitsOf(Target) > model::CapabilityMajor * 10 + model::CapabilityMinor)
      Tokens.fail("the simulated GPU is older than", Target);
    while (Tokens.accept(","))
      Tokens.take();
    Tokens.expect(".address_size");
    Tokens.expect("64");
  }

  void parseDirective() {
    bool IsExtern = Tokens.accept(".extern");
    std::string_view Directive = Tokens.take();
    if (Directive == ".visible" || Directive == ".weak" ||
        Directive == ".common")
      Directive = Tokens.take();

    if (Directive == ".func" || Directive == ".entry") {
      parseFunction(Directive == ".entry");
    } else if (std::optional<Space> In = staticSpaceNamed(Directive)) {
      auto [Name, Symbol] = Module.parseVariable(*In, IsExtern);
      Module.add(Name, Symbol);
    } else if (Directive == ".alias") {
      parseAlias();
    } else if (Directive == ".file") {
      parseFile();
    } else if (Directive == ".section") {
      Tokens.skipPast("}");
    } else if (Directive == ".pragma") {
      Tokens.skipPast(";");
    } else {
      Tokens.fail("unknown directive", Directive);
    }
  }

  void parseFunction(bool IsKernel) {
    std::vector<Declaration> Results = parseParameters(Tokens);
    std::string_view Name = Tokens.take();
    std::vector<Declaration> Parameters = parseParameters(Tokens);
    Function &F =
        Module.declareFunction(Name, signatureOf(Results, Parameters));
    F.IsKernel = IsKernel;
    while (Tokens.peek().starts_with('.'))
      parseFunctionDirective(F);
    if (Tokens.accept(";"))
      return;
    if (!F.Code.empty())
      Tokens.fail("second definition of", Name);
    Bodies.decodeFunction(F, Results, Parameters);
  }

  void parseFunctionDirective(Function &F) {
    std::string_view Directive = Tokens.take();
    if (Directive == ".maxnreg") {
      F.MaxRegisters = Tokens.takeInteger();
    } else if (Directive == ".maxntid") {
      Word Threads = 1;
      do
        Threads *= Tokens.takeInteger();
      while (Tokens.accept(","));
      F.PlannedThreads = std::min<Word>(Threads, model::ThreadsPerBlock);
    } else if (Directive == ".minnctapersm") {
      // A hint, which cannot make the worst case worse.
      Tokens.takeInteger();
    } else if (Directive == ".pragma") {
      Tokens.skipPast(";");
    } else if (Directive != ".noreturn") {
      Tokens.fail("unknown directive", Directive);
    }
  }

  void parseAlias() {
    Function &Alias = Module.useFunction(Tokens.take());
    Tokens.expect(",");
    Function &Aliasee = Module.useFunction(Tokens.take());
    if (Aliasee.Code.empty() || !Alias.Code.empty() ||
        Alias.Type != Aliasee.Type)
      Tokens.fail("bad alias", Alias.Name);
    Alias.Aliasee = &Aliasee;
    Tokens.expect(";");
  }

  void parseFile() {
    std::string &Path = Output.Files[Tokens.takeInteger()];
    // A folder may precede the name.
    while (Tokens.peek().starts_with('"')) {
      std::string_view Quoted = Tokens.take();
      Path += Path.empty() ? "" : "/";
      Path += Quoted.substr(1, Quoted.size() - 2);
    }
    Tokens.skipLine();
  }

  void resolveCalls() {
    for (const Function &F : Output.Functions)
      if (F.FirstUse && F.Code.empty() && !F.Aliasee)
        Lexer::failAt(F.FirstUse, "undefined function '" + F.Name + "'");
    for (CallSite &Call : Output.Calls)
      if (Call.Callee && Call.Callee->Aliasee)
        Call.Callee = Call.Callee->Aliasee;
  }

  Lexer Tokens;
  Program &Output;
  ModuleScope Module;
  Decoder Bodies;
};

} // namespace

void parsePtx(const char *Text, Program &Output) {
  Parser(Text, Output).parse();
}

} // namespace mpi2gpu::sim
