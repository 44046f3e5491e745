// Initializers. C++ takes a list whose designators are single steps in order,
// and most lists are left as they are. Any other is written anew from what the
// parser made of it: fully braced, in order, and without what was overridden.
//
//   {.to.y = 2, .from = {1}}  ->  {.from = {1}, .to = {.y = 2}}

#include "Rewrite/Port.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class InitializerWriter {
public:
  explicit InitializerWriter(Port &P) : P(P) {}
  void rewrite(const Expr *Initializer);

private:
  bool isPortable(const Expr *Value) const;
  bool isPortable(const InitListExpr *List) const;
  Text write(const Expr *Value);
  Text writeArray(const InitListExpr *List);
  Text writeRecord(const InitListExpr *List);
  Text writeUpdate(const DesignatedInitUpdateExpr *E);
  Text writeAssignments(const Text &Object, const Expr *Value);

  Port &P;
};

} // namespace

/// The parser wraps each value of a static compound literal.
static const Expr *unwrapped(const Expr *Value) {
  const auto *Constant = dyn_cast<ConstantExpr>(Value);
  return Constant ? Constant->getSubExpr() : Value;
}

static bool isImplicit(const Expr *Value) {
  return !Value || isa<ImplicitValueInitExpr, NoInitExpr>(unwrapped(Value));
}

/// The string that initializes an array, if `Value` is one.
static const StringLiteral *asString(const Expr *Value) {
  return Value->getType()->isArrayType()
             ? dyn_cast<StringLiteral>(Value->IgnoreParens())
             : nullptr;
}

/// The members that a record's list has values for.
static SmallVector<const FieldDecl *> membersOf(const InitListExpr *List) {
  const RecordDecl *Record = List->getType()->castAsRecordDecl();
  SmallVector<const FieldDecl *> Members;
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField() && Members.size() < List->getNumInits() &&
        (!Record->isUnion() || Field == List->getInitializedFieldInUnion()))
      Members.push_back(Field);
  return Members;
}

static Text braced(ArrayRef<Text> Values) {
  Text List;
  for (const Text &Value : Values)
    List += (List.empty() ? "" : ", ") + Value;
  return "{" + List + "}";
}

/// Where a designator points, if it takes a single step that C++ allows.
static std::optional<uint64_t> positionOf(const DesignatedInitExpr *E,
                                          const ASTContext &Context) {
  const auto &Step = E->designators().front();
  if (E->size() != 1 || E->usesGNUSyntax() || Step.isArrayRangeDesignator())
    return std::nullopt;
  if (Step.isFieldDesignator())
    return Step.getFieldDecl()->getFieldIndex();
  const Expr *Index = E->getArrayIndex(Step);
  if (!isa<IntegerLiteral, CharacterLiteral, DeclRefExpr>(
          Index->IgnoreParenImpCasts()))
    return std::nullopt;
  return Index->EvaluateKnownConstInt(Context).getZExtValue();
}

bool InitializerWriter::isPortable(const Expr *Value) const {
  if (const StringLiteral *String = asString(Value)) {
    // C++ insists on room for the terminator.
    const auto *Array = P.Context.getAsConstantArrayType(Value->getType());
    return String == Value && String->getCharByteWidth() == 1 &&
           (!Array || String->getLength() < Array->getZExtSize());
  }
  if (const auto *List = dyn_cast<InitListExpr>(Value))
    return isPortable(List);
  return !isa<DesignatedInitUpdateExpr>(Value) &&
         !(isa<CompoundLiteralExpr>(Value->IgnoreParenImpCasts()) &&
           Value->getType()->isArrayType());
}

/// Whether the values that are written are the list's own, one for one.
bool InitializerWriter::isPortable(const InitListExpr *List) const {
  const InitListExpr *Written = List->getSyntacticForm();
  if (!Written || List->getType()->isScalarType())
    return false;
  SmallVector<const Expr *> Values;
  for (const Expr *Value : List->inits())
    if (!isImplicit(Value))
      Values.push_back(unwrapped(Value));
  if (Values.size() != Written->getNumInits())
    return false;

  unsigned Designated = 0;
  uint64_t Next = 0;
  for (auto [Value, Entry] : zip(Values, Written->inits())) {
    const Expr *WrittenValue = Entry;
    if (const auto *E = dyn_cast<DesignatedInitExpr>(Entry)) {
      std::optional<uint64_t> Position = positionOf(E, P.Context);
      if (!Position || *Position < Next)
        return false;
      Next = *Position;
      WrittenValue = E->getInit();
      ++Designated;
    }
    ++Next;
    // `{0}` is the one list that need not have all its braces.
    const auto *Zero = dyn_cast<IntegerLiteral>(Entry->IgnoreImplicit());
    if (Zero && Zero->getValue() == 0 && Values.size() == 1 &&
        !List->getType()->isRecordType())
      return !P.Context.getBaseElementType(List->getType())->isRecordType();
    if (isa<InitListExpr>(Value) != isa<InitListExpr>(WrittenValue) ||
        !isPortable(Value))
      return false;
  }
  return Designated == 0 || Designated == Values.size() ||
         List->getType()->isArrayType();
}

