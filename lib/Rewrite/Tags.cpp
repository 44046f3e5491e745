// Structures, unions and enumerations.
//
// C lets a tag be defined wherever a type is written, and then it belongs to
// the enclosing block or file. In C++ it would belong to the enclosing record,
// or be an error, so such a definition moves ahead of its statement.
//
// An enumeration is an integer type in C, and becomes one:
//
//   enum hue { RED } h;  ->  enum { RED }; typedef unsigned int hue; hue h;

#include "Rewrite/Port.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// Whether a definition is among the specifiers of its innermost declaration,
/// rather than in a declarator, a cast or the like.
static bool isSpecifier(const Port &P, Range Definition) {
  const Declaration &D = P.innermost(Definition.Begin);
  unsigned I = D.Tokens.Begin;
  while (I < Definition.Begin)
    I = P.Tokens.skip(I);
  return I == Definition.Begin &&
         (D.Declarators.empty() || I < P.at(D.Declarators.front()) ||
          D.Declarators.front()->getName().empty());
}

/// Whether `Written` is all that a declaration says, as in `struct s;`.
static bool standsAlone(const Port &P, Range Written) {
  return P.innermost(Written.Begin).Declarators.empty() &&
         isSpecifier(P, Written);
}

static bool mustMove(Port &P, const RecordDecl *D) {
  Range R = P.definition(D);
  const Declaration &Holder = P.innermost(R.Begin);
  if (D->isAnonymousStructOrUnion())
    return false;
  // To C++, `union { int a; };` would declare `a`, and `const struct s {};` is
  // wrong.
  if (standsAlone(P, R) &&
      (!D->getIdentifier() || Holder.Tokens.Begin < R.Begin))
    return true;
  if (!isSpecifier(P, R) || P.Rewritten.contains(&Holder) ||
      any_of(Holder.Declarators, [](const NamedDecl *Declarator) {
        return writtenType(Declarator)->getType()->isFunctionType() ||
               writtenType(Declarator)->getType()->isFunctionPointerType();
      }))
    return true;
  if (Holder.Scope == Declaration::Member)
    return !P.Name.of(D).empty() ||
           cast<RecordDecl>(D->getLexicalParent())
               ->isAnonymousStructOrUnion() ||
           D->hasAttr<MaxFieldAlignmentAttr>();
  // What is declared ahead for an initializer may need the type.
  return D->hasAttr<MaxFieldAlignmentAttr>() ||
         P.Preludes.lower_bound(R.End) !=
             P.Preludes.lower_bound(Holder.Tokens.End);
}

static void rewriteRecord(Port &P, const RecordDecl *D) {
  Range R = P.definition(D);
  unsigned Brace = P.Tokens.at(D->getBraceRange().getBegin());
  // C++ gives a record without members the size 1.
  if (all_of(D->fields(),
             [](const FieldDecl *F) { return F->isZeroLengthBitField(); }))
    P.Edit.wrap(Range::of(Brace), "",
                Text(" char ") + P.Name.fresh("empty") + "[0];");

  bool Moves = mustMove(P, D);
  Text Name = Moves ? P.Name.require(D) : P.Name.of(D);
  if (!D->getIdentifier() && !Name.empty())
    P.Edit.wrap(Range::of(Brace), Name + " ", "");
  if (!Moves)
    return;

  // In two parts, for the whole would quote the edit below.
  Text Definition =
      Range::of(R.Begin) + Text(" ") + Range{R.Begin + 1, R.End} + "; ";
  if (const auto *Packing = D->getAttr<MaxFieldAlignmentAttr>())
    Definition = "_Pragma(\"pack(push, " +
                 llvm::utostr(Packing->getAlignment() / 8) + ")\") " +
                 Definition + "_Pragma(\"pack(pop)\") ";
  P.declareAhead(R, Definition);
  if (standsAlone(P, R))
    P.Edit.remove(P.innermost(R.Begin).Tokens, Layer::Declaration);
  else
    P.Edit.replace(R, D->getKindName() + Text(" ") + Name);
}

static std::string spellEnum(Port &P, const EnumDecl *D, unsigned At) {
  return P.Type.hasTypedef(D)
             ? P.Name.of(D).str()
             : P.Type.spell(P.Type.integerType(D).getCanonicalType(), At);
}

/// The type that C++ is to give the enumerators.
static QualType enumeratorType(const Port &P, const EnumDecl *D) {
  bool AreInt = all_of(D->enumerators(), [&](const EnumConstantDecl *E) {
    return E->getType() == P.Context.IntTy;
  });
  return AreInt ? P.Context.IntTy : D->getIntegerType().getCanonicalType();
}

