// Puts the port of a C file together. Of the system headers, only what the
// program uses is printed.

#include "Rewrite/Listing.h"
#include "Rewrite/Port.h"
#include "abi/PortedText.h"
#include "clang/Basic/CharInfo.h"
#include <set>

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

/// A declaration of the file, in its edited form.
struct Section {
  const Declaration *Written;
  std::vector<Piece> Pieces;
  bool IsNeeded = false;
};

class Printer {
public:
  explicit Printer(Port &P) : P(P) {}
  std::string print();

private:
  void selectSections();
  void need(StringRef Words, std::vector<StringRef> &New);
  std::string opening(const KeptMacros &Macros) const;
  std::string closing() const;

  Port &P;
  std::vector<Section> Sections;
  /// Every word of the ported text, once its macros are expanded.
  llvm::StringSet<> Words;
};

} // namespace

void Printer::need(StringRef Text, std::vector<StringRef> &New) {
  auto IsLetter = [](char C) {
    return isAsciiIdentifierContinue(C, true) || !isASCII(C);
  };
  while (!(Text = Text.drop_until(IsLetter)).empty()) {
    StringRef Word = Text.take_while(IsLetter);
    Text = Text.drop_front(Word.size());
    if (auto [Entry, IsNew] = Words.insert(Word); IsNew)
      New.push_back(Entry->getKey());
  }
}

/// Takes the user's declarations, and those of the system's that declare a word
/// of what has been taken.
void Printer::selectSections() {
  llvm::DenseMap<const Declaration *, unsigned> Positions;
  for (const Declaration &D : P.Declarations)
    if (D.Scope == Declaration::File && !D.IsUnused) {
      Positions[&D] = Sections.size();
      Sections.push_back({&D, P.Edit.apply(D.Tokens)});
    }
  llvm::StringMap<SmallVector<unsigned, 1>> Providers;
  for (const auto *D : P.declared<NamedDecl>())
    if (const Declaration &Holder = P.outermost(P.at(D));
        Holder.IsOptional && !isa<FieldDecl, ParmVarDecl>(D) &&
        !D->getParentFunctionOrMethod() &&
        (!isa<TagDecl>(D) || cast<TagDecl>(D)->isThisDeclarationADefinition() ||
         D->isFirstDecl()))
      Providers[P.Name.of(D)].push_back(Positions.lookup(&Holder));

  std::vector<StringRef> New;
  auto Take = [&](Section &S) {
    if (std::exchange(S.IsNeeded, true))
      return;
    for (const Piece &Step : S.Pieces)
      if (Step.Kind == Piece::Words || Step.Kind == Piece::Respelled)
        need(Step.Spelling, New);
      else if (Step.Kind == Piece::Token && P.Tokens[Step.Index].IsWord)
        need(P.Tokens[Step.Index].Spelling, New);
  };
  need(P.Epilogue, New);
  need(Namespace, New);
  for (Section &S : Sections)
    if (!S.Written->IsOptional)
      Take(S);
  while (!New.empty()) {
    StringRef Word = New.back();
    New.pop_back();
    for (unsigned Position : Providers.lookup(Word))
      Take(Sections[Position]);
  }
  erase_if(Sections, [](const Section &S) { return !S.IsNeeded; });
}

std::string Printer::opening(const KeptMacros &Macros) const {
  std::string Lines = abi::PortedFromC + std::string("\n");
  llvm::DenseSet<const char *> Printed;
  for (auto [Word, Definitions] : P.Support)
    if (Words.contains(Word) && Printed.insert(Definitions.data()).second)
      Lines += Definitions.ltrim();

  std::set<StringRef> Undefined;
  for (StringRef Word : Words.keys())
    if (isHostMacro(Word))
      Undefined.insert(Word);
  for (const MacroCall *Call : make_second_range(Macros.Calls))
    for (const Macro &M : Call->Macros)
      if (isHostMacro(M.Name))
        Undefined.insert(M.Name);
  for (StringRef Word : Undefined)
    Lines += "#undef " + Word.str() + "\n";

  Lines += std::string("namespace ") + Namespace + " { extern \"C\" {\n";
  for (const RecordDecl *D : P.Type.UsedEarly)
    if (Words.contains(P.Name.of(D)) && !D->getParentFunctionOrMethod())
      Lines += (D->getKindName() + " " + P.Name.of(D) + ";\n").str();
  return Lines;
}

std::string Printer::closing() const {
  std::string Lines = P.Epilogue + "} } // namespace " + Namespace + "\n";
  llvm::SetVector<StringRef> Variables;
  for (const auto *V : P.declared<VarDecl>())
    if (V->hasExternalFormalLinkage() && V->isThisDeclarationADefinition())
      Variables.insert(P.Name.of(V));
  if (Variables.empty())
    return Lines;
  Lines += "#ifdef __NVCC__ // It looks for these outside the namespace.\n";
  for (StringRef Name : Variables)
    Lines += ("using " + Twine(Namespace) + "::" + Name + ";\n").str();
  return Lines + "#endif\n";
}

std::string Printer::print() {
  selectSections();
  SmallVector<ArrayRef<Piece>> UsersCode;
  for (const Section &S : Sections)
    if (!S.Written->IsOptional)
      UsersCode.push_back(S.Pieces);

  Listing List(P.Tokens, UsersCode, Words);
  List.Out.writeLines(opening(List.Macros));
  for (const Section &S : Sections) {
    if (S.Written->IsOptional)
      List.printCompactly(S.Pieces);
    else
      List.print(S.Pieces);
  }
  List.printRest();
  List.Out.writeLines(closing());
  return List.Out.take();
}

std::string print(Port &P) {
  P.finishEdits();
  if (std::optional<unsigned> Overlap = P.Edit.merge(P.Tokens.size())) {
    P.refuse(P.Tokens[*Overlap].Location,
             "this code, where two rewrites overlap,",
             "please report it as a bug of mpi2gpu");
    return "";
  }
  return Printer(P).print();
}

} // namespace mpi2gpu::rewrite