static SmallVector<Text> charactersOf(const StringLiteral *String,
                                      const ASTContext &Context) {
  const auto *Array = Context.getAsConstantArrayType(String->getType());
  QualType Element = Array->getElementType();
  SmallVector<Text> Values;
  for (uint64_t I = 0; I < Array->getZExtSize() && I <= String->getLength();
       ++I) {
    int64_t Code = I < String->getLength() ? String->getCodeUnit(I) : 0;
    if (Element->isSignedIntegerType())
      Code = llvm::SignExtend64(Code, 8 * String->getCharByteWidth());
    bool IsPlain = Code >= ' ' && Code <= '~' && Code != '\'' && Code != '\\';
    Values.push_back(IsPlain ? std::string{'\'', char(Code), '\''}
                             : llvm::itostr(Code));
  }
  return Values;
}

Text InitializerWriter::write(const Expr *Value) {
  if (isImplicit(Value))
    return "{}";
  Value = unwrapped(Value);
  if (const StringLiteral *String = asString(Value))
    return isPortable(String) ? P.range(String)
                              : braced(charactersOf(String, P.Context));
  if (const auto *Update = dyn_cast<DesignatedInitUpdateExpr>(Value))
    return writeUpdate(Update);
  if (const auto *Literal =
          dyn_cast<CompoundLiteralExpr>(Value->IgnoreParenImpCasts());
      Literal && Value->getType()->isArrayType())
    return write(Literal->getInitializer());

  const auto *List = dyn_cast<InitListExpr>(Value);
  if (!List)
    return P.range(Value);
  if (List->getNumInits() == 0)
    return "{}";
  if (List->isStringLiteralInit() ||
      (List->getType()->isScalarType() && List->getNumInits() == 1))
    return write(List->getInit(0));
  return List->getType()->isRecordType() ? writeRecord(List) : writeArray(List);
}

Text InitializerWriter::writeArray(const InitListExpr *List) {
  SmallVector<Text> Values;
  uint64_t Next = 0;
  for (auto [Index, Value] : enumerate(List->inits())) {
    if (isImplicit(Value))
      continue;
    Values.push_back((Index == Next ? "" : "[" + llvm::utostr(Index) + "] = ") +
                     write(Value));
    Next = Index + 1;
  }
  return braced(Values);
}

Text InitializerWriter::writeRecord(const InitListExpr *List) {
  SmallVector<const FieldDecl *> Members = membersOf(List);
  while (!Members.empty() && isImplicit(List->getInit(Members.size() - 1)))
    Members.pop_back();
  auto Entries = zip(Members, List->inits());
  bool HasGap =
      any_of(Entries, [](auto E) { return isImplicit(std::get<1>(E)); });
  bool HasAnonymous = any_of(Members, [](const FieldDecl *Member) {
    return Member->isAnonymousStructOrUnion();
  });
  bool Designates = List->getType()->isUnionType()
                        ? !Members.empty() && Members[0]->getFieldIndex() > 0
                        : HasGap && !HasAnonymous;

  SmallVector<Text> Values;
  for (auto [Member, Value] : Entries) {
    if (!Designates)
      Values.push_back(write(Value));
    else if (!isImplicit(Value))
      Values.push_back(Text(".") + P.Name.require(Member) + " = " +
                       write(Value));
  }
  return braced(Values);
}

/// `.a = other, .a.x = 1` copies a record and then changes the copy.
Text InitializerWriter::writeUpdate(const DesignatedInitUpdateExpr *E) {
  const Expr *Base = E->getBase();
  if (const StringLiteral *String = asString(Base)) {
    SmallVector<Text> Values = charactersOf(String, P.Context);
    Values.resize(
        std::max<size_t>(Values.size(), E->getUpdater()->getNumInits()), "0");
    for (auto [Character, Change] : zip(Values, E->getUpdater()->inits()))
      if (!isImplicit(Change))
        Character = write(Change);
    return braced(Values);
  }
  if (P.isStaticInitializer(P.range(Base).Begin))
    P.refuse(Base->getBeginLoc(), "a constant that is partly overridden",
             "give each member once");
  std::string Copy = P.Name.fresh("copy").str();
  return "({ " +
         P.Type.spell(P.Type.unqualified(E->getType()), P.range(Base).Begin,
                      Copy) +
         " = " + write(Base) + "; " + writeAssignments(Copy, E->getUpdater()) +
         Copy + "; })";
}

Text InitializerWriter::writeAssignments(const Text &Object,
                                         const Expr *Value) {
  if (!Value || isa<NoInitExpr>(Value))
    return {};
  const auto *List = dyn_cast<InitListExpr>(Value);
  if (!List)
    return Object + " = " + write(Value) + "; ";
  Text Assignments;
  if (List->getType()->isRecordType()) {
    for (auto [Member, Part] : zip(membersOf(List), List->inits()))
      Assignments +=
          writeAssignments(Object + "." + P.Name.require(Member), Part);
  } else {
    for (auto [Index, Part] : enumerate(List->inits()))
      Assignments +=
          writeAssignments(Object + "[" + llvm::utostr(Index) + "]", Part);
  }
  return Assignments;
}

void InitializerWriter::rewrite(const Expr *Initializer) {
  if (Initializer && P.Tokens.has(Initializer->getBeginLoc()) &&
      !isPortable(Initializer))
    P.Edit.replace(P.range(Initializer), write(Initializer), Layer::Operand);
}

void rewriteInitializers(Port &P) {
  InitializerWriter Writer(P);
  for (const auto *V : P.declared<VarDecl>())
    Writer.rewrite(V->getInit());
  for (const auto *E : P.all<CompoundLiteralExpr>())
    if (E->getLParenLoc().isValid())
      Writer.rewrite(E->getInitializer());
}

} // namespace mpi2gpu::rewrite
