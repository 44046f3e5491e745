#include "Rewrite/Types.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

QualType Types::element(QualType T) const {
  while (const ArrayType *Array = P.Context.getAsArrayType(T)) {
    if (!isa<VariableArrayType>(Array) &&
        !Array->getElementType()->isVariableArrayType())
      break;
    T = Array->getElementType();
  }
  return T;
}

QualType Types::unqualified(QualType T) const {
  Qualifiers Dropped;
  return P.Context.getUnqualifiedArrayType(T, Dropped);
}

QualType Types::withoutConst(QualType T) const {
  Qualifiers Quals;
  T = P.Context.getUnqualifiedArrayType(T, Quals);
  Quals.removeConst();
  return P.Context.getQualifiedType(T, Quals);
}

QualType Types::integerType(const EnumDecl *D) const {
  const EnumDecl *Definition = D->getDefinition();
  return Definition ? Definition->getIntegerType() : P.Context.UnsignedIntTy;
}

bool Types::hasTypedef(const EnumDecl *D) const {
  return D->getIdentifier() && D->getDefinition() == D->getCanonicalDecl() &&
         Name.isUnique(D);
}

QualType Types::lower(QualType T) {
  auto [Bare, Quals] = T.getCanonicalType().split();
  QualType Result = Lowered.lookup(Bare);
  if (Result.isNull()) {
    Result = lowerUnqualified(Bare).getCanonicalType();
    Lowered[Bare] = Result;
  }
  return P.Context.getQualifiedType(Result, Quals);
}

QualType Types::lowerUnqualified(const Type *T) {
  ASTContext &Context = P.Context;
  if (const auto *Enum = dyn_cast<EnumType>(T))
    return integerType(Enum->getDecl());
  if (const auto *Atomic = dyn_cast<AtomicType>(T))
    return Context.getAtomicType(lower(Atomic->getValueType()));
  if (const auto *Pointer = dyn_cast<PointerType>(T))
    return Context.getPointerType(lower(element(Pointer->getPointeeType())));
  if (const auto *Array = dyn_cast<ConstantArrayType>(T))
    return Context.getConstantArrayType(lower(Array->getElementType()),
                                        Array->getSize(), nullptr,
                                        ArraySizeModifier::Normal, 0);
  if (const auto *Array = dyn_cast<IncompleteArrayType>(T))
    return Context.getIncompleteArrayType(lower(Array->getElementType()),
                                          ArraySizeModifier::Normal, 0);
  const auto *Function = dyn_cast<FunctionType>(T);
  if (!Function)
    return {T, 0};
  SmallVector<QualType> Parameters;
  FunctionProtoType::ExtProtoInfo Info;
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(T)) {
    for (QualType Parameter : Prototype->param_types())
      Parameters.push_back(lower(Parameter));
    Info.Variadic = Prototype->isVariadic();
  }
  return Context.getFunctionType(lower(Function->getReturnType()), Parameters,
                                 Info);
}

bool Types::isVisible(const TypeDecl *D, unsigned At) const {
  if (!P.Tokens.has(D->getLocation()) || !Name.isUnique(D))
    return false;
  // Whatever is spelled for a statement may be put ahead of it.
  unsigned Declared = P.at(D);
  if (Declared >= P.anchor(At).Begin)
    return false;
  return D->getDeclContext()->getRedeclContext()->isFileContext() ||
         (P.outermost(At).Tokens.contains(Declared) &&
          At < P.Tokens.blockEnd(P.anchor(Declared).Begin));
}

