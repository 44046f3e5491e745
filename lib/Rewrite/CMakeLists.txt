add_library(mpi2gpu-rewrite-lib STATIC
  Assembly.cpp
  Atomics.cpp
  Builtins.cpp
  Calls.cpp
  Complex.cpp
  CompoundLiterals.cpp
  Conversions.cpp
  Declarations.cpp
  Edits.cpp
  Initializers.cpp
  KnownNames.cpp
  Layout.cpp
  Linkage.cpp
  Listing.cpp
  Literals.cpp
  Macros.cpp
  Names.cpp
  Operators.cpp
  Port.cpp
  Printer.cpp
  Program.cpp
  Queries.cpp
  Rewrite.cpp
  Source.cpp
  Statements.cpp
  Tags.cpp
  Types.cpp
  VariableArrays.cpp
  Words.cpp
  Cxx/CxxPort.cpp
  Cxx/DeviceSpecifiers.cpp
  Cxx/Redirects.cpp)
target_link_libraries(mpi2gpu-rewrite-lib PUBLIC mpi2gpu-llvm)
# Reading Clang's headers is most of the time that each of these files takes.
set_target_properties(mpi2gpu-rewrite-lib PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 11)
