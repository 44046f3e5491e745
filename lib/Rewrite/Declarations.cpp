// Declarations: `__device__` for all that lives on the GPU, and whatever the
// other rewrites have planned for each declarator.
//
// Most declarations only get a few words in front. One that needs more is
// written anew from its types, with one declaration for each declarator.

#include "Rewrite/Port.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class DeclarationWriter {
public:
  explicit DeclarationWriter(Port &P) : P(P) {}
  void rewrite(const Declaration &D);
  void rewrite(const ParmVarDecl *Parameter);

private:
  Plan planFor(const NamedDecl *D);
  bool needsWriting(const NamedDecl *D, const Plan &Wanted) const;
  void rewriteDefinition(const Declaration &D, const FunctionDecl *F,
                         const Plan &Wanted);
  Text specifiers(const NamedDecl *D, const Plan &Wanted) const;
  Text attributes(const NamedDecl *D) const;
  Text write(const NamedDecl *D, const Plan &Wanted);
  Text writeAssignment(const VarDecl *V, QualType T);
  void removeKeyword(Range R, tok::TokenKind Kind);

  Port &P;
};

} // namespace

static QualType typeOf(const NamedDecl *D) {
  if (const auto *Typedef = dyn_cast<TypedefNameDecl>(D))
    return Typedef->getUnderlyingType();
  return cast<ValueDecl>(D)->getType();
}

static StorageClass storageOf(const NamedDecl *D) {
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return F->getStorageClass();
  const auto *V = dyn_cast<VarDecl>(D);
  return V ? V->getStorageClass() : SC_None;
}

/// The words that C++ needs in front of what is written.
static std::string additions(const NamedDecl *D, const Plan &Wanted) {
  std::string Words;
  if (Wanted.AddExtern && (storageOf(D) != SC_Extern || Wanted.Hide))
    Words += "extern ";
  if (isa<FunctionDecl, VarDecl>(D) && D->hasLinkage())
    Words += "__device__ ";
  const auto *Weak = D->getAttr<WeakAttr>();
  if (Wanted.AddWeak || (Weak && Weak->isImplicit()))
    Words += "__attribute__((weak)) ";
  return Words;
}

/// What the other rewrites have asked for, and what C++ itself asks.
Plan DeclarationWriter::planFor(const NamedDecl *D) {
  Plan Wanted = P.Plans.lookup(D);
  QualType T = typeOf(D);
  QualType Element = P.Context.getBaseElementType(T);
  bool IsConstant = Element.isConstQualified();
  if (const auto *V = dyn_cast<VarDecl>(D)) {
    if (Wanted.Assign || (IsConstant && !V->hasInit() && !V->hasLinkage() &&
                          Wanted.Initializer.empty()))
      Wanted.Type = P.Type.withoutConst(T);
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    // With such members, C++ could not declare, make or copy the record.
    if (Element.isVolatileQualified() &&
        (Element->isRecordType() || Field->isUnnamedBitField()))
      Wanted.Type = P.Type.unqualified(T);
    else if (IsConstant)
      Wanted.Type = P.Type.withoutConst(T);
  }
  return Wanted;
}

bool DeclarationWriter::needsWriting(const NamedDecl *D,
                                     const Plan &Wanted) const {
  // A label may name a register of the host, or come from a pragma.
  const auto *Label = D->getAttr<AsmLabelAttr>();
  return !Wanted.Type.isNull() || !Wanted.Before.empty() ||
         !Wanted.Initializer.empty() || Wanted.Replacement || Wanted.Hide ||
         Wanted.AddLabel ||
         needsRespelling(writtenType(D)->getTypeLoc(), P.Tokens) ||
         (Label && (storageOf(D) == SC_Register ||
                    (Label->isImplicit() && !Label->isInherited())));
}

Text DeclarationWriter::attributes(const NamedDecl *D) const {
  Text Written;
  for (const Attr *A : D->attrs()) {
    if (A->isInherited() || A->isImplicit() ||
        !P.Tokens.has(A->getLocation()) || isa<AsmLabelAttr, ModeAttr>(A))
      continue;
    Range R = P.attribute(A);
    Written += A->isKeywordAttribute() ? R + Text(" ")
                                       : Text("__attribute__((") + R + ")) ";
  }
  return Written;
}