/// The name of a type that has one at `At`, and else nothing.
std::string Types::spellName(const Type *T, unsigned At) {
  ASTContext &Context = P.Context;
  if (const auto *Typedef = dyn_cast<TypedefType>(T)) {
    const TypedefNameDecl *D = Typedef->getDecl();
    if (D == Context.getBuiltinVaListDecl())
      return "__builtin_va_list";
    if (!T->isVariablyModifiedType() && isVisible(D->getCanonicalDecl(), At))
      return Name.of(D).str();
    return "";
  }
  if (const auto *Enum = dyn_cast<EnumType>(T)) {
    const EnumDecl *D = Enum->getDecl()->getCanonicalDecl();
    if (hasTypedef(D) && isVisible(D, At))
      return Name.of(D).str();
    return spell(integerType(D).getCanonicalType(), At);
  }
  if (const auto *Record = dyn_cast<RecordType>(T)) {
    const auto *D = cast<RecordDecl>(Record->getDecl()->getCanonicalDecl());
    const TypedefNameDecl *Typedef = D->getTypedefNameForAnonDecl();
    if (Typedef && isVisible(Typedef, At))
      return Name.of(Typedef).str();
    if (!P.Tokens.has(D->getLocation()) ||
        P.at(D) >= P.outermost(At).Tokens.End)
      UsedEarly.insert(D);
    return (D->getKindName() + " " + Name.require(D)).str();
  }
  // A parameter of type va_list, which is an array only on some targets.
  if (const auto *Pointer = dyn_cast<PointerType>(T)) {
    const RecordDecl *Pointee = Pointer->getPointeeType()->getAsRecordDecl();
    return Pointee && Pointee == Context.getVaListTagDecl()
               ? "__builtin_va_list"
               : "";
  }
  if (const auto *Atomic = dyn_cast<AtomicType>(T)) {
    for (const AtomicName &Known : AtomicNames)
      if (Known.Scope.contains(At) && isSame(Known.Type, {T, 0}))
        return Known.Name;
    return "_Atomic(" + spell(Atomic->getValueType(), At) + ")";
  }
  if (const auto *Vector = dyn_cast<VectorType>(T))
    return "__typeof__(" + spell(Vector->getElementType(), At) +
           " __attribute__((vector_size(" +
           llvm::itostr(Context.getTypeSizeInChars(T).getQuantity()) + "))))";
  if (!isa<BuiltinType, ComplexType, BitIntType>(T))
    return "";
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.Bool = true;
  return QualType(T, 0).getCanonicalType().getAsString(Policy);
}

std::string Types::spellParameters(const FunctionType *T, unsigned At) {
  SmallVector<std::string> List;
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(T)) {
    for (QualType Parameter : Prototype->param_types())
      List.push_back(spell(Parameter, At));
    if (Prototype->isVariadic())
      List.push_back("...");
  }
  return "(" + llvm::join(List, ", ") + ")";
}

std::string Types::spell(QualType T, unsigned At, std::string Declarator) {
  auto [Bare, Quals] = T.split();
  std::string Words = Quals.hasConst() ? "const " : "";
  Words += Quals.hasVolatile() ? "volatile " : "";
  if (std::string Named = spellName(Bare, At); !Named.empty())
    return Words + Named + (Declarator.empty() ? "" : " ") + Declarator;

  if (const auto *Pointer = dyn_cast<PointerType>(Bare)) {
    Words += Quals.hasRestrict() ? "__restrict__ " : "";
    return spell(element(Pointer->getPointeeType()), At,
                 StringRef("*" + Words + Declarator).rtrim().str());
  }

  if (!isa<ArrayType, FunctionType>(Bare)) {
    QualType Plainer = T.getSingleStepDesugaredType(P.Context);
    if (Plainer == T)
      return T.getAsString() + " " + Declarator;
    return spell(Plainer, At, Declarator);
  }

  if (StringRef(Declarator).starts_with("*"))
    Declarator = "(" + Declarator + ")";
  if (const auto *Function = dyn_cast<FunctionType>(Bare))
    return spell(Function->getReturnType(), At,
                 Declarator + spellParameters(Function, At));
  const auto *Sized = dyn_cast<ConstantArrayType>(Bare);
  return spell(P.Context.getAsArrayType(T)->getElementType(), At,
               Declarator + "[" +
                   (Sized ? llvm::utostr(Sized->getZExtSize()) : "") + "]");
}

bool needsRespelling(TypeLoc L, const Source &Tokens) {
  const auto *Array = dyn_cast<ArrayType>(L.getType());
  if (L.getType()->isVariablyModifiedType() ||
      (Array && Array->getIndexTypeQualifiers().hasRestrict()))
    return true;
  for (; L; L = L.getNextTypeLoc()) {
    // `int` may be left out in old C, and `double` after `_Complex`.
    if (auto Builtin = L.getAs<BuiltinTypeLoc>())
      return !Tokens.has(Builtin.getBuiltinLoc()) ||
             (Builtin.getType()->isSpecificBuiltinType(BuiltinType::Int) &&
              !Builtin.hasWrittenTypeSpec() && !Builtin.hasWrittenSignSpec());
    if (auto Atomic = L.getAs<AtomicTypeLoc>())
      return Atomic.getLParenLoc().isInvalid();
    if (L.getAs<AutoTypeLoc>())
      return true;
  }
  return false;
}

} // namespace mpi2gpu::rewrite
