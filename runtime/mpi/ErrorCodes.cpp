// Error codes and their texts. Each code of ours is a class. The user's are
// numbered from MPI_ERR_LASTCODE + 1.

#include "mpi/ErrorClasses.h"
#include "mpi/ErrorHandler.h"
#include "mpi/Text.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct AddedCode {
  int Class;
  char *Text;
};

} // namespace

[[clang::no_destroy]] static core::Vector<AddedCode> Added;

int mpi::lastUsedErrorCode() { return MPI_ERR_LASTCODE + Added.size(); }

static AddedCode *findAdded(int Code) {
  bool Exists = Code > MPI_ERR_LASTCODE && Code <= lastUsedErrorCode();
  return Exists ? &Added[Code - MPI_ERR_LASTCODE - 1] : nullptr;
}

static bool isToolError(int Code) {
  return Code >= MPI_T_ERR_CANNOT_INIT && Code <= MPI_T_ERR_PVAR_NO_ATOMIC;
}

static bool checkCode(int Code) {
  return (Code >= 0 && Code <= LastErrorClass) || Code == MPI_ERR_LASTCODE ||
         isToolError(Code) || findAdded(Code) ||
         reject(MPI_ERR_ARG, "%d is not an error code", Code);
}

static bool addCode(int Class, int *Code) {
  if (!checkPointer(Code, "the result"))
    return false;
  Added.append({Class, nullptr});
  *Code = lastUsedErrorCode();
  return true;
}

static const char *textOf(int Code) {
  if (const AddedCode *Users = findAdded(Code))
    return Users->Text ? Users->Text : "";
  if (isToolError(Code))
    return "error in the tool information interface";
#define TEXT(Name, Meaning) "MPI_ERR_" #Name ": " Meaning "\0"
  return nthString("MPI_SUCCESS: no error\0" MPI2GPU_ERROR_CLASSES(TEXT),
                   Code == MPI_ERR_LASTCODE ? MPI_ERR_UNKNOWN : Code);
#undef TEXT
}

static bool setText(int Code, const char *Text) {
  AddedCode *Users = findAdded(Code);
  if (!Users)
    return reject(MPI_ERR_ARG, "%d is not a code that the program added", Code);
  const int Length = lengthOf(Text);
  if (Length >= MPI_MAX_ERROR_STRING)
    return reject(MPI_ERR_ARG, "the string has %d characters; the most is %d",
                  Length, MPI_MAX_ERROR_STRING - 1);
  platform::release(Users->Text);
  Users->Text = keepText(Text, Length);
  return true;
}

int MPI_Error_class(int Code, int *Class) {
  enterAtAnyTime(__func__);
  const AddedCode *Users = findAdded(Code);
  return leave(checkCode(Code) &&
               give(Class, Users ? Users->Class : Code, "errorclass"));
}

int MPI_Error_string(int Code, char *Text, int *Length) {
  enterAtAnyTime(__func__);
  return leave(checkCode(Code) &&
               giveText(Text, Length, textOf(Code), MPI_MAX_ERROR_STRING));
}

int MPI_Add_error_class(int *Class) {
  return leave(enter(__func__) && addCode(lastUsedErrorCode() + 1, Class));
}

int MPI_Add_error_code(int Class, int *Code) {
  const AddedCode *Users = findAdded(Class);
  return leave(enter(__func__) && checkCode(Class) &&
               (!Users || Users->Class == Class ||
                reject(MPI_ERR_ARG, "%d is a code, not a class", Class)) &&
               addCode(Class, Code));
}

int MPI_Add_error_string(int Code, const char *Text) {
  return leave(enter(__func__) && checkPointer(Text, "string") &&
               setText(Code, Text));
}