Text DeclarationWriter::specifiers(const NamedDecl *D,
                                   const Plan &Wanted) const {
  Text Words = additions(D, Wanted) + attributes(D);
  if (isa<TypedefNameDecl>(D))
    Words += "typedef ";
  if (!Wanted.Hide && (storageOf(D) == SC_Static || storageOf(D) == SC_Extern))
    Words += storageOf(D) == SC_Static ? "static " : "extern ";
  if (const auto *F = dyn_cast<FunctionDecl>(D);
      F && F->isInlineSpecified() && !Wanted.DropInline)
    Words += "inline ";
  return Words;
}

Text DeclarationWriter::writeAssignment(const VarDecl *V, QualType T) {
  std::string Name = P.Name.of(V).str();
  Text Value = P.range(V->getInit());
  if (T->isScalarType())
    return " " + Name + " = " + Value + ";";
  std::string Copy = P.Name.fresh(Name + "_value").str();
  return " { " + P.Type.spell(P.Type.unqualified(T), P.at(V), Copy) + " = " +
         Value + "; __builtin_memcpy((void *)&" + Name + ", &" + Copy +
         ", sizeof " + Name + "); }";
}

Text DeclarationWriter::write(const NamedDecl *D, const Plan &Wanted) {
  if (Wanted.Replacement)
    return Wanted.Before + *Wanted.Replacement;
  QualType T = Wanted.Type.isNull() ? typeOf(D) : Wanted.Type;
  Text Written =
      specifiers(D, Wanted) + P.Type.spell(T, P.at(D), P.Name.of(D).str());
  if (const auto *Field = dyn_cast<FieldDecl>(D); Field && Field->isBitField())
    Written += Text(" : ") + P.range(Field->getBitWidth());
  if (const auto *Label = D->getAttr<AsmLabelAttr>();
      Label && storageOf(D) != SC_Register)
    Written += Text(" __asm__(\"") + Label->getLabel() + "\")";
  else if (Wanted.AddLabel)
    Written += Text(" __asm__(\"") + P.Name.of(D) + "\")";

  const auto *V = dyn_cast<VarDecl>(D);
  if (!Wanted.Initializer.empty())
    Written += " = " + Wanted.Initializer;
  else if (V && V->hasInit() && !Wanted.Assign)
    Written += Text(" = ") + P.range(V->getInit());
  Written += ";";
  if (Wanted.Assign)
    Written += writeAssignment(V, T);
  return Wanted.Before + (Wanted.Hide ? hidden(Written) : Written);
}

void DeclarationWriter::removeKeyword(Range R, tok::TokenKind Kind) {
  for (unsigned I = R.Begin; I < R.End; I = P.Tokens.skip(I))
    if (P.Tokens.is(I, Kind))
      P.Edit.remove(Range::of(I));
}

/// Writes the head of a definition anew. An old-style one receives promoted
/// arguments, and narrows them itself.
void DeclarationWriter::rewriteDefinition(const Declaration &D,
                                          const FunctionDecl *F,
                                          const Plan &Wanted) {
  unsigned At = P.at(F);
  const auto *Prototype = F->getType()->getAs<FunctionProtoType>();
  SmallVector<std::string> List;
  Text Narrowing;
  for (auto [I, Parameter] : enumerate(F->parameters())) {
    QualType Own = Parameter->getType();
    QualType Passed = Prototype ? Prototype->getParamType(I) : Own;
    std::string Name = P.Name.of(Parameter).str();
    if (P.Type.isSame(Own, Passed)) {
      List.push_back(P.Type.spell(Own, At, Name));
      continue;
    }
    std::string Argument = P.Name.fresh(Name + "_argument").str();
    List.push_back(P.Type.spell(Passed, At, Argument));
    Narrowing += P.Type.spell(Own, At, Name) + " = (" + P.Type.spell(Own, At) +
                 ")" + Argument + "; ";
  }
  if (F->isVariadic())
    List.push_back("...");
  P.Entries[F] = Narrowing + P.Entries.lookup(F);

  Range Head = {D.Tokens.Begin, P.Tokens.at(F->getBody()->getBeginLoc())};
  P.Edit.replace(
      Head,
      specifiers(F, Wanted) +
          P.Type.spell(
              F->getReturnType(), At,
              (P.Name.of(F) + "(" + llvm::join(List, ", ") + ")").str()),
      Layer::Declaration);
  P.Rewritten.insert(&D);
}