static void rewriteEnum(Port &P, const EnumDecl *D) {
  Range R = P.definition(D);
  Text Definition = Range::of(R.Begin) + Text(" ");
  if (any_of(D->enumerators(), [&](const EnumConstantDecl *E) {
        return E->getType() != P.Context.IntTy ||
               (E->getInitExpr() &&
                E->getInitExpr()->IgnoreImplicit()->getType() !=
                    P.Context.IntTy);
      }))
    Definition += ": " + P.Type.spell(enumeratorType(P, D), R.Begin) + " ";
  Definition += P.Tokens.range(D->getBraceRange()) + Text("; ");
  if (P.Type.hasTypedef(D))
    Definition += "typedef " +
                  P.Type.spell(D->getIntegerType().getCanonicalType(), R.Begin,
                               P.Name.of(D).str()) +
                  "; ";
  P.declareAhead(R, Definition);
  if (standsAlone(P, R))
    P.Edit.remove(P.innermost(R.Begin).Tokens, Layer::Declaration);
  else
    P.Edit.replace(R, spellEnum(P, D, R.Begin));
}

static void rewriteMention(Port &P, const TagDecl *D, Range R) {
  bool IsMember = P.innermost(R.Begin).Scope == Declaration::Member;
  if (P.Tokens.is(R.End, tok::semi) && (IsMember || isa<EnumDecl>(D)))
    P.Edit.remove(P.innermost(R.Begin).Tokens, Layer::Declaration);
  else if (const auto *Enum = dyn_cast<EnumDecl>(D))
    P.Edit.replace(R, spellEnum(P, Enum, R.Begin));
}

/// An anonymous member that a designator has had to name needs that name on the
/// way to all its members.
static void nameAnonymousMembers(Port &P) {
  auto Prefix = [&](const ValueDecl *Step, SourceLocation Member) {
    if (!Step->getIdentifier() && !P.Name.of(Step).empty())
      P.Edit.wrap(Range::of(P.Tokens.at(Member)), P.Name.of(Step).str() + ".",
                  "", Layer::Operand);
  };
  for (const auto *Record : P.declared<RecordDecl>())
    for (const FieldDecl *Field : Record->fields())
      if (Field->isImplicit() && Record->isThisDeclarationADefinition() &&
          !P.Name.of(Field).empty())
        P.Edit.wrap(P.definition(Field->getType()->castAsRecordDecl()), "",
                    Text(" ") + P.Name.of(Field), Layer::Operand);
  for (const auto *E : P.all<MemberExpr>())
    for (const auto *Step = dyn_cast<MemberExpr>(E->getBase());
         Step && E->getMemberDecl()->getIdentifier() &&
         !Step->getMemberDecl()->getIdentifier();
         Step = dyn_cast<MemberExpr>(Step->getBase()))
      Prefix(Step->getMemberDecl(), E->getMemberLoc());
  for (const auto *E : P.all<OffsetOfExpr>())
    for (unsigned I = E->getNumComponents(); I-- > 0;)
      if (const OffsetOfNode &Step = E->getComponent(I);
          Step.getKind() == OffsetOfNode::Field)
        Prefix(Step.getField(), Step.getEndLoc());
}

void rewriteTags(Port &P) {
  nameAnonymousMembers(P);
  for (TypeLoc L : P.WrittenTypes)
    if (auto Tag = L.getAs<EnumTypeLoc>();
        Tag && P.Tokens.has(Tag.getNameLoc()) && !Tag.isDefinition())
      rewriteMention(P, Tag.getDecl(),
                     P.Tokens.range({Tag.getBeginLoc(), Tag.getNameLoc()}));
  for (const auto *E : P.all<DeclRefExpr>())
    if (const auto *Constant = dyn_cast<EnumConstantDecl>(E->getDecl());
        Constant &&
        !P.Type.isSame(
            E->getType(),
            enumeratorType(P, cast<EnumDecl>(Constant->getDeclContext()))))
      P.replaceOperand(
          E, P.castTo(P.Type.lower(E->getType()), E) + Text(P.range(E)),
          Layer::Node);

  for (const auto *D : P.declared<TagDecl>()) {
    if (!D->isThisDeclarationADefinition()) {
      rewriteMention(P, D,
                     P.Tokens.range({D->getBeginLoc(), D->getLocation()}));
      // Or C++ would take the first mention for the tag of nvcc's headers.
      if (isa<RecordDecl>(D) && D->isFirstDecl() && isHostName(D->getName()))
        P.Type.UsedEarly.insert(cast<RecordDecl>(D));
    } else if (const auto *Enum = dyn_cast<EnumDecl>(D)) {
      rewriteEnum(P, Enum);
    } else {
      rewriteRecord(P, cast<RecordDecl>(D));
    }
  }
}

} // namespace mpi2gpu::rewrite