static bool isOldStyle(const FunctionDecl *F) {
  return !F->hasWrittenPrototype() && F->getNumParams() > 0;
}

void DeclarationWriter::rewrite(const Declaration &D) {
  const NamedDecl *First = D.Declarators.front();
  SmallVector<Plan, 1> Plans;
  bool IsKept = true;
  for (const NamedDecl *Declarator : D.Declarators) {
    const Plan &Wanted = Plans.emplace_back(planFor(Declarator));
    IsKept &= !needsWriting(Declarator, Wanted) &&
              additions(Declarator, Wanted) == additions(First, Plans[0]) &&
              Wanted.DropInline == Plans[0].DropInline;
  }

  const auto *F = dyn_cast<FunctionDecl>(First);
  if (F && F->doesThisDeclarationHaveABody() && !Plans[0].Replacement &&
      (!IsKept || isOldStyle(F)))
    return rewriteDefinition(D, F, Plans[0]);
  if (IsKept) {
    if (D.Scope == Declaration::Member &&
        !P.Tokens.is(D.Tokens.End - 1, tok::semi))
      P.Edit.wrap(D.Tokens, "", ";", Layer::Declaration);
    if (Plans[0].DropInline)
      removeKeyword(D.Tokens, tok::kw_inline);
    if (std::string Words = additions(First, Plans[0]); !Words.empty())
      P.Edit.wrap(D.Tokens, Words, "", Layer::Declaration);
    return;
  }

  Text Written;
  for (auto [Declarator, Wanted] : zip(D.Declarators, Plans))
    Written += (Written.empty() ? "" : " ") + write(Declarator, Wanted);
  P.Rewritten.insert(&D);
  const Stmt *Parent = D.Statement ? P.parent(D.Statement) : nullptr;
  if (const auto *For = dyn_cast_if_present<ForStmt>(Parent)) {
    // The head of a loop has room for only one declaration.
    P.Edit.replace(D.Tokens, ";", Layer::Declaration);
    P.Edit.wrap(P.statement(For), "{ " + Written + " ", " }",
                Layer::Declaration);
  } else {
    bool IsLabelled = Parent && !isa<CompoundStmt>(Parent);
    P.Edit.replace(D.Tokens, (IsLabelled ? "; " : "") + Written,
                   Layer::Declaration);
  }
}

void DeclarationWriter::rewrite(const ParmVarDecl *Parameter) {
  const auto *F = dyn_cast<FunctionDecl>(Parameter->getDeclContext());
  const TypeSourceInfo *Written = Parameter->getTypeSourceInfo();
  if (!Written || !needsRespelling(Written->getTypeLoc(), P.Tokens) ||
      (F && isOldStyle(F) && is_contained(F->parameters(), Parameter)))
    return;
  // The parameter reaches from one comma or parenthesis to the next.
  unsigned Begin = P.Tokens.at(Parameter->getBeginLoc()), End = Begin;
  while (!P.Tokens.is(End, tok::comma) && !P.Tokens.is(End, tok::r_paren))
    End = P.Tokens.skip(End);
  P.Edit.replace(
      {Begin, End},
      P.Type.spell(Parameter->getType(), Begin, P.Name.of(Parameter).str()),
      Layer::Declaration);
}

void rewriteDeclarations(Port &P) {
  DeclarationWriter Writer(P);
  for (const Declaration &D : P.Declarations)
    if (!D.IsUnused && !D.Declarators.empty())
      Writer.rewrite(D);
  for (const auto *Parameter : P.declared<ParmVarDecl>())
    Writer.rewrite(Parameter);

  for (const auto *V : P.declared<VarDecl>())
    if (V->hasGlobalStorage() && V->getStorageClass() == SC_Register)
      P.refuse(V->getLocation(), "a global register variable",
               "make it an ordinary variable");
}

} // namespace mpi2gpu::rewrite
